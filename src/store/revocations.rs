//! Revoked names and revisions.

use chrono::{DateTime, Utc};
use sqlx::{query, query_as, query_scalar};

use super::{Connection, Result};
use crate::base::{Digest, Name};
use crate::domain::library::Revocations;

pub struct RevocationTarget {
    /// `name` or `revision`.
    pub kind: &'static str,
    pub value: String,
}

pub struct RevocationRow {
    /// What the list is sorted by.
    pub key: String,
    pub name: Option<Name>,
    pub revision: Option<Digest>,
    pub reason: String,
    pub workspace: Name,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
}

/// One revocation as it might be, in place of what is stored for its workspace and target.
#[derive(Clone, Copy)]
pub struct Supposed<'a> {
    pub workspace_id: i64,
    pub target: &'a RevocationTarget,
    /// `None` if it is supposed not to be there.
    pub reason: Option<&'a str>,
}

/// All that a workspace and its ancestors withhold.
pub async fn in_force(conn: &mut Connection, workspace_id: i64) -> Result<Revocations> {
    in_force_if(conn, workspace_id, None).await
}

/// The same, under a supposition about the workspace or one of its ancestors.
pub async fn in_force_if(
    conn: &mut Connection,
    workspace_id: i64,
    supposed: Option<Supposed<'_>>,
) -> Result<Revocations> {
    let rows = query!(
        r#"WITH revoked AS (
               SELECT reason,
                      CASE kind WHEN 'name' THEN target END AS name,
                      CASE kind WHEN 'revision' THEN decode(target, 'hex') END AS revision
               FROM (
                   SELECT r.kind, r.target, r.reason
                   FROM workspaces w
                   JOIN revocations r ON r.workspace_id = ANY (w.chain)
                   WHERE w.id = $1
                     AND (r.workspace_id, r.kind, r.target) IS DISTINCT FROM ($2, $3, $4)
                   UNION ALL
                   SELECT $3, $4, $5 WHERE $5::text IS NOT NULL
               ) stored_or_supposed
           )
           SELECT reason AS "reason!", name AS "name: Name", revision AS "revision: Digest"
           FROM revoked
           UNION ALL
           SELECT r.reason, NULL, n.revision
           FROM revoked r
           JOIN nested_revisions n ON n.nested = r.revision
           ORDER BY 1"#,
        workspace_id,
        supposed.map(|supposed| supposed.workspace_id),
        supposed.map(|supposed| supposed.target.kind),
        supposed.map(|supposed| supposed.target.value.as_str()),
        supposed.and_then(|supposed| supposed.reason),
    );
    let mut revocations = Revocations::default();
    for row in rows.fetch_all(conn).await? {
        revocations.names.extend(row.name.map(|name| (name, row.reason.clone())));
        revocations.revisions.extend(row.revision.map(|revision| (revision, row.reason)));
    }
    Ok(revocations)
}

/// The revocations made in these workspaces, sorted by `key`. `only` narrows them to one target.
pub async fn list(
    conn: &mut Connection,
    workspaces: &[i64],
    only: Option<&RevocationTarget>,
) -> Result<Vec<RevocationRow>> {
    query_as!(
        RevocationRow,
        r#"SELECT concat_ws(' ', r.kind, r.target, w.name) COLLATE "C" AS "key!",
                  r.reason, r.created_at, r.created_by, w.name AS "workspace: Name",
                  CASE r.kind WHEN 'name' THEN r.target END AS "name: Name",
                  CASE r.kind WHEN 'revision' THEN decode(r.target, 'hex') END AS "revision: Digest"
           FROM revocations r
           JOIN workspaces w ON w.id = r.workspace_id
           WHERE w.id = ANY ($1) AND ($2::text IS NULL OR (r.kind = $2 AND r.target = $3))
           ORDER BY 1"#,
        workspaces,
        only.map(|target| target.kind),
        only.map(|target| target.value.as_str())
    )
    .fetch_all(conn)
    .await
}

/// A new reason takes its author's name and time, so that nobody is quoted for another's words.
pub async fn put(
    conn: &mut Connection,
    workspace_id: i64,
    target: &RevocationTarget,
    reason: &str,
    actor: &str,
) -> Result<()> {
    query!(
        "INSERT INTO revocations (workspace_id, kind, target, reason, created_by)
         VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (workspace_id, kind, target) DO UPDATE
         SET reason = excluded.reason, created_by = excluded.created_by,
             created_at = excluded.created_at
         WHERE revocations.reason <> excluded.reason",
        workspace_id,
        target.kind,
        target.value,
        reason,
        actor
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Lifts a revocation, and returns the reason that it had, or `None` if there was none to lift.
pub async fn delete(
    conn: &mut Connection,
    workspace_id: i64,
    target: &RevocationTarget,
) -> Result<Option<String>> {
    query_scalar!(
        "DELETE FROM revocations
         WHERE workspace_id = $1 AND kind = $2 AND target = $3
         RETURNING reason",
        workspace_id,
        target.kind,
        target.value
    )
    .fetch_optional(conn)
    .await
}
