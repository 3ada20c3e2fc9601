//! Usage, from provenances and tallies. It never reads the timeline.

use chrono::{DateTime, NaiveDate, Utc};
use sqlx::query;

use super::{Connection, Result};
use crate::base::{Digest, Name};
use crate::domain::activity::{Grouping, OutcomeCounts, Outcomes, Usage};
use crate::domain::experiment::Arm;

pub struct UsageQuery<'a> {
    pub workspaces: &'a [i64],
    pub grouping: Grouping,
    pub skill: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub experiment: Option<&'a str>,
    pub arm: Option<Arm>,
    pub since: Option<DateTime<Utc>>,
    pub until: Option<DateTime<Utc>>,
    pub never_loaded: bool,
}

/// Usage for each workspace and each value of the keys in `wanted.grouping`. A key that is not
/// grouped by is NULL throughout, which merges its rows.
///
/// Grants are counted for each provenance and then multiplied, so a delegation costs the same
/// whatever the number of its skills. Only the skills that it touched are looked at one by one.
///
/// - `d`: the delegations in the workspaces and the time window.
/// - `cohorts`: how many of them share a provenance, the same keys and the same outcome.
/// - `held`: each provenance's skills, with their keys.
/// - `grants`: what each provenance grants, and the catalog characters that this takes.
/// - `touched`: what each delegation loaded, failed to load or exported, from its tallies.
/// - `observed`: the same, with whether its use is unknown.
/// - `facts`: the grants of each cohort, and the rows of `observed`, in one shape. `idle` adds up
///   to the delegations that held the skills and are known to have loaded nothing.
/// - `totals`: the facts added up for each row of the result.
///
/// `$14` says that a row is about some skills only, and not about whole delegations.
///
/// `unobserved` repeats `RecordGap::Unobserved`, and the `never_loaded` filter repeats
/// `Usage::is_never_loaded`, both of `src/domain/activity`. `tests/api/usage.rs` holds the SQL and
/// the Rust together.
pub async fn list(
    conn: &mut Connection,
    wanted: UsageQuery<'_>,
    offset: i64,
    limit: Option<i64>,
) -> Result<Vec<Usage>> {
    let Grouping { skill, revision, pack, version, agent, stage, person, day } = wanted.grouping;
    let rows = query!(
        r#"WITH d AS (
               SELECT id, workspace_id, provenance,
                      has_succeeded(status, o.success, is_sync) AS succeeded,
                      CASE WHEN $8 THEN agent END AS agent,
                      CASE WHEN $9 THEN stage END AS stage,
                      CASE WHEN $10 THEN on_behalf_of END AS person,
                      CASE WHEN $11 THEN (created_at AT TIME ZONE 'UTC')::date END AS day
               FROM delegations
               LEFT JOIN outcomes o ON o.delegation_id = id
               WHERE workspace_id = ANY ($1)
                 AND created_at >= coalesce($2::timestamptz, '-infinity')
                 AND created_at < coalesce($3::timestamptz, 'infinity')
                 AND ($13::text IS NULL OR agent = $13)
                 AND ($18::text IS NULL OR experiments @> jsonb_build_array(
                     jsonb_strip_nulls(jsonb_build_object('id', $18::text, 'arm', $19::text))
                 ))
           ), cohorts AS (
               SELECT workspace_id, provenance, agent, stage, person, day, succeeded,
                      count(*) AS size
               FROM d
               GROUP BY 1, 2, 3, 4, 5, 6, 7
           ), held AS NOT MATERIALIZED (
               SELECT provenance, name, catalog_chars,
                      CASE WHEN $5 THEN (
                          SELECT r.revision
                          FROM provenances p
                          JOIN snapshot_skills r USING (snapshot)
                          WHERE p.digest = s.provenance AND r.name = s.name
                      ) END AS revision,
                      CASE WHEN $6 THEN pack END AS pack,
                      CASE WHEN $7 THEN (
                          SELECT coalesce(
                              versions -> 'skills' ->> s.name, versions -> 'packs' ->> s.pack
                          )
                          FROM provenances
                          WHERE digest = s.provenance
                      ) END AS version
               FROM provenance_skills s
               WHERE $12::text IS NULL OR name = $12
           ), grants AS (
               SELECT provenance, CASE WHEN $4 THEN s.name END AS skill, s.revision, s.pack,
                      s.version, coalesce(sum(s.catalog_chars), 0) AS chars
               FROM (SELECT DISTINCT provenance FROM cohorts) p
               LEFT JOIN held s USING (provenance)
               WHERE s.name IS NOT NULL OR NOT $14
               GROUP BY 1, 2, 3, 4, 5
           ), touched AS (
               SELECT d.id, d.workspace_id, CASE WHEN $4 THEN t.skill END AS skill, s.revision,
                      s.pack, s.version, d.agent, d.stage, d.person, d.day, d.succeeded,
                      bool_or(t.loads > 0 AND t.skill <> '') AS loaded,
                      bool_or(t.failures > 0) AS failed,
                      bool_or(t.loads > 0 AND s.name IS NOT NULL) AS used,
                      bool_or(t.loads > 0 AND t.skill <> '' AND s.name IS NULL) AS leaked,
                      bool_or(t.exports > 0 AND s.name IS NOT NULL) AS exported,
                      bool_or(s.name IS NOT NULL OR NOT $14) AS is_granted,
                      max(t.last_loaded_at) AS last_loaded_at
               FROM d
               JOIN tallies t ON t.delegation_id = d.id
               LEFT JOIN held s ON s.provenance = d.provenance AND s.name = t.skill
               WHERE (t.skill <> '' OR NOT $14)
                 AND ($12 IS NULL OR t.skill = $12)
                 AND (s.name IS NOT NULL OR t.loads + t.failures > 0)
               GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
           ), observed AS MATERIALIZED (
               SELECT *,
                      exported AND NOT used
                          AND NOT EXISTS (
                              SELECT FROM harness_logs
                              WHERE delegation_id = touched.id AND progress ->> 'next_seq' <> '0'
                          )
                          AND NOT EXISTS (
                              SELECT FROM reported_ids WHERE delegation_id = touched.id
                          ) AS unobserved
               FROM touched
           ), facts AS (
               SELECT workspace_id, skill, revision, pack, version, agent, stage, person, day,
                      succeeded, size AS granted, size AS idle, size * chars AS chars,
                      false AS loaded, false AS used, false AS leaked, false AS unobserved,
                      false AS failed, NULL::timestamptz AS last_loaded_at
               FROM cohorts
               JOIN grants USING (provenance)
               UNION ALL
               SELECT workspace_id, skill, revision, pack, version, agent, stage, person, day,
                      succeeded, 0, -(is_granted AND (loaded OR unobserved))::int, 0,
                      loaded, used, leaked, unobserved, failed, last_loaded_at
               FROM observed
           ), totals AS (
               SELECT w.name AS workspace, skill, revision, pack, version, agent, stage, person,
                      day, sum(granted)::int8 AS granted,
                      count(*) FILTER (WHERE loaded) AS loaded,
                      count(*) FILTER (WHERE leaked) AS leaked,
                      count(*) FILTER (WHERE unobserved) AS unobserved,
                      sum(granted)::int8 - count(*) FILTER (WHERE used OR unobserved) AS unused,
                      count(*) FILTER (WHERE failed) AS failures,
                      count(*) FILTER (WHERE loaded AND succeeded) AS loaded_succeeded,
                      count(*) FILTER (WHERE loaded AND NOT succeeded) AS loaded_failed,
                      coalesce(sum(idle) FILTER (WHERE succeeded), 0)::int8 AS idle_succeeded,
                      coalesce(sum(idle) FILTER (WHERE NOT succeeded), 0)::int8 AS idle_failed,
                      max(last_loaded_at) AS last_loaded_at,
                      sum(chars)::int8 AS chars
               FROM facts
               JOIN workspaces w ON w.id = workspace_id
               GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9
           )
           SELECT workspace AS "workspace!: Name", skill, revision AS "revision: Digest", pack,
                  version, agent, stage, person, day, granted AS "granted!", loaded AS "loaded!",
                  leaked AS "leaked!", unobserved AS "unobserved!", unused AS "unused!",
                  failures AS "failures!", last_loaded_at, chars AS "chars!",
                  loaded_succeeded AS "loaded_succeeded!", loaded_failed AS "loaded_failed!",
                  idle_succeeded AS "idle_succeeded!", idle_failed AS "idle_failed!"
           FROM totals
           WHERE NOT $15 OR (loaded = 0 AND unused > 0 AND chars > 0)
           ORDER BY CASE WHEN $15 THEN chars END DESC, workspace, skill, pack,
                    version COLLATE "C", revision, agent, stage, person, day
           OFFSET $16 LIMIT $17"#,
        wanted.workspaces,
        wanted.since,
        wanted.until,
        skill,
        revision,
        pack,
        version,
        agent,
        stage,
        person,
        day,
        wanted.skill,
        wanted.agent,
        skill || pack || wanted.skill.is_some(),
        wanted.never_loaded,
        offset,
        limit,
        wanted.experiment,
        wanted.arm.map(Arm::as_str),
    );
    let rows = rows.fetch_all(conn).await?.into_iter().map(|row| Usage {
        workspace: row.workspace,
        skill: row.skill,
        revision: row.revision,
        pack: row.pack,
        version: row.version,
        agent: row.agent,
        stage: row.stage,
        person: row.person,
        day: row.day,
        granted: row.granted,
        loaded: row.loaded,
        leaked: row.leaked,
        unobserved: row.unobserved,
        unused: row.unused,
        failures: row.failures,
        outcomes: Outcomes {
            loaded: OutcomeCounts { succeeded: row.loaded_succeeded, failed: row.loaded_failed },
            not_loaded: OutcomeCounts { succeeded: row.idle_succeeded, failed: row.idle_failed },
        },
        last_loaded_at: row.last_loaded_at,
        catalog_chars: row.chars,
    });
    Ok(rows.collect())
}

/// For each day on which delegations were made, how many skills they loaded, each counted once a
/// delegation.
pub async fn loads_by_day(
    conn: &mut Connection,
    workspaces: &[i64],
    since: DateTime<Utc>,
) -> Result<Vec<(NaiveDate, i64)>> {
    let rows = query!(
        r#"SELECT (created_at AT TIME ZONE 'UTC')::date AS "day!", sum(loaded)::int8 AS "loads!"
           FROM delegations d, LATERAL (
               SELECT count(DISTINCT skill) AS loaded
               FROM tallies
               WHERE delegation_id = d.id AND loads > 0 AND skill <> ''
           ) t
           WHERE workspace_id = ANY ($1) AND created_at >= $2
           GROUP BY 1"#,
        workspaces,
        since
    );
    Ok(rows.fetch_all(conn).await?.into_iter().map(|row| (row.day, row.loads)).collect())
}
