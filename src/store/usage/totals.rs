//! The daily and monthly totals of usage, and how far they can be trusted.

use std::collections::BTreeSet;
use std::ops::Range;

use chrono::{Days, NaiveDate};
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::counting::{Shape, Sources, UsageQuery, query_usage};
use crate::domain::activity::{Facet, Grouping, Periods, month_of, times_of};
use crate::store::{Connection, Result, column};

/// The `workspace_id` of the totals of all workspaces together.
pub const INSTALLATION: i64 = 0;
/// Whoever writes totals holds this advisory lock.
const TOTALS_LOCK: i64 = 0x736b_0003_0000_0000;

/// Some delegations that are old enough for the totals, and next in turn.
struct Batch {
    last_id: Option<Uuid>,
    workspaces: Vec<i64>,
    days: Vec<NaiveDate>,
}

/// Suits a transaction to counting usage. The best plan depends on the grouping and the window, and
/// the groups should fit in memory.
pub async fn prepare_to_count(conn: &mut Connection) -> Result<()> {
    crate::store::transaction::plan_each_time(conn).await?;
    sqlx::raw_sql("SET LOCAL work_mem = '32MB'").execute(conn).await.map(drop)
}

/// Call it first in a transaction that writes totals. Returns `false` if another is doing that.
pub async fn try_to_lock(conn: &mut Connection) -> Result<bool> {
    prepare_to_count(conn).await?;
    // One day of a busy workspace may take longer than a request is given.
    sqlx::raw_sql("SET LOCAL statement_timeout = '20min'").execute(&mut *conn).await?;
    query_scalar!(r#"SELECT pg_try_advisory_xact_lock($1) AS "is_ours!""#, TOTALS_LOCK)
        .fetch_one(conn)
        .await
}

/// The last delegation that is in the totals, or the nil id.
pub async fn last_id(conn: &mut Connection) -> Result<Uuid> {
    let found = query_scalar!("SELECT last_id FROM usage_progress").fetch_optional(conn).await?;
    Ok(found.unwrap_or_default())
}

/// The days for which the totals of some of these workspaces, or of any, are stale.
pub async fn stale_days(
    conn: &mut Connection,
    workspaces: Option<&[i64]>,
) -> Result<BTreeSet<NaiveDate>> {
    let days = query_scalar!(
        "SELECT DISTINCT day FROM usage_marks WHERE $1::int8[] IS NULL OR workspace_id = ANY ($1)",
        workspaces
    );
    Ok(days.fetch_all(conn).await?.into_iter().collect())
}

/// In the order of their names, which is that of usage.
pub async fn all_workspaces(conn: &mut Connection) -> Result<Vec<i64>> {
    query_scalar!("SELECT id FROM workspaces ORDER BY name").fetch_all(conn).await
}

/// Counts a stale day again. The marks go first, so a write that is not counted leaves one behind.
pub async fn recount(conn: &mut Connection, day: NaiveDate) -> Result<()> {
    let workspaces = query_scalar!(
        "WITH gone AS (DELETE FROM usage_marks WHERE day = $1 RETURNING workspace_id)
         SELECT DISTINCT workspace_id FROM gone",
        day
    );
    let workspaces = workspaces.fetch_all(&mut *conn).await?;
    let last_id = last_id(conn).await?;
    let periods = Periods { rest: vec![times_of(day)], ..Periods::default() };
    let sources = Sources::without_totals(&workspaces);
    let sources = Sources { last_in_totals: last_id, last_id, periods, ..sources };
    delete(conn, &workspaces, false, &[day]).await?;
    store(conn, sources, None, false).await?;
    roll_up(conn, workspaces, &[day]).await
}

/// Adds up to `most` delegations to the totals. Returns whether there were any.
pub async fn extend(conn: &mut Connection, most: i64) -> Result<bool> {
    let last_in_totals = last_id(conn).await?;
    let Batch { last_id, workspaces, days } = next_batch(conn, last_in_totals, most).await?;
    let Some(last_id) = last_id else { return Ok(false) };
    let sources = of_totals(&workspaces, each_alone(&days));
    store(conn, Sources { last_in_totals, last_id, ..sources }, None, false).await?;
    roll_up(conn, workspaces, &days).await?;
    query!(
        "INSERT INTO usage_progress (last_id) VALUES ($1)
         ON CONFLICT (singleton) DO UPDATE SET last_id = excluded.last_id",
        last_id
    )
    .execute(conn)
    .await
    .map(|_| true)
}

/// A write to a young delegation leaves no mark. So the horizon is that of the oldest transaction
/// that may yet commit one. It moves by the hour, since each move rewrites a month's totals.
async fn next_batch(conn: &mut Connection, after: Uuid, most: i64) -> Result<Batch> {
    let horizon = query_scalar!(
        r#"SELECT usage_horizon(date_trunc('hour', least(now(), min(xact_start)))) AS "horizon!"
           FROM pg_stat_activity
           WHERE datname = current_database() AND backend_xid IS NOT NULL"#
    );
    let horizon = horizon.fetch_one(&mut *conn).await?;
    query_as!(
        Batch,
        r#"WITH next AS (
               SELECT id, workspace_id, (created_at AT TIME ZONE 'UTC')::date AS day
               FROM delegations
               WHERE id > $1 AND id < $2
               ORDER BY id LIMIT $3
           )
           SELECT (SELECT id FROM next ORDER BY id DESC LIMIT 1) AS last_id,
                  ARRAY(SELECT DISTINCT workspace_id FROM next) AS "workspaces!",
                  ARRAY(SELECT DISTINCT day FROM next) AS "days!""#,
        after,
        horizon,
        most
    )
    .fetch_one(conn)
    .await
}

/// Sums up again what holds these days of these workspaces: the installation's, and the months.
async fn roll_up(conn: &mut Connection, mut changed: Vec<i64>, days: &[NaiveDate]) -> Result<()> {
    let all = all_workspaces(conn).await?;
    delete(conn, &[INSTALLATION], false, days).await?;
    store(conn, of_totals(&all, each_alone(days)), Some(INSTALLATION), false).await?;

    changed.push(INSTALLATION);
    let firsts = BTreeSet::from_iter(days.iter().map(|&day| month_of(day).start));
    let firsts = Vec::from_iter(firsts);
    delete(conn, &changed, true, &firsts).await?;
    store(conn, of_totals(&changed, column(&firsts, |&day| month_of(day))), None, true).await
}

/// Daily totals, and no delegation.
fn of_totals(workspaces: &[i64], days: Vec<Range<NaiveDate>>) -> Sources<'_> {
    let periods = Periods { days, ..Periods::default() };
    Sources { periods, last_id: Uuid::nil(), ..Sources::without_totals(workspaces) }
}

fn each_alone(days: &[NaiveDate]) -> Vec<Range<NaiveDate>> {
    column(days, |&day| day..day + Days::new(1))
}

/// Writes what `sources` add up to, for each facet.
async fn store(
    conn: &mut Connection,
    mut sources: Sources<'_>,
    merged_into: Option<i64>,
    by_month: bool,
) -> Result<()> {
    for facet in Facet::ALL {
        sources.facet = Some(facet);
        let grouping = Grouping { day: true, ..facet.keys() };
        query_usage!(
            UsageQuery { grouping, merged_into, ..UsageQuery::default() },
            &sources,
            // A day would otherwise hold a row for each skill that was granted, however few ran.
            Shape { by_month, by_provenance: grouping.skill && !by_month },
            "INSERT INTO usage_totals (workspace_id, facet, is_month, first_day, facts)
             SELECT workspace_id, $12, $28, day, array_agg((
                 provenance, skill, revision, pack, version, agent, stage, person, granted, chars,
                 loaded, leaked, unobserved, unused, failures, loaded_succeeded, loaded_failed,
                 idle_succeeded, idle_failed, last_loaded_at
             )::usage_fact)
             FROM totals
             GROUP BY workspace_id, day
             ON CONFLICT (workspace_id, facet, is_month, first_day) DO UPDATE
             SET facts = excluded.facts",
            by_month
        )
        .execute(&mut *conn)
        .await?;
    }
    Ok(())
}

async fn delete(
    conn: &mut Connection,
    workspaces: &[i64],
    is_month: bool,
    first_days: &[NaiveDate],
) -> Result<()> {
    query!(
        "DELETE FROM usage_totals
         WHERE workspace_id = ANY ($1) AND facet = ANY ($2) AND is_month = $3
           AND first_day = ANY ($4)",
        workspaces,
        &Facet::ALL.map(Facet::as_str)[..] as _,
        is_month,
        first_days
    )
    .execute(conn)
    .await
    .map(drop)
}
