//! The one statement that counts usage, for a reader and for the totals alike.

use std::ops::Range;

use chrono::{DateTime, NaiveDate, Utc};
use uuid::Uuid;

use crate::domain::activity::{ALL_TIME, Facet, Grouping, Periods};
use crate::domain::experiment::Arm;

/// Which rows are wanted.
#[derive(Clone, Copy, Default)]
pub struct UsageQuery<'a> {
    pub grouping: Grouping,
    /// The workspace under which all are added up, if they are.
    pub merged_into: Option<i64>,
    pub skill: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub experiment: Option<&'a str>,
    pub arm: Option<Arm>,
}

/// What is added up. Each delegation must be in one of its parts at most.
pub struct Sources<'a> {
    pub workspaces: &'a [i64],
    /// The totals hold every delegation up to this one, and `periods` are about those alone.
    pub last_in_totals: Uuid,
    pub periods: Periods,
    /// Which totals to read for `periods`.
    pub facet: Option<Facet>,
    pub totals_of: &'a [i64],
    /// The later delegations are counted up to this one, if they were made in `window`.
    pub last_id: Uuid,
    pub window: Range<DateTime<Utc>>,
}

/// How far the rows are added up.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// With `Grouping::day`, the first day of a month stands for all of it.
    pub by_month: bool,
    /// Whether grants stay as one row for each provenance, in place of one for each of its skills.
    pub by_provenance: bool,
}

impl<'a> Sources<'a> {
    /// Every delegation of the workspaces, one by one.
    pub fn without_totals(workspaces: &'a [i64]) -> Self {
        Self {
            workspaces,
            last_in_totals: Uuid::nil(),
            periods: Periods::default(),
            facet: None,
            totals_of: workspaces,
            last_id: Uuid::max(),
            window: ALL_TIME,
        }
    }

    /// Each range of totals to read, and whether it is of months.
    pub(super) fn ranges(&self) -> Vec<(&Range<NaiveDate>, bool)> {
        let months = self.periods.months.iter().map(|range| (range, true));
        months.chain(self.periods.days.iter().map(|range| (range, false))).collect()
    }
}

/// A statement that reads `totals`: usage for each workspace and each value of the keys. A key that
/// is not grouped by is NULL throughout, which merges its rows. Further arguments start at `$28`.
/// Call `totals::prepare_to_count` first.
///
/// Grants are counted for each provenance and then multiplied, so a delegation costs the same
/// whatever the number of its skills. Only the skills that it touched are looked at one by one.
///
/// - `d`: the delegations that are counted one by one.
/// - `stored`: the facts of the totals that stand for the others.
/// - `cohorts`: how many of either share a provenance and the same keys.
/// - `held`: each provenance's skills, with their keys.
/// - `grants`: what each provenance grants, and the catalog characters that this takes.
/// - `touched`: what each delegation loaded, failed to load or exported, from its tallies.
/// - `observed`: the same, with whether its use is unknown.
/// - `facts`: all of that in one shape. A cohort counts as unused and as idle (known to have loaded
///   nothing), and each row of `observed` takes back what was not.
///
/// `$26` says that a row is about some skills only, and not about whole delegations.
///
/// `unobserved` repeats `RecordGap::Unobserved`. `tests/api/usage/` holds the two together.
macro_rules! query_usage {
    ($query:expr, $sources:expr, $shape:expr, $rest:literal $(, $more:expr)*) => {{
        let (query, sources, shape): (UsageQuery, &Sources, Shape) =
            ($query, $sources, $shape);
        let (keys, ranges) = (query.grouping, sources.ranges());
        sqlx::query!(
            "WITH chosen AS (
                 SELECT * FROM delegations
                 WHERE workspace_id = ANY ($1) AND id > $2 AND id <= $3
                   AND created_at >= $4 AND created_at < $5
                 UNION ALL
                 SELECT d.*
                 FROM unnest($6::timestamptz[], $7::timestamptz[]) AS span (since, until), LATERAL (
                     SELECT * FROM delegations
                     WHERE workspace_id = ANY ($1) AND created_at >= since AND created_at < until
                     OFFSET 0
                 ) d
                 WHERE d.id <= $2
             ), d AS (
                 SELECT id, coalesce($13::int8, workspace_id) AS workspace_id, provenance,
                        has_succeeded(
                            status, (SELECT success FROM outcomes WHERE delegation_id = id), is_sync
                        ) AS succeeded,
                        CASE WHEN $19 THEN agent END AS agent,
                        CASE WHEN $20 THEN stage END AS stage,
                        CASE WHEN $21 THEN on_behalf_of END AS person,
                        date_trunc($14, created_at AT TIME ZONE 'UTC')::date AS day
                 FROM chosen
                 WHERE ($23::text IS NULL OR agent = $23)
                   AND ($24::text IS NULL OR experiments @> jsonb_build_array(
                       jsonb_strip_nulls(jsonb_build_object('id', $24::text, 'arm', $25::text))
                   ))
             ), stored AS NOT MATERIALIZED (
                 SELECT coalesce($13, t.workspace_id) AS workspace_id, f.provenance,
                        CASE WHEN $15 THEN f.skill END AS skill,
                        CASE WHEN $16 THEN f.revision END AS revision,
                        CASE WHEN $17 THEN f.pack END AS pack,
                        CASE WHEN $18 THEN f.version END AS version,
                        CASE WHEN $19 THEN f.agent END AS agent,
                        CASE WHEN $20 THEN f.stage END AS stage,
                        CASE WHEN $21 THEN f.person END AS person,
                        date_trunc($14, t.first_day::timestamp)::date AS day,
                        granted, chars, loaded, leaked, unobserved, unused, failures,
                        loaded_succeeded, loaded_failed, idle_succeeded, idle_failed,
                        last_loaded_at, p.is_month
                 FROM unnest($8::date[], $9::date[], $10::bool[]) AS p (first, until, is_month),
                 LATERAL (
                     SELECT * FROM usage_totals
                     WHERE workspace_id = ANY ($11) AND facet = $12 AND is_month = p.is_month
                       AND first_day >= p.first AND first_day < p.until
                     OFFSET 0
                 ) t, unnest(t.facts) f
                 WHERE ($22::text IS NULL OR f.skill = $22 OR f.provenance IS NOT NULL)
                   AND ($23 IS NULL OR f.agent = $23)
             ), cohorts AS (
                 SELECT workspace_id, provenance, agent, stage, person, day,
                        sum(size)::int8 AS size, sum(succeeded)::int8 AS succeeded,
                        sum(failed)::int8 AS failed
                 FROM (
                     SELECT workspace_id, provenance, agent, stage, person, day, 1 AS size,
                            (succeeded IS TRUE)::int AS succeeded,
                            (succeeded IS FALSE)::int AS failed
                     FROM d
                     UNION ALL
                     SELECT workspace_id, provenance, agent, stage, person, day, granted,
                            idle_succeeded, idle_failed
                     FROM stored
                     WHERE provenance IS NOT NULL AND NOT is_month
                 ) members
                 GROUP BY 1, 2, 3, 4, 5, 6
             ), held AS MATERIALIZED (
                 SELECT p.digest AS provenance, s.name, s.catalog_chars,
                        CASE WHEN $16 THEN (
                            SELECT revision FROM all_snapshot_skills
                            WHERE snapshot = p.snapshot AND name = s.name
                        ) END AS revision,
                        CASE WHEN $17 THEN s.pack END AS pack,
                        CASE WHEN $18 THEN coalesce(
                            p.versions -> 'skills' ->> s.name, p.versions -> 'packs' ->> s.pack
                        ) END COLLATE \"C\" AS version
                 FROM provenances p, LATERAL (
                     SELECT * FROM all_provenance_skills
                     WHERE provenance = p.digest AND ($22 IS NULL OR name = $22)
                     OFFSET 0
                 ) s
                 WHERE p.digest = ANY (ARRAY(
                     SELECT provenance FROM d
                     UNION
                     SELECT provenance FROM cohorts WHERE NOT $27
                 ))
             ), grants AS (
                 SELECT provenance, CASE WHEN $15 THEN s.name END AS skill, s.revision, s.pack,
                        s.version, coalesce(sum(s.catalog_chars), 0) AS chars
                 FROM (SELECT DISTINCT provenance FROM cohorts) p
                 LEFT JOIN held s USING (provenance)
                 WHERE s.name IS NOT NULL OR NOT $26
                 GROUP BY 1, 2, 3, 4, 5
             ), touched AS (
                 SELECT d.id, d.workspace_id, CASE WHEN $15 THEN t.skill END AS skill, s.revision,
                        s.pack, s.version, d.agent, d.stage, d.person, d.day, d.succeeded,
                        bool_or(t.loads > 0 AND t.skill <> '') AS loaded,
                        bool_or(t.failures > 0) AS failed,
                        bool_or(t.loads > 0 AND s.name IS NOT NULL) AS used,
                        bool_or(t.loads > 0 AND t.skill <> '' AND s.name IS NULL) AS leaked,
                        bool_or(t.exports > 0 AND s.name IS NOT NULL) AS exported,
                        bool_or(s.name IS NOT NULL OR NOT $26) AS is_granted,
                        max(t.last_loaded_at) AS last_loaded_at
                 FROM d
                 CROSS JOIN LATERAL (SELECT * FROM tallies WHERE delegation_id = d.id OFFSET 0) t
                 LEFT JOIN held s ON s.provenance = d.provenance AND s.name = t.skill
                 WHERE (t.skill <> '' OR NOT $26)
                   AND ($22 IS NULL OR t.skill = $22)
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
                 SELECT workspace_id, NULL::bytea AS provenance, skill, revision, pack, version,
                        agent, stage, person, day, granted, chars, loaded, leaked, unobserved,
                        unused, failures, loaded_succeeded, loaded_failed, idle_succeeded,
                        idle_failed, last_loaded_at
                 FROM stored
                 WHERE provenance IS NULL
                 UNION ALL
                 SELECT workspace_id, NULL, skill, revision, pack, version, agent, stage, person,
                        day, size, size * chars, 0, 0, 0, size, 0, 0, 0, succeeded, failed, NULL
                 FROM cohorts
                 JOIN grants USING (provenance)
                 WHERE NOT $27
                 UNION ALL
                 SELECT workspace_id, provenance, NULL, NULL, NULL, NULL, agent, stage, person,
                        day, size, 0, 0, 0, 0, 0, 0, 0, 0, succeeded, failed, NULL
                 FROM cohorts
                 WHERE $27
                 UNION ALL
                 SELECT workspace_id, NULL, skill, revision, pack, version, agent, stage, person,
                        day, 0, 0, loaded::int, leaked::int, unobserved::int,
                        -(used OR unobserved)::int, failed::int,
                        (loaded AND succeeded IS TRUE)::int, (loaded AND succeeded IS FALSE)::int,
                        -(is_granted AND (loaded OR unobserved) AND succeeded IS TRUE)::int,
                        -(is_granted AND (loaded OR unobserved) AND succeeded IS FALSE)::int,
                        last_loaded_at
                 FROM observed
             ), totals AS (
                 SELECT workspace_id, provenance, skill, revision, pack, version, agent, stage,
                        person, day, sum(granted)::int8 AS granted, sum(chars)::int8 AS chars,
                        sum(loaded)::int8 AS loaded, sum(leaked)::int8 AS leaked,
                        sum(unobserved)::int8 AS unobserved, sum(unused)::int8 AS unused,
                        sum(failures)::int8 AS failures,
                        sum(loaded_succeeded)::int8 AS loaded_succeeded,
                        sum(loaded_failed)::int8 AS loaded_failed,
                        sum(idle_succeeded)::int8 AS idle_succeeded,
                        sum(idle_failed)::int8 AS idle_failed, max(last_loaded_at) AS last_loaded_at
                 FROM facts
                 GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
             )" + $rest,
            sources.workspaces,
            sources.last_in_totals,
            sources.last_id,
            sources.window.start,
            sources.window.end,
            &column(&sources.periods.rest, |times| times.start),
            &column(&sources.periods.rest, |times| times.end),
            &column(&ranges, |(days, _)| days.start),
            &column(&ranges, |(days, _)| days.end),
            &column(&ranges, |(_, is_month)| *is_month),
            sources.totals_of,
            sources.facet.map(|facet| facet.as_str()),
            query.merged_into,
            keys.day.then_some(if shape.by_month { "month" } else { "day" }),
            keys.skill,
            keys.revision,
            keys.pack,
            keys.version,
            keys.agent,
            keys.stage,
            keys.person,
            query.skill,
            query.agent,
            query.experiment,
            query.arm.map(|arm| arm.as_str()),
            keys.skill || keys.pack || query.skill.is_some(),
            shape.by_provenance,
            $($more),*
        )
    }};
}
pub(super) use query_usage;
