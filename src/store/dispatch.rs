//! Making delegations: one statement claims plans and keys, counts labels and inserts.

use std::collections::{BTreeSet, HashMap};

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::plans::Assignment;
use super::run_arms::RunArms;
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
    pub creator: Uuid,
    /// `insert` leaves it to its caller, so such a dispatch shares no statement.
    pub owner: Option<Uuid>,
    pub at: DateTime<Utc>,
    /// The plan and the key that this uses up, if any.
    pub claims: Vec<String>,
    pub request: Digest,
    pub token_ttl_seconds: i32,
    pub lease_seconds: Option<i32>,
    pub workers: Vec<Worker>,
}

#[derive(Debug)]
pub struct Worker {
    /// In its stored form, which for a member's differs from the one that it chose.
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

impl Dispatch {
    /// What it adds to a statement, in rows. Each KiB of its callers' text counts as one more.
    pub fn weight(&self) -> u64 {
        let weigh = |Worker { assignment, .. }: &Worker| {
            let objective = assignment.objective.as_ref().map_or(0, String::len);
            let metadata = &assignment.metadata;
            let metadata = if metadata.is_empty() { 0 } else { text::json(metadata).len() };
            1 + (objective + metadata) as u64 / 1024
        };
        self.workers.iter().map(weigh).sum()
    }
}

/// The one `INSERT` of delegations, which gives each one's id and number. `$with` must end in a
/// table `numbered` that has these columns, and `$also` may add to it.
macro_rules! insert_delegations {
    ($conn:ident, $with:literal, [$($also:literal),*], $($arguments:tt)*) => {
        query_as!(
            Numbered,
            $with $(+ $also)* + "
             INSERT INTO delegations
                 (id, workspace_id, run, number, session_id, agent, stage, objective, metadata,
                  provenance, created_at, created_by, token_hash, token_expires_at, creator,
                  on_behalf_of, max_children, lease_seconds, experiments, hint)
             SELECT id, workspace_id, run, number, session_id, agent, stage, objective,
                    metadata::json, provenance, created_at, created_by, token_hash,
                    token_expires_at, creator, on_behalf_of, max_children, lease_seconds,
                    experiments, hint
             FROM numbered
             RETURNING id, number",
            $($arguments)*
        )
        .fetch_all($conn)
        .await?
    };
}

/// The same, with their leases.
macro_rules! insert_leased {
    ($conn:ident, $with:literal, [$($also:literal),*], $($arguments:tt)*) => {
        insert_delegations!($conn, $with, [$($also,)* ", leased AS (
                 INSERT INTO leases (delegation_id, expires_at)
                 SELECT id, clock_timestamp() + lease_seconds * interval '1 second'
                 FROM numbered
                 WHERE lease_seconds IS NOT NULL
             )"], $($arguments)*)
    };
}

/// The least of three statements that will do, since PostgreSQL sets up even a part that writes no
/// row. With `$leases` it writes leases. With `$enrols` it also enrols their runs, for which
/// `$with` must have a table `counted`, with the runs' new rows.
/// `$tried` makes a table `tried`, with each experiment's `key` as text and the time of the
/// dispatch as `at`, and may have further arguments.
///
/// A run that is older than the experiment breaks `arm_fits_run`.
macro_rules! insert_and_enrol {
    (
        $conn:ident, $leases:expr, $enrols:expr, $with:literal, [$($argument:tt)*],
        $tried:literal, [$($further:tt)*]
    ) => {
        if $enrols {
            insert_leased!($conn, $with, [$tried, ", enrolled AS (
                 INSERT INTO experiment_queue
                     (experiment, closes_at, workspace_ids, runs, arms, shares)
                 SELECT e.key, t.at + e.window_seconds * interval '1 second', new.*
                 FROM tried t, LATERAL (
                     SELECT key, created_at, window_seconds FROM experiments
                     WHERE key = t.key::uuid AND state = 'running' LIMIT 1
                 ) e, LATERAL (
                     SELECT array_agg(workspace_id), array_agg(name) AS runs,
                            array_agg(CASE
                                WHEN created_at >= e.created_at THEN arms -> t.key ->> 'arm'
                            END),
                            array_agg((arms -> t.key ->> 'share')::float8)
                     FROM counted
                     WHERE arms -> t.key ? 'enrolled'
                       AND (earlier_arms -> t.key ? 'enrolled') IS NOT TRUE
                 ) new
                 WHERE new.runs IS NOT NULL
                 RETURNING experiment, cardinality(runs) AS runs
             ), tallied AS (
                 INSERT INTO experiment_enrolments AS old (experiment, shard, runs)
                 SELECT experiment, pg_backend_pid() % 32, runs FROM enrolled ORDER BY 1
                 ON CONFLICT (experiment, shard) DO UPDATE SET runs = old.runs + excluded.runs
             )"], $($argument)* $($further)*)
        } else if $leases {
            insert_leased!($conn, $with, [], $($argument)*)
        } else {
            insert_delegations!($conn, $with, [], $($argument)*)
        }
    };
}

struct Numbered {
    id: Uuid,
    number: i32,
}

/// What one statement adds to a run.
#[derive(Default)]
struct RunUpdate {
    workers: i32,
    arms: Option<RunArms>,
}

impl RunUpdate {
    fn add(&mut self, worker: &Worker) {
        self.workers += 1;
        for drawn in worker.assignment.enrolments() {
            self.arms.get_or_insert_default().enrol(drawn);
        }
    }
}

/// A column of JSON in which most rows are alike, so that each value is sent and parsed once.
struct Repeated<'a, T> {
    distinct: Vec<Json<&'a T>>,
    /// Each row's place in `distinct`, from 1.
    positions: Vec<Option<i32>>,
}

impl<'a, T: PartialEq> Repeated<'a, T> {
    fn of(rows: impl Iterator<Item = Option<&'a T>>) -> Self {
        let mut distinct = Vec::<Json<&T>>::new();
        let mut position_of = |value| {
            let known = distinct.iter().position(|other| other.0 == value);
            distinct.extend(known.is_none().then_some(Json(value)));
            known.map_or(distinct.len(), |position| position + 1) as i32
        };
        let positions = rows.map(|row| row.map(&mut position_of)).collect();
        Self { distinct, positions }
    }
}

/// Makes all or none, and returns each dispatch's label numbers.
pub async fn insert(conn: &mut Connection, dispatches: &[&Dispatch]) -> Result<Vec<Vec<i32>>> {
    if let [dispatch] = dispatches
        && let [worker] = &dispatch.workers[..]
    {
        return Ok(vec![vec![insert_one(conn, dispatch, worker).await?]]);
    }
    insert_many(conn, dispatches).await
}

/// Arrays, sorts and a join take a quiet server longer to set up than one worker's rows take to
/// write, so a lone worker goes without them.
async fn insert_one(conn: &mut Connection, dispatch: &Dispatch, worker: &Worker) -> Result<i32> {
    let Worker { session_id, assignment, token } = worker;
    let mut run = RunUpdate::default();
    run.add(worker);
    let rows = insert_and_enrol!(
        conn,
        dispatch.lease_seconds.is_some(),
        run.arms.is_some(),
        "WITH counted AS (
             INSERT INTO runs (workspace_id, name, last_number, arms)
             VALUES ($1, $2, 1, $23::text::jsonb)
             ON CONFLICT (workspace_id, name) DO UPDATE
             SET last_number = runs.last_number + 1, earlier_arms = runs.arms,
                 arms = coalesce(runs.arms || excluded.arms, excluded.arms, runs.arms)
             RETURNING *
         ), claimed AS (
             INSERT INTO dispatches
                 (workspace_id, claim, request, token_ttl_seconds, delegation_ids)
             SELECT $1, unnest($3::text[]), $4, $5, ARRAY[$6::uuid]
         ), numbered AS (
             SELECT workspace_id, name AS run, last_number AS number, $6 AS id,
                    $7::text AS session_id, $8::text AS agent, $9::text AS stage,
                    $10::text AS objective, $11::text AS metadata, $12::bytea AS provenance,
                    $13::timestamptz AS created_at, $14::text AS created_by,
                    $15::bytea AS token_hash, $16::timestamptz AS token_expires_at,
                    $17::uuid AS creator, $18::text AS on_behalf_of, $19::int4 AS max_children,
                    $20::int4 AS lease_seconds, $21::text::jsonb AS experiments, $22::text AS hint
             FROM counted
         )",
        [
            dispatch.workspace_id,
            dispatch.run,
            &dispatch.claims,
            dispatch.request.as_bytes(),
            dispatch.token_ttl_seconds,
            token.delegation,
            session_id,
            assignment.agent,
            assignment.stage,
            assignment.objective,
            text::json(&assignment.metadata),
            assignment.provenance.as_bytes(),
            dispatch.at,
            dispatch.actor,
            token.secret_hash.as_bytes(),
            token.expires_at,
            dispatch.creator,
            assignment.on_behalf_of,
            assignment.max_children,
            dispatch.lease_seconds,
            assignment.experiments.as_ref().map(text::json),
            assignment.hint,
            run.arms.as_ref().map(text::json),
        ],
        ", tried AS (SELECT jsonb_object_keys($23::jsonb) AS key, $13 AS at)",
        []
    );
    rows.first().map(|row| row.number).ok_or(sqlx::Error::RowNotFound)
}

async fn insert_many(conn: &mut Connection, dispatches: &[&Dispatch]) -> Result<Vec<Vec<i32>>> {
    let mut runs = HashMap::<(i64, &str), RunUpdate>::new();
    let (mut workers, mut claims) = (Vec::new(), Vec::new());
    for &dispatch in dispatches {
        let first = workers.len() as i32 + 1;
        let run = runs.entry((dispatch.workspace_id, &dispatch.run)).or_default();
        for worker in &dispatch.workers {
            run.add(worker);
            workers.push((dispatch, worker, run.workers));
        }
        let last = workers.len() as i32;
        claims.extend(dispatch.claims.iter().map(|claim| (dispatch, claim, first, last)));
    }
    let added = |dispatch: &Dispatch| runs[&(dispatch.workspace_id, &*dispatch.run)].workers;
    let run_rows: Vec<_> = runs.iter().collect();
    let run_arms = Repeated::of(run_rows.iter().map(|(_, run)| run.arms.as_ref()));
    let enrolments = workers.iter().map(|(_, worker, _)| worker.assignment.experiments.as_deref());
    let enrolments = Repeated::of(enrolments);
    let tried = BTreeSet::from_iter(run_arms.distinct.iter().flat_map(|arms| arms.experiments()));
    // Rows are locked in order, so that two replicas cannot deadlock.
    let rows = insert_and_enrol!(
        conn,
        dispatches.iter().any(|dispatch| dispatch.lease_seconds.is_some()),
        !tried.is_empty(),
        "WITH counted AS (
             INSERT INTO runs (workspace_id, name, last_number, arms)
             SELECT unnest($1::int8[]), unnest($2::text[]), unnest($3::int4[]),
                    ($31::jsonb[])[unnest($32::int4[])]
             ORDER BY 1, 2
             ON CONFLICT (workspace_id, name) DO UPDATE
             SET last_number = runs.last_number + excluded.last_number, earlier_arms = runs.arms,
                 arms = coalesce(runs.arms || excluded.arms, excluded.arms, runs.arms)
             RETURNING *
         ), claimed AS (
             INSERT INTO dispatches
                 (workspace_id, claim, request, token_ttl_seconds, delegation_ids)
             SELECT unnest($4::int8[]), unnest($5::text[]), unnest($6::bytea[]), unnest($7::int4[]),
                    ($10::uuid[])[unnest($8::int4[]):unnest($9::int4[])]
             WHERE $5 <> '{}' ORDER BY 1, 2
         ), wanted AS (
             SELECT unnest($10) AS id, unnest($11::int8[]) AS workspace_id,
                    unnest($12::text[]) AS run, unnest($13::int4[]) AS later_in_run,
                    unnest($14::text[]) AS session_id, unnest($15::text[]) AS agent,
                    unnest($16::text[]) AS stage, unnest($17::text[]) AS objective,
                    unnest($18::text[]) AS metadata, unnest($19::bytea[]) AS provenance,
                    unnest($20::timestamptz[]) AS created_at, unnest($21::text[]) AS created_by,
                    unnest($22::bytea[]) AS token_hash,
                    unnest($23::timestamptz[]) AS token_expires_at, unnest($24::uuid[]) AS creator,
                    unnest($25::text[]) AS on_behalf_of, unnest($26::int4[]) AS max_children,
                    unnest($27::int4[]) AS lease_seconds,
                    ($30::jsonb[])[unnest($28::int4[])] AS experiments, unnest($29::text[]) AS hint
         ), numbered AS (
             SELECT w.*, c.last_number - w.later_in_run AS number
             FROM wanted w
             JOIN counted c ON c.workspace_id = w.workspace_id AND c.name = w.run
         )",
        [
            &column(&run_rows, |((workspace_id, _), _)| *workspace_id),
            &column(&run_rows, |((_, run), _)| *run) as _,
            &column(&run_rows, |(_, run)| run.workers),
            &column(&claims, |(dispatch, ..)| dispatch.workspace_id),
            &column(&claims, |(_, claim, ..)| claim.as_str()) as _,
            &column(&claims, |(dispatch, ..)| dispatch.request.as_bytes()) as _,
            &column(&claims, |(dispatch, ..)| dispatch.token_ttl_seconds),
            &column(&claims, |(.., first, _)| *first),
            &column(&claims, |(.., last)| *last),
            &column(&workers, |(_, worker, _)| worker.token.delegation),
            &column(&workers, |(dispatch, ..)| dispatch.workspace_id),
            &column(&workers, |(dispatch, ..)| dispatch.run.as_str()) as _,
            &column(&workers, |(dispatch, _, place)| added(dispatch) - place),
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
            &column(&workers, |(dispatch, ..)| dispatch.creator),
            &column(&workers, |(_, worker, _)| worker.assignment.on_behalf_of.as_deref()) as _,
            &column(&workers, |(_, worker, _)| worker.assignment.max_children),
            &column(&workers, |(dispatch, ..)| dispatch.lease_seconds) as _,
            &enrolments.positions as _,
            &column(&workers, |(_, worker, _)| worker.assignment.hint.as_deref()) as _,
            &enrolments.distinct as _,
            &run_arms.distinct as _,
            &run_arms.positions as _,
        ],
        ", tried AS (SELECT unnest($33::text[]) AS key, $34::timestamptz AS at)",
        [
            &Vec::from_iter(tried.iter().map(|key| key.to_string())),
            dispatches.iter().map(|dispatch| dispatch.at).max(),
        ]
    );
    let numbers = rows.into_iter().map(|row| (row.id, row.number)).collect();
    numbers_of(dispatches, &numbers).ok_or(sqlx::Error::RowNotFound)
}

/// Each dispatch's label numbers, if all of them have been made.
pub async fn find_numbers(
    conn: &mut Connection,
    dispatches: &[&Dispatch],
) -> Result<Option<Vec<Vec<i32>>>> {
    let workers = dispatches.iter().flat_map(|dispatch| &dispatch.workers);
    let ids: Vec<_> = workers.map(|worker| worker.token.delegation).collect();
    let rows = query!("SELECT id, number FROM delegations WHERE id = ANY ($1)", &ids);
    let numbers = rows.fetch_all(conn).await?.into_iter().map(|row| (row.id, row.number)).collect();
    Ok(numbers_of(dispatches, &numbers))
}

fn numbers_of(dispatches: &[&Dispatch], numbers: &HashMap<Uuid, i32>) -> Option<Vec<Vec<i32>>> {
    let number = |worker: &Worker| numbers.get(&worker.token.delegation).copied();
    dispatches.iter().map(|dispatch| dispatch.workers.iter().map(number).collect()).collect()
}

pub async fn claimed(
    conn: &mut Connection,
    workspace_id: i64,
    claim: &str,
) -> Result<Option<Claimed>> {
    query_as!(
        Claimed,
        r#"SELECT request AS "request: _", delegation_ids, token_ttl_seconds, created_at
           FROM dispatches
           WHERE workspace_id = $1 AND claim = $2"#,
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
         FROM dispatches
         WHERE workspace_id = $1 AND claim = $2
         ON CONFLICT DO NOTHING",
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
