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

/// Newest first, by when they began. With an `owner`, only that one's delegations count.
/// The best index depends on that, so call `plan_each_time` first.
pub async fn list(
    conn: &mut Connection,
    workspaces: &[i64],
    owner: Option<Uuid>,
    since: Option<DateTime<Utc>>,
    before: Option<Uuid>,
    limit: i64,
) -> Result<Vec<RunRow>> {
    query_as!(
        RunRow,
        r#"WITH visible AS NOT MATERIALIZED (
               SELECT * FROM delegations
               WHERE $5::uuid IS NULL OR id = ANY (ARRAY(
                   SELECT delegation_id FROM personal_delegations WHERE owner = $5
               ))
           ), firsts AS (
               SELECT found.*
               FROM unnest($1::int8[]) AS w (id), LATERAL (
                   SELECT id, workspace_id, run, created_at
                   FROM visible d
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
                      count(*) FILTER (WHERE verdict) AS succeeded,
                      count(*) FILTER (WHERE NOT verdict) AS failed
               FROM visible d
               LEFT JOIN outcomes o ON o.delegation_id = d.id,
               LATERAL (SELECT has_succeeded(status, o.success, is_sync) AS verdict) judged
               WHERE d.workspace_id = f.workspace_id AND d.run = f.run
           ) t
           ORDER BY f.id DESC"#,
        workspaces,
        since,
        before.unwrap_or(Uuid::max()),
        limit,
        owner
    )
    .fetch_all(conn)
    .await
}
