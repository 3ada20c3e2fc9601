//! What holds for the whole database: its schema, the one row that every change locks, and the lock
//! on content.

use sqlx::migrate::MigrateError;
use sqlx::{AssertSqlSafe, query, query_scalar};

use super::transaction::{BRIEF_WAIT, is_lock_timeout};
use super::{Connection, Result};

/// The first storage format with all that release 0.1.0 would ignore or misread.
pub const SECOND_FORMAT: i32 = 2;
/// The newest storage format that this binary reads.
pub const READER_VERSION: i32 = SECOND_FORMAT;

/// Imports and freezes hold this advisory lock shared, so that nothing they rely on is collected.
const CONTENT_LOCK: i64 = 0x736b_696c_6c68_6f6c;

pub struct Installation {
    pub min_reader: i32,
    pub seeded: bool,
}

pub struct ServerFacts {
    pub version: i32,
    pub encoding: String,
    pub is_read_only: bool,
}

/// Applies what is missing. Newer migrations may be there already, so that upgrades can roll.
/// sqlx holds an advisory lock meanwhile, so replicas that start together take turns.
pub async fn migrate(conn: &mut Connection, up_to: i64) -> Result<(), MigrateError> {
    let mut migrator = sqlx::migrate!();
    migrator.set_ignore_missing(true);
    migrator.run_to(up_to, conn).await
}

/// The newest migration that this binary has.
pub fn newest_migration() -> i64 {
    sqlx::migrate!().iter().map(|migration| migration.version).max().unwrap_or_default()
}

/// The newest migration that the database has. `None` if it is not ours, or not yet.
pub async fn applied_migration(conn: &mut Connection) -> Result<Option<i64>> {
    if !query_scalar!(r#"SELECT to_regclass('pack_entries') IS NOT NULL AS "exists!""#)
        .fetch_one(&mut *conn)
        .await?
    {
        return Ok(None);
    }
    sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(conn).await
}

pub async fn server_facts(conn: &mut Connection) -> Result<ServerFacts> {
    sqlx::query_as!(
        ServerFacts,
        r#"SELECT current_setting('server_version_num')::int AS "version!",
                  current_setting('server_encoding') AS "encoding!",
                  current_setting('transaction_read_only')::bool AS "is_read_only!""#
    )
    .fetch_one(conn)
    .await
}

pub async fn get(conn: &mut Connection) -> Result<Installation> {
    sqlx::query_as!(Installation, "SELECT min_reader, seeded FROM installation")
        .fetch_one(conn)
        .await
}

/// New after every change to any library.
pub async fn stamp(conn: &mut Connection) -> Result<uuid::Uuid> {
    query_scalar!("SELECT stamp FROM installation").fetch_one(conn).await
}

pub async fn mark_seeded(conn: &mut Connection) -> Result<()> {
    query!("UPDATE installation SET seeded = true").execute(conn).await.map(drop)
}

/// Makes binaries that read only older formats refuse to answer.
pub async fn raise_min_reader(conn: &mut Connection, version: i32) -> Result<()> {
    query!("UPDATE installation SET min_reader = $1 WHERE min_reader < $1", version)
        .execute(conn)
        .await
        .map(drop)
}

/// Waits for any other change to commit, and holds them off until this transaction ends.
pub async fn lock(conn: &mut Connection) -> Result<()> {
    query_scalar!("SELECT singleton FROM installation FOR NO KEY UPDATE")
        .fetch_one(conn)
        .await
        .map(drop)
}

/// Like `lock`, for a transaction that has written rows already. It gives up, and returns `false`,
/// if whoever holds the lock is waiting for this transaction. PostgreSQL would find that deadlock
/// only after a second, and might end the other side.
pub async fn lock_unless_needed_by_holder(conn: &mut Connection) -> Result<bool> {
    loop {
        let attempt = sqlx::raw_sql(AssertSqlSafe(format!(
            "SAVEPOINT locking;
             SET LOCAL lock_timeout = {};
             SELECT FROM installation FOR NO KEY UPDATE;
             SET LOCAL lock_timeout TO DEFAULT;
             RELEASE locking",
            BRIEF_WAIT.as_millis()
        )));
        match attempt.execute(&mut *conn).await {
            Err(error) if is_lock_timeout(&error) => {}
            outcome => return outcome.map(|_| true),
        }
        sqlx::raw_sql("ROLLBACK TO locking; RELEASE locking").execute(&mut *conn).await?;
        let is_needed = query_scalar!(
            r#"SELECT EXISTS (
                   SELECT FROM pg_locks waiting
                   JOIN pg_locks held USING (pid)
                   JOIN pg_locks ours ON ours.transactionid = waiting.transactionid
                   WHERE NOT waiting.granted AND ours.pid = pg_backend_pid()
                     AND held.relation = 'installation'::regclass AND held.mode = 'RowShareLock'
               ) AS "is_needed!""#
        );
        if is_needed.fetch_one(&mut *conn).await? {
            return Ok(false);
        }
    }
}

/// Keeps garbage collection from deleting content until this transaction ends.
pub async fn hold_content(conn: &mut Connection) -> Result<()> {
    query!("SELECT FROM pg_advisory_xact_lock_shared($1)", CONTENT_LOCK)
        .execute(conn)
        .await
        .map(drop)
}

/// Holds off imports and freezes until this transaction ends. Returns `false`, without waiting, if
/// the content lock is held already.
pub async fn try_to_own_content(conn: &mut Connection) -> Result<bool> {
    query_scalar!(r#"SELECT pg_try_advisory_xact_lock($1) AS "is_ours!""#, CONTENT_LOCK)
        .fetch_one(conn)
        .await
}
