//! Whole tables, in and out, in the text form of `COPY`, which every PostgreSQL version reads.

use bytes::Bytes;
use futures_util::stream::BoxStream;
use sqlx::postgres::PgCopyIn;
use sqlx::{query, query_scalar};

use super::{Connection, Result};

/// The tables that a backup holds, each after those that it refers to. A test fails if any but
/// `console_sessions` and sqlx's own is missing. One that a migration drops must stay, since older
/// backups have it.
pub const TABLES: [&str; 54] = [
    "installation",
    "workspaces",
    "tokens",
    "audit",
    "blobs",
    "revisions",
    "revision_files",
    "nested_revisions",
    "snapshots",
    "snapshot_skills",
    "provenances",
    "provenance_skills",
    "packs",
    "pack_versions",
    "pack_entries",
    "pack_files",
    "checks",
    "sources",
    "definitions",
    "revocations",
    "plans",
    "plan_assignments",
    "runs",
    "dispatches",
    "delegations",
    "status_changes",
    "worker_tokens",
    "leases",
    "children",
    "personal_delegations",
    "outcomes",
    "looks",
    "events",
    "tallies",
    "reported_ids",
    "harness_logs",
    "usage_totals",
    "usage_progress",
    "usage_marks",
    "experiments",
    "experiment_results",
    "experiment_queue",
    "experiment_runs",
    "experiment_enrolments",
    "feed_events",
    "feed_head",
    "told_leaks",
    "webhooks",
    "pending_deliveries",
    "delivery_attempts",
    "embeddings",
    "embedding_queue",
    "embedded_versions",
    "jobs",
];

pub async fn present_tables(conn: &mut Connection) -> Result<Vec<String>> {
    query_scalar!(
        r#"SELECT name AS "name!"
           FROM unnest($1::text[]) AS name
           WHERE to_regclass(name) IS NOT NULL"#,
        &TABLES[..] as _
    )
    .fetch_all(conn)
    .await
}

/// Keeps migrations off these tables until the transaction ends. Must come before its first read: a
/// table that a migration rewrote after that would look empty.
pub async fn hold_tables(conn: &mut Connection, tables: &[String]) -> Result<()> {
    let tables: Vec<_> = tables.iter().map(|table| quoted(table)).collect();
    let lock = format!("LOCK TABLE {} IN ACCESS SHARE MODE", tables.join(", "));
    sqlx::raw_sql(sqlx::AssertSqlSafe(lock)).execute(conn).await.map(drop)
}

/// The columns of a table that `COPY` can write, in order. Empty for a table that this database
/// does not have yet.
pub async fn columns(conn: &mut Connection, table: &str) -> Result<Vec<String>> {
    query_scalar!(
        r#"SELECT attname::text AS "name!"
           FROM pg_attribute
           WHERE attrelid = to_regclass($1) AND attnum > 0
             AND NOT attisdropped AND attgenerated = ''
           ORDER BY attnum"#,
        table
    )
    .fetch_all(conn)
    .await
}

pub async fn copy_out<'a>(
    conn: &'a mut Connection,
    table: &str,
    columns: &[String],
) -> Result<BoxStream<'a, Result<Bytes>>> {
    conn.copy_out_raw(&format!("COPY {} TO STDOUT", target(table, columns))).await
}

pub async fn copy_in<'a>(
    conn: &'a mut Connection,
    table: &str,
    columns: &[String],
) -> Result<PgCopyIn<&'a mut Connection>> {
    conn.copy_in_raw(&format!("COPY {} FROM STDIN", target(table, columns))).await
}

/// Takes out the rows that the first migration puts in. Old delegations are about to be written,
/// which must not make the totals that come with them stale.
pub async fn begin_restore(conn: &mut Connection) -> Result<()> {
    let script = "SET CONSTRAINTS ALL DEFERRED; SET LOCAL skillhold.is_restoring = 'on';
                  DELETE FROM installation; DELETE FROM workspaces";
    sqlx::raw_sql(script).execute(conn).await.map(drop)
}

/// Moves the counters past the rows that have come in.
pub async fn finish_restore(conn: &mut Connection) -> Result<()> {
    query!(
        "SELECT setval(
                    pg_get_serial_sequence('workspaces', 'id'),
                    (SELECT max(id) FROM workspaces)
                ) AS workspaces,
                setval(
                    pg_get_serial_sequence('status_changes', 'position'),
                    (SELECT max(position) FROM status_changes)
                ) AS changes"
    )
    .fetch_one(&mut *conn)
    .await?;
    sqlx::raw_sql("SET CONSTRAINTS ALL IMMEDIATE; ANALYZE").execute(conn).await.map(drop)
}

fn target(table: &str, columns: &[String]) -> String {
    format!(
        "{} ({})",
        quoted(table),
        columns.iter().map(|column| quoted(column)).collect::<Vec<_>>().join(", ")
    )
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}
