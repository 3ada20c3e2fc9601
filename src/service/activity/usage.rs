//! Usage over many delegations.

use std::collections::HashMap;

use chrono::{DateTime, NaiveDate, NaiveTime, TimeDelta, Utc};

use super::ActivityService;
use crate::base::{text, time};
use crate::domain::activity::{Grouping, Usage};
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::common::{Window, now};
use crate::service::error::{Error, Result};
use crate::store;
use crate::wire::{Page, Paging, Reach, UsageFilter};

impl ActivityService {
    pub async fn list_usage(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &UsageFilter,
        paging: &Paging,
    ) -> Result<Page<Usage>> {
        let window = Window::<u32>::new(paging)?;
        let offset = window.after.unwrap_or(0);
        let (_, rows) = self.usage(scope, filter, offset.into(), Some(window.rows())).await?;
        Ok(window.page((offset.saturating_add(1)..=u32::MAX).zip(rows)))
    }

    pub async fn usage_csv(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &UsageFilter,
    ) -> Result<Vec<u8>> {
        let (grouping, rows) = self.usage(scope, filter, 0, None).await?;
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
        Ok(Usage::across_workspaces(self.usage(scope, &filter, 0, None).await?.1))
    }

    /// How many skills were loaded by the workers of each of those days.
    pub async fn recent_loads(
        &self,
        scope: &InWorkspace<can::Read>,
        days: u16,
        Reach { descendants }: Reach,
    ) -> Result<Vec<(NaiveDate, i64)>> {
        let (first, mut conn) = (first_of(days), self.database.begin(&scope.share).await?);
        store::installation::plan_each_time(&mut conn).await?;
        let workspaces = scope.workspace_ids(&mut conn, descendants).await?;
        let since = first.and_time(NaiveTime::MIN).and_utc();
        let loads: HashMap<_, _> =
            store::usage::loads_by_day(&mut conn, &workspaces, since).await?.into_iter().collect();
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
        let mut conn = self.database.begin(&context.share).await?;
        store::installation::plan_each_time(&mut conn).await?;
        let workspaces = &context.workspace_ids(&mut conn, filter.descendants).await?;
        let query = store::usage::UsageQuery {
            workspaces,
            grouping,
            skill: filter.skill.as_deref(),
            agent: filter.agent.as_deref(),
            experiment: filter.experiment.as_deref(),
            arm: filter.arm,
            since,
            until,
            never_loaded: filter.never_loaded,
        };
        Ok((grouping, store::usage::list(&mut conn, query, offset, limit).await?))
    }
}

fn first_of(days: u16) -> NaiveDate {
    now().date_naive() - TimeDelta::days(i64::from(days) - 1)
}

fn moment(field: &str, text: Option<&str>) -> Result<Option<DateTime<Utc>>> {
    let refuse = || Error::invalid_field(field, format!("Give {}.", time::ADVICE));
    text.map(|text| time::parse(text).ok_or_else(refuse)).transpose()
}
