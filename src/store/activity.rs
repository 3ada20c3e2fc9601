//! The timeline, and the tallies that are kept in step with it.

use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::domain::activity::{Call, Channel, Event, EventKind, Fate, Origin, Tally};
use crate::domain::delegation::{Invoker, Status};

#[derive(Clone, Debug)]
pub struct ActivityRecord {
    pub delegation: Uuid,
    pub call: Call,
}

/// A place in a delegation's timeline.
pub type Position = (DateTime<Utc>, Uuid);

/// The first half of the advisory locks on delegations' records.
const RECORD_LOCKS: i32 = 0x736b_0002;

/// How much of a delegation's record is stored.
pub struct RecordSize {
    pub events: i64,
    pub reported_ids: i64,
}

/// Holds off other reports on a delegation until the transaction ends, and not its loads or its
/// statuses. Returns `false`, without waiting, if another holds the lock.
pub async fn try_to_lock(conn: &mut Connection, delegation: Uuid) -> Result<bool> {
    query_scalar!(
        r#"SELECT pg_try_advisory_xact_lock($1, hashtext($2::uuid::text)) AS "is_ours!""#,
        RECORD_LOCKS,
        delegation
    )
    .fetch_one(conn)
    .await
}

/// Waits for the same lock.
pub async fn lock(conn: &mut Connection, delegation: Uuid) -> Result<()> {
    query!(
        "SELECT FROM pg_advisory_xact_lock($1, hashtext($2::uuid::text))",
        RECORD_LOCKS,
        delegation
    )
    .execute(conn)
    .await
    .map(drop)
}

/// It counts the rows themselves, so it is right whichever release wrote them.
pub async fn size(conn: &mut Connection, delegation: Uuid) -> Result<RecordSize> {
    query_as!(
        RecordSize,
        r#"SELECT (SELECT count(*) FROM events WHERE delegation_id = $1) AS "events!",
                  (SELECT count(*) FROM reported_ids WHERE delegation_id = $1) AS "reported_ids!""#,
        delegation
    )
    .fetch_one(conn)
    .await
}

/// Every name in a delegation's tallies.
pub async fn names(conn: &mut Connection, delegation: Uuid) -> Result<Vec<String>> {
    query_scalar!(
        "SELECT DISTINCT skill FROM tallies WHERE delegation_id = $1 AND skill <> ''",
        delegation
    )
    .fetch_all(conn)
    .await
}

/// Whether a call is in its delegation's timeline.
pub async fn is_written(conn: &mut Connection, record: &ActivityRecord) -> Result<bool> {
    query_scalar!(
        r#"SELECT EXISTS (
               SELECT FROM events WHERE delegation_id = $1 AND at = $2 AND call = $3
           ) AS "exists!""#,
        record.delegation,
        record.call.at,
        record.call.id
    )
    .fetch_one(conn)
    .await
}

/// Writes the events and adds them to the tallies, in one statement.
pub async fn insert(conn: &mut Connection, records: &[&ActivityRecord]) -> Result<()> {
    let rows = records.iter().flat_map(|ActivityRecord { delegation, call }| {
        let has_failed = call.touches.iter().any(|touch| touch.refusal().is_some());
        call.touches.iter().enumerate().map(move |(position, touch)| {
            let counts = position == 0 && call.kind == EventKind::Load;
            (*delegation, call, touch, counts, counts && has_failed)
        })
    });
    let rows: Vec<_> = rows.collect();
    query!(
        "WITH new AS (
             SELECT *
             FROM unnest(
                 $1::uuid[], $2::timestamptz[], $3::uuid[], $4::text[], $5::text[],
                 $6::text[], $7::text[], $8::text[], $9::text[], $10::text[],
                 $11::text[], $12::int8[], $13::bool[], $14::bool[], $15::bool[],
                 $16::bool[]
             ) AS e (
                 delegation_id, at, id, channel, actor,
                 kind, skill, path, code, invoker,
                 call, turn, is_call, is_failed_call, is_kept, is_look
             )
         ), timeline AS (
             INSERT INTO events
                 (delegation_id, at, id, channel, actor, kind, skill, path, code, invoker,
                  call, turn)
             SELECT delegation_id, at, id, channel, actor, kind, skill, path, code, invoker,
                    call, turn
             FROM new
             WHERE is_kept
         )
         INSERT INTO tallies AS t
             (delegation_id, channel, skill, loads, failures, reads, exports, calls, failed_calls,
              overflow, last_loaded_at)
         SELECT delegation_id, channel, coalesce(skill, ''),
                count(*) FILTER (WHERE kind = 'load' AND code IS NULL),
                count(*) FILTER (WHERE kind = 'load' AND code IS NOT NULL),
                count(*) FILTER (WHERE kind = 'read' AND code IS NULL),
                count(*) FILTER (WHERE kind = 'export' AND code IS NULL),
                count(*) FILTER (WHERE is_call),
                count(*) FILTER (WHERE is_failed_call),
                count(*) FILTER (WHERE NOT is_kept),
                max(at) FILTER (WHERE kind = 'load' AND code IS NULL)
         FROM new
         WHERE (kind <> 'search' OR NOT is_kept) AND NOT is_look
         GROUP BY 1, 2, 3
         ORDER BY 1, 2, 3
         ON CONFLICT (delegation_id, channel, skill) DO UPDATE
         SET loads = t.loads + excluded.loads,
             failures = t.failures + excluded.failures,
             reads = t.reads + excluded.reads,
             exports = t.exports + excluded.exports,
             calls = t.calls + excluded.calls,
             failed_calls = t.failed_calls + excluded.failed_calls,
             overflow = t.overflow + excluded.overflow,
             last_loaded_at = greatest(t.last_loaded_at, excluded.last_loaded_at)",
        &column(&rows, |(delegation, ..)| *delegation),
        &column(&rows, |(_, call, ..)| call.at),
        &column(&rows, |_| Uuid::now_v7()),
        &column(&rows, |(_, call, ..)| call.channel.as_str()) as _,
        &column(&rows, |(_, call, ..)| call.actor.as_str()) as _,
        // No total but `overflow` counts a kind of that name.
        &column(&rows, |(_, call, touch, ..)| match touch.fate() {
            Fate::Kept | Fate::InTotals => call.kind.as_str(),
            Fate::Overflow => "overflow",
        }) as _,
        &column(&rows, |(_, _, touch, ..)| touch.skill()) as _,
        &column(&rows, |(_, _, touch, ..)| touch.path()) as _,
        &column(&rows, |(_, _, touch, ..)| touch.refusal()) as _,
        &column(&rows, |(_, call, ..)| call.invoker.map(Invoker::as_str)) as _,
        &column(&rows, |(_, call, ..)| call.id.as_str()) as _,
        &column(&rows, |(_, call, ..)| call.turn) as _,
        &column(&rows, |(.., is_call, _)| *is_call),
        &column(&rows, |(.., is_failed_call)| *is_failed_call),
        &column(&rows, |(_, _, touch, ..)| touch.fate() == Fate::Kept),
        &column(&rows, |(_, call, ..)| call.channel == Channel::Look),
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Notes, for exposure, the skills that a look was served.
pub async fn insert_look(conn: &mut Connection, delegation: Uuid, look: &Call) -> Result<()> {
    let served = look.touches.iter().filter(|touch| touch.refusal().is_none());
    query!(
        "INSERT INTO looks (delegation_id, kind, skill)
         SELECT $1, $2, unnest($3::text[])
         ON CONFLICT DO NOTHING",
        delegation,
        look.kind.as_str(),
        &Vec::from_iter(served.filter_map(|touch| touch.skill())) as _
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn tallies(conn: &mut Connection, delegation: Uuid) -> Result<Vec<Tally>> {
    query_as!(
        Tally,
        r#"SELECT channel = 'served' AS "is_served!", skill, loads, failures, exports,
                  calls, failed_calls, overflow
           FROM tallies
           WHERE delegation_id = $1"#,
        delegation
    )
    .fetch_all(conn)
    .await
}

pub async fn events_expired(conn: &mut Connection, delegation: Uuid) -> Result<bool> {
    query_scalar!("SELECT events_expired FROM delegations WHERE id = $1", delegation)
        .fetch_one(conn)
        .await
}

/// A page of a delegation's timeline, oldest first. Each event comes with its position, which is
/// the `after` for the next page.
pub async fn events(
    conn: &mut Connection,
    delegation: Uuid,
    origin: Option<Origin>,
    kind: Option<EventKind>,
    after: Option<Position>,
    limit: i64,
) -> Result<Vec<(Position, Event)>> {
    let rows = query!(
        r#"SELECT at, id, CASE channel WHEN 'served' THEN channel ELSE 'reported' END AS "origin!",
                  actor, kind, skill, path, code, invoker, call, turn
           FROM events
           WHERE delegation_id = $1
             AND (at, id) > (coalesce($2::timestamptz, '-infinity'), $3)
             AND ($4::bool IS NULL OR (channel = 'served') = $4)
             AND ($5::text IS NULL OR kind = $5)
           ORDER BY at, id LIMIT $6"#,
        delegation,
        after.map(|(at, _)| at),
        after.map_or(Uuid::nil(), |(_, id)| id),
        origin.map(|origin| origin == Origin::Served),
        kind.map(EventKind::as_str),
        limit,
    );
    let events = rows.fetch_all(conn).await?.into_iter().map(|row| {
        let event = Event {
            at: row.at,
            origin: row.origin,
            actor: row.actor,
            kind: row.kind,
            skill: row.skill,
            path: row.path,
            ok: row.code.is_none(),
            code: row.code,
            invoker: row.invoker,
            call: row.call,
            turn: row.turn,
        };
        ((row.at, row.id), event)
    });
    Ok(events.collect())
}

/// Drops the timelines of some delegations that ended more than `retention` ago, and returns how
/// many.
pub async fn expire(conn: &mut Connection, retention: Duration, most: i64) -> Result<u64> {
    let expired = query!(
        "WITH due AS (
             SELECT id
             FROM delegations
             WHERE expires_from < now() - make_interval(secs => $1)
             LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
         ), dropped AS (
             DELETE FROM events WHERE delegation_id IN (SELECT id FROM due)
         )
         UPDATE delegations SET events_expired = true, expires_from = NULL
         WHERE id IN (SELECT id FROM due)",
        retention.as_secs_f64(),
        most
    );
    Ok(expired.execute(conn).await?.rows_affected())
}

/// Lets events that reach an ended delegation after its timeline was dropped expire in their turn.
pub async fn expire_again(conn: &mut Connection, delegation: Uuid) -> Result<()> {
    let live = Status::ALL.into_iter().filter(|status| status.is_live());
    query!(
        "UPDATE delegations SET expires_from = now()
         WHERE id = $1 AND expires_from IS NULL AND status <> ALL ($2)",
        delegation,
        &live.map(Status::as_str).collect::<Vec<_>>() as _,
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn count_events(conn: &mut Connection, delegation: Uuid) -> Result<i64> {
    sqlx::query_scalar!(
        r#"SELECT count(*) AS "count!" FROM events WHERE delegation_id = $1"#,
        delegation
    )
    .fetch_one(conn)
    .await
}
