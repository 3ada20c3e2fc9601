//! Packs, and which of their versions is active.

use sqlx::types::Json;
use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::{Diagnostic, Name, text};
use crate::wire;

#[derive(Clone, Debug)]
pub struct Pack {
    pub id: Uuid,
    /// Its workspace's position in the chain that was asked about.
    pub depth: usize,
    pub active_version_id: Option<Uuid>,
    pub troubles: Vec<Diagnostic>,
    pub summary: wire::Pack,
}

/// The packs of a chain, or those of one name: by name, then nearest first.
pub async fn list(conn: &mut Connection, chain: &[i64], name: Option<&str>) -> Result<Vec<Pack>> {
    let rows = query!(
        r#"SELECT p.id, array_position($1, p.workspace_id) - 1 AS "depth!", p.active_version_id,
                  p.name AS "name: Name", w.name AS "workspace: Name", p.enabled, p.rank, p.created_at,
                  p.watcher_failure, p.troubles AS "troubles: Json<Vec<Diagnostic>>",
                  active.version AS "active_version?", active.description, active.skill_count AS "skill_count?",
                  previous.version AS "previous_version?"
           FROM packs p JOIN workspaces w ON w.id = p.workspace_id
           LEFT JOIN pack_versions active ON active.id = p.active_version_id
           LEFT JOIN pack_versions previous ON previous.id = p.previous_version_id
           WHERE p.workspace_id = ANY ($1::int8[]) AND ($2::text IS NULL OR p.name = $2)
           ORDER BY p.name, 2"#,
        chain,
        name
    );
    let packs = rows.fetch_all(conn).await?.into_iter().map(|row| Pack {
        id: row.id,
        depth: row.depth as usize,
        active_version_id: row.active_version_id,
        troubles: row.troubles.0,
        summary: wire::Pack {
            name: row.name,
            workspace: row.workspace,
            description: row.description,
            active_version: row.active_version,
            previous_version: row.previous_version,
            enabled: row.enabled,
            rank: row.rank,
            skill_count: row.skill_count.unwrap_or(0),
            watcher_failure: row.watcher_failure,
            created_at: row.created_at,
        },
    });
    Ok(packs.collect())
}

pub async fn nearest(conn: &mut Connection, chain: &[i64], name: &str) -> Result<Option<Pack>> {
    Ok(list(conn, chain, Some(name)).await?.into_iter().next())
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

/// Does nothing if the version is active already, so that the previous one stays the previous.
pub async fn activate(conn: &mut Connection, id: Uuid, version_id: Uuid) -> Result<()> {
    query!(
        "WITH switched AS (
             UPDATE packs SET previous_version_id = active_version_id, active_version_id = $2
             WHERE id = $1 AND active_version_id IS DISTINCT FROM $2 RETURNING active_version_id
         )
         UPDATE pack_versions SET activated_at = clock_timestamp() WHERE id IN (SELECT * FROM switched)",
        id,
        version_id
    )
    .execute(conn)
    .await
    .map(drop)
}

/// With `None`, the troubles stay as they are.
pub async fn set_health(
    conn: &mut Connection,
    id: Uuid,
    watcher_failure: Option<&str>,
    troubles: Option<&[Diagnostic]>,
) -> Result<()> {
    query!(
        "UPDATE packs SET watcher_failure = $2, troubles = coalesce($3::text::json, troubles) WHERE id = $1",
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
