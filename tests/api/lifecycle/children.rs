//! What a child gets, and what a worker token can do with its children.

use super::{ask, child, root, scene, status_of};
use crate::support::*;

#[tokio::test]
async fn a_child_has_its_parents_revisions_run_and_person_and_a_record_of_its_own() {
    let app = scene().await;
    let assignment = json!({ "agent": "coder", "maxChildren": 2, "onBehalfOf": "ada" });
    let parent = app.admin.delegate_with(assignment).await;
    let frozen = parent.worker.load("alpha").await.expect(200);
    app.admin.upload("kit", "force=true", &Files::default().skill("alpha", "New.")).await.success();

    let asked = json!({ "skills": ["kit:alpha", "gamma"], "objective": "Help." });
    let helper = child(&app, &parent.worker, asked).await;
    let fields = ["parentId", "run", "onBehalfOf", "label"].map(|field| &helper.reply[field]);
    assert_eq!(json!(fields), json!([parent.id, parent.reply["run"], "ada", "D-002"]));
    let manifest = helper.worker.get("manifest").await.expect(200);
    assert_eq!(each(&manifest["skills"], "name"), ["alpha"]);
    assert_eq!(each(&manifest["onDemand"], "name"), ["gamma"]);
    assert_eq!(helper.worker.load("alpha").await.expect(200), frozen);
    helper.worker.load("gamma").await.expect(200);
    helper.worker.load("beta").await.refused(404, "skill_not_granted");
    assert_eq!(
        parent.admin.get("activity").await.expect(200)["loadedSkillNames"],
        json!(["alpha"])
    );
    assert_eq!(
        helper.by_url().get("profile").await.expect(200),
        json!({
            "agent": "coder",
            "stage": null,
            "objective": "Help.",
            "systemPrompt": "You code.",
            "mcpServers": [],
            "tools": { "required": [], "denied": ["shell"] },
            "hint": null,
        })
    );

    let drift = helper.admin.get("drift").await.expect(200);
    assert_eq!(json!([drift["added"], drift["changed"]]), json!([[], ["alpha"]]));
    assert!(helper.admin.get("explain?skill=beta").await.text().contains("It is a child"));

    let twin = child(&app, &parent.worker, json!({})).await;
    assert_eq!(twin.reply["snapshot"], parent.reply["snapshot"]);
    child(&app, &helper.admin, json!({ "skills": [] })).await;
    let listed = app.admin.items(&format!("delegations?parentId={}", parent.id)).await;
    assert_eq!(each(&listed, "id"), [&helper.id, &twin.id]);
    app.admin.delegate_with(json!({ "replayOf": twin.id })).await;
    assert_eq!(each(&app.admin.items("delegations?onBehalfOf=ada").await, "id").len(), 4);
}

#[tokio::test]
async fn every_excess_is_named_and_nothing_is_made() {
    let app = scene().await;
    let parent = root(&app, 5).await;
    let wider = json!({
        "skills": [skill("alpha"), skill("secret")],
        "mcpServers": [{ "id": "github" }],
        "tools": { "required": ["shell"] },
    });
    app.admin.put("agents/wider", wider).await.expect(201);
    let before = app.census().await;
    let assignments = json!([{ "skills": ["alpha"] }, { "agent": "wider" }, { "skills": ["x"] }]);
    let refusal = parent.admin.post("children", json!({ "assignments": assignments })).await;
    let errors = refusal.refused(422, "preflight_failed")["errors"].take();
    assert_eq!(each(&errors, "code"), ["exceeds_parent"; 4]);
    let named = errors.as_array().unwrap().iter();
    let named = named.map(|one| json!([one["index"], text(&one["message"]).split('`').nth(1)]));
    assert_eq!(
        Value::from_iter(named),
        json!([[1, "secret"], [1, "github"], [1, "shell"], [2, "x"]])
    );

    // A name that the library has looks just like one that it lacks.
    let [real, unreal] = [["secret"], ["secreu"]].map(|skills| json!({ "skills": skills }));
    let real = ask(&parent.worker, real).await.refused(422, "preflight_failed");
    let unreal = ask(&parent.worker, unreal).await.refused(422, "preflight_failed");
    assert_eq!(
        real["errors"].to_string().replace("secret", "secreu"),
        unreal["errors"].to_string()
    );
    ask(&parent.worker, json!({ "agent": "coder" })).await.refused(403, "forbidden");
    let both = json!({ "agent": "coder", "skills": [] });
    ask(&parent.admin, both).await.refused(422, "field_invalid");
    ask(&parent.worker, json!({ "maxChildren": 9 })).await.refused(422, "unknown_field");
    let taken = json!({ "skills": ["beta"], "sessionId": parent.reply["sessionId"] });
    ask(&parent.worker, taken).await.refused(409, "session_id_taken");
    assert_eq!(app.census().await, before);

    app.admin.put("revocations/names/beta", json!({ "reason": "Bad." })).await.expect(201);
    let revoked = ask(&parent.worker, json!({ "skills": ["beta"] })).await.problem(422);
    assert_eq!(each(&revoked["errors"], "code"), ["skill_revoked"]);
    child(&app, &parent.worker, json!({})).await.worker.load("beta").await.problem(410);
}

#[tokio::test]
async fn an_agents_child_has_its_settings_and_its_parents_skills_and_gates() {
    let app = scene().await;
    let manual = Files::default().gated("manual", "disable-model-invocation: true");
    app.admin.push("gated", &manual).await;
    app.admin.agent("lead", json!([skill("alpha"), skill("beta"), skill("manual")])).await;
    let from_kit = json!({ "type": "skill", "id": "alpha", "pack": "kit" });
    let tester = json!({
        "systemPrompt": "You test.",
        "skills": [skill("beta"), from_kit, skill("manual")],
        "tools": { "denied": ["write"] },
    });
    app.admin.put("agents/tester", tester).await.expect(201);
    let parent = app.admin.delegate("lead").await;
    let emptied = Files::skills(&["other"]);
    app.admin.upload("kit", "force=true", &emptied).await.success();

    let tester = child(&app, &parent.admin, json!({ "agent": "tester" })).await;
    assert_eq!(tester.reply["snapshot"], parent.reply["snapshot"]);
    assert_eq!(tester.worker.get("profile").await.expect(200)["systemPrompt"], "You test.");
    let by_user = tester.worker.send_bytes("POST", "skills/manual/load?invoker=user", "").await;
    by_user.refused(403, "skill_not_invocable");
}

#[tokio::test]
async fn a_tree_shares_one_budget_and_has_a_greatest_depth() {
    let app = scene().await;
    let closed = app.admin.delegate("coder").await;
    ask(&closed.worker, json!({})).await.refused(403, "children_not_allowed");

    let top = root(&app, 3).await;
    let given = child(&app, &top.admin, json!({})).await;
    let first = child(&app, &given.worker, json!({})).await;
    let three = json!({ "assignments": [{}, {}, {}] });
    top.worker.post("children", three).await.refused(403, "children_not_allowed");
    first.worker.post("children", json!({ "assignments": [{}, {}] })).await.expect(201);
    first.admin.set_status("cancelled").await.expect(200);
    ask(&top.worker, json!({})).await.refused(403, "children_not_allowed");

    let mut deepest = root(&app, 1000).await;
    for _ in 0..8 {
        deepest = child(&app, &deepest.worker, json!({})).await;
    }
    ask(&deepest.admin, json!({})).await.refused(403, "children_not_allowed");
    let too_many = json!({ "assignments": [{ "agent": "coder", "maxChildren": 1001 }] });
    app.admin.post("delegations", too_many).await.refused(422, "field_invalid");
}

#[tokio::test]
async fn a_worker_steers_its_own_children_and_reaches_nothing_else_of_them() {
    let app = scene().await;
    let top = root(&app, 5).await;
    let (own, sibling) =
        (child(&app, &top.worker, json!({})).await, child(&app, &top.worker, json!({})).await);
    let grandchild = child(&app, &own.worker, json!({})).await;
    for (caller, other) in [(&top, &grandchild), (&own, &top), (&own, &sibling)] {
        let caller = caller.worker.in_delegation(&other.id);
        caller.get("").await.refused(404, "delegation_not_found");
        caller.set_status("cancelled").await.refused(404, "delegation_not_found");
    }
    let steering = top.worker.in_delegation(&own.id);
    steering.load("alpha").await.refused(404, "delegation_not_found");
    steering.get("activity").await.problem(404);
    for (method, path) in [("POST", "token"), ("POST", "children"), ("PUT", "outcome")] {
        steering.send_bytes(method, path, "{}").await.problem(404);
    }
    let active = json!({ "status": "active", "reason": "Begun." });
    steering.put("status", active).await.expect(200);

    own.admin.put("outcome", json!({ "note": "It wanted secret." })).await.expect(200);
    let leak = json!({ "status": "active", "observed": { "skills": ["alpha", "beta", "secret"] } });
    own.admin.put("status", leak).await.problem(409);
    assert!(own.admin.get("").await.text().contains("secret"));
    let seen = steering.get("").await;
    assert!(!seen.text().contains("secret"));
    assert_eq!(each(&seen.expect(200)["statusHistory"], "reason"), ["-", "Begun.", "-"]);
}

#[tokio::test]
async fn a_token_that_is_named_worker_has_its_reasons_kept_from_workers_too() {
    let app = scene().await;
    let top = root(&app, 1).await;
    let own = child(&app, &top.worker, json!({})).await;
    let request = json!({ "name": "worker", "role": "orchestrator", "workspace": "default" });
    let issued = app.admin.post("/v1/tokens", request).await.expect(201);
    let namesake = own.admin.with_token(issued["token"].as_str());
    let failed = json!({ "status": "failed", "reason": "It wanted secret." });
    let told = namesake.put("status", failed).await.expect(200);
    assert_eq!(each(&told["statusHistory"], "reason"), ["-", "It wanted secret."]);
    let seen = top.worker.in_delegation(&own.id).get("").await.expect(200);
    assert_eq!(each(&seen["statusHistory"], "reason"), ["-", "-"]);
}

#[tokio::test]
async fn no_token_that_a_worker_makes_outlives_its_own_and_keys_belong_to_the_parent() {
    let app = scene().await;
    let assignments = json!([{ "agent": "coder", "maxChildren": 1 }, { "agent": "coder" }]);
    let request = json!({ "tokenTtlSeconds": 600, "assignments": assignments });
    let keyed = app.admin.with_header("idempotency-key", "k");
    let made = keyed.post("delegations", request).await.expect(201);
    let [parent, other] = [0, 1].map(|index| keyed.delegated(&made["delegations"][index]));

    let request = json!({ "tokenTtlSeconds": 604_800, "assignments": [{}] });
    let mut replies = Vec::new();
    for status in [201, 200] {
        let reply = parent.worker.post("children", request.clone()).await.expect(status);
        assert_eq!(reply["delegations"][0]["tokenExpiresAt"], parent.reply["tokenExpiresAt"]);
        replies.push(app.admin.delegated(&reply["delegations"][0]));
    }
    assert_eq!(replies[0].id, replies[1].id);
    replies[1].worker.get("manifest").await.expect(200);
    ask(&parent.worker, json!({ "skills": [] })).await.refused(409, "idempotency_key_reused");
    other.worker.post("children", request.clone()).await.refused(403, "children_not_allowed");
    other.admin.post("children", request.clone()).await.expect(201);
    other.worker.post("children", request.clone()).await.refused(403, "children_not_allowed");

    // Sending it again neither extends a child's token nor brings back one that was ended.
    let longer = parent.admin.post("token", json!({})).await.expect(201);
    let longer = parent.worker.with_token(longer["token"].as_str());
    let repeat = async || longer.post("children", request.clone()).await.expect(200);
    assert_eq!(repeat().await["delegations"][0]["tokenExpiresAt"], parent.reply["tokenExpiresAt"]);
    replies[0].admin.post("token", json!({ "revokeOthers": true })).await.expect(201);
    assert!(repeat().await["delegations"][0]["token"].is_null());

    app.sql("UPDATE dispatches SET created_at = now() - interval '8 days'").await;
    run(&mut app.operator("gc")).await.ok();
    assert_eq!(app.count("dispatches").await, 0);
}

#[tokio::test]
async fn any_end_cancels_the_live_descendants_and_revoke_others_ends_their_tokens() {
    let app = scene().await;
    for end in ["completed", "failed", "cancelled"] {
        let top = root(&app, 5).await;
        let (middle, done) =
            (child(&app, &top.worker, json!({})).await, child(&app, &top.worker, json!({})).await);
        let leaf = child(&app, &middle.worker, json!({})).await;
        done.admin.set_status("completed").await.expect(200);
        top.admin.set_status(end).await.expect(200);
        let history = leaf.admin.get("").await.expect(200)["statusHistory"].take();
        assert_eq!(each(&history, "reason"), ["-", "parent_ended"]);
        assert_eq!([status_of(&middle).await, status_of(&done).await], ["cancelled", "completed"]);
        leaf.worker.get("manifest").await.refused(401, "unauthenticated");
        ask(&top.admin, json!({})).await.refused(409, "delegation_ended");
        done.admin.set_status("starting").await.refused(409, "invalid_transition");
        if end == "cancelled" {
            top.admin.delete("").await.expect(204);
            done.admin.set_status("starting").await.refused(409, "invalid_transition");
        } else {
            top.admin.set_status("starting").await.expect(200);
            done.admin.set_status("starting").await.expect(200);
        }
    }

    let top = root(&app, 5).await;
    let middle = child(&app, &top.worker, json!({})).await;
    let leaf = child(&app, &middle.worker, json!({})).await;
    let later = leaf.admin.post("token", json!({})).await.expect(201);
    middle.admin.post("token", json!({ "revokeOthers": true })).await.expect(201);
    for worker in [&middle.worker, &leaf.worker, &leaf.worker.with_token(later["token"].as_str())] {
        worker.get("manifest").await.refused(401, "unauthenticated");
    }
    top.worker.get("manifest").await.expect(200);
}
