//! Leases, cancelling many, and what is abandoned.

use super::{beat, child, leased, root, scene, status_of};
use crate::support::*;

const RUN_OUT: &str = "UPDATE leases SET expires_at = now()";

#[tokio::test]
async fn heartbeats_and_statuses_renew_a_lease_and_without_them_the_delegation_fails() {
    let app = scene().await;
    let job = leased(&app.admin, 600).await;
    let helper = child(&app, &job.worker, json!({})).await;
    assert_eq!(beat(&helper.worker).await.expect(200), json!({ "leaseExpiresAt": null }));
    let is_whole = "leases WHERE expires_at - now() BETWEEN '500 s' AND '600 s'";
    let shorten = "UPDATE leases SET expires_at = now() + '300 s'";
    assert_eq!(app.count(is_whole).await, 1);
    app.sql(shorten).await;
    job.admin.put("outcome", json!({})).await.expect(200);
    assert_eq!(app.count(is_whole).await, 0);
    let renewed = beat(&job.by_url()).await.expect(200)["leaseExpiresAt"].take();
    assert_eq!(job.admin.get("").await.expect(200)["leaseExpiresAt"], renewed);
    for status in ["active", "active"] {
        assert_eq!(app.count(is_whole).await, 1);
        app.sql(shorten).await;
        job.admin.set_status(status).await.expect(200);
    }

    app.sql(RUN_OUT).await;
    eventually(async || status_of(&job).await == "failed").await;
    let detail = job.admin.get("").await.expect(200);
    assert_eq!(each(&detail["statusHistory"], "reason"), ["-", "-", "lease_expired"]);
    assert_eq!(status_of(&helper).await, "cancelled");
    beat(&job.worker).await.refused(401, "unauthenticated");
    beat(&job.admin).await.refused(409, "delegation_ended");
    assert_eq!(app.count("leases").await, 0);

    job.admin.set_status("starting").await.expect(200);
    assert_eq!(app.count(is_whole).await, 1);
    assert!(job.admin.set_status("completed").await.expect(200)["leaseExpiresAt"].is_null());
    for seconds in [0, 86_401] {
        let request = json!({ "leaseSeconds": seconds, "assignments": [{ "agent": "coder" }] });
        app.admin.post("delegations", request).await.refused(422, "field_invalid");
    }
}

#[tokio::test]
async fn a_plan_keeps_the_new_fields_and_only_what_the_last_release_would_mishandle_shuts_it_out() {
    let is_open = async |app: &TestApp| app.count("installation WHERE min_reader = 1").await == 1;
    let assignment = json!({ "agent": "coder", "onBehalfOf": "ada", "maxChildren": 2 });
    for first in ["lease", "child", "plan"] {
        let app = scene().await;
        let job = app.admin.delegate_with(assignment.clone()).await;
        beat(&job.worker).await.expect(200);
        job.admin.put("outcome", json!({ "success": true })).await.expect(200);
        app.admin.post("preflight", batch("coder")).await.expect(201);
        assert!(is_open(&app).await);
        match first {
            "lease" => drop(leased(&app.admin, 600).await),
            "child" => drop(child(&app, &job.worker, json!({})).await),
            _ => {
                let request =
                    json!({ "leaseSeconds": 600, "assignments": [assignment, assignment] });
                let plan = app.admin.post("preflight", request).await.expect(201);
                assert!(!is_open(&app).await);
                app.admin
                    .post("delegations", json!({ "planId": plan["planId"] }))
                    .await
                    .expect(201);
                let made = app.admin.items("delegations?newestFirst=true").await;
                let fields = ["onBehalfOf", "maxChildren", "leaseSeconds"].map(|key| &made[0][key]);
                assert_eq!((json!(fields), app.count("leases").await), (json!(["ada", 2, 600]), 2));
            }
        }
        assert!(!is_open(&app).await, "{first}");
    }
}

#[tokio::test]
async fn many_are_cancelled_by_filters_with_their_descendants() {
    let app = scene().await;
    app.admin.agent("bare", json!([])).await;
    let team = app.workspace("team", "default").await;
    let hundred = json!({ "run": "big", "assignments": vec![json!({ "agent": "bare" }); 100] });
    for caller in [&app.admin; 6].into_iter().chain([&team]) {
        caller.post("delegations", hundred.clone()).await.expect(201);
    }
    let (top, done) = (root(&app, 0).await, root(&app, 0).await);
    let helper = child(&app, &top.admin, json!({ "agent": "bare" })).await;
    done.admin.set_status("completed").await.expect(200);

    let curator = app.role("curator").await;
    let cancel = async |request| curator.post("delegations/cancel", request).await;
    cancel(json!({ "reason": "All." })).await.refused(422, "field_invalid");
    let refusal = cancel(json!({ "createdBefore": "soon" })).await.refused(422, "field_invalid");
    assert!(text(&refusal["detail"]).contains("such as 2026-03-01"));
    let cases = [
        (json!({ "run": "big", "agent": "coder" }), 0),
        (json!({ "createdBefore": "2020-01-01T00:00:00Z" }), 0),
        (json!({ "agent": "coder", "reason": "Off." }), 2),
        (json!({ "run": "big" }), 600),
        (json!({ "createdBefore": "2999-01-01T00:00:00Z" }), 0),
    ];
    for (mut request, count) in cases {
        for dry_run in [true, false] {
            request["dryRun"] = dry_run.into();
            assert_eq!(cancel(request.clone()).await.expect(200)["cancelled"], count, "{request}");
        }
    }
    let history = top.admin.get("").await.expect(200)["statusHistory"].take();
    assert_eq!(json!([history[1]["reason"], history[1]["actor"]]), json!(["Off.", "curator"]));
    assert_eq!([status_of(&helper).await, status_of(&done).await], ["cancelled", "completed"]);
    assert_eq!(team.items("runs").await[0]["live"], 100);
}

#[tokio::test]
async fn a_cancellation_reaches_the_workspaces_below_only_if_it_is_asked_to() {
    let app = scene().await;
    let say = async |words: &str| run(&mut cli(&app, words)).await;
    let mut jobs = vec![app.admin.delegate("coder").await];
    for (name, parent) in [("mobile", "default"), ("payments", "default"), ("cards", "payments")] {
        jobs.push(app.workspace(name, parent).await.delegate("coder").await);
    }
    for flag in ["--descendants", "--dry-run"] {
        say(&format!("delegation cancel {flag}")).await.fails_with("--agent <AGENT>");
    }
    let none = say("delegation cancel -w payments --agent absent").await;
    assert!(none.stderr.contains("covers payments alone; --descendants"), "{}", none.stderr);
    for (flags, told) in [
        ("--dry-run", "Would cancel 1 delegation.\n"),
        ("--dry-run --descendants", "Would cancel 2 delegations.\n"),
        ("--descendants", "Cancelled 2 delegations.\n"),
    ] {
        assert_eq!(
            say(&format!("delegation cancel -w payments -a coder {flags}")).await.ok(),
            told
        );
    }
    for (job, status) in jobs.iter().zip(["starting", "starting", "cancelled", "cancelled"]) {
        assert_eq!(status_of(job).await, status);
    }
}

#[tokio::test]
async fn the_queries_and_the_rules_agree_on_which_statuses_are_live() {
    let app = scene().await;
    for status in ["starting", "active", "completed", "failed", "cancelled"] {
        let job = root(&app, 0).await;
        job.admin.set_status(status).await.expect(200);
        let live = u8::from(job.worker.get("manifest").await.status == 200);
        let run = app.admin.items("runs").await[0].take();
        assert_eq!(run["live"], live, "{status}");
        for dry_run in [true, false] {
            let request = json!({ "agent": "coder", "dryRun": dry_run });
            let reply = app.admin.post("delegations/cancel", request).await.expect(200);
            assert_eq!(reply["cancelled"], live, "{status}");
        }
    }
}

#[tokio::test]
async fn what_has_no_lease_and_no_working_token_is_abandoned() {
    let app = scene().await;
    let (lost, renewed, ended) = (root(&app, 0).await, root(&app, 0).await, root(&app, 0).await);
    leased(&app.admin, 600).await;
    renewed.admin.post("token", json!({})).await.expect(201);
    ended.admin.set_status("failed").await.expect(200);
    assert_eq!(app.admin.items("diagnostics").await, json!([]));

    app.sql("UPDATE delegations SET token_expires_at = now()").await;
    let found = app.admin.items("diagnostics").await;
    assert_eq!(each(&found, "code"), ["delegations_abandoned"]);
    assert!(text(&found[0]["message"]).contains(": 1."));
    assert_eq!(app.metric("delegations_abandoned").await, 1);
    assert_eq!(each(&app.admin.items("delegations?abandoned=true").await, "id"), [&lost.id]);

    assert!(run(&mut cli(&app, "doctor")).await.ok().contains("cancel --abandoned -w default"));
    let told = run(&mut cli(&app, "delegation cancel --abandoned -w default")).await.ok();
    assert_eq!(told, "Cancelled 1 delegation.\n");
    assert_eq!(app.metric("delegations_abandoned").await, 0);
}

#[tokio::test]
async fn a_descendant_that_is_held_delays_its_own_trees_lease_alone() {
    let app = scene().await;
    let stuck = leased(&app.admin, 600).await;
    let helper = child(&app, &stuck.worker, json!({})).await;
    for _ in 0..4 {
        leased(&app.admin, 600).await;
    }
    let hold = format!("SELECT FROM delegations WHERE id = '{}' FOR UPDATE", helper.id);
    let brake = Brake::holding(&app, &hold).await;
    app.sql(RUN_OUT).await;
    eventually(async || app.count("leases").await == 1).await;
    brake.release().await;
    eventually(async || status_of(&helper).await == "cancelled").await;
}
