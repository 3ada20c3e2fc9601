//! Usage, from provenances and tallies. It never reads the timeline.

use chrono::{DateTime, NaiveDate, Utc};
use sqlx::query_as;

use super::{Connection, Result};
use crate::domain::activity::{Grouping, Usage};

pub struct UsageQuery<'a> {
    pub workspaces: &'a [i64],
    pub grouping: Grouping,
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
/// - `cohorts`: how many of them share a provenance and the same keys.
/// - `grants`: what each provenance grants, and the catalog characters that this takes.
/// - `touched`: what each delegation loaded, failed to load or exported, from its tallies.
/// - `facts`: the grants of each cohort, and the rows of `touched`, in one shape.
/// - `totals`: the facts added up for each row of the result.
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
    let Grouping { skill, pack, agent, stage, day } = wanted.grouping;
    query_as!(
        Usage,
        r#"WITH d AS (
               SELECT id, workspace_id, provenance,
                      CASE WHEN $6 THEN agent END AS agent,
                      CASE WHEN $7 THEN stage END AS stage,
                      CASE WHEN $8 THEN (created_at AT TIME ZONE 'UTC')::date END AS day
               FROM delegations
               WHERE workspace_id = ANY ($1)
                 AND created_at >= coalesce($2::timestamptz, '-infinity')
                 AND created_at < coalesce($3::timestamptz, 'infinity')
           ), cohorts AS (
               SELECT workspace_id, provenance, agent, stage, day, count(*) AS size
               FROM d
               GROUP BY 1, 2, 3, 4, 5
           ), grants AS (
               SELECT provenance,
                      CASE WHEN $4 THEN s.name END AS skill,
                      CASE WHEN $5 THEN s.pack END AS pack,
                      coalesce(sum(s.catalog_chars), 0) AS chars
               FROM (SELECT DISTINCT provenance FROM cohorts) p
               LEFT JOIN provenance_skills s USING (provenance)
               WHERE s.name IS NOT NULL OR NOT ($4 OR $5)
               GROUP BY 1, 2, 3
           ), touched AS (
               SELECT d.id, d.workspace_id,
                      CASE WHEN $4 THEN t.skill END AS skill,
                      CASE WHEN $5 THEN s.pack END AS pack,
                      d.agent, d.stage, d.day,
                      bool_or(t.loads > 0 AND t.skill <> '') AS loaded,
                      bool_or(t.failures > 0) AS failed,
                      bool_or(t.loads > 0 AND s.name IS NOT NULL) AS used,
                      bool_or(t.exports > 0 AND s.name IS NOT NULL) AS exported,
                      max(t.last_loaded_at) AS last_loaded_at
               FROM d
               JOIN tallies t ON t.delegation_id = d.id
               LEFT JOIN provenance_skills s ON s.provenance = d.provenance AND s.name = t.skill
               WHERE (t.skill <> '' OR NOT ($4 OR $5))
                 AND (s.name IS NOT NULL OR t.loads + t.failures > 0)
               GROUP BY 1, 2, 3, 4, 5, 6, 7
           ), facts AS (
               SELECT workspace_id, skill, pack, agent, stage, day,
                      size AS granted, size * chars AS chars, false AS loaded, false AS used,
                      false AS unobserved,
                      false AS failed, NULL::timestamptz AS last_loaded_at
               FROM cohorts
               JOIN grants USING (provenance)
               UNION ALL
               SELECT workspace_id, skill, pack, agent, stage, day,
                      0, 0, loaded, used,
                      exported AND NOT used
                          AND NOT EXISTS (
                              SELECT FROM harness_logs
                              WHERE delegation_id = touched.id AND progress ->> 'next_seq' <> '0'
                          )
                          AND NOT EXISTS (
                              SELECT FROM reported_ids WHERE delegation_id = touched.id
                          ),
                      failed, last_loaded_at
               FROM touched
           ), totals AS (
               SELECT w.name AS workspace, skill, pack, agent, stage, day,
                      sum(granted)::int8 AS granted,
                      count(*) FILTER (WHERE loaded) AS loaded,
                      count(*) FILTER (WHERE unobserved) AS unobserved,
                      sum(granted)::int8 - count(*) FILTER (WHERE used OR unobserved) AS unused,
                      count(*) FILTER (WHERE failed) AS failures,
                      max(last_loaded_at) AS last_loaded_at,
                      sum(chars)::int8 AS chars
               FROM facts
               JOIN workspaces w ON w.id = workspace_id
               GROUP BY 1, 2, 3, 4, 5, 6
           )
           SELECT workspace AS "workspace!: _", skill, pack, agent, stage, day,
                  granted AS "granted!", loaded AS "loaded!", unobserved AS "unobserved!",
                  unused AS "unused!", failures AS "failures!", last_loaded_at,
                  chars AS "catalog_chars!"
           FROM totals
           WHERE NOT $9 OR (loaded = 0 AND unused > 0 AND chars > 0)
           ORDER BY CASE WHEN $9 THEN chars END DESC, workspace, skill, pack, agent, stage, day
           OFFSET $10 LIMIT $11"#,
        wanted.workspaces,
        wanted.since,
        wanted.until,
        skill,
        pack,
        agent,
        stage,
        day,
        wanted.never_loaded,
        offset,
        limit,
    )
    .fetch_all(conn)
    .await
}

/// For each day on which delegations were made, how many skills they loaded, each counted once a
/// delegation.
pub async fn loads_by_day(
    conn: &mut Connection,
    workspaces: &[i64],
    since: DateTime<Utc>,
) -> Result<Vec<(NaiveDate, i64)>> {
    let rows = sqlx::query!(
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
