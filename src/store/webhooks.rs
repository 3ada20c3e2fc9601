//! Webhooks, what each has yet to be given, and the attempts so far.

use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::feed::EventRow;
use super::{Connection, Result};
use crate::base::Name;

/// It holds secrets, so it has no `Debug`.
#[derive(Clone, PartialEq)]
pub struct WebhookRow {
    pub key: Uuid,
    pub workspace_id: i64,
    pub name: Name,
    pub url: String,
    /// `None` for all.
    pub types: Option<Vec<String>>,
    pub format: String,
    pub secret: Vec<u8>,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
}

pub struct DueDelivery {
    pub event: EventRow,
    /// Those that have failed.
    pub attempts: i32,
}

pub struct AttemptRow {
    pub id: Uuid,
    pub event: Uuid,
    pub kind: String,
    pub attempt: i32,
    pub at: DateTime<Utc>,
    pub status: Option<i32>,
    pub error: Option<String>,
    pub next_attempt_at: Option<DateTime<Utc>>,
}

/// A workspace's own, by name.
pub async fn list(conn: &mut Connection, workspace_id: i64) -> Result<Vec<WebhookRow>> {
    query_as!(
        WebhookRow,
        r#"SELECT key, workspace_id, name AS "name: _", url, types, format, secret, created_at,
                  created_by
           FROM webhooks
           WHERE workspace_id = $1
           ORDER BY name"#,
        workspace_id
    )
    .fetch_all(conn)
    .await
}

pub async fn by_key(conn: &mut Connection, key: Uuid) -> Result<Option<WebhookRow>> {
    query_as!(
        WebhookRow,
        r#"SELECT key, workspace_id, name AS "name: _", url, types, format, secret, created_at,
                  created_by
           FROM webhooks
           WHERE key = $1"#,
        key
    )
    .fetch_optional(conn)
    .await
}

pub async fn put(conn: &mut Connection, webhook: &WebhookRow) -> Result<()> {
    query!(
        "INSERT INTO webhooks
             (key, workspace_id, name, url, types, format, secret, created_at, created_by)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (key) DO UPDATE SET url = $4, types = $5, format = $6",
        webhook.key,
        webhook.workspace_id,
        webhook.name.as_str(),
        webhook.url,
        webhook.types.as_deref(),
        webhook.format,
        webhook.secret,
        webhook.created_at,
        webhook.created_by
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn delete(conn: &mut Connection, key: Uuid) -> Result<()> {
    query!("DELETE FROM webhooks WHERE key = $1", key).execute(conn).await.map(drop)
}

/// The delivery that has been due the longest.
pub async fn next_due(conn: &mut Connection, webhook: Uuid) -> Result<Option<DueDelivery>> {
    let row = query!(
        "SELECT d.attempts, e.position, e.id, e.type AS kind, e.at, e.workspace, e.actor, e.data
         FROM pending_deliveries d
         JOIN feed_events e ON e.position = d.event_position
         WHERE d.webhook = $1 AND d.due_at <= now()
         ORDER BY d.due_at, d.event_position LIMIT 1",
        webhook
    );
    Ok(row.fetch_optional(conn).await?.map(|row| DueDelivery {
        attempts: row.attempts,
        event: EventRow {
            position: row.position,
            id: row.id,
            kind: row.kind,
            at: row.at,
            workspace: row.workspace,
            actor: row.actor,
            data: row.data,
        },
    }))
}

/// How long it is until a delivery is due, if any is left.
pub async fn time_to_next(conn: &mut Connection, webhook: Uuid) -> Result<Option<Duration>> {
    let seconds = query_scalar!(
        r#"SELECT extract(epoch FROM d.due_at - now())::float8 AS "seconds!"
           FROM pending_deliveries d
           JOIN feed_events e ON e.position = d.event_position
           WHERE d.webhook = $1
           ORDER BY d.due_at LIMIT 1"#,
        webhook
    );
    let seconds = seconds.fetch_optional(conn).await?;
    Ok(seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or_default()))
}

/// Records an attempt. The delivery at `event_position`, if it is one of a stored event, is then
/// due at `next_attempt_at`, or is over.
pub async fn record_attempt(
    conn: &mut Connection,
    webhook: Uuid,
    event_position: Option<i64>,
    attempt: &AttemptRow,
) -> Result<()> {
    query!(
        "WITH put_off AS (
             UPDATE pending_deliveries SET attempts = $6, due_at = $10
             WHERE webhook = $1 AND event_position = $2 AND $10::timestamptz IS NOT NULL
         ), ended AS (
             DELETE FROM pending_deliveries
             WHERE webhook = $1 AND event_position = $2 AND $10 IS NULL
         )
         INSERT INTO delivery_attempts
             (webhook, id, event, type, attempt, at, status, error, next_attempt_at)
         VALUES ($1, $3, $4, $5, $6, $7, $8, $9, $10)",
        webhook,
        event_position,
        attempt.id,
        attempt.event,
        attempt.kind,
        attempt.attempt,
        attempt.at,
        attempt.status,
        attempt.error,
        attempt.next_attempt_at
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Plan it each time, since its order is a parameter.
pub async fn attempts(
    conn: &mut Connection,
    webhook: Uuid,
    newest_first: bool,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<AttemptRow>> {
    let (above, below) = super::id_range(after, newest_first);
    query_as!(
        AttemptRow,
        "SELECT id, event, type AS kind, attempt, at, status, error, next_attempt_at
         FROM delivery_attempts
         WHERE webhook = $1 AND id > $2 AND id < $3
         ORDER BY CASE WHEN $4 THEN id END DESC, id LIMIT $5",
        webhook,
        above,
        below,
        newest_first,
        limit
    )
    .fetch_all(conn)
    .await
}

pub async fn count_attempts(conn: &mut Connection, webhook: Uuid) -> Result<i64> {
    query_scalar!(
        r#"SELECT count(*) AS "count!" FROM delivery_attempts WHERE webhook = $1"#,
        webhook
    )
    .fetch_one(conn)
    .await
}

/// Deletes the attempts that are older than `age`, and what belongs to a webhook or an event that
/// is gone.
pub async fn delete_void(conn: &mut Connection, age: Duration) -> Result<()> {
    query!(
        "WITH attempts AS (
             DELETE FROM delivery_attempts
             WHERE at < now() - make_interval(secs => $1)
                OR webhook NOT IN (SELECT key FROM webhooks)
         )
         DELETE FROM pending_deliveries
         WHERE webhook NOT IN (SELECT key FROM webhooks)
            OR NOT EXISTS (SELECT FROM feed_events WHERE position = event_position)",
        age.as_secs_f64()
    )
    .execute(conn)
    .await
    .map(drop)
}
