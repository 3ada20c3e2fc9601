//! Experiments, and their results. `experiment_runs.rs` has their runs.

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::{Name, text};
use crate::domain::experiment::{Design, ExperimentState, Progress, StopReason};
use crate::domain::library::RunningExperiment;

/// The migration that made the tables.
pub const MIGRATION: i64 = 9;

pub struct ExperimentRow {
    pub key: Uuid,
    pub workspace: Name,
    pub name: Name,
    pub design: Json<Design>,
    pub share: f64,
    pub state: ExperimentState,
    pub reason: Option<String>,
    pub detail: Option<String>,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub ended_at: Option<DateTime<Utc>>,
    pub progress: Json<Progress>,
    pub promotion_refusal: Option<String>,
    pub enrolled: i64,
}

pub struct NewExperiment<'a> {
    pub key: Uuid,
    pub workspace_id: i64,
    pub name: &'a str,
    pub design: &'a Design,
    pub share: f64,
    pub candidate_versions: Vec<Uuid>,
    pub control_versions: Vec<Uuid>,
    pub created_by: &'a str,
}

/// Which experiments to read. A field that is `None` matches all.
#[derive(Default)]
pub struct ExperimentQuery<'a> {
    pub workspace_id: Option<i64>,
    pub name: Option<&'a str>,
    pub key: Option<Uuid>,
}

/// An experiment that still runs, or has runs to count.
pub struct ActiveExperiment {
    pub key: Uuid,
    pub workspace_id: i64,
    pub workspace: Name,
    pub is_running: bool,
}

/// Two running experiments in one chain of workspaces that may not both run.
pub struct Overlap {
    /// The one that was asked about.
    pub name: Name,
    pub other: Name,
    pub other_workspace: Name,
    /// What they share. If it is none of these, it is their name.
    pub pack: Option<String>,
    pub skills: Vec<String>,
    pub hint: bool,
}

pub async fn insert(conn: &mut Connection, new: NewExperiment<'_>) -> Result<()> {
    query!(
        "WITH experiment AS (
             INSERT INTO experiments
                 (key, workspace_id, name, design, share, candidate_versions, control_versions,
                  skills, created_by, window_seconds)
             VALUES ($1, $2, $3, $4::text::json, $5, $6, $7, '{}', $8, $10)
         )
         INSERT INTO experiment_results (experiment, progress) VALUES ($1, $9::text::json)",
        new.key,
        new.workspace_id,
        new.name,
        text::json(new.design),
        new.share,
        &new.candidate_versions,
        &new.control_versions,
        new.created_by,
        text::json(&Progress::default()),
        new.design.window_seconds as i32,
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn set_skills(conn: &mut Connection, key: Uuid, skills: &[&str]) -> Result<()> {
    query!("UPDATE experiments SET skills = $2 WHERE key = $1", key, skills as _)
        .execute(conn)
        .await
        .map(drop)
}

pub async fn set_share(conn: &mut Connection, key: Uuid, share: f64) -> Result<()> {
    query!("UPDATE experiments SET share = $2 WHERE key = $1", key, share)
        .execute(conn)
        .await
        .map(drop)
}

pub async fn end(
    conn: &mut Connection,
    key: Uuid,
    state: ExperimentState,
    reason: StopReason,
    detail: &str,
) -> Result<()> {
    query!(
        "UPDATE experiments SET state = $2, reason = $3, detail = $4, ended_at = clock_timestamp()
         WHERE key = $1 AND state = 'running'",
        key,
        state.as_str(),
        reason.as_str(),
        detail
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn delete(conn: &mut Connection, key: Uuid) -> Result<()> {
    query!("DELETE FROM experiments WHERE key = $1", key).execute(conn).await.map(drop)
}

/// Newest first.
pub async fn list(
    conn: &mut Connection,
    wanted: ExperimentQuery<'_>,
    before: Option<Uuid>,
    limit: i64,
) -> Result<Vec<ExperimentRow>> {
    query_as!(
        ExperimentRow,
        r#"SELECT e.key, w.name AS "workspace: _", e.name AS "name: _", e.design AS "design: _",
                  e.share, e.state AS "state: _", e.reason, e.detail, e.created_at, e.created_by,
                  e.ended_at, r.progress AS "progress: _", r.promotion_refusal,
                  (SELECT coalesce(sum(runs), 0)::int8 FROM experiment_enrolments
                   WHERE experiment = e.key) AS "enrolled!"
           FROM experiments e
           JOIN workspaces w ON w.id = e.workspace_id
           JOIN experiment_results r ON r.experiment = e.key
           WHERE ($1::int8 IS NULL OR e.workspace_id = $1)
             AND ($2::text IS NULL OR e.name = $2)
             AND ($3::uuid IS NULL OR e.key = $3)
             AND e.key < $4
           ORDER BY e.key DESC LIMIT $5"#,
        wanted.workspace_id,
        wanted.name,
        wanted.key,
        before.unwrap_or(Uuid::max()),
        limit
    )
    .fetch_all(conn)
    .await
}

pub async fn by_key(conn: &mut Connection, key: Uuid) -> Result<Option<ExperimentRow>> {
    let wanted = ExperimentQuery { key: Some(key), ..ExperimentQuery::default() };
    Ok(list(conn, wanted, None, 1).await?.pop())
}

/// Those of some workspaces that are running, oldest first, each with its workspace's position.
pub async fn running(
    conn: &mut Connection,
    workspaces: &[i64],
) -> Result<Vec<(usize, RunningExperiment)>> {
    let rows = query!(
        r#"SELECT array_position($1, e.workspace_id) - 1 AS "position!", key, share, salt,
                  e.name AS "id: Name", w.name AS "workspace: Name",
                  design AS "design: Json<Design>",
                  (SELECT min(p.name)
                   FROM pack_versions v
                   JOIN packs p ON p.id = v.pack_id
                   WHERE v.id = ANY (candidate_versions)
                     AND p.active_version_id IS NOT NULL
                     AND p.active_version_id <> ALL (control_versions)) AS "outdated_pack: Name"
           FROM experiments e
           JOIN workspaces w ON w.id = e.workspace_id
           WHERE e.workspace_id = ANY ($1::int8[]) AND state = 'running'
           ORDER BY key"#,
        workspaces
    );
    let rows = rows.fetch_all(conn).await?.into_iter().map(|row| {
        let experiment = RunningExperiment {
            key: row.key,
            id: row.id,
            workspace: row.workspace,
            candidate: row.design.0.candidate,
            agents: row.design.0.agents,
            share: row.share,
            salt: row.salt,
            outdated_pack: row.outdated_pack,
        };
        (row.position as usize, experiment)
    });
    Ok(rows.collect())
}

pub async fn active(conn: &mut Connection) -> Result<Vec<ActiveExperiment>> {
    query_as!(
        ActiveExperiment,
        r#"SELECT key, workspace_id, w.name AS "workspace: _", state = 'running' AS "is_running!"
           FROM experiments e
           JOIN workspaces w ON w.id = e.workspace_id
           -- A dispatch that began before the end may yet enrol a run.
           WHERE state = 'running' OR ended_at > now() - interval '1 minute' OR (
               SELECT true FROM experiment_queue
               WHERE experiment = key
               ORDER BY closes_at LIMIT 1
           )
           ORDER BY key"#
    )
    .fetch_all(conn)
    .await
}

/// The first overlap of an experiment in or below the workspace, or only of the one with `key`.
pub async fn overlap(
    conn: &mut Connection,
    workspace_id: i64,
    key: Option<Uuid>,
) -> Result<Option<Overlap>> {
    query_as!(
        Overlap,
        r#"WITH running AS (
               SELECT e.key, e.name, e.skills, e.design -> 'candidate' AS candidate,
                      e.workspace_id, w.name AS workspace, w.chain
               FROM experiments e
               JOIN workspaces w ON w.id = e.workspace_id
               WHERE e.state = 'running'
           )
           SELECT own.name AS "name: _", other.name AS "other: _",
                  other.workspace AS "other_workspace: _", shared.pack,
                  shared.skills AS "skills!", shared.hint AS "hint!"
           FROM running own
           JOIN running other ON other.key <> own.key
               AND (other.workspace_id = ANY (own.chain) OR own.workspace_id = ANY (other.chain)),
           LATERAL (
               SELECT (SELECT min(pack) FROM json_object_keys(own.candidate -> 'packs') AS pack
                       WHERE other.candidate -> 'packs' -> pack IS NOT NULL
                         AND other.workspace_id = own.workspace_id) AS pack,
                      ARRAY(SELECT unnest(own.skills) INTERSECT SELECT unnest(other.skills)
                            ORDER BY 1) AS skills,
                      ((own.candidate ->> 'hint')::bool AND (other.candidate ->> 'hint')::bool)
                          IS TRUE AS hint
           ) shared
           WHERE $1 = ANY (own.chain) AND ($2::uuid IS NULL OR own.key = $2)
             AND (shared.pack IS NOT NULL OR shared.skills <> '{}' OR shared.hint
                  OR own.name = other.name)
           ORDER BY other.key LIMIT 1"#,
        workspace_id,
        key
    )
    .fetch_optional(conn)
    .await
}

/// Those of these experiments that are running, or were promoted.
pub async fn not_stopped(conn: &mut Connection, keys: &[Uuid]) -> Result<Vec<Uuid>> {
    query_scalar!("SELECT key FROM experiments WHERE key = ANY ($1) AND state <> 'stopped'", keys)
        .fetch_all(conn)
        .await
}

/// The key and the name of the running experiment that tries a version of the pack,
/// or this very version.
pub async fn trying(
    conn: &mut Connection,
    pack_id: Uuid,
    version_id: Option<Uuid>,
) -> Result<Option<(Uuid, Name)>> {
    let found = query!(
        r#"SELECT key, name AS "name: Name"
           FROM experiments
           JOIN pack_versions v ON v.id = ANY (candidate_versions)
           WHERE state = 'running' AND v.pack_id = $1 AND ($2::uuid IS NULL OR v.id = $2)"#,
        pack_id,
        version_id
    );
    Ok(found.fetch_optional(conn).await?.map(|row| (row.key, row.name)))
}

/// Holds off any other counting of the experiment until the transaction ends.
pub async fn lock_results(conn: &mut Connection, key: Uuid) -> Result<()> {
    query!("SELECT FROM experiment_results WHERE experiment = $1 FOR UPDATE", key)
        .execute(conn)
        .await
        .map(drop)
}

pub async fn set_progress(conn: &mut Connection, key: Uuid, progress: &Progress) -> Result<()> {
    query!(
        "UPDATE experiment_results SET progress = $2::text::json WHERE experiment = $1",
        key,
        text::json(progress)
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn set_promotion_refusal(conn: &mut Connection, key: Uuid, detail: &str) -> Result<()> {
    query!(
        "UPDATE experiment_results SET promotion_refusal = $2 WHERE experiment = $1",
        key,
        detail
    )
    .execute(conn)
    .await
    .map(drop)
}
