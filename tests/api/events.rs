//! Each kind of write, as the audit list and another replica learn of it.

use crate::support::*;

/// Sends a write, and returns the actions that it added to the audit list, and whether it gave the
/// workspace a new stamp.
async fn effect(app: &TestApp, method: &str, path: &str, body: Vec<u8>) -> (String, bool) {
    let seen = app.admin.items("audit?limit=1000").await.as_array().unwrap().len();
    app.sql("DROP TABLE IF EXISTS was; CREATE TABLE was AS SELECT stamp FROM installation").await;
    let reply = app.admin.send_bytes(method, path, body).await;
    assert!(reply.status < 300, "{method} {path}: {}", reply.text());
    let actions = each(&app.admin.items("audit?limit=1000").await, "action")[seen..].join(" ");
    (actions, app.count("was JOIN installation USING (stamp)").await == 0)
}

#[tokio::test]
async fn a_write_is_audited_and_stamped_once_and_its_repeat_not_at_all() {
    let app = TestApp::new().await;
    let body = |value: Value| value.to_string().into_bytes();
    let pack = Files::skills(&["alpha"]).tar();
    let custom = skill_md("mine", "Mine.").into_bytes();
    for (method, path, body, actions) in [
        ("POST", "packs/kit/versions", pack, "version.upload pack.create"),
        ("PATCH", "packs/kit", body(json!({ "rank": 5 })), "pack.update"),
        ("PUT", "packs/kit/watcher", body(json!({ "ok": false })), "pack.watcher"),
        ("PUT", "skills/mine", custom, "version.upload pack.create skill.put"),
        ("PUT", "bundles/set", body(json!({ "skills": [skill("alpha")] })), "bundle.put"),
        ("PUT", "agents/coder", body(json!({})), "agent.put"),
        ("PUT", "capabilities/stages/review", body(json!({})), "stage.put"),
        ("PUT", "capabilities/global", body(json!({ "skills": [skill("alpha")] })), "global.put"),
        ("PUT", "config", body(json!({ "synonyms": [["a", "b"]] })), "synonyms.put"),
        ("PUT", "config", body(json!({ "synonyms": [] })), "synonyms.delete"),
        ("PUT", "revocations/names/beta", body(json!({ "reason": "Bad." })), "revocation.put"),
        ("DELETE", "capabilities/global", Vec::new(), "global.delete"),
    ] {
        let first = effect(&app, method, path, body.clone()).await;
        assert_eq!(first, (actions.to_owned(), true), "{method} {path}");
        assert_eq!(
            effect(&app, method, path, body).await,
            (String::new(), false),
            "{method} {path}"
        );
    }
}

#[tokio::test]
async fn a_write_that_no_library_depends_on_is_audited_and_keeps_the_stamps() {
    let app = TestApp::new().await;
    let job = app.admin.delegate_assortment().await;
    job.admin.set_status("completed").await.expect(200);
    let token = json!({ "name": "ci", "role": "reader", "workspace": "default" }).to_string();
    let created = effect(&app, "POST", "/v1/tokens", token.into_bytes()).await;
    assert_eq!(created, ("token.create".to_owned(), false));

    let token = app.admin.items("/v1/tokens").await[0]["id"].take();
    for (path, action) in [
        (format!("/v1/tokens/{}", text(&token)), "token.delete"),
        (format!("/v1/delegations/{}", job.id), "delegation.delete"),
    ] {
        assert_eq!(effect(&app, "DELETE", &path, Vec::new()).await, (action.to_owned(), false));
    }
}
