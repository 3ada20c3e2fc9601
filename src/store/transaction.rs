//! The settings of a transaction or a session, and savepoints.

use std::time::Duration;

use sqlx::{AssertSqlSafe, query};

use super::{Connection, Result};

pub(super) const LOCK_NOT_AVAILABLE: &str = "55P03";
const DEADLOCK_DETECTED: &str = "40P01";
/// How long a statement that others depend on waits for a row.
pub(super) const BRIEF_WAIT: Duration = Duration::from_millis(100);

/// Makes a transaction read-only, with all its reads seeing the database as of one moment.
pub async fn read_one_moment(conn: &mut Connection) -> Result<()> {
    query!("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        .execute(conn)
        .await
        .map(drop)
}

/// Has PostgreSQL plan this transaction's statements anew on each run. It is for queries whose best
/// plan depends on their parameters, such as a grouping and a time window.
pub async fn plan_each_time(conn: &mut Connection) -> Result<()> {
    sqlx::raw_sql("SET LOCAL plan_cache_mode = force_custom_plan").execute(conn).await.map(drop)
}

/// Suits a connection to one statement that runs all day: it is planned once, and never as a scan
/// that was cheap while the tables were small.
pub async fn tune_for_batches(conn: &mut Connection, lock_timeout: Duration) -> Result<()> {
    query!(
        "SELECT set_config('plan_cache_mode', 'force_generic_plan', false) AS plans,
                set_config('enable_seqscan', 'off', false) AS scans,
                set_config('enable_bitmapscan', 'off', false) AS bitmaps,
                set_config('lock_timeout', $1::int8::text, false) AS locks",
        lock_timeout.as_millis() as i64
    )
    .fetch_one(conn)
    .await
    .map(drop)
}

/// Has this transaction's statements give up on a row that another holds for more than a moment, as
/// shared statements do. `DatabaseError::is_blocked` knows the error.
pub async fn wait_briefly_for_locks(conn: &mut Connection) -> Result<()> {
    set_brief_wait(conn, "LOCAL").await
}

/// The same for a whole session.
pub async fn limit_lock_waits(conn: &mut Connection) -> Result<()> {
    set_brief_wait(conn, "SESSION").await
}

async fn set_brief_wait(conn: &mut Connection, scope: &'static str) -> Result<()> {
    let setting = format!("SET {scope} lock_timeout = {}", BRIEF_WAIT.as_millis());
    sqlx::raw_sql(AssertSqlSafe(setting)).execute(conn).await.map(drop)
}

pub fn is_lock_timeout(error: &sqlx::Error) -> bool {
    has_code(error, LOCK_NOT_AVAILABLE)
}

pub fn is_deadlock(error: &sqlx::Error) -> bool {
    has_code(error, DEADLOCK_DETECTED)
}

fn has_code(error: &sqlx::Error, code: &str) -> bool {
    error.as_database_error().is_some_and(|it| it.code().as_deref() == Some(code))
}

pub async fn set_savepoint(conn: &mut Connection) -> Result<()> {
    sqlx::raw_sql("SAVEPOINT rehearsal").execute(conn).await.map(drop)
}

pub async fn roll_back_to_savepoint(conn: &mut Connection) -> Result<()> {
    sqlx::raw_sql("ROLLBACK TO rehearsal; RELEASE rehearsal").execute(conn).await.map(drop)
}
