//! An experiment's runs, from the reservation of an arm to their values. The statement that makes
//! delegations, in `dispatch.rs`, enrols them.

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::{Name, text};
use crate::domain::experiment::{Arm, Enrolment, Observation};

/// The constraint that a dispatch breaks if its run has another arm, or is too old to have one.
pub const WRONG_ARM: &str = "arm_fits_run";

pub struct StoredArm {
    pub experiment: Uuid,
    pub arm: Arm,
    pub share: f64,
}

/// A run whose window has closed.
pub struct DueRun {
    pub workspace_id: i64,
    pub run: String,
    pub arm: Arm,
    pub share: f64,
    pub closes_at: DateTime<Utc>,
    /// Its covered delegations within the window.
    pub delegations: Json<Vec<Observation>>,
}

pub struct RunValue {
    pub position: i64,
    pub value: f64,
    pub missing: i32,
}

pub struct CountedRunRow {
    pub position: i64,
    /// `None` if it has been deleted.
    pub workspace: Option<Name>,
    pub run: String,
    pub arm: Arm,
    pub share: f64,
    pub value: f64,
    pub delegations: i32,
    pub missing: i32,
}

/// Stores the drawn arms where the run has none, and returns those that it has now. It gets none in
/// an experiment that it is older than.
pub async fn reserve(
    conn: &mut Connection,
    workspace_id: i64,
    run: &str,
    drawn: &[Enrolment],
) -> Result<Vec<StoredArm>> {
    query_as!(
        StoredArm,
        r#"INSERT INTO experiment_runs (experiment, workspace_id, run, arm, share, reserved_at)
           SELECT e.key, $1, $2, drawn.arm, drawn.share, now()
           FROM jsonb_to_recordset($3::text::jsonb) AS drawn (key uuid, arm text, share float8)
           JOIN experiments e USING (key)
           WHERE NOT EXISTS (
               SELECT FROM runs
               WHERE workspace_id = $1 AND name = $2 AND (created_at >= e.created_at) IS NOT TRUE
           )
           ORDER BY 1
           ON CONFLICT (experiment, workspace_id, run) DO UPDATE SET reserved_at = now()
           RETURNING experiment, arm AS "arm: _", share"#,
        workspace_id,
        run,
        text::json(&drawn)
    )
    .fetch_all(conn)
    .await
}

/// The next runs to count, in the order in which they were enrolled.
pub async fn due(conn: &mut Connection, experiment: Uuid, limit: i64) -> Result<Vec<DueRun>> {
    query_as!(
        DueRun,
        r#"SELECT workspace_id, run, arm AS "arm: _", share, closes_at AS "closes_at!",
                  coalesce(deleted, '[]') || (
                      SELECT coalesce(jsonb_agg(observation ORDER BY id), '[]')
                      FROM delegation_observations d
                      WHERE d.workspace_id = r.workspace_id AND d.run = r.run
                        AND d.created_at <= r.closes_at
                        AND d.experiments @> jsonb_build_array(jsonb_build_object('key', $1::uuid))
                  ) AS "delegations!: _"
           FROM (
               SELECT * FROM experiment_runs
               WHERE experiment = $1 AND position IS NULL AND closes_at <= now()
               ORDER BY closes_at LIMIT $2
           ) r
           ORDER BY closes_at, workspace_id, run"#,
        experiment,
        limit
    )
    .fetch_all(conn)
    .await
}

pub async fn set_values(
    conn: &mut Connection,
    experiment: Uuid,
    runs: &[(DueRun, RunValue)],
) -> Result<()> {
    // Each is found by its key: a join could be planned as a scan of all of the experiment's runs.
    query!(
        "INSERT INTO experiment_runs
             (experiment, workspace_id, run, arm, share, position, value, delegations, missing)
         SELECT $1, *
         FROM unnest(
             $2::int8[], $3::text[], $4::text[], $5::float8[], $6::int8[], $7::float8[], $8::int4[],
             $9::int4[]
         )
         ON CONFLICT (experiment, workspace_id, run) DO UPDATE
         SET position = excluded.position, value = excluded.value, deleted = NULL,
             delegations = excluded.delegations, missing = excluded.missing",
        experiment,
        &column(runs, |(run, _)| run.workspace_id),
        &column(runs, |(run, _)| run.run.as_str()) as _,
        &column(runs, |(run, _)| run.arm.as_str()) as _,
        &column(runs, |(run, _)| run.share),
        &column(runs, |(_, counted)| counted.position),
        &column(runs, |(_, counted)| counted.value),
        &column(runs, |(run, _)| run.delegations.len() as i32),
        &column(runs, |(_, counted)| counted.missing),
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn counted(
    conn: &mut Connection,
    experiment: Uuid,
    after: i64,
    limit: i64,
) -> Result<Vec<CountedRunRow>> {
    query_as!(
        CountedRunRow,
        r#"SELECT position AS "position!", run, arm AS "arm: _", share, value AS "value!",
                  delegations AS "delegations!", missing AS "missing!",
                  (SELECT name FROM workspaces WHERE id = workspace_id) AS "workspace: Name"
           FROM experiment_runs
           WHERE experiment = $1 AND position > $2
           ORDER BY position LIMIT $3"#,
        experiment,
        after,
        limit
    )
    .fetch_all(conn)
    .await
}

/// Keeps what a delegation that is about to be deleted adds to its run's value.
pub async fn keep_observation(conn: &mut Connection, delegation: Uuid) -> Result<()> {
    query!(
        "UPDATE experiment_runs r
         SET deleted = coalesce(deleted, '[]') || jsonb_build_array(d.observation)
         FROM delegation_observations d, jsonb_to_recordset(d.experiments) AS covering (key uuid)
         WHERE d.id = $1 AND r.experiment = covering.key AND r.workspace_id = d.workspace_id
           AND r.run = d.run AND r.position IS NULL AND d.created_at <= r.closes_at",
        delegation
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Deletes some runs of experiments that are gone, and some arms whose plans expired unused.
/// Returns whether there was any.
pub async fn delete_void(conn: &mut Connection) -> Result<bool> {
    query_scalar!(
        r#"WITH gone AS (
               SELECT DISTINCT experiment FROM experiment_enrolments
               WHERE experiment NOT IN (SELECT key FROM experiments)
           ), runs AS (
               DELETE FROM experiment_runs
               WHERE ctid = ANY (ARRAY(
                   (SELECT ctid FROM experiment_runs WHERE experiment IN (TABLE gone) LIMIT 10000)
                   UNION ALL
                   (SELECT ctid FROM experiment_runs
                    WHERE position IS NULL AND closes_at IS NULL
                      AND reserved_at < now() - interval '1 day'
                    LIMIT 10000)
               ))
               RETURNING experiment
           ), counts AS (
               DELETE FROM experiment_enrolments
               WHERE experiment IN (TABLE gone) AND NOT EXISTS (TABLE runs)
           )
           SELECT EXISTS (TABLE runs) AS "any!""#
    )
    .fetch_one(conn)
    .await
}
