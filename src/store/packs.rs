//! Packs, and which of their versions is active.

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::{Diagnostic, Name, text};

/// A pack, as one workspace sees it.
#[derive(Clone, Debug)]
pub struct PackRow {
    pub id: Uuid,
    pub name: Name,
    /// The workspace that owns it.
    pub workspace: Name,
    /// The id of the workspace that looks.
    pub seen_from: i64,
    /// How far above that the owner is; 0 for the workspace itself.
    pub depth: i32,
    pub enabled: bool,
    pub rank: i32,
    pub active_version_id: Option<Uuid>,
    /// The version that a running experiment tries.
    pub candidate_version_id: Option<Uuid>,
    pub active_version: Option<String>,
    pub previous_version: Option<String>,
    pub description: Option<String>,
    pub skill_count: i32,
    pub watcher_failure: Option<String>,
    pub source_failure: Option<String>,
    pub required_checks: Vec<Name>,
    pub troubles: Json<Vec<Diagnostic>>,
    pub created_at: DateTime<Utc>,
}

/// The packs of a chain, or those of one name: by name, then nearest first.
pub async fn list(
    conn: &mut Connection,
    chain: &[i64],
    name: Option<&str>,
) -> Result<Vec<PackRow>> {
    query_as!(
        PackRow,
        r#"SELECT p.id, array_position($1, p.workspace_id) - 1 AS "depth!",
                  ($1::int8[])[1] AS "seen_from!", p.name AS "name: _", w.name AS "workspace: _",
                  p.enabled, p.rank, p.created_at, p.watcher_failure, p.troubles AS "troubles: _",
                  p.active_version_id, active.version AS "active_version?", active.description,
                  coalesce(active.skill_count, 0) AS "skill_count!",
                  previous.version AS "previous_version?",
                  p.required_checks AS "required_checks: _",
                  (SELECT failure FROM sources WHERE pack_id = p.id) AS source_failure,
                  (SELECT v.id
                   FROM experiments e
                   JOIN pack_versions v ON v.id = ANY (e.candidate_versions)
                   WHERE e.workspace_id = p.workspace_id AND e.state = 'running'
                     AND v.pack_id = p.id
                   LIMIT 1) AS candidate_version_id
           FROM packs p
           JOIN workspaces w ON w.id = p.workspace_id
           LEFT JOIN pack_versions active ON active.id = p.active_version_id
           LEFT JOIN pack_versions previous ON previous.id = p.previous_version_id
           WHERE p.workspace_id = ANY ($1::int8[]) AND ($2::text IS NULL OR p.name = $2)
           ORDER BY p.name, 2"#,
        chain,
        name
    )
    .fetch_all(conn)
    .await
}

/// The workspace's own pack, or else the ancestor's that grants mean by the name.
pub async fn nearest(conn: &mut Connection, chain: &[i64], name: &str) -> Result<Option<PackRow>> {
    let named = list(conn, chain, Some(name)).await?.into_iter();
    Ok(named.min_by_key(|pack| pack.depth > 0 && pack.active_version_id.is_none()))
}

pub async fn insert(
    conn: &mut Connection,
    workspace_id: i64,
    name: &str,
    rank: i32,
) -> Result<Uuid> {
    query_scalar!(
        "INSERT INTO packs (id, workspace_id, name, rank) VALUES ($1, $2, $3, $4) RETURNING id",
        Uuid::now_v7(),
        workspace_id,
        name,
        rank
    )
    .fetch_one(conn)
    .await
}

pub async fn update(
    conn: &mut Connection,
    id: Uuid,
    enabled: Option<bool>,
    rank: Option<i32>,
) -> Result<()> {
    query!(
        "UPDATE packs SET enabled = coalesce($2, enabled), rank = coalesce($3, rank) WHERE id = $1",
        id,
        enabled,
        rank
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn require_checks(conn: &mut Connection, id: Uuid, names: &[&str]) -> Result<()> {
    query!("UPDATE packs SET required_checks = $2 WHERE id = $1", id, names as _)
        .execute(conn)
        .await
        .map(drop)
}

/// Makes a version the active one, and remembers the one that it replaces. Does nothing if it is
/// active already, so that the previous one stays the previous.
pub async fn activate(conn: &mut Connection, id: Uuid, version_id: Uuid) -> Result<()> {
    query!(
        "WITH switched AS (
             UPDATE packs SET previous_version_id = active_version_id, active_version_id = $2
             WHERE id = $1 AND active_version_id IS DISTINCT FROM $2
             RETURNING active_version_id
         )
         UPDATE pack_versions SET activated_at = clock_timestamp()
         WHERE id IN (SELECT * FROM switched)",
        id,
        version_id
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Records or clears the watcher's failure, and replaces the pack's troubles if any list is given.
pub async fn set_health(
    conn: &mut Connection,
    id: Uuid,
    watcher_failure: Option<&str>,
    troubles: Option<&[Diagnostic]>,
) -> Result<()> {
    query!(
        "UPDATE packs SET watcher_failure = $2, troubles = coalesce($3::text::json, troubles)
         WHERE id = $1",
        id,
        watcher_failure,
        troubles.map(|troubles| text::json(&troubles))
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn delete(conn: &mut Connection, id: Uuid) -> Result<()> {
    query!("DELETE FROM packs WHERE id = $1", id).execute(conn).await.map(drop)
}
