//! Runs, as their delegations add up.

use chrono::{DateTime, Utc};
use sqlx::query_as;
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::Name;

pub struct RunRow {
    /// The id of its first delegation, which gives it its place in time.
    pub first: Uuid,
    pub workspace: Name,
    pub name: String,
    pub created_at: DateTime<Utc>,
    pub delegations: i64,
    pub live: i64,
    pub succeeded: i64,
    pub failed: i64,
}

/// Newest first, by when they began.
pub async fn list(
    conn: &mut Connection,
    workspaces: &[i64],
    since: Option<DateTime<Utc>>,
    before: Option<Uuid>,
    limit: i64,
) -> Result<Vec<RunRow>> {
    query_as!(
        RunRow,
        r#"WITH firsts AS (
               SELECT found.*
               FROM unnest($1::int8[]) AS w (id), LATERAL (
                   SELECT id, workspace_id, run, created_at
                   FROM delegations d
                   WHERE workspace_id = w.id AND id < $3
                     AND ($2::timestamptz IS NULL OR created_at >= $2)
                     AND number = (
                         SELECT min(number) FROM delegations
                         WHERE workspace_id = d.workspace_id AND run = d.run
                     )
                   ORDER BY id DESC LIMIT $4
               ) found
               ORDER BY found.id DESC LIMIT $4
           )
           SELECT f.id AS "first!", w.name AS "workspace: _", f.run AS "name!",
                  f.created_at AS "created_at!", t.delegations AS "delegations!", t.live AS "live!",
                  t.succeeded AS "succeeded!", t.failed AS "failed!"
           FROM firsts f
           JOIN workspaces w ON w.id = f.workspace_id,
           LATERAL (
               SELECT count(*) AS delegations,
                      count(*) FILTER (WHERE status IN ('starting', 'active')) AS live,
                      count(*) FILTER (WHERE has_succeeded(status, o.success)) AS succeeded,
                      count(*) FILTER (WHERE NOT has_succeeded(status, o.success)) AS failed
               FROM delegations d
               LEFT JOIN outcomes o ON o.delegation_id = d.id
               WHERE d.workspace_id = f.workspace_id AND d.run = f.run
           ) t
           ORDER BY f.id DESC"#,
        workspaces,
        since,
        before.unwrap_or(Uuid::max()),
        limit
    )
    .fetch_all(conn)
    .await
}
