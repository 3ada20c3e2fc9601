//! Delegations, and their statuses.

use chrono::{DateTime, Utc};
use serde_json::{Map, Value};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::{Digest, Name};
use crate::domain::delegation::Status;

/// The part of a delegation that never changes and that serving needs.
#[derive(Debug)]
pub struct DelegationHeader {
    pub id: Uuid,
    pub workspace_id: i64,
    pub run: String,
    pub number: i32,
    pub agent: String,
    pub stage: Option<String>,
    pub provenance: Digest,
    pub snapshot: Digest,
    /// The rows of its timeline or its reported ids, whichever were more when this was read.
    pub record_size: i64,
}

pub struct DelegationRow {
    pub id: Uuid,
    pub workspace: Name,
    pub run: String,
    pub number: i32,
    pub session_id: String,
    pub agent: String,
    pub stage: Option<String>,
    pub objective: Option<String>,
    pub metadata: Json<Map<String, Value>>,
    pub status: Status,
    pub snapshot: Digest,
    pub skill_count: i32,
    pub warning_count: i32,
    pub created_at: DateTime<Utc>,
}

pub struct StatusChangeRow {
    pub status: Status,
    pub reason: Option<String>,
    pub at: DateTime<Utc>,
    pub actor: String,
}

/// Which delegations to find. A field that is `None` matches all.
pub struct DelegationQuery<'a> {
    pub workspaces: &'a [i64],
    pub run: Option<&'a str>,
    pub session_id: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub stage: Option<&'a str>,
    pub status: Option<Status>,
    pub created_before: Option<DateTime<Utc>>,
    pub newest_first: bool,
    pub after: Option<Uuid>,
}

pub async fn header(conn: &mut Connection, id: Uuid) -> Result<Option<DelegationHeader>> {
    query_as!(
        DelegationHeader,
        r#"SELECT d.id, d.workspace_id, d.run, d.number, d.agent, d.stage,
                  d.provenance AS "provenance: _", p.snapshot AS "snapshot: _",
                  greatest(
                      (SELECT count(*) FROM events WHERE delegation_id = $1),
                      (SELECT count(*) FROM reported_ids WHERE delegation_id = $1)
                  ) AS "record_size!"
           FROM delegations d
           JOIN provenances p ON p.digest = d.provenance
           WHERE d.id = $1"#,
        id
    )
    .fetch_optional(conn)
    .await
}

/// The delegations with these ids, in the order of `ids`. An unknown id is left out.
pub async fn get(conn: &mut Connection, ids: &[Uuid]) -> Result<Vec<DelegationRow>> {
    let rows = query_as!(
        DelegationRow,
        r#"SELECT d.id, w.name AS "workspace: _", d.run, d.number, d.session_id, d.agent, d.stage,
                  d.objective, d.metadata AS "metadata: _", d.status AS "status: _",
                  p.snapshot AS "snapshot: _", p.skill_count, p.warning_count, d.created_at
           FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, position)
           JOIN delegations d USING (id)
           JOIN workspaces w ON w.id = d.workspace_id
           JOIN provenances p ON p.digest = d.provenance
           ORDER BY wanted.position"#,
        ids
    );
    rows.fetch_all(conn).await
}

/// The ids of the delegations that match, in order of time. Each workspace's are read from its own
/// index range, and then merged.
pub async fn find(
    conn: &mut Connection,
    filter: DelegationQuery<'_>,
    limit: i64,
) -> Result<Vec<Uuid>> {
    let (above, below) = super::id_range(filter.after, filter.newest_first);
    query_scalar!(
        r#"WITH matching AS NOT MATERIALIZED (
               SELECT id, workspace_id
               FROM delegations
               WHERE id > $2 AND id < $3
                 AND ($4::text IS NULL OR run = $4)
                 AND ($5::text IS NULL OR session_id = $5)
                 AND ($6::text IS NULL OR agent = $6)
                 AND ($7::text IS NULL OR stage = $7)
                 AND ($8::text IS NULL OR status = $8)
                 AND ($9::timestamptz IS NULL OR created_at < $9)
           )
           SELECT found.id AS "id!"
           FROM unnest($1::int8[]) AS w (id), LATERAL (
               (SELECT id FROM matching
                WHERE workspace_id = w.id AND NOT $10
                ORDER BY id LIMIT $11)
               UNION ALL
               (SELECT id FROM matching
                WHERE workspace_id = w.id AND $10
                ORDER BY id DESC LIMIT $11)
           ) found
           ORDER BY CASE WHEN $10 THEN found.id END DESC, found.id LIMIT $11"#,
        filter.workspaces,
        above,
        below,
        filter.run,
        filter.session_id,
        filter.agent,
        filter.stage,
        filter.status.map(Status::as_str),
        filter.created_before,
        filter.newest_first,
        limit,
    )
    // Planned anew each time, since the best index depends on which filters are given.
    .persistent(false)
    .fetch_all(conn)
    .await
}

/// How many delegations `find` has on all of its pages.
pub async fn count(conn: &mut Connection, filter: DelegationQuery<'_>) -> Result<i64> {
    query_scalar!(
        r#"SELECT count(*) AS "count!"
           FROM delegations
           WHERE workspace_id = ANY ($1)
             AND ($2::text IS NULL OR run = $2)
             AND ($3::text IS NULL OR session_id = $3)
             AND ($4::text IS NULL OR agent = $4)
             AND ($5::text IS NULL OR stage = $5)
             AND ($6::text IS NULL OR status = $6)
             AND ($7::timestamptz IS NULL OR created_at < $7)"#,
        filter.workspaces,
        filter.run,
        filter.session_id,
        filter.agent,
        filter.stage,
        filter.status.map(Status::as_str),
        filter.created_before,
    )
    .persistent(false)
    .fetch_one(conn)
    .await
}

/// Reads a delegation's status, and locks its row so that no one else changes it until this
/// transaction ends.
pub async fn lock_status(conn: &mut Connection, id: Uuid) -> Result<Option<Status>> {
    query_scalar!(
        r#"SELECT status AS "status: Status" FROM delegations WHERE id = $1 FOR NO KEY UPDATE"#,
        id
    )
    .fetch_optional(conn)
    .await
}

/// Like `lock_status`, but gives `None` at once if another transaction holds the row.
pub async fn try_to_lock_status(conn: &mut Connection, id: Uuid) -> Result<Option<Option<Status>>> {
    let found = query_scalar!(
        r#"SELECT (
               SELECT status FROM delegations WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED
           ) AS "status: Status"
           FROM delegations
           WHERE id = $1"#,
        id
    );
    Ok(match found.fetch_optional(conn).await? {
        Some(status) => status.map(Some),
        None => Some(None),
    })
}

pub async fn set_status(
    conn: &mut Connection,
    id: Uuid,
    status: Status,
    reason: Option<&str>,
    actor: &str,
) -> Result<()> {
    query!(
        "WITH changed AS (
             UPDATE delegations
             SET status = $2, expires_from = CASE WHEN $5 THEN NULL ELSE now() END
             WHERE id = $1
         )
         INSERT INTO status_changes (delegation_id, status, reason, actor)
         VALUES ($1, $2, $3, $4)",
        id,
        status.as_str(),
        reason,
        actor,
        status.is_live()
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn delete(conn: &mut Connection, id: Uuid) -> Result<()> {
    query!("DELETE FROM delegations WHERE id = $1", id).execute(conn).await.map(drop)
}

/// Every status that a delegation has had, oldest first. `starting` has no row of its own, and is
/// made up from the delegation's creation.
pub async fn status_history(conn: &mut Connection, id: Uuid) -> Result<Vec<StatusChangeRow>> {
    query_as!(
        StatusChangeRow,
        r#"SELECT status AS "status!: _", reason, at AS "at!", actor AS "actor!"
           FROM (
               SELECT 0 AS position, 'starting' AS status, NULL AS reason, created_at AS at,
                      created_by AS actor
               FROM delegations
               WHERE id = $1
               UNION ALL
               SELECT position, status, reason, at, actor
               FROM status_changes
               WHERE delegation_id = $1
           ) history
           ORDER BY position"#,
        id
    )
    .fetch_all(conn)
    .await
}
