//! Writes that depend on their effect, and what the audit keeps of it.

use super::scene;
use crate::support::*;

#[tokio::test]
async fn forcing_breaks_only_those_that_the_caller_saw_and_the_audit_names_them() {
    let (app, team) = scene().await;
    let (root, files) = (&app.admin, Files::skills(&["beta"]));
    let seen = root.upload("kit", "dryRun=true", &files).await.expect(200);
    team.agent("late", json!([skill("alpha")])).await;

    let forced = |seen: &Value| format!("force=true&ifEffect={}", text(&seen["effectDigest"]));
    let census = app.census().await;
    let refusal = root.upload("kit", &forced(&seen), &files).await.refused(409, "effect_changed");
    assert_eq!(each(&refusal["brokenAgents"], "agent"), ["coder", "late"]);
    assert_eq!(app.census().await, census);

    // An agent that only gets another revision is not part of what was accepted.
    team.agent("bystander", json!([pack("kit")])).await;
    root.upload("kit", &forced(&refusal), &files).await.expect(201);
    let audit = root.items("audit").await;
    let marked: Vec<_> =
        audit.as_array().unwrap().iter().filter(|row| row["forced"] == true).collect();
    let named = marked.iter().filter(|row| !row["brokenAgents"].is_null());
    assert_eq!(
        Vec::from_iter(named.flat_map(|row| each(&row["brokenAgents"], "agent"))),
        ["coder", "late"]
    );
    assert!(marked.iter().all(|row| text(&row["target"]).contains("kit")), "{marked:?}");
}

#[tokio::test]
async fn a_digest_covers_replacements_and_revocations() {
    let (app, team) = scene().await;
    let writes = [
        ("PATCH", "packs/spare", json!({ "rank": 100 })),
        ("PUT", "revocations/names/beta", json!({ "reason": "Bad." })),
    ];
    for (number, (method, path, body)) in writes.into_iter().enumerate() {
        let send = async |query: &str| {
            app.admin.send_bytes(method, &format!("{path}?{query}"), body.to_string()).await
        };
        let condition = |seen: Value| format!("ifEffect={}", text(&seen["effectDigest"]));
        let seen = send("dryRun=true").await.expect(200);
        team.agent(&format!("late-{number}"), json!([skill("beta")])).await;
        let refusal = send(&condition(seen)).await.refused(409, "effect_changed");
        send("failOnBreak=true").await.refused(409, "would_break_agents");
        assert!(team.served("beta").await.is_ok());
        send(&condition(refusal)).await.success();
        send("ifEffect=abc").await.problem(400);
    }
    assert_eq!(team.served("beta").await, Err("skill_revoked".to_owned()));
}

#[tokio::test]
async fn a_strict_configuration_is_refused_for_any_error() {
    let (_app, team) = scene().await;
    let config = json!({ "agents": { "typo": { "skills": [skill("alfa")] } } });
    for query in ["strict=true", "strict=true&dryRun=true", "strict=true&force=true"] {
        let reply = team.put(&format!("config?{query}"), config.clone()).await;
        assert_eq!(each(&reply.refused(422, "config_invalid")["errors"], "skill"), ["alfa"]);
    }
    assert_eq!(each(&team.items("agents").await, "id"), ["coder"]);
    team.put("config", config).await.expect(200);
}

#[tokio::test]
async fn a_configuration_that_names_its_workspace_goes_to_no_other() {
    let (app, team) = scene().await;
    let other = app.workspace("other", "default").await;
    let config = json!({ "workspace": "other", "agents": {} });
    team.put("config", config.clone()).await.refused(422, "workspace_mismatch");
    team.put("config", json!({ "workspace": null, "agents": {} })).await.problem(422);
    let exported = run(&mut cli(&app, "export -w other --with-workspace --json")).await.json();
    team.put("config", exported).await.refused(422, "workspace_mismatch");
    assert_eq!(each(&team.items("agents").await, "id"), ["coder"]);
    other.put("config", config).await.expect(200);
    assert!(other.get("config").await.expect(200).get("workspace").is_none());
}

#[tokio::test]
async fn falling_through_to_an_ancestors_pack_of_the_same_name_counts_as_replaced() {
    let (app, team) = scene().await;
    for (curator, body) in [(&app.admin, "The root's."), (&team, "The team's.")] {
        curator.send_bytes("PUT", "skills/own", skill_md("own", body)).await.expect(201);
    }
    team.agent("coder", json!([skill("own")])).await;
    let effect =
        team.delete("skills/own?failOnBreak=true").await.refused(409, "would_break_agents");
    let coder = &effect["affectedAgents"][0];
    assert_eq!(coder["relocated"], json!([{ "name": "own", "from": "team", "to": "default" }]));
    assert_eq!(coder["changed"], json!(["own"]));
}

#[tokio::test]
async fn the_audit_says_whom_a_revocation_broke() {
    let app = TestApp::new().await;
    app.admin.push("kit", &Files::skills(&["alpha"])).await;
    app.admin.agent("coder", json!([skill("alpha")])).await;
    let revoked = app.admin.put("revocations/names/alpha", json!({ "reason": "Bad." })).await;
    let row = &app.admin.get("audit?newestFirst=true&limit=1").await.expect(200)["items"][0];
    assert_eq!(each(&row["brokenAgents"], "agent"), ["coder"]);
    assert_eq!(row["brokenAgents"], revoked.expect(201)["brokenAgents"]);
}

#[tokio::test]
async fn a_publisher_may_try_a_new_pack_but_not_make_it() {
    let app = TestApp::new().await;
    let (publisher, files) = (app.role("publisher").await, Files::skills(&["alpha"]));
    publisher.upload("new", "dryRun=true", &files).await.expect(200);
    publisher.upload("new", "", &files).await.refused(403, "forbidden");
    app.admin.get("packs/new").await.refused(404, "pack_not_found");
}
