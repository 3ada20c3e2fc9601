//! What makes reporting idempotent. It outlives the timeline, so a late repeat still changes
//! nothing.

use std::collections::HashSet;

use sqlx::types::Json;
use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::{Digest, text};
use crate::domain::activity::Reports;
use crate::domain::activity::dsh::Progress;

/// A fact about a delegation's reports. It is stored among the ids of their events, so release
/// 0.1.0 too takes a delegation that has one for observed.
#[derive(Clone, Copy)]
pub enum Mark {
    /// A harness that reports its loads has been heard from.
    Observed,
    /// Some load has gone unreported, or was reported without its name.
    Incomplete,
}

impl Mark {
    /// Of bytes that are not UTF-8, and so are no event's id.
    fn id(&self) -> Digest {
        Digest::of(match self {
            Self::Observed => b"\xffobserved".as_slice(),
            Self::Incomplete => b"\xffincomplete",
        })
    }
}

pub async fn mark(conn: &mut Connection, delegation: Uuid, marks: &[Mark]) -> Result<()> {
    claim_ids(conn, delegation, &column(marks, Mark::id)).await.map(drop)
}

/// Notes the digests of some events' ids, and returns those that are new.
pub async fn claim_ids(
    conn: &mut Connection,
    delegation: Uuid,
    ids: &[Digest],
) -> Result<HashSet<Digest>> {
    let new = query_scalar!(
        r#"INSERT INTO reported_ids (delegation_id, id)
           SELECT $1, unnest($2::bytea[])
           ON CONFLICT DO NOTHING
           RETURNING id AS "id: Digest""#,
        delegation,
        &column(ids, Digest::as_bytes) as _
    );
    Ok(new.fetch_all(conn).await?.into_iter().collect())
}

/// Those of the ids that are new, which are not noted.
pub async fn unknown_ids(
    conn: &mut Connection,
    delegation: Uuid,
    ids: &[Digest],
) -> Result<HashSet<Digest>> {
    let new = query_scalar!(
        r#"SELECT sent AS "id!: Digest"
           FROM unnest($2::bytea[]) AS sent
           WHERE NOT EXISTS (SELECT FROM reported_ids WHERE delegation_id = $1 AND id = sent)"#,
        delegation,
        &column(ids, Digest::as_bytes) as _
    );
    Ok(new.fetch_all(conn).await?.into_iter().collect())
}

pub async fn received(conn: &mut Connection, delegation: Uuid) -> Result<Reports> {
    let incomplete = Mark::Incomplete.id();
    let found = query!(
        r#"SELECT EXISTS (SELECT FROM reported_ids WHERE delegation_id = $1) AS "has_events!",
                  EXISTS (
                      SELECT FROM reported_ids WHERE delegation_id = $1 AND id = $2
                  ) AS "has_losses!""#,
        delegation,
        incomplete.as_bytes()
    );
    let found = found.fetch_one(&mut *conn).await?;
    Ok(Reports {
        has_events: found.has_events,
        has_losses: found.has_losses,
        log: progress(conn, delegation).await?,
    })
}

pub async fn progress(conn: &mut Connection, delegation: Uuid) -> Result<Option<Progress>> {
    let found = query_scalar!(
        r#"SELECT progress AS "progress: Json<Progress>"
           FROM harness_logs
           WHERE delegation_id = $1"#,
        delegation
    );
    Ok(found.fetch_optional(conn).await?.map(|progress| progress.0))
}

pub async fn set_progress(
    conn: &mut Connection,
    delegation: Uuid,
    progress: &Progress,
) -> Result<()> {
    query!(
        "INSERT INTO harness_logs (delegation_id, progress) VALUES ($1, $2::text::json)
         ON CONFLICT (delegation_id) DO UPDATE SET progress = excluded.progress",
        delegation,
        text::json(progress)
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Deletes the events and the tallies that came from the log, and no others.
pub async fn forget_log(conn: &mut Connection, delegation: Uuid) -> Result<()> {
    query!(
        "WITH timeline AS (
             DELETE FROM events WHERE delegation_id = $1 AND channel = 'log'
         )
         DELETE FROM tallies WHERE delegation_id = $1 AND channel = 'log'",
        delegation
    )
    .execute(conn)
    .await
    .map(drop)
}
