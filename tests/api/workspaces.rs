//! Workspaces as layers, and as walls between teams.

use crate::access::routes::{ROUTES, template};
use crate::support::*;

#[tokio::test]
async fn the_nearest_layer_wins_and_shared_grants_add_up() {
    let app = TestApp::new().await;
    let (root, team) = (&app.admin, app.workspace("team", "default").await);
    root.upload("kit", "rank=1", &Files::skills(&["fixed", "root-only"]).skill("alpha", "Root."))
        .await
        .expect(201);
    team.upload(
        "kit",
        "rank=999",
        &Files::skills(&["team-only"]).skill("alpha", "Team.").skill("fixed", "Team."),
    )
    .await
    .expect(201);
    root.agent("coder", json!([skill("alpha"), { "type": "skill", "id": "fixed", "pack": "kit" }]))
        .await;
    root.put("capabilities/stages/review", json!({ "skills": [skill("root-only")] }))
        .await
        .expect(201);
    team.put("capabilities/global", json!({ "skills": [skill("team-only")] })).await.expect(201);
    team.put("agents/coder", json!({ "extends": "coder", "skills": [skill("alpha")] }))
        .await
        .expect(201);

    let squad = app.workspace("squad", "team").await;
    let job = squad.delegate_with(json!({ "agent": "coder", "stage": "review" })).await;
    assert_eq!(job.worker.load("alpha").await.expect(200)["content"], "Team.");
    assert_eq!(job.worker.load("fixed").await.expect(200)["content"], "Body of fixed.");
    let skills = job.admin.get("capabilities").await.expect(200)["skills"].take();
    assert_eq!(each(&skills, "name"), ["alpha", "fixed", "root-only", "team-only"]);
    assert_eq!(each(&skills[0]["grantedBy"], "workspace"), ["team", "default"]);
    assert_eq!(root.body("alpha").await, "Root.");
    root.get("skills/team-only").await.refused(404, "skill_not_found");

    root.push("more", &Files::skills(&["late"])).await;
    assert_eq!(squad.body("late").await, "Body of late.");
    squad.patch("packs/more", json!({ "enabled": false })).await.refused(404, "pack_not_found");
    assert_eq!(root.items("delegations").await, json!([]));
    assert_eq!(each(&root.items("delegations?descendants=true").await, "workspace"), ["squad"]);
}

#[tokio::test]
async fn an_ancestors_version_is_hidden_until_it_has_been_active() {
    let app = TestApp::new().await;
    let team = app.workspace("team", "default").await;
    app.admin.upload("kit", "version=1", &Files::skills(&["alpha"])).await.expect(201);
    let staged = app
        .admin
        .upload("kit", "version=2&activate=false", &Files::skills(&["beta"]))
        .await
        .expect(201);
    let revision = format!("revisions/{}", text(&staged["skills"][0]["revision"]));
    let seen = async || {
        [team.get(&revision).await.status, team.get("packs/kit/versions/2/archive").await.status]
    };
    assert_eq!(
        (seen().await, each(&team.items("packs/kit/versions").await, "version")),
        ([404, 404], vec!["1"])
    );
    app.admin.patch("packs/kit", json!({ "activeVersion": "2" })).await.expect(200);
    app.admin.patch("packs/kit", json!({ "activeVersion": "1" })).await.expect(200);
    assert_eq!(seen().await, [200, 200]);
}

#[tokio::test]
async fn workspaces_are_created_moved_and_deleted_within_bounds() {
    let app = TestApp::new().await;
    let mut parent = "default".to_owned();
    for depth in 2..=8 {
        app.workspace(&format!("w{depth}"), &parent).await;
        parent = format!("w{depth}");
    }
    let put = async |name: &str, body: Value| app.admin.in_workspace(name).put("", body).await;
    put("w9", json!({ "parent": "w8" })).await.refused(422, "workspace_too_deep");
    put("w2", json!({ "parent": "w5" })).await.refused(422, "workspace_cycle");
    put("default", json!({ "parent": "w2" })).await.refused(422, "workspace_cycle");
    assert_eq!(put("w3", json!({})).await.expect(200)["parent"], "w2");
    assert_eq!(put("side", json!({})).await.expect(201)["parent"], "default");
    put("w2", json!({ "parent": "side" })).await.refused(422, "workspace_too_deep");

    let (side, deepest, old_reader) = (
        app.admin.in_workspace("side"),
        app.admin.in_workspace("w8"),
        app.role_in("reader", "w2").await,
    );
    side.send_bytes("PUT", "skills/alpha", skill_md("alpha", "Side.")).await.expect(201);
    deepest.get("skills/alpha").await.refused(404, "skill_not_found");
    put("w7", json!({ "parent": "side" })).await.expect(200);
    assert_eq!(deepest.body("alpha").await, "Side.");
    old_reader.in_workspace("w8").get("skills").await.refused(404, "workspace_not_found");

    assert!(
        text(&side.delete("").await.refused(409, "workspace_not_empty")["detail"])
            .contains("packs, workspaces")
    );
    side.delete("skills/alpha").await.expect(204);
    let token = app.role_in("reader", "side").await;
    for name in ["w8", "w7", "side"] {
        app.admin.in_workspace(name).delete("").await.expect(204);
    }
    token.get("").await.refused(401, "unauthenticated");
    let last = app.admin.items("audit?newestFirst=true&limit=1").await;
    assert_eq!([&last[0]["action"], &last[0]["workspace"]], ["workspace.delete", "side"]);
}

#[tokio::test]
async fn the_audit_list_has_each_change_once_with_before_and_after() {
    let app = TestApp::new().await;
    let curator = app.role("curator").await;
    curator.upload("kit", "version=1", &Files::skills(&["alpha"])).await.expect(201);
    curator.patch("packs/kit?dryRun=true", json!({ "rank": 5 })).await.expect(200);
    for rank in [7, 7] {
        curator.patch("packs/kit", json!({ "rank": rank })).await.expect(200);
    }
    curator.agent("coder", json!([])).await;
    curator.delete("agents/coder").await.expect(204);

    let entries = curator.items("audit").await;
    assert_eq!(
        each(&entries, "action"),
        ["version.upload", "pack.create", "pack.update", "agent.put", "agent.delete"]
    );
    assert_eq!(
        (text(&entries[2]["actor"]), &entries[2]["before"]["rank"], &entries[2]["after"]["rank"]),
        ("curator", &json!(300), &json!(7))
    );
    assert_eq!((&entries[3]["before"], &entries[4]["after"]), (&Value::Null, &Value::Null));
    assert_eq!(app.admin.items("audit").await[0]["action"], "token.create");
}

/// Asks everything of one team's admin before and after the other team fills its workspace.
#[tokio::test]
async fn a_team_cannot_tell_what_another_has() {
    let app = TestApp::new().await;
    app.workspace("ours", "default").await;
    let us = app.role_in("admin", "ours").await;
    us.equip(&Files::skills(&["secret-plot"])).await;
    let own = us.delegate("coder").await;
    let secret = Files::skills(&["secret-plan"])
        .file("pack.yaml", "version: '1'\naliases: {old-name: secret-plan}");
    let revision = sha256(format!(
        "skillhold-revision-v1\n{} - SKILL.md\n",
        sha256(skill_md("secret-plan", "Body of secret-plan."))
    ));

    let probe = async |foreign_id: &str| {
        let mut replies = Vec::new();
        for (workspace, id) in [("ours", &*own.id), ("theirs", foreign_id), ("default", foreign_id)]
        {
            for (method, route, _) in ROUTES.iter().filter(|(method, route, _)| {
                workspace != "ours" || (*method == "GET" && !route.ends_with("changes"))
            }) {
                let id = if route.starts_with('W') { "secret" } else { id };
                let values = [
                    ("{workspace}", workspace),
                    ("{id}", id),
                    ("{pack}", "secret"),
                    ("{version}", "1"),
                    ("{name}", "secret-plan"),
                    ("{revision}", &revision),
                    ("{path}", "SKILL.md"),
                    ("{stage}", "secret"),
                ];
                let path = values
                    .iter()
                    .fold(template(route), |path, (name, value)| path.replace(name, value));
                let query = if ["W/audit", "W/delegations", "W/diagnostics", "W/usage"]
                    .contains(route)
                    && *method == "GET"
                {
                    "?descendants=true"
                } else {
                    ""
                };
                // Its own delegation's record grows with these very requests, though its usage does
                // not.
                if workspace != "ours" || !route.starts_with("D/activity") {
                    replies.push((
                        format!("{method} {route} in {workspace}"),
                        us.send_bytes(method, &format!("{path}{query}"), "{}").await,
                    ));
                }
            }
        }
        let grants = json!([
            skill("secret-plan"),
            skill("old-name"),
            bundle("secret"),
            pack("secret"),
            { "type": "skill", "id": "secret-plan", "revision": revision },
        ]);
        let writes = [
            us.put(
                "config?dryRun=true",
                json!({
                    "agents": { "probe": { "extends": "secret", "skills": grants } },
                }),
            )
            .await,
            us.post(
                "preflight",
                json!({
                    "assignments": [
                        { "agent": "secret", "stage": "secret" },
                        { "replayOf": foreign_id },
                    ],
                }),
            )
            .await,
            us.upload("secret", "dryRun=true", &secret).await,
            us.post(
                "/v1/tokens",
                json!({
                    "name": "x",
                    "role": "reader",
                    "workspace": "theirs",
                }),
            )
            .await,
            us.put("", json!({ "parent": "theirs" })).await,
        ];
        let all = replies.into_iter().chain(writes.map(|reply| ("a write".to_owned(), reply)));
        all.map(|(asked, reply)| {
            (
                asked,
                reply.status,
                reply.text().replace(reply.header("x-request-id"), "").replace(foreign_id, ""),
            )
        })
        .collect::<Vec<_>>()
    };
    let before = probe("019b53a2-6f10-7c3e-9a41-5d2f8e7b1c04").await;

    app.workspace("theirs", "default").await;
    let them = app.role_in("admin", "theirs").await;
    them.push("secret", &secret).await;
    them.put("bundles/secret", json!({ "skills": [skill("dangling")] })).await.expect(201);
    them.put("capabilities/stages/secret", json!({})).await.expect(201);
    them.agent("secret", json!([skill("secret-plan")])).await;
    let keyed =
        json!({ "run": "same", "assignments": [{ "agent": "secret", "sessionId": "same" }] });
    let theirs =
        them.delegated(
            &them
                .with_header("idempotency-key", "same")
                .post("delegations", keyed)
                .await
                .expect(201)["delegations"][0],
        );
    theirs.worker.load("secret-plan").await.expect(200);
    let plan = them.post("preflight", batch("secret")).await.expect(201);
    them.put("revocations/names/secret-plot", json!({ "reason": "Theirs." })).await.expect(201);

    for (before, after) in before.into_iter().zip(probe(&theirs.id).await) {
        assert_eq!(before, after);
    }
    us.post("delegations", json!({ "planId": plan["planId"] }))
        .await
        .refused(404, "plan_not_found");
    us.in_workspace("theirs")
        .put("", json!({ "parent": "ours" }))
        .await
        .refused(404, "workspace_not_found");
    let keyed =
        json!({ "run": "same", "assignments": [{ "agent": "coder", "sessionId": "same" }] });
    let made = us.with_header("idempotency-key", "same").post("delegations", keyed).await;
    assert_eq!(made.expect(201)["delegations"][0]["label"], "D-001");
}
