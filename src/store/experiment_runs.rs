//! An experiment's runs, from its queue to their values. The statement that makes delegations, in
//! `dispatch.rs`, puts them in the queue.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::Name;
use crate::domain::experiment::{Arm, Metric, Observation};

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

/// Takes the next runs out of the queue, in the order in which they were enrolled: all that are
/// due, or `enough` and those that were enrolled with the last of them.
pub async fn take_due(
    conn: &mut Connection,
    experiment: Uuid,
    metric: &Metric,
    enough: i64,
) -> Result<Vec<DueRun>> {
    let mut runs = query_as!(
        DueRun,
        r#"WITH next AS (
               SELECT closes_at, sum(cardinality(runs)) OVER (ORDER BY closes_at) AS total
               FROM experiment_queue
               WHERE experiment = $1 AND closes_at <= now()
           ), taken AS (
               DELETE FROM experiment_queue
               WHERE experiment = $1
                 AND closes_at <= coalesce(
                     (SELECT closes_at FROM next WHERE total >= $2 LIMIT 1), now()
                 )
               RETURNING *
           )
           SELECT workspace_id AS "workspace_id!", run AS "run!", arm AS "arm!: _",
                  share AS "share!", closes_at,
                  coalesce(deleted -> place::text, '[]') AS "delegations!: _"
           FROM taken,
                unnest(workspace_ids, runs, arms, shares)
                    WITH ORDINALITY AS one (workspace_id, run, arm, share, place)
           ORDER BY closes_at, workspace_id, run"#,
        experiment,
        enough
    )
    .fetch_all(&mut *conn)
    .await?;
    // In a statement of its own, each delegation is either among the deleted or still there.
    if !runs.is_empty() {
        observe(conn, experiment, metric, &mut runs).await?;
    }
    Ok(runs)
}

async fn observe(
    conn: &mut Connection,
    experiment: Uuid,
    metric: &Metric,
    runs: &mut [DueRun],
) -> Result<()> {
    // `OFFSET 0` keeps each run a look-up: a join could be planned as a scan of all delegations.
    let rows = query!(
        r#"SELECT place AS "place!", succeeded, loaded,
                  scores AS "scores: Json<BTreeMap<String, f64>>"
           FROM unnest($2::int8[], $3::text[], $4::timestamptz[])
                    WITH ORDINALITY AS r (workspace_id, run, closes_at, place),
                LATERAL (
                    SELECT succeeded, scores, CASE WHEN $5 THEN loaded END AS loaded
                    FROM delegation_observations d
                    WHERE d.workspace_id = r.workspace_id AND d.run = r.run
                      AND d.created_at <= r.closes_at AND d.experiments @> $1
                    OFFSET 0
                ) d"#,
        serde_json::json!([{ "key": experiment }]),
        &column(runs, |run| run.workspace_id),
        &column(runs, |run| run.run.as_str()) as _,
        &column(runs, |run| run.closes_at),
        metric.counts_loads(),
    );
    for row in rows.fetch_all(conn).await? {
        let (succeeded, loaded, scores) = (row.succeeded, row.loaded, row.scores.map(|it| it.0));
        runs[row.place as usize - 1].delegations.push(Observation { succeeded, loaded, scores });
    }
    Ok(())
}

pub async fn insert_counted(
    conn: &mut Connection,
    experiment: Uuid,
    runs: &[(DueRun, RunValue)],
) -> Result<()> {
    query!(
        "INSERT INTO experiment_runs
             (experiment, workspace_id, run, arm, share, position, value, delegations, missing)
         SELECT $1, unnest($2::int8[]), unnest($3::text[]), unnest($4::text[]),
                unnest($5::float8[]), unnest($6::int8[]), unnest($7::float8[]), unnest($8::int4[]),
                unnest($9::int4[])",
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
        r#"SELECT position, run, arm AS "arm: _", share, value, delegations, missing,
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
        "WITH kept AS (
             SELECT covering.key, workspace_id, run, created_at,
                    jsonb_build_object('succeeded', succeeded, 'scores', scores, 'loaded', loaded)
                        AS observation
             FROM delegation_observations, jsonb_to_recordset(experiments) AS covering (key uuid)
             WHERE id = $1
         )
         UPDATE experiment_queue q
         SET deleted = coalesce(deleted, '{}') || (
             SELECT jsonb_build_object(place, coalesce(deleted -> place::text, '[]') || observation)
             FROM generate_subscripts(runs, 1) AS place
             WHERE workspace_ids[place] = workspace_id AND runs[place] = run
         )
         FROM kept
         WHERE experiment = key AND closes_at >= created_at AND run = ANY (runs)
           AND (workspace_id, run) IN (SELECT * FROM unnest(workspace_ids, runs))",
        delegation
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Deletes some rows of experiments that are gone, and returns whether there was any.
pub async fn delete_void(conn: &mut Connection) -> Result<bool> {
    query_scalar!(
        r#"WITH gone AS (
               SELECT DISTINCT experiment FROM experiment_enrolments
               WHERE experiment NOT IN (SELECT key FROM experiments)
           ), counted AS (
               DELETE FROM experiment_runs
               WHERE ctid = ANY (ARRAY(
                   SELECT ctid FROM experiment_runs WHERE experiment IN (TABLE gone) LIMIT 10000
               ))
               RETURNING true
           ), queued AS (
               DELETE FROM experiment_queue
               WHERE ctid = ANY (ARRAY(
                   SELECT ctid FROM experiment_queue WHERE experiment IN (TABLE gone) LIMIT 10000
               ))
               RETURNING true
           ), deleted AS (
               TABLE counted UNION ALL TABLE queued
           ), counts AS (
               DELETE FROM experiment_enrolments
               WHERE experiment IN (TABLE gone) AND NOT EXISTS (TABLE deleted)
           )
           SELECT EXISTS (TABLE deleted) AS "any!""#
    )
    .fetch_one(conn)
    .await
}
