//! Usage over many delegations.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};

use super::ActivityService;
use crate::base::{text, time};
use crate::domain::activity::{ALL_TIME, Facet, Grouping, Periods, Usage, start_of};
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::common::{Window, now};
use crate::service::error::{Error, Result};
use crate::store::usage::{Sources, UsageQuery, totals};
use crate::store::{self, Connection, PooledConnection};
use crate::wire::{Page, Paging, Reach, UsageFilter};

/// A page is looked for in so many workspaces, and then in so many times more.
const FIRST_WORKSPACES: usize = 6;

impl ActivityService {
    pub async fn list_usage(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &UsageFilter,
        paging: &Paging,
    ) -> Result<Page<Usage>> {
        let window = Window::<u32>::new(paging)?;
        let offset = window.after.unwrap_or(0);
        let (_, rows) =
            self.usage(scope, filter, false, offset.into(), Some(window.rows())).await?;
        Ok(window.page((offset.saturating_add(1)..=u32::MAX).zip(rows)))
    }

    pub async fn usage_csv(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &UsageFilter,
    ) -> Result<Vec<u8>> {
        let (grouping, rows) = self.usage(scope, filter, false, 0, None).await?;
        Ok(text::csv(grouping.table(&rows, filter.outcomes)))
    }

    /// Usage over the last `days` days with today, with all workspaces in reach added up.
    pub async fn recent_usage(
        &self,
        scope: &InWorkspace<can::Read>,
        days: u16,
        filter: UsageFilter,
    ) -> Result<Vec<Usage>> {
        let filter = UsageFilter { since: Some(first_of(days).to_string()), ..filter };
        Ok(self.usage(scope, &filter, true, 0, None).await?.1)
    }

    /// How many skills were loaded by the workers of each of those days.
    pub async fn recent_loads(
        &self,
        scope: &InWorkspace<can::Read>,
        days: u16,
        Reach { descendants }: Reach,
    ) -> Result<Vec<(NaiveDate, i64)>> {
        let first = first_of(days);
        let (mut tx, workspaces) = self.begin_reading(scope, descendants).await?;
        let grouping = Grouping { skill: true, day: true, ..Grouping::default() };
        let merged_into = Some(scope.workspace.id);
        let query = UsageQuery { grouping, merged_into, ..UsageQuery::default() };
        let sources = sources(&mut tx, query, &workspaces, start_of(first)..ALL_TIME.end).await?;
        let loads = store::usage::loads_by_day(&mut tx, query, &sources).await?;
        let loads = HashMap::<_, _>::from_iter(loads);
        Ok(first
            .iter_days()
            .take(days.into())
            .map(|day| (day, loads.get(&day).copied().unwrap_or_default()))
            .collect())
    }

    async fn usage(
        &self,
        context: &WorkspaceContext,
        filter: &UsageFilter,
        is_merged: bool,
        offset: i64,
        limit: Option<i64>,
    ) -> Result<(Grouping, Vec<Usage>)> {
        let grouping =
            Grouping::parse(filter.group_by.as_deref().unwrap_or("skill")).map_err(|key| {
                let (key, keys) = (text::quote(key), Grouping::KEYS.join(", "));
                Error::invalid_field("groupBy", format!("{key} is no key. Choose from {keys}."))
            })?;
        if grouping.person {
            context.principal.require_to::<can::Oversee>("read usage by person")?;
        }
        let (since, until) =
            (moment("since", filter.since.as_deref())?, moment("until", filter.until.as_deref())?);
        if filter.arm.is_some() && filter.experiment.is_none() {
            return Err(Error::invalid_field("arm", "Give the `experiment` too."));
        }
        if grouping.version {
            self.fill_in_versions(&context.share).await?;
        }
        let query = UsageQuery {
            grouping,
            merged_into: is_merged.then_some(context.workspace.id),
            skill: filter.skill.as_deref(),
            agent: filter.agent.as_deref(),
            experiment: filter.experiment.as_deref(),
            arm: filter.arm,
        };
        let window = since.unwrap_or(ALL_TIME.start)..until.unwrap_or(ALL_TIME.end);
        let (mut tx, workspaces) = self.begin_reading(context, filter.descendants).await?;
        // Rows are in the order of their workspaces, so the first few may fill a page.
        let is_in_order = limit.is_some() && !filter.never_loaded;
        let mut count = if is_in_order { FIRST_WORKSPACES } else { workspaces.len() };
        loop {
            let some = &workspaces[..count.min(workspaces.len())];
            let sources = sources(&mut tx, query, some, window.clone()).await?;
            let rows =
                store::usage::list(&mut tx, query, &sources, filter.never_loaded, offset, limit);
            let rows = rows.await?;
            if count >= workspaces.len() || Some(rows.len() as i64) == limit {
                return Ok((grouping, rows));
            }
            count *= FIRST_WORKSPACES;
        }
    }

    /// The totals, and what is said of them, must be read as of one moment. It also gives the
    /// workspaces in reach, by name.
    async fn begin_reading(
        &self,
        context: &WorkspaceContext,
        descendants: bool,
    ) -> Result<(PooledConnection, Vec<i64>)> {
        let mut tx = self.database.begin(&context.share).await?;
        store::transaction::read_one_moment(&mut tx).await?;
        totals::prepare_to_count(&mut tx).await?;
        let mut workspaces = context.workspace_ids(&mut tx, descendants).await?;
        if workspaces.len() > 1 {
            let in_reach = HashSet::<_>::from_iter(workspaces);
            workspaces = totals::all_workspaces(&mut tx).await?;
            workspaces.retain(|id| in_reach.contains(id));
        }
        Ok((tx, workspaces))
    }
}

/// The totals that can answer a query, and the delegations that they lack.
async fn sources<'a>(
    conn: &mut Connection,
    query: UsageQuery<'_>,
    workspaces: &'a [i64],
    window: Range<DateTime<Utc>>,
) -> Result<Sources<'a>> {
    let mut sources = Sources { window, ..Sources::without_totals(workspaces) };
    let mut keys = query.grouping;
    keys.skill |= query.skill.is_some();
    keys.agent |= query.agent.is_some();
    sources.facet = Facet::serving(keys).filter(|_| query.experiment.is_none());
    if sources.facet.is_none() {
        return Ok(sources);
    }
    let is_all_in_one = query.merged_into.is_some()
        && totals::all_workspaces(conn).await?.len() == workspaces.len();
    if is_all_in_one {
        sources.totals_of = &[totals::INSTALLATION];
    }
    let stale = totals::stale_days(conn, (!is_all_in_one).then_some(workspaces)).await?;
    sources.periods = Periods::of(&sources.window, &stale, keys.day);
    sources.last_in_totals = totals::last_id(conn).await?;
    Ok(sources)
}

fn first_of(days: u16) -> NaiveDate {
    now().date_naive() - TimeDelta::days(i64::from(days) - 1)
}

fn moment(field: &str, text: Option<&str>) -> Result<Option<DateTime<Utc>>> {
    let refuse = || Error::invalid_field(field, format!("Give {}.", time::ADVICE));
    text.map(|text| time::parse(text).ok_or_else(refuse)).transpose()
}
