//! `GET …/events`.

use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::future::join_all;

use super::*;

async fn page(caller: &Caller, query: &str, cursor: &Value) -> Value {
    let cursor = cursor.as_str().unwrap_or_default();
    caller.get(&format!("events?{query}&cursor={cursor}")).await.expect(200)
}

#[tokio::test]
async fn a_reader_beside_writers_on_two_replicas_gets_every_event_once() {
    let app = TestApp::new().await;
    let other = app.replica().await;
    let team = app.workspace("team", "default").await.at(&other.url);
    app.admin.agent("coder", json!([])).await;
    let is_done = AtomicBool::new(false);
    // A leak's event is written outside the lock that orders all changes.
    let write = async |(lane, caller): (usize, &Caller)| {
        for number in 0..10 {
            revoke(caller, &format!("skill-{lane}-{number}"), "Bad.").await;
            caller.delegate("coder").await.worker.report("1", &["foreign"], true).await;
        }
    };
    let writers = async {
        join_all([&app.admin, &team, &app.admin, &team].into_iter().enumerate().map(write)).await;
        is_done.store(true, Ordering::SeqCst);
    };
    let reader = async {
        let (mut seen, mut cursor) = (Vec::new(), Value::Null);
        loop {
            let was_done = is_done.load(Ordering::SeqCst);
            let mut page = page(&app.admin, "descendants=true&limit=3", &cursor).await;
            cursor = page["nextCursor"].take();
            assert!(cursor.is_string());
            seen.extend(page["items"].as_array().unwrap().clone());
            if was_done && page["items"] == json!([]) {
                return seen;
            }
        }
    };
    let ((), seen) = tokio::join!(writers, reader);
    assert_eq!((seen.len(), json!(seen)), (80, app.admin.items("events?descendants=true").await));
}

#[tokio::test]
async fn an_event_that_commits_late_is_not_passed_over() {
    let app = TestApp::new().await;
    app.admin.agent("coder", json!([])).await;
    let worker = app.admin.delegate("coder").await.worker;
    let brake = Brake::on_insert(&app, "feed_events", "NEW.type = 'delegation.leaked'").await;
    let slow = tokio::spawn(async move { worker.report("1", &["foreign"], true).await });
    brake.engaged(&app).await;
    let admin = app.admin.clone();
    let quick = tokio::spawn(async move { revoke(&admin, "alpha", "Bad.").await });
    eventually(async || {
        quick.is_finished()
            || app.count("pg_locks WHERE NOT granted AND locktype = 'transactionid'").await > 0
    })
    .await;
    let early = page(&app.admin, "", &Value::Null).await;
    brake.release().await;
    slow.await.unwrap();
    quick.await.unwrap();

    let late = page(&app.admin, "", &early["nextCursor"]).await;
    let all = [each(&early["items"], "type"), each(&late["items"], "type")].concat();
    assert_eq!(all, ["delegation.leaked", "skill.revoked"]);
}

#[tokio::test]
async fn a_leak_is_told_once_and_an_expired_lease_is_told() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    let job = app.admin.delegate("coder").await;
    job.worker.load("refused").await.refused(404, "skill_not_granted");
    job.worker.report("1", &["failed"], false).await;
    job.worker.report("2", &["alpha"], true).await;
    job.worker.report("3", &["alpha", "foreign"], true).await;
    job.worker.report("4", &["another"], true).await;
    let leaks = app.admin.items("events?type=delegation.leaked").await;
    let (run, skills) = (&job.reply["run"], ["foreign"]);
    let data = json!({ "delegation": job.id, "run": run, "agent": "coder", "skills": skills });
    assert_eq!((each(&leaks, "actor"), &leaks[0]["data"]), (vec!["worker"], &data));

    let batch = json!({ "leaseSeconds": 1, "assignments": [{ "agent": "coder" }] });
    let leased = app.admin.post("delegations", batch).await.expect(201);
    let expired = async || app.admin.items("events?type=delegation.expired").await;
    eventually(async || expired().await != json!([])).await;
    assert_eq!(expired().await[0]["data"]["delegation"], leased["delegations"][0]["id"]);
    let both =
        app.admin.items("events?type=delegation.expired,skill.revoked&type=delegation.leaked");
    assert_eq!(each(&both.await, "type"), ["delegation.leaked", "delegation.expired"]);
    app.admin.get("events?type=leak").await.refused(422, "field_invalid");
}

#[tokio::test]
async fn a_cursor_is_gone_once_an_event_after_it_has_been_collected() {
    let app = TestApp::new().await;
    let start = page(&app.admin, "", &Value::Null).await["nextCursor"].take();
    for name in ["oldest", "old"] {
        revoke(&app.admin, name, "Bad.").await;
    }
    let behind = page(&app.admin, "limit=1", &start).await["nextCursor"].take();
    app.sql("UPDATE feed_events SET at = at - interval '31 days'").await;
    revoke(&app.admin, "new", "Bad.").await;
    run(&mut app.operator("gc")).await.ok();
    app.admin.get(&format!("events?cursor={}", text(&behind))).await.refused(410, "cursor_expired");
    assert_eq!(revoked(&app.admin.items("events").await), ["new"]);
}
