//! What writes say of their effect.

use super::{effect_of, scene};
use crate::support::*;

#[tokio::test]
async fn every_write_has_a_dry_run_that_a_publisher_may_make() {
    let (app, team) = scene().await;
    let root = &app.admin;
    root.upload("kit", "version=2&activate=false", &Files::skills(&["beta"])).await.expect(201);
    root.send_bytes("PUT", "skills/own", skill_md("own", "Own.")).await.expect(201);
    root.put("bundles/shared", json!({ "skills": [skill("own")] })).await.expect(201);
    root.agent("base", json!([bundle("shared")])).await;
    root.put("capabilities/stages/review", json!({ "skills": [skill("own")] })).await.expect(201);
    root.put("capabilities/global", json!({ "mcpServers": [{ "id": "git" }] })).await.success();
    team.put("agents/kid", json!({ "extends": "base" })).await.expect(201);
    root.agent("mute", json!([skill("hidden")])).await;
    root.push("extra", &Files::skills(&["hidden"])).await;
    root.put("revocations/names/hidden", json!({ "reason": "Bad." })).await.expect(201);
    let revision = root.get("skills/alpha").await.expect(200)["revision"].take();
    let revoke = format!("revocations/revisions/{}", text(&revision));

    let bytes = |value: Value| value.to_string().into_bytes();
    let (reason, missing) = (json!({ "reason": "Bad." }), json!({ "skills": [skill("missing")] }));
    // Each with the first agent that it breaks, and the first that it otherwise affects.
    let writes = [
        ("POST", "packs/kit/versions", Files::skills(&["beta"]).tar(), "coder", ""),
        ("PATCH", "packs/kit", bytes(json!({ "activeVersion": "2" })), "coder", ""),
        ("PATCH", "packs/spare", bytes(json!({ "rank": 100 })), "", "coder"),
        ("DELETE", "packs/kit", vec![], "coder", ""),
        ("DELETE", "packs/kit/versions/2", vec![], "", ""),
        ("PUT", "skills/own", skill_md("own", "New.").into_bytes(), "", "base"),
        ("DELETE", "skills/own", vec![], "base", ""),
        ("PUT", "bundles/shared", bytes(missing.clone()), "base", ""),
        ("DELETE", "bundles/shared", vec![], "base", ""),
        ("PUT", "agents/base", bytes(json!({})), "", "base"),
        ("DELETE", "agents/base", vec![], "kid", "base"),
        ("PUT", "capabilities/global", bytes(missing.clone()), "base", ""),
        ("DELETE", "capabilities/global", vec![], "", "base"),
        ("PUT", "capabilities/stages/review", bytes(missing), "base", ""),
        ("DELETE", "capabilities/stages/review", vec![], "base", ""),
        ("PUT", "config", bytes(json!({ "bundles": {} })), "base", ""),
        ("PUT", "revocations/names/alpha", bytes(reason.clone()), "coder", ""),
        ("PUT", &revoke, bytes(reason), "coder", ""),
        ("DELETE", "revocations/names/hidden", vec![], "", "mute"),
    ];
    let (publisher, reader) = (app.role("publisher").await, app.role("reader").await);
    let before = (app.census().await, root.get("config").await.expect(200));
    for (method, path, body, broken, affected) in writes {
        let dry_run = format!("{path}?dryRun=true");
        let reply = root.send_bytes(method, &dry_run, body.clone()).await.expect(200);
        let first = |list: &str| each(&reply[list], "agent").first().copied().unwrap_or_default();
        assert_eq!(
            (first("brokenAgents"), first("affectedAgents")),
            (broken, affected),
            "{method} {path}"
        );

        let publishers = publisher.send_bytes(method, &dry_run, body.clone()).await.expect(200);
        assert_eq!(effect_of(&publishers), effect_of(&reply), "{method} {path}");
        reader.send_bytes(method, &dry_run, body.clone()).await.problem(403);
        if method != "POST" {
            publisher.send_bytes(method, path, body).await.problem(403);
        }
    }
    assert_eq!((app.census().await, root.get("config").await.expect(200)), before);
}

#[tokio::test]
async fn a_name_that_falls_through_to_another_pack_is_told_as_replaced() {
    let (app, team) = scene().await;
    let report = app.admin.push("kit", &Files::default().skill("alpha", "New.")).await;
    let expected = json!([{
        "workspace": "team", "agent": "coder", "stage": null,
        "added": [], "changed": ["alpha"], "removed": [],
        "replaced": [{ "name": "beta", "from": "kit", "to": "spare" }],
    }]);
    assert_eq!(report["affectedAgents"], expected);
    assert_eq!(team.body("beta").await, "Spare.");
}

#[tokio::test]
async fn removing_a_stage_breaks_its_agents_and_is_refused_only_on_request() {
    let (app, team) = scene().await;
    app.admin.put("capabilities/stages/review", json!({})).await.expect(201);
    let no_stages = || json!({ "capabilities": { "stages": {} } });
    let refused = app.admin.put("config?failOnBreak=true", no_stages()).await.problem(409);
    assert_eq!(refused["code"], "would_break_agents");

    let applied = app.admin.put("config", no_stages()).await.expect(200);
    let broken = &applied["brokenAgents"];
    assert_eq!((each(broken, "agent"), each(broken, "stage")), (vec!["coder"], vec!["review"]));
    assert_eq!(applied["affectedAgentCount"], 0);
    let batch = json!({ "assignments": [{ "agent": "coder", "stage": "review" }] });
    let failed = team.post("preflight", batch).await.problem(422);
    assert_eq!(each(&broken[0]["diagnostics"], "code"), each(&failed["errors"], "code"));

    let audit = app.admin.items("audit").await;
    let entry = audit.as_array().unwrap().iter().find(|row| !row["brokenAgents"].is_null());
    let entry = entry.unwrap();
    assert_eq!(each(&entry["brokenAgents"], "agent"), ["coder"]);
    assert_ne!(entry["forced"], true);
}

#[tokio::test]
async fn writes_that_were_never_refused_still_are_not_and_a_deletion_has_no_body() {
    let (app, team) = scene().await;
    app.admin.put("bundles/shared", json!({ "skills": [] })).await.expect(201);
    team.agent("writer", json!([bundle("shared")])).await;
    app.admin.delete("bundles/shared").await.expect(204);
    let revoked = app.admin.put("revocations/names/alpha", json!({ "reason": "Bad." })).await;
    assert_eq!(each(&revoked.expect(201)["brokenAgents"], "agent"), ["coder"]);
    let lifted = app.admin.delete("revocations/names/alpha?withEffect=true").await.expect(200);
    assert_eq!(each(&lifted["affectedAgents"], "state"), ["mended"]);
}

#[tokio::test]
async fn a_pack_that_was_never_active_hides_no_ancestors() {
    let (app, team) = scene().await;
    team.agent("packer", json!([pack("kit"), { "type": "skill", "id": "beta", "pack": "kit" }]))
        .await;
    let before = team.effective("packer").await;
    let report = team.upload("kit", "version=9&activate=false", &Files::skills(&["beta"])).await;
    assert_eq!(report.expect(201)["brokenAgents"], json!([]));
    assert_eq!(team.effective("packer").await, before);
    assert_eq!(app.replica().await.admin.in_workspace("team").effective("packer").await, before);

    let activated = team.patch("packs/kit", json!({ "activeVersion": "9" })).await.expect(200);
    assert_eq!(find(&activated["affectedAgents"], "agent", "packer")["removed"], json!(["alpha"]));
}

#[tokio::test]
async fn a_hundred_agents_are_listed_and_first_those_with_a_replaced_skill() {
    let (app, _) = scene().await;
    let mut agents = json!({ "zealot": { "skills": [skill("beta")] } });
    for number in 0..120 {
        agents[format!("agent-{number}")] = json!({ "skills": [skill("alpha")] });
    }
    app.admin.put("config", json!({ "agents": agents })).await.expect(200);
    let files = Files::default().skill("alpha", "New.");
    let report = app.admin.upload("kit", "dryRun=true", &files).await.expect(200);
    let listed = each(&report["affectedAgents"], "agent");
    assert_eq!((listed.len(), &report["affectedAgentCount"]), (100, &json!(122)));
    assert!(listed.contains(&"zealot") && listed.contains(&"coder"));
}

#[tokio::test]
async fn a_second_reason_for_a_revocation_stands_under_its_own_author() {
    let (app, _) = scene().await;
    app.admin.put("revocations/names/alpha", json!({ "reason": "First." })).await.expect(201);
    let curator = app.role("curator").await;
    curator.put("revocations/names/alpha", json!({ "reason": "Second." })).await.expect(200);
    let listed = app.admin.items("revocations").await;
    assert_eq!(
        (each(&listed, "reason"), each(&listed, "createdBy")),
        (vec!["Second."], vec!["curator"])
    );
}

#[tokio::test]
async fn an_exception_that_names_no_skill_is_pointed_out() {
    let (_app, team) = scene().await;
    let grants = json!([{ "type": "pack", "id": "kit", "except": ["alpha", "betta"] }]);
    let stored = team.agent("packer", grants).await;
    assert_eq!(each(&stored["diagnostics"], "code"), ["except_unmatched"]);
    let message = text(&stored["diagnostics"][0]["message"]);
    assert!(message.contains("`betta`") && message.contains("`beta`"), "{message}");
    let why = team.delegate("packer").await.admin.get("explain?skill=Beta").await.expect(200);
    assert!(text(&why["detail"]).contains("`beta`"), "{why}");
}
