//! The events that people and programs can follow.

use std::time::Duration;

use chrono::{DateTime, Utc};
use serde_json::Value;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::domain::event::EventData;

/// The migration that made the tables.
pub const MIGRATION: i64 = 11;

pub struct NewEvent {
    pub workspace_id: i64,
    pub actor: String,
    pub data: EventData,
}

pub struct EventRow {
    pub position: i64,
    pub id: Uuid,
    pub kind: String,
    pub at: DateTime<Utc>,
    pub workspace: String,
    pub actor: String,
    pub data: Value,
}

#[derive(Clone, Copy)]
pub struct EventQuery<'a> {
    pub workspaces: &'a [i64],
    /// Empty for all.
    pub types: &'a [String],
    pub since: Option<DateTime<Utc>>,
    /// The positions, both excluded, between which they lie.
    pub between: (i64, i64),
    pub newest_first: bool,
}

/// What the events about a delegation say of it.
pub struct Subject {
    pub id: Uuid,
    pub workspace_id: i64,
    pub run: String,
    pub agent: String,
}

/// Stores the events, queues each for the webhooks that want it, and returns those webhooks. Every
/// other writer of events waits from now until the transaction ends.
pub async fn insert(conn: &mut Connection, events: &[NewEvent]) -> Result<Vec<Uuid>> {
    let parts = column(events, |event| event.data.parts());
    query_scalar!(
        r#"WITH head AS (
               INSERT INTO feed_head AS old (position) VALUES (cardinality($1::uuid[]))
               ON CONFLICT (singleton) DO UPDATE SET position = old.position + excluded.position
               RETURNING position - cardinality($1) AS before
           ), stored AS (
               INSERT INTO feed_events
                   (position, id, type, at, workspace_id, workspace, actor, data)
               SELECT before + place, e.id, type, clock_timestamp(), w.id, w.name, actor, data::json
               FROM head,
                    unnest($1, $2::text[], $3::int8[], $4::text[], $5::text[])
                        WITH ORDINALITY AS e (id, type, workspace_id, actor, data, place)
               JOIN workspaces w ON w.id = e.workspace_id
               RETURNING position, type, workspace_id
           ), queued AS (
               INSERT INTO pending_deliveries (webhook, event_position)
               SELECT h.key, e.position
               FROM stored e
               JOIN workspaces w ON w.id = e.workspace_id
               JOIN webhooks h ON h.workspace_id = ANY (w.chain)
               WHERE h.types IS NULL OR e.type = ANY (h.types)
               RETURNING webhook
           )
           SELECT DISTINCT webhook AS "webhook!" FROM queued ORDER BY 1"#,
        &column(events, |_| Uuid::now_v7()),
        &column(&parts, |(kind, _)| kind.as_str()) as _,
        &column(events, |event| event.workspace_id),
        &column(events, |event| event.actor.as_str()) as _,
        &column(&parts, |(_, data)| data.to_string()),
    )
    .fetch_all(conn)
    .await
}

pub async fn position_of(conn: &mut Connection, id: Uuid) -> Result<Option<i64>> {
    query_scalar!("SELECT position FROM feed_events WHERE id = $1", id).fetch_optional(conn).await
}

/// Plan it each time, since its order is a parameter.
pub async fn list(
    conn: &mut Connection,
    wanted: EventQuery<'_>,
    limit: i64,
) -> Result<Vec<EventRow>> {
    query_as!(
        EventRow,
        "SELECT position, id, type AS kind, at, workspace, actor, data
         FROM feed_events
         WHERE workspace_id = ANY ($1) AND position > $2 AND position < $3
           AND (cardinality($4::text[]) = 0 OR type = ANY ($4))
           AND ($5::timestamptz IS NULL OR at >= $5)
         ORDER BY CASE WHEN $6 THEN position END DESC, position LIMIT $7",
        wanted.workspaces,
        wanted.between.0,
        wanted.between.1,
        wanted.types,
        wanted.since,
        wanted.newest_first,
        limit
    )
    .fetch_all(conn)
    .await
}

pub async fn count(conn: &mut Connection, workspaces: &[i64]) -> Result<i64> {
    query_scalar!(
        r#"SELECT count(*) AS "count!" FROM feed_events WHERE workspace_id = ANY ($1)"#,
        workspaces
    )
    .fetch_one(conn)
    .await
}

pub async fn subjects(conn: &mut Connection, delegations: &[Uuid]) -> Result<Vec<Subject>> {
    query_as!(
        Subject,
        "SELECT id, workspace_id, run, agent FROM delegations WHERE id = ANY ($1) ORDER BY id",
        delegations
    )
    .fetch_all(conn)
    .await
}

/// Whether the delegation's leak has yet to be told of. It has been, once this commits.
pub async fn claim_leak(conn: &mut Connection, delegation: Uuid) -> Result<bool> {
    let claim = query!(
        "INSERT INTO told_leaks (delegation_id) VALUES ($1) ON CONFLICT DO NOTHING",
        delegation
    );
    Ok(claim.execute(conn).await?.rows_affected() > 0)
}

/// Deletes some of the oldest events, if they are older than `age`. Returns whether there was any.
pub async fn expire(conn: &mut Connection, age: Duration) -> Result<bool> {
    let expired = query!(
        "DELETE FROM feed_events
         WHERE position <= (
             SELECT max(position)
             FROM (SELECT position, at FROM feed_events ORDER BY position LIMIT 10000) oldest
             WHERE at < now() - make_interval(secs => $1)
         )",
        age.as_secs_f64()
    );
    Ok(expired.execute(conn).await?.rows_affected() > 0)
}
