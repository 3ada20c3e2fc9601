//! Statuses, the `observed` checks, worker tokens and cold resume.

use crate::support::*;

#[tokio::test]
async fn only_the_listed_transitions_pass() {
    let app = TestApp::new().await;
    app.admin.agent("coder", json!([])).await;
    let allowed = [
        ("starting", "starting active completed failed cancelled"),
        ("active", "active completed failed cancelled"),
        ("completed", "completed starting cancelled"),
        ("failed", "failed starting cancelled"),
        ("cancelled", "cancelled"),
    ];
    for (from, successors) in allowed {
        for (to, _) in allowed {
            let job = app.admin.delegate("coder").await.admin;
            job.set_status(from).await.expect(200);
            let reply = job.set_status(to).await;
            match successors.contains(to) {
                true => assert_eq!(reply.expect(200)["status"], to),
                false => drop(reply.refused(409, "invalid_transition")),
            }
        }
    }
}

#[tokio::test]
async fn a_worker_that_is_not_as_frozen_fails_its_delegation() {
    let app = TestApp::new().await;
    app.admin
        .push("kit", &Files::skills(&["alpha"]).gated("manual", "disable-model-invocation: true"))
        .await;
    app.admin
        .put(
            "agents/coder",
            json!({
                "skills": [pack("kit")],
                "tools": { "required": ["read"], "denied": ["shell"] },
            }),
        )
        .await
        .expect(201);
    let cases = [
        (json!({ "tools": ["read", "extra"], "skills": ["alpha"] }), None),
        (json!({ "tools": [] }), Some("worker_tool_surface_invalid")),
        (json!({ "tools": ["read", "shell"] }), Some("worker_tool_surface_invalid")),
        (json!({ "skills": [] }), Some("worker_skill_catalog_invalid")),
        (json!({ "skills": ["alpha", "host\0only"] }), Some("worker_skill_catalog_invalid")),
    ];
    for (observed, code) in cases {
        let job = app.admin.delegate("coder").await.admin;
        let reply = job.put("status", json!({ "status": "active", "observed": observed })).await;
        code.map_or_else(|| reply.expect(200), |code| reply.refused(409, code));
        assert_eq!(
            job.get("").await.expect(200)["status"],
            if code.is_some() { "failed" } else { "active" }
        );
    }
}

#[tokio::test]
async fn an_ended_delegation_is_shut_until_it_is_resumed() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    let job = app.admin.delegate("coder").await;
    let manifest = job.worker.get("manifest").await.bytes;
    job.admin.put("status", json!({ "status": "completed", "reason": "Done." })).await.expect(200);
    job.worker.get("manifest").await.refused(401, "unauthenticated");
    job.admin.load("alpha").await.refused(409, "delegation_ended");
    job.admin.post("token", json!({})).await.refused(409, "delegation_ended");

    job.admin
        .put("status", json!({ "status": "completed", "observed": { "skills": [] } }))
        .await
        .problem(409);

    let resumed = job.admin.set_status("starting").await.expect(200);
    assert_eq!(each(&resumed["statusHistory"], "status"), ["starting", "completed", "starting"]);
    assert_eq!(each(&resumed["statusHistory"], "reason"), ["-", "Done.", "-"]);
    assert_eq!(job.worker.get("manifest").await.bytes, manifest);
}

#[tokio::test]
async fn worker_tokens_are_added_replaced_and_expire() {
    let app = TestApp::new().await;
    app.admin.agent("coder", json!([])).await;
    let job = app.admin.delegate("coder").await;
    let second = job
        .worker
        .with_token(job.admin.send_bytes("POST", "token", "").await.expect(201)["token"].as_str());
    job.worker.get("manifest").await.expect(200);
    let third = job.worker.with_token(
        job.admin.post("token", json!({ "revokeOthers": true })).await.expect(201)["token"]
            .as_str(),
    );
    assert_eq!(
        [
            job.worker.get("manifest").await.status,
            second.get("manifest").await.status,
            third.get("manifest").await.status
        ],
        [401, 401, 200]
    );

    assert_eq!(
        app.count("worker_tokens WHERE expires_at - now() BETWEEN '23 hours' AND '24 hours'").await,
        1
    );
    app.sql(
        "UPDATE worker_tokens SET expires_at = now(); \
         UPDATE delegations SET token_expires_at = now()",
    )
    .await;
    third.get("manifest").await.refused(401, "unauthenticated");
    app.admin
        .post(
            "delegations",
            json!({ "tokenTtlSeconds": 604_801, "assignments": [{ "agent": "coder" }] }),
        )
        .await
        .refused(422, "field_invalid");
}

#[tokio::test]
async fn only_an_ended_delegation_is_deleted() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    let job = app.admin.delegate("coder").await;
    job.worker.load("alpha").await.expect(200);
    job.admin.delete("").await.refused(409, "delegation_live");
    job.admin.set_status("cancelled").await.expect(200);
    job.admin.delete("").await.expect(204);
    job.admin.get("manifest").await.refused(404, "delegation_not_found");
    assert_eq!([app.count("events").await, app.count("tallies").await], [0, 0]);
}
