//! Usage as it is shown.

use chrono::NaiveDate;

use super::counting::{Shape, Sources, UsageQuery, query_usage};
use crate::base::{Digest, Name};
use crate::domain::activity::{OutcomeCounts, Outcomes, Usage};
use crate::store::{Connection, Result, column};

/// The filter `never_loaded` repeats `Usage::is_never_loaded`. `tests/api/usage/` holds the two
/// together.
pub async fn list(
    conn: &mut Connection,
    query: UsageQuery<'_>,
    sources: &Sources<'_>,
    never_loaded: bool,
    offset: i64,
    limit: Option<i64>,
) -> Result<Vec<Usage>> {
    let rows = query_usage!(
        query,
        sources,
        Shape { by_month: false, by_provenance: false },
        r#"SELECT w.name AS "workspace!: Name", skill, revision AS "revision: Digest", pack,
                  version, agent, stage, person, day, granted AS "granted!", loaded AS "loaded!",
                  leaked AS "leaked!", unobserved AS "unobserved!", unused AS "unused!",
                  failures AS "failures!", last_loaded_at, chars AS "chars!",
                  loaded_succeeded AS "loaded_succeeded!", loaded_failed AS "loaded_failed!",
                  idle_succeeded AS "idle_succeeded!", idle_failed AS "idle_failed!"
           FROM totals
           JOIN workspaces w ON w.id = workspace_id
           WHERE NOT $28 OR (loaded = 0 AND unused > 0 AND chars > 0)
           ORDER BY CASE WHEN $28 THEN chars END DESC, w.name, skill, pack, version, revision,
                    agent, stage, person, day
           OFFSET $29 LIMIT $30"#,
        never_loaded,
        offset,
        limit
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

/// The sum of `loaded` for each day, for a query that is by day.
pub async fn loads_by_day(
    conn: &mut Connection,
    query: UsageQuery<'_>,
    sources: &Sources<'_>,
) -> Result<Vec<(NaiveDate, i64)>> {
    let rows = query_usage!(
        query,
        sources,
        Shape { by_month: false, by_provenance: true },
        r#"SELECT day AS "day!", sum(loaded)::int8 AS "loads!" FROM facts GROUP BY 1"#
    );
    Ok(rows.fetch_all(conn).await?.into_iter().map(|row| (row.day, row.loads)).collect())
}
