//! A delegation's record keeps only so much, and counts the rest.

use std::ops::Range;

use crate::support::*;

async fn delegated(app: &TestApp) -> Delegated {
    app.admin.equip(&Files::skills(&["alpha", "beta"])).await;
    app.admin.delegate("coder").await
}

fn made_up(numbers: Range<usize>) -> Value {
    let names: Vec<_> = numbers.map(|number| format!("made-up-{number}")).collect();
    let event =
        |names: &[String]| json!({ "id": names[0], "kind": "load", "skills": names, "ok": true });
    json!({ "events": names.chunks(64).map(event).collect::<Vec<_>>() })
}

async fn activity(job: &Delegated) -> Value {
    job.admin.get("activity").await.expect(200)
}

#[tokio::test]
async fn a_thousand_names_from_outside_are_kept_by_whatever_way_they_come() {
    let app = TestApp::new().await;
    let job = delegated(&app).await;
    job.worker.load("refused").await.refused(404, "skill_not_granted");
    assert_eq!(activity(&job).await["overflow"], 0);
    job.worker.post("activity/events", made_up(0..6400)).await.expect(200);
    let again = job.worker.post("activity/events", made_up(0..6400)).await.expect(200);
    assert_eq!(again, json!({ "accepted": 0, "duplicates": 100 }));

    job.worker.load("one-more").await.refused(404, "skill_not_granted");
    job.admin.set_status("cancelled").await.expect(200);
    let log = Log::new(text(&job.reply["sessionId"]), 0).load("logged", false);
    job.worker.send_log(log.whole()).await.expect(200);
    job.worker.report("mixed", &["last", "made-up-0", "alpha"], true).await;

    let totals = activity(&job).await;
    assert_eq!(totals["overflow"], 6400 - 999 + 3);
    assert_eq!(totals["outsideGrant"].as_array().unwrap().len(), 999);
    assert_eq!(totals["unusedSkillNames"], json!(["beta"]));
    assert_eq!(totals["reported"]["calls"], 102);
    assert_eq!(app.count("events").await, 1002);
    assert_eq!(app.count("tallies WHERE skill <> ''").await, 1001);
    let usage = app.admin.items("usage?limit=1").await;
    assert_eq!((&usage[0]["skill"], &usage[0]["loaded"]), (&json!("alpha"), &json!(1)));
    assert!(
        job.admin
            .get("activity/loaded_skills.md")
            .await
            .text()
            .contains("past the record's limits")
    );
}

#[tokio::test]
async fn reports_to_two_replicas_at_once_share_the_limit() {
    let app = TestApp::new().await;
    let (job, other) = (delegated(&app).await, app.replica().await);
    let send = async |url: &str, names| {
        job.worker.at(url).post("activity/events", made_up(names)).await.expect(200);
    };
    tokio::join!(send(&app.url, 0..900), send(&other.url, 900..1800));
    assert_eq!(activity(&job).await["overflow"], 800);
}

#[tokio::test]
async fn past_a_million_events_a_granted_name_still_counts() {
    let first = TestApp::new().await;
    let job = delegated(&first).await;
    // In order, and with no check of the foreign key, this takes a few seconds.
    first
        .sql(&format!(
            "SET session_replication_role = replica;
             INSERT INTO events (delegation_id, at, id, channel, actor, kind, call)
             SELECT '{0}', to_timestamp(n), '{0}', 'served', '', 'search', ''
             FROM generate_series(1, 999997) AS n",
            job.id
        ))
        .await;
    let app = first.replica().await;
    let worker = job.worker.at(&app.url);
    worker.load("alpha").await.expect(200);
    worker.report("two", &["alpha", "leak"], true).await;
    assert_eq!(activity(&job).await["overflow"], 0);

    worker.load("beta").await.expect(200);
    worker.search("alpha", "").await;
    worker.report("late", &["another-leak"], true).await;
    let totals = activity(&job).await;
    assert_eq!(totals["overflow"], 3);
    assert_eq!(totals["loadedSkillNames"], json!(["alpha", "beta", "leak"]));
    assert_eq!(totals["served"], json!({ "calls": 2, "failed": 0 }));
    assert_eq!(app.count("events").await, 1_000_000);
}

#[tokio::test]
async fn calls_that_never_get_a_result_do_not_pile_up() {
    let app = TestApp::new().await;
    let job = delegated(&app).await;
    let call = json!({ "callId": "c", "name": "skill", "arguments": r#"{"name":"alpha"}"# });
    let log = Log::new(text(&job.reply["sessionId"]), 0);
    let log = (0..1500).fold(log, |log, _| log.event("tool/call", call.clone()));
    job.worker.send_log(log.whole()).await.expect(200);
    assert_eq!(app.count("harness_logs, json_each(progress -> 'waiting')").await, 1000);
    assert_eq!(activity(&job).await["reported"]["complete"], false);
}
