//! Labels, session ids, plans and retries.

use std::collections::BTreeSet;

use futures_util::future::join_all;

use crate::support::*;

async fn app() -> TestApp {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    app
}

#[tokio::test]
async fn a_batch_comes_back_in_order_and_reads_back_the_same() {
    let app = app().await;
    let first = json!({
        "agent": "coder",
        "objective": "Fix it.",
        "sessionId": "child-1",
        "metadata": { "nul": "\0", "n": [1] },
    });
    let made = app
        .admin
        .post(
            "delegations",
            json!({ "run": "release 42", "assignments": [first, { "agent": "coder" }] }),
        )
        .await
        .expect(201);
    assert_eq!(each(&made["delegations"], "label"), ["D-001", "D-002"]);
    let mut reply = made["delegations"][0].clone();
    assert_eq!(reply["url"], format!("{}/w/{}", app.url, text(&reply["token"])));
    reply
        .as_object_mut()
        .unwrap()
        .retain(|field, _| !["token", "tokenExpiresAt", "url"].contains(&field.as_str()));
    assert_eq!(app.admin.items("delegations?sessionId=child-1").await, json!([reply]));
    assert_eq!(reply["metadata"], first["metadata"]);

    let (a, b) = (app.admin.delegate("coder").await.reply, app.admin.delegate("coder").await.reply);
    assert!(a["run"] != b["run"] && a["sessionId"] != b["sessionId"] && b["label"] == "D-001");
    for (query, count) in [
        ("run=release%2042", 2),
        ("agent=other", 0),
        ("status=starting", 4),
        ("createdBefore=2001-01-01T00:00:00Z", 0),
    ] {
        assert_eq!(
            app.admin.items(&format!("delegations?{query}")).await.as_array().unwrap().len(),
            count,
            "{query}"
        );
    }
}

#[tokio::test]
async fn labels_have_no_gaps_when_replicas_race_and_some_fail() {
    let app = app().await;
    let replicas = [&app, &app.replica().await];
    let requests = (0..60).map(|n| {
        let session_id = if n % 3 == 0 { json!("wanted-by-many") } else { Value::Null };
        replicas[n % 2].admin.post("delegations", json!({
            "run": "r",
            "assignments": [{ "agent": "coder" }, { "agent": "coder", "sessionId": session_id }],
        }))
    });
    let (made, refused): (Vec<_>, Vec<_>) =
        join_all(requests).await.into_iter().partition(|reply| reply.status == 201);
    assert_eq!(made.len(), 41);
    refused.iter().for_each(|reply| {
        assert_eq!(reply.refused(409, "session_id_taken")["errors"][0]["index"], 1)
    });
    let labels: BTreeSet<_> = made
        .iter()
        .flat_map(|reply| {
            each(&reply.expect(201)["delegations"], "label")
                .into_iter()
                .map(str::to_owned)
                .collect::<Vec<_>>()
        })
        .collect();
    assert_eq!(labels, (1..=82).map(|n| format!("D-{n:03}")).collect());
}

#[tokio::test]
async fn a_key_makes_one_set_of_delegations_however_often_it_is_sent() {
    let app = app().await;
    let other = app.replica().await;
    let request = json!({ "assignments": [{ "agent": "coder", "sessionId": "child" }] });
    let callers = [&app, &other].map(|app| app.admin.with_header("idempotency-key", "k1"));
    let replies =
        join_all((0..12).map(|n| callers[n % 2].post("delegations", request.clone()))).await;
    assert_eq!(replies.iter().filter(|reply| reply.status == 201).count(), 1);
    assert_eq!(app.count("delegations").await, 1);
    let jobs: Vec<_> = replies
        .iter()
        .map(|reply| app.admin.delegated(&reply.success()["delegations"][0]))
        .collect();
    for job in &jobs {
        job.worker.load("alpha").await.expect(200);
    }

    callers[0].post("delegations", batch("coder")).await.refused(409, "idempotency_key_reused");
    jobs[0].admin.set_status("completed").await.expect(200);
    app.admin.agent("coder", json!([skill("gone")])).await;
    let again = callers[0].post("delegations", request).await.expect(200)["delegations"][0].take();
    assert_eq!((text(&again["id"]), &again["token"]), (&*jobs[0].id, &Value::Null));

    app.admin.agent("coder", json!([])).await;
    app.sql("UPDATE dispatches SET created_at = now() - interval '8 days'").await;
    callers[0].post("delegations", batch("coder")).await.expect(201);
}

#[tokio::test]
async fn a_plan_dispatches_once_and_expires_only_if_unused() {
    let app = app().await;
    let plan = async || {
        json!({
            "planId": app.admin.post("preflight", batch("coder")).await.expect(201)["planId"],
        })
    };
    let (used, unused) = (plan().await, plan().await);
    let replies = join_all((0..6).map(|_| app.admin.post("delegations", used.clone()))).await;
    assert_eq!(replies.iter().map(|reply| reply.status).filter(|status| *status == 200).count(), 5);

    app.sql("UPDATE plans SET expires_at = now() - interval '1 second'").await;
    assert_eq!(
        app.admin.post("delegations", used.clone()).await.expect(200)["delegations"][0]["id"],
        replies[0].success()["delegations"][0]["id"]
    );
    app.admin.post("delegations", unused).await.refused(410, "plan_expired");
    app.admin
        .post("delegations", json!({ "planId": "019b53a2-6f10-7c3e-9a41-5d2f8e7b1c04" }))
        .await
        .refused(404, "plan_not_found");
    app.admin
        .post("delegations", json!({ "planId": used["planId"], "run": "other" }))
        .await
        .refused(422, "field_invalid");
    assert_eq!(app.count("delegations").await, 1);
}

#[tokio::test]
async fn a_freeze_does_not_trust_its_cache_that_rows_exist() {
    let app = app().await;
    app.admin.delegate("coder").await;
    app.sql("DELETE FROM delegations; DELETE FROM provenances; DELETE FROM snapshots").await;
    app.admin
        .delegate("coder")
        .await
        .worker
        .at(&app.replica().await.url)
        .load("alpha")
        .await
        .expect(200);
}

#[tokio::test]
async fn a_replay_reuses_what_was_frozen_and_checks_servers_again() {
    let app = app().await;
    app.admin
        .put("capabilities/global", json!({ "mcpServers": [{ "id": "github" }] }))
        .await
        .expect(201);
    let original = app
        .admin
        .delegate_with(json!({ "agent": "coder", "availableMcpServers": ["github"] }))
        .await;
    app.admin.push("kit", &Files::skills(&["beta"])).await;
    let replay = app
        .admin
        .delegate_with(json!({ "replayOf": original.id, "availableMcpServers": ["github"] }))
        .await;
    assert_eq!(
        (&replay.reply["snapshot"], text(&replay.reply["agent"])),
        (&original.reply["snapshot"], "coder")
    );
    let problem = app
        .admin
        .post("preflight", json!({ "assignments": [{ "replayOf": original.id }] }))
        .await
        .refused(422, "preflight_failed");
    assert_eq!(each(&problem["errors"], "code"), ["mcp_server_required"]);
}
