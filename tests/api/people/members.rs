//! What is a member's own. `access/routes.rs` has the table of routes.

use super::equipped;
use crate::support::*;

fn in_run(run: &str) -> Value {
    json!({ "run": run, "assignments": [{ "agent": "coder" }] })
}

#[tokio::test]
async fn a_member_delegates_for_itself_and_lists_and_cancels_its_own_alone() {
    let app = equipped(&Files::skills(&["alpha"])).await;
    // The two have one name, which must not make them one.
    let (member, namesake) = (app.role("member").await, app.role("member").await);
    let actor = member.get("/v1/me").await.expect(200)["actor"].take();
    assert_eq!(namesake.get("/v1/me").await.expect(200)["actor"], actor);

    for route in ["preflight", "delegations"] {
        let other = json!({ "assignments": [{ "agent": "coder", "onBehalfOf": "someone" }] });
        member.post(route, other).await.refused(403, "forbidden");
    }
    let own = member.delegate_with(json!({ "agent": "coder", "maxChildren": 1 })).await;
    assert_eq!(own.reply["onBehalfOf"], actor);
    let child = own.worker.post("children", json!({ "assignments": [{}] })).await.expect(201);
    let child = text(&child["delegations"][0]["id"]);
    let for_them = json!({ "agent": "coder", "onBehalfOf": actor });
    let others =
        [namesake.delegate_with(for_them.clone()).await, app.admin.delegate_with(for_them).await];
    // An orchestrator may join any run, and its worker stays its own.
    app.admin.post("delegations", in_run(text(&own.reply["run"]))).await.expect(201);

    for query in ["", "?descendants=true", "?agent=coder", &format!("?onBehalfOf={}", text(&actor))]
    {
        assert_eq!(
            each(&member.items(&format!("delegations{query}")).await, "id"),
            [&own.id, child]
        );
    }
    let runs = member.items("runs").await;
    assert_eq!(
        (each(&runs, "name"), &runs[0]["delegations"]),
        (vec![text(&own.reply["run"])], &json!(2))
    );
    member.in_delegation(child).get("manifest").await.expect(200);
    namesake.in_delegation(child).get("manifest").await.refused(404, "delegation_not_found");

    for (dry_run, left) in [(true, 5), (false, 3)] {
        let request = json!({ "agent": "coder", "dryRun": dry_run });
        assert_eq!(member.post("delegations/cancel", request).await.expect(200)["cancelled"], 2);
        assert_eq!(app.count("delegations WHERE status = 'starting'").await, left);
    }
    others[0].worker.load("alpha").await.expect(200);

    let restored = app.restored().await;
    assert_eq!(member.at(&restored.url).items("delegations").await.as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn anothers_run_plan_replay_and_key_are_out_of_a_members_reach() {
    let app = equipped(&Files::skills(&["alpha"])).await;
    let member = app.role("member").await;
    for (run, other) in
        [("theirs", app.role("member").await), ("nightly", app.role("orchestrator").await)]
    {
        let keyed = |caller: &Caller| caller.with_header("idempotency-key", run);
        let plan = other.post("preflight", in_run(run)).await.expect(201)["planId"].take();
        let by_plan = json!({ "planId": plan });
        member.post("delegations", by_plan.clone()).await.refused(404, "plan_not_found");
        let made = other.post("delegations", by_plan.clone()).await.expect(201);
        for caller in [member.clone(), keyed(&member)] {
            caller.post("delegations", by_plan.clone()).await.refused(404, "plan_not_found");
        }
        other.post("delegations", by_plan).await.expect(200);

        let replay = json!({ "assignments": [{ "replayOf": made["delegations"][0]["id"] }] });
        for route in ["preflight", "delegations"] {
            member.post(route, in_run(run)).await.refused(404, "run_not_found");
            member.post(route, replay.clone()).await.refused(404, "delegation_not_found");
            other.post(route, in_run(run)).await.expect(201);
            other.post(route, replay.clone()).await.expect(201);
        }

        let theirs = keyed(&other).post("delegations", batch("coder")).await.expect(201);
        let own = keyed(&member).post("delegations", batch("coder")).await.expect(201);
        let again = keyed(&member).post("delegations", batch("coder")).await.expect(200);
        assert_ne!(own["delegations"][0]["id"], theirs["delegations"][0]["id"]);
        assert_eq!(own["delegations"][0]["id"], again["delegations"][0]["id"]);
    }
}

#[tokio::test]
async fn members_and_syncs_take_no_part_in_experiments() {
    let app = equipped(&Files::default().skill("alpha", "Old.")).await;
    let next = Files::default().skill("alpha", "New.");
    app.admin.upload("kit", "version=2&activate=false", &next).await.expect(201);
    let design = json!({ "candidate": { "packs": { "kit": "2" } } });
    app.admin.put("experiments/two", design).await.expect(201);
    assert_ne!(app.admin.delegate("coder").await.reply["experiments"], json!([]));

    let member = app.role("member").await;
    let asked = json!({ "experiments": true, "assignments": [{ "agent": "coder" }] });
    member.post("delegations", asked).await.expect(201);
    app.admin.post("syncs", json!({ "agent": "coder", "folder": "f" })).await.expect(201);
    assert_eq!(app.count("delegations WHERE experiments IS NULL").await, 2);
    assert_eq!(app.count("runs WHERE arms IS NOT NULL").await, 1);
}

#[tokio::test]
async fn a_members_token_shuts_out_replicas_that_know_no_such_role() {
    let app = TestApp::new().await;
    app.role("reader").await;
    assert_eq!(app.count("installation WHERE min_reader = 1").await, 1);
    let member = app.role("member").await;
    assert_eq!(app.count("installation WHERE min_reader = 2").await, 1);
    member.get("/metrics").await.refused(403, "forbidden");
}

#[tokio::test]
async fn a_member_takes_no_session_id_or_run_from_an_orchestrator() {
    let app = equipped(&Files::skills(&["alpha"])).await;
    let (member, orchestrator) = (app.role("member").await, app.role("orchestrator").await);
    let named = json!({ "agent": "coder", "sessionId": "job-1", "maxChildren": 1 });
    let child = json!({ "assignments": [{ "sessionId": "job-2" }] });
    for caller in [&member, &app.role("member").await, &orchestrator] {
        let job = caller.delegate_with(named.clone()).await;
        assert_eq!(job.reply["sessionId"], "job-1");
        job.worker.post("children", child.clone()).await.expect(201);
        let found = caller.items("delegations?sessionId=job-1").await;
        assert_eq!(
            (each(&found, "id"), each(&found, "sessionId")),
            (vec![&*job.id], vec!["job-1"])
        );
        let again = caller.post("delegations", json!({ "assignments": [named] })).await;
        again.refused(409, "session_id_taken");
    }

    for caller in [&member, &member, &orchestrator] {
        caller.post("delegations", in_run("nightly")).await.expect(201);
    }
    member.post("delegations", in_run("nightly")).await.refused(404, "run_not_found");

    let actor = member.get("/v1/me").await.expect(200)["actor"].take();
    let cancelled = app.admin.post("delegations/cancel", json!({ "onBehalfOf": actor })).await;
    assert_eq!(cancelled.expect(200)["cancelled"], 6);
}
