//! The repositories that packs follow, and how far each has been followed.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as};
use uuid::Uuid;

use super::packs::PackRow;
use super::{Connection, Result, column};
use crate::base::{Digest, Name, text};
use crate::domain::pack::PackSource;
use crate::domain::review::ReviewState;

pub struct SourceRow {
    pub pack_id: Uuid,
    pub pack: Name,
    pub workspace: Name,
    pub definition: Json<PackSource>,
    pub advertised: Option<Digest>,
    pub commit: Option<String>,
    /// What `commit` gave, unless that has been deleted.
    pub version_id: Option<Uuid>,
    pub version: Option<String>,
    pub review_state: Option<ReviewState>,
    /// Whether there has been a force-push that no activation has accepted.
    pub is_rewritten: bool,
    /// Whether some version has been activated since `commit` came.
    pub is_overruled: bool,
    pub last_sync_at: Option<DateTime<Utc>>,
    pub last_success_at: Option<DateTime<Utc>>,
    pub failure: Option<String>,
}

impl SourceRow {
    /// Whether nobody has changed the source, or stored a commit of it, since it was `earlier`.
    pub fn is_as_far_as(&self, earlier: &Self) -> bool {
        (&self.definition, &self.commit) == (&earlier.definition, &earlier.commit)
    }
}

/// What a fetch has come to.
pub struct Arrival<'a> {
    pub advertised: Digest,
    pub commit: &'a str,
    pub version_id: Uuid,
    pub is_rewritten: bool,
}

/// By the pack's id.
pub async fn of_packs(
    conn: &mut Connection,
    packs: &[PackRow],
) -> Result<HashMap<Uuid, SourceRow>> {
    let rows = select(conn, &column(packs, |pack| pack.id)).await?;
    Ok(rows.into_iter().map(|row| (row.pack_id, row)).collect())
}

async fn select(conn: &mut Connection, pack_ids: &[Uuid]) -> Result<Vec<SourceRow>> {
    query_as!(
        SourceRow,
        r#"SELECT s.pack_id, p.name AS "pack: _", w.name AS "workspace: _",
                  s.definition AS "definition: _", s.advertised AS "advertised: _", s.commit,
                  s.version_id, v.version AS "version?",
                  CASE WHEN v.id IS NOT NULL THEN review_state(v) END AS "review_state: _",
                  s.is_rewritten AND v.activated_at IS NULL AS "is_rewritten!",
                  (active.activated_at > s.commit_seen_at) IS TRUE AS "is_overruled!",
                  s.last_sync_at, s.last_success_at, s.failure
           FROM sources s
           JOIN packs p ON p.id = s.pack_id
           JOIN workspaces w ON w.id = p.workspace_id
           LEFT JOIN pack_versions v ON v.id = s.version_id
           LEFT JOIN pack_versions active ON active.id = p.active_version_id
           WHERE s.pack_id = ANY ($1)"#,
        pack_ids
    )
    .fetch_all(conn)
    .await
}

pub async fn get(conn: &mut Connection, pack_id: Uuid) -> Result<Option<SourceRow>> {
    Ok(select(conn, &[pack_id]).await?.pop())
}

/// The next poll fetches. Unless it `keeps_history`, it starts as a new source does.
pub async fn put(
    conn: &mut Connection,
    pack_id: Uuid,
    definition: &PackSource,
    keeps_history: bool,
) -> Result<()> {
    query!(
        "INSERT INTO sources AS old (pack_id, definition)
         VALUES ($1, $2::text::json)
         ON CONFLICT (pack_id) DO UPDATE
         SET definition = excluded.definition, advertised = NULL, failure = NULL,
             commit = CASE WHEN $3 THEN old.commit END, is_rewritten = $3 AND old.is_rewritten,
             version_id = CASE WHEN $3 THEN old.version_id END",
        pack_id,
        text::json(definition),
        keeps_history
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn delete(conn: &mut Connection, pack_id: Uuid) -> Result<()> {
    query!("DELETE FROM sources WHERE pack_id = $1", pack_id).execute(conn).await.map(drop)
}

pub async fn note_arrival(conn: &mut Connection, pack_id: Uuid, new: Arrival<'_>) -> Result<()> {
    query!(
        "UPDATE sources
         SET advertised = $2, commit = $3, version_id = $4, is_rewritten = $5, failure = NULL,
             commit_seen_at = CASE commit WHEN $3 THEN commit_seen_at ELSE clock_timestamp() END,
             last_sync_at = now(), last_success_at = now()
         WHERE pack_id = $1",
        pack_id,
        new.advertised.as_bytes(),
        new.commit,
        new.version_id,
        new.is_rewritten
    )
    .execute(conn)
    .await
    .map(drop)
}

/// For a poll that found the ref where it was. A commit that could not be read still cannot.
pub async fn note_no_news(conn: &mut Connection, pack_id: Uuid) -> Result<()> {
    query!(
        "UPDATE sources
         SET last_sync_at = now(),
             last_success_at = CASE WHEN failure IS NULL THEN now() ELSE last_success_at END
         WHERE pack_id = $1",
        pack_id
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Polls fetch again only once the remote says something else than `advertised`, if that is given.
pub async fn note_failure(
    conn: &mut Connection,
    pack_id: Uuid,
    failure: &str,
    advertised: Option<Digest>,
) -> Result<()> {
    query!(
        "UPDATE sources SET failure = $2, advertised = $3, last_sync_at = now() WHERE pack_id = $1",
        pack_id,
        failure,
        advertised.as_ref().map(Digest::as_bytes)
    )
    .execute(conn)
    .await
    .map(drop)
}
