//! Making delegations: one statement claims plans and keys, counts labels and inserts.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::plans::Assignment;
use super::tokens::WorkerToken;
use super::{Connection, Result, column};
use crate::base::{Digest, text};

/// The constraint that keeps session ids unique in a workspace.
pub const SESSION_ID_TAKEN: &str = "session_id_taken";

#[derive(Debug)]
pub struct Dispatch {
    pub workspace_id: i64,
    pub run: String,
    pub actor: String,
    pub at: DateTime<Utc>,
    /// The plan and the key that this uses up, if any.
    pub claims: Vec<String>,
    pub request: Digest,
    pub token_ttl_seconds: i32,
    pub workers: Vec<Worker>,
}

#[derive(Debug)]
pub struct Worker {
    pub session_id: String,
    pub assignment: Assignment,
    /// Also carries the new delegation's id.
    pub token: WorkerToken,
}

/// What an earlier dispatch left under a claim.
#[derive(Debug)]
pub struct Claimed {
    pub request: Digest,
    pub delegation_ids: Vec<Uuid>,
    pub token_ttl_seconds: i32,
    pub created_at: DateTime<Utc>,
}

/// Makes all or none, and returns each dispatch's label numbers.
pub async fn insert(conn: &mut Connection, dispatches: &[&Dispatch]) -> Result<Vec<Vec<i32>>> {
    if let [dispatch] = dispatches
        && let [worker] = &dispatch.workers[..]
    {
        return Ok(vec![vec![insert_one(conn, dispatch, worker).await?]]);
    }
    let each = || dispatches.iter().zip(0_i32..);
    let workers: Vec<_> =
        each().flat_map(|(d, n)| d.workers.iter().map(move |worker| (d, worker, n))).collect();
    let claims: Vec<_> =
        each().flat_map(|(d, n)| d.claims.iter().map(move |claim| (d, claim, n))).collect();
    let rows = query!(
        "WITH wanted AS (
             SELECT * FROM unnest($1::uuid[], $2::int8[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[],
                                  $8::text[]::json[], $9::bytea[], $10::timestamptz[], $11::text[], $12::bytea[],
                                  $13::timestamptz[], $14::int4[])
             WITH ORDINALITY AS w (id, workspace_id, run, session_id, agent, stage, objective, metadata, provenance,
                                   at, actor, secret_hash, expires_at, dispatch, position)
         ), counted AS (
             INSERT INTO runs (workspace_id, name, last_number)
             SELECT workspace_id, run, count(*) FROM wanted GROUP BY 1, 2 ORDER BY 1, 2
             ON CONFLICT (workspace_id, name) DO UPDATE SET last_number = runs.last_number + excluded.last_number
             RETURNING *
         ), claimed AS (
             INSERT INTO dispatches (workspace_id, claim, request, token_ttl_seconds, delegation_ids)
             SELECT c.workspace_id, c.claim, c.request, c.ttl,
                    ARRAY(SELECT id FROM wanted WHERE dispatch = c.dispatch ORDER BY position)
             FROM unnest($15::int8[], $16::text[], $17::bytea[], $18::int4[], $19::int4[])
                  AS c (workspace_id, claim, request, ttl, dispatch)
             ORDER BY 1, 2
         )
         INSERT INTO delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata,
                                  provenance, created_at, created_by, token_hash, token_expires_at)
         SELECT w.id, w.workspace_id, w.run,
                c.last_number + 1 - row_number() OVER (PARTITION BY w.workspace_id, w.run ORDER BY w.position DESC),
                w.session_id, w.agent, w.stage, w.objective, w.metadata, w.provenance, w.at, w.actor,
                w.secret_hash, w.expires_at
         FROM wanted w JOIN counted c ON c.workspace_id = w.workspace_id AND c.name = w.run
         RETURNING id, number",
        &column(&workers, |(_, worker, _)| worker.token.delegation),
        &column(&workers, |(dispatch, ..)| dispatch.workspace_id),
        &column(&workers, |(dispatch, ..)| dispatch.run.as_str()) as _,
        &column(&workers, |(_, worker, _)| worker.session_id.as_str()) as _,
        &column(&workers, |(_, worker, _)| worker.assignment.agent.as_str()) as _,
        &column(&workers, |(_, worker, _)| worker.assignment.stage.as_deref()) as _,
        &column(&workers, |(_, worker, _)| worker.assignment.objective.as_deref()) as _,
        &column(&workers, |(_, worker, _)| text::json(&worker.assignment.metadata)),
        &column(&workers, |(_, worker, _)| worker.assignment.provenance.as_bytes()) as _,
        &column(&workers, |(dispatch, ..)| dispatch.at),
        &column(&workers, |(dispatch, ..)| dispatch.actor.as_str()) as _,
        &column(&workers, |(_, worker, _)| worker.token.secret_hash.as_bytes()) as _,
        &column(&workers, |(_, worker, _)| worker.token.expires_at),
        &column(&workers, |(.., dispatch)| *dispatch),
        &column(&claims, |(dispatch, ..)| dispatch.workspace_id),
        &column(&claims, |(_, claim, _)| claim.as_str()) as _,
        &column(&claims, |(dispatch, ..)| dispatch.request.as_bytes()) as _,
        &column(&claims, |(dispatch, ..)| dispatch.token_ttl_seconds),
        &column(&claims, |(.., dispatch)| *dispatch),
    );
    let numbers: HashMap<_, _> =
        rows.fetch_all(conn).await?.into_iter().map(|row| (row.id, row.number)).collect();
    let number = |worker: &Worker| {
        numbers.get(&worker.token.delegation).copied().ok_or(sqlx::Error::RowNotFound)
    };
    dispatches.iter().map(|dispatch| dispatch.workers.iter().map(number).collect()).collect()
}

/// The same for one worker, without the sorts and joins, which take a quiet server longer to set up than the rows do to write.
/// A column that is added to one must be added to the other.
async fn insert_one(conn: &mut Connection, dispatch: &Dispatch, worker: &Worker) -> Result<i32> {
    let Worker { session_id, assignment, token } = worker;
    query_scalar!(
        "WITH counted AS (
             INSERT INTO runs (workspace_id, name, last_number) VALUES ($2, $3, 1)
             ON CONFLICT (workspace_id, name) DO UPDATE SET last_number = runs.last_number + 1 RETURNING last_number
         ), claimed AS (
             INSERT INTO dispatches (workspace_id, claim, request, token_ttl_seconds, delegation_ids)
             SELECT $2, unnest($14::text[]), $15, $16, ARRAY[$1::uuid]
         )
         INSERT INTO delegations (id, workspace_id, run, number, session_id, agent, stage, objective, metadata,
                                  provenance, created_at, created_by, token_hash, token_expires_at)
         SELECT $1, $2, $3, last_number, $4, $5, $6, $7, $8::text::json, $9, $10, $11, $12, $13 FROM counted
         RETURNING number",
        token.delegation, dispatch.workspace_id, dispatch.run, session_id, assignment.agent, assignment.stage, assignment.objective,
        text::json(&assignment.metadata), assignment.provenance.as_bytes(), dispatch.at, dispatch.actor, token.secret_hash.as_bytes(), token.expires_at,
        &dispatch.claims, dispatch.request.as_bytes(), dispatch.token_ttl_seconds,
    )
    .fetch_one(conn)
    .await
}

pub async fn claimed(
    conn: &mut Connection,
    workspace_id: i64,
    claim: &str,
) -> Result<Option<Claimed>> {
    query_as!(
        Claimed,
        r#"SELECT request AS "request: _", delegation_ids, token_ttl_seconds, created_at
           FROM dispatches WHERE workspace_id = $1 AND claim = $2"#,
        workspace_id,
        claim
    )
    .fetch_optional(conn)
    .await
}

/// Makes a second claim stand for what a first one made.
pub async fn share_claim(
    conn: &mut Connection,
    workspace_id: i64,
    first: &str,
    second: &str,
) -> Result<()> {
    query!(
        "INSERT INTO dispatches (workspace_id, claim, request, delegation_ids, token_ttl_seconds)
         SELECT workspace_id, $3, request, delegation_ids, token_ttl_seconds
         FROM dispatches WHERE workspace_id = $1 AND claim = $2 ON CONFLICT DO NOTHING",
        workspace_id,
        first,
        second
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn release_claim(
    conn: &mut Connection,
    workspace_id: i64,
    claim: &str,
    made_before: DateTime<Utc>,
) -> Result<()> {
    query!(
        "DELETE FROM dispatches WHERE workspace_id = $1 AND claim = $2 AND created_at < $3",
        workspace_id,
        claim,
        made_before
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn taken_session_ids(
    conn: &mut Connection,
    workspace_id: i64,
    ids: &[&str],
) -> Result<Vec<String>> {
    query_scalar!(
        "SELECT session_id FROM delegations WHERE workspace_id = $1 AND session_id = ANY ($2)",
        workspace_id,
        ids as _
    )
    .fetch_all(conn)
    .await
}
