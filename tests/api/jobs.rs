//! The queue of background jobs, seen through garbage collection.

use std::time::Duration;

use skillhold::Tuning;
use skillhold::server::{Config, Server};
use sqlx::Connection;

use crate::support::*;

const COLLECTION: &str = "kind = 'collect_garbage'";
const RETENTION: &str = "kind = 'expire_timelines'";

/// An installation with one file that nothing refers to.
async fn littered() -> TestApp {
    let app = TestApp::new().await;
    app.admin.push("kit", &Files::skills(&["alpha"])).await;
    app.admin.delete("packs/kit").await.expect(204);
    app
}

async fn set(app: &TestApp, job: &str, columns: &str) {
    app.sql(&format!("UPDATE jobs SET {columns} WHERE {job}")).await;
}

async fn is(app: &TestApp, job: &str, state: &str) -> bool {
    app.count(&format!("jobs WHERE {job} AND {state}")).await == 1
}

async fn becomes(app: &TestApp, job: &str, state: &str) {
    eventually(async || is(app, job, state).await).await;
}

/// Returns once a runner has looked at every job that was due before the call.
async fn await_a_poll(app: &TestApp) {
    becomes(app, RETENTION, "outcome IS NOT NULL AND lease IS NULL").await;
    set(app, RETENTION, "run_at = now(), outcome = NULL").await;
    becomes(app, RETENTION, "outcome = 'succeeded'").await;
}

/// Keeps each state that the collection's row passes through in the table `history`.
async fn keep_history(app: &TestApp) {
    app.sql(&format!(
        "CREATE TABLE history AS SELECT now() AS at, * FROM jobs LIMIT 0;
         CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql
             AS 'BEGIN INSERT INTO history SELECT now(), NEW.*; RETURN NULL; END';
         CREATE TRIGGER keep AFTER UPDATE ON jobs FOR EACH ROW WHEN (NEW.{COLLECTION})
             EXECUTE FUNCTION keep()"
    ))
    .await;
}

/// A collection cannot end while this connection is open.
async fn hold_up_collections(app: &TestApp) -> sqlx::PgConnection {
    let mut brake = app.connect().await;
    sqlx::raw_sql("BEGIN; LOCK blobs").execute(&mut brake).await.unwrap();
    brake
}

#[tokio::test]
async fn one_replica_runs_a_job_renews_its_lease_and_schedules_the_next_run() {
    let app = littered().await;
    let _others = [app.replica().await, app.replica().await];
    keep_history(&app).await;
    let brake = hold_up_collections(&app).await;
    set(&app, COLLECTION, "run_at = now()").await;
    eventually(async || app.count("history WHERE lease IS NOT NULL").await >= 2).await;
    brake.close().await.unwrap();

    becomes(&app, COLLECTION, "outcome = 'succeeded' AND run_at = ended_at + '6 hours'").await;
    assert_eq!(
        app.count("(SELECT DISTINCT lease FROM history WHERE lease IS NOT NULL) l").await,
        1
    );
    assert_eq!(app.count("blobs").await, 0);
}

#[tokio::test]
async fn a_job_is_taken_over_once_its_lease_has_run_out_and_not_before() {
    let app = littered().await;
    let lease = "lease = gen_random_uuid(), leased_until = now() + '1 hour'";
    set(&app, COLLECTION, &format!("{lease}, run_at = now(), attempts = 1")).await;
    await_a_poll(&app).await;
    assert!(is(&app, COLLECTION, "attempts = 1 AND outcome IS NULL").await);

    set(&app, COLLECTION, "leased_until = now()").await;
    becomes(&app, COLLECTION, "outcome = 'succeeded' AND lease IS NULL").await;
    assert_eq!(app.count("blobs").await, 0);
}

#[tokio::test]
async fn a_job_that_keeps_killing_its_replica_ends_without_running() {
    let app = littered().await;
    set(&app, COLLECTION, "lease = gen_random_uuid(), leased_until = now(), attempts = 5").await;
    becomes(&app, COLLECTION, "outcome = 'failed' AND error LIKE '%stopped%'").await;
    assert_eq!(app.count("blobs").await, 1);
}

#[tokio::test]
async fn a_failing_job_backs_off_ends_as_failed_and_runs_again_in_its_turn() {
    let app = littered().await;
    keep_history(&app).await;
    app.sql(
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''jammed''; END';
         CREATE TRIGGER refuse BEFORE DELETE ON blobs EXECUTE FUNCTION refuse()",
    )
    .await;
    for (attempts, wait) in [(1, 5), (2, 10), (3, 20), (4, 40)] {
        set(&app, &format!("{COLLECTION} AND attempts = {attempts} - 1"), "run_at = now()").await;
        let retry = format!("attempts = {attempts} AND run_at = at + '{wait} seconds'");
        eventually(async || app.count(&format!("history WHERE {retry}")).await == 1).await;
    }
    set(&app, COLLECTION, "run_at = now()").await;
    let ended = "outcome = 'failed' AND error LIKE '%jammed%' AND run_at = ended_at + '6 hours'";
    becomes(&app, COLLECTION, ended).await;
    let metrics = app.admin.get("/metrics").await.text();
    assert!(metrics.contains("skillhold_gc_runs_total{outcome=\"failed\"} 5\n"), "{metrics}");

    app.sql("DROP TRIGGER refuse ON blobs").await;
    set(&app, COLLECTION, "ended_at = ended_at - interval '6 hours'").await;
    becomes(&app, COLLECTION, "outcome = 'succeeded' AND error IS NULL").await;
    assert_eq!(app.count("blobs").await, 0);
}

#[tokio::test]
async fn a_job_that_is_asked_for_while_it_runs_runs_again() {
    let app = littered().await;
    let brake = hold_up_collections(&app).await;
    set(&app, COLLECTION, "run_at = now()").await;
    becomes(&app, COLLECTION, "lease IS NOT NULL").await;
    // A server that starts asks for a collection within ten minutes.
    let _other = app.replica().await;
    brake.close().await.unwrap();
    becomes(&app, COLLECTION, "outcome = 'succeeded'").await;
    assert!(is(&app, COLLECTION, "run_at < ended_at + '10 minutes'").await);
}

#[tokio::test]
async fn a_replica_leaves_the_kinds_that_it_does_not_run() {
    let app = TestApp::unstarted().await;
    let tuning = Tuning { gc_interval: Duration::ZERO, ..app.config().tuning };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let server = Server::start(listener, Config { tuning, ..app.config() }).await.unwrap();
    tokio::spawn(server.run(std::future::pending()));
    app.sql(
        "INSERT INTO jobs (kind, payload, run_at)
         VALUES ('collect_garbage', 'null', now()), ('of_a_later_release', 'null', now())",
    )
    .await;
    await_a_poll(&app).await;
    assert_eq!(app.count("jobs WHERE attempts = 0 AND outcome IS NULL").await, 2);
}

#[tokio::test]
async fn a_collection_deletes_the_jobs_that_ended_a_month_ago() {
    let app = TestApp::new().await;
    app.sql(
        "INSERT INTO jobs (kind, payload, run_at, ended_at) VALUES
             ('other', '1', NULL, now() - interval '31 days'),
             ('other', '2', NULL, now() - interval '29 days'),
             ('other', '3', now(), now() - interval '31 days')",
    )
    .await;
    run(&mut app.operator("gc")).await.ok();
    assert_eq!(app.count("jobs WHERE kind = 'other'").await, 2);
    assert_eq!(app.count("jobs WHERE payload = '1'").await, 0);
}
