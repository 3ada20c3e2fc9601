//! Indexes on `delegations` that no migration makes, since it would hold up every request while a
//! long history was read. Queries are right without them.

use sqlx::{AssertSqlSafe, query, query_scalar};

use super::{Connection, Result};

/// Each is partial, so that most dispatches write none of them.
const INDEXES: [(&str, &str); 3] = [
    ("delegations_by_stage", "(workspace_id, stage, id) WHERE stage IS NOT NULL"),
    ("delegations_by_person", "(workspace_id, on_behalf_of, id) WHERE on_behalf_of IS NOT NULL"),
    (
        "delegations_by_end",
        "(workspace_id, status, id) WHERE status IN ('completed', 'failed', 'cancelled')",
    ),
];
/// So many delegations are indexed in a few milliseconds.
const SHORT_HISTORY: i64 = 10_000;
/// Replicas that start together take turns by this advisory lock.
const INDEX_LOCK: i64 = 0x736b_0004_0000_0000;

/// Makes the missing ones if the history is short. Call it in a transaction.
pub async fn make_if_quick(conn: &mut Connection) -> Result<()> {
    let is_long = query_scalar!(
        r#"SELECT EXISTS (SELECT FROM delegations OFFSET $1) AS "is_long!""#,
        SHORT_HISTORY
    );
    if is_long.fetch_one(&mut *conn).await? {
        return Ok(());
    }
    query!("SELECT FROM pg_advisory_xact_lock($1)", INDEX_LOCK).execute(&mut *conn).await?;
    for (name, definition) in missing(conn).await? {
        run(conn, format!("CREATE INDEX IF NOT EXISTS {name} ON delegations {definition}")).await?;
    }
    Ok(())
}

/// Makes the missing ones beside live traffic. Call it in no transaction, and with no time limit.
pub async fn make_concurrently(conn: &mut Connection) -> Result<()> {
    for (name, definition) in missing(conn).await? {
        // An attempt that was cut off leaves one that is never used.
        run(conn, format!("DROP INDEX CONCURRENTLY IF EXISTS {name}")).await?;
        run(conn, format!("CREATE INDEX CONCURRENTLY {name} ON delegations {definition}")).await?;
    }
    Ok(())
}

pub async fn missing(conn: &mut Connection) -> Result<Vec<(&'static str, &'static str)>> {
    let valid = query_scalar!(
        r#"SELECT indexrelid::regclass::text AS "name!"
           FROM pg_index
           WHERE indrelid = 'delegations'::regclass AND indisvalid"#
    );
    let valid = valid.fetch_all(conn).await?;
    Ok(INDEXES.into_iter().filter(|(name, _)| valid.iter().all(|other| other != name)).collect())
}

async fn run(conn: &mut Connection, statement: String) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(statement)).execute(conn).await.map(drop)
}
