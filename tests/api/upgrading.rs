//! Migrating and indexing a database that is in use.

use crate::support::*;

const INDEXES: &str =
    "pg_index WHERE indexrelid::regclass::text LIKE 'delegations_by_%' AND indisvalid";

#[tokio::test]
async fn a_long_history_is_indexed_by_a_job_even_after_an_attempt_was_cut_off() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    app.admin.delegate("coder").await;
    assert_eq!(app.count(INDEXES).await, 3);
    app.sql(
        "DROP INDEX delegations_by_stage, delegations_by_person;
         UPDATE pg_index SET indisvalid = false WHERE indexrelid = 'delegations_by_end'::regclass;
         INSERT INTO delegations
             (id, workspace_id, run, number, session_id, agent, metadata, provenance, created_at,
              created_by)
         SELECT gen_random_uuid(), 1, 'old', n, n, agent, '{}', provenance, now(), 'test'
         FROM delegations, generate_series(1, 10000) n",
    )
    .await;
    let _replica = app.replica().await;
    let is_done = "jobs WHERE kind = 'make_indexes' AND outcome = 'succeeded'";
    eventually(async || app.count(is_done).await == 1).await;
    assert_eq!(app.count(INDEXES).await, 3);
}

#[tokio::test]
async fn a_start_that_cannot_lock_a_table_lets_requests_by_and_tries_again() {
    let app = TestApp::new().await;
    app.admin.equip(&Files::skills(&["alpha"])).await;
    app.sql("DROP INDEX delegations_by_stage").await;
    let mut writer = app.connect().await;
    let hold = "BEGIN; LOCK delegations IN ROW EXCLUSIVE MODE";
    sqlx::raw_sql(hold).execute(&mut writer).await.unwrap();
    let meanwhile = async {
        let is_waiting = "pg_locks WHERE NOT granted AND relation = 'delegations'::regclass";
        eventually(async || app.count(is_waiting).await > 0).await;
        app.admin.delegate("coder").await;
        sqlx::raw_sql("COMMIT").execute(&mut writer).await.unwrap();
    };
    tokio::join!(app.replica(), meanwhile);
    assert_eq!(app.count(INDEXES).await, 3);
}
