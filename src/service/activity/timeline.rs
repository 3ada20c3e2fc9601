//! Reading a delegation's record.

use std::fmt;
use std::str::FromStr;

use super::ActivityService;
use crate::domain::activity::{Activity, Event};
use crate::domain::delegation::label;
use crate::service::access::{DelegationContext, InDelegation, InWorkspace, can};
use crate::service::common::Window;
use crate::service::delegation_skills::DelegationSkills;
use crate::service::error::Result;
use crate::store;
use crate::store::activity::Position;
use crate::wire::{Delegation, EventFilter, Page, Paging};

const EVENTS_IN_MARKDOWN: usize = 1000;

impl ActivityService {
    pub async fn get_activity(&self, scope: &InDelegation<can::Read>) -> Result<Activity> {
        self.activity(scope).await
    }

    /// Each of a page's delegations, with what it did.
    pub async fn with_activity(
        &self,
        scope: &InWorkspace<can::Read>,
        page: Page<Delegation>,
    ) -> Result<Page<(Delegation, Activity)>> {
        let mut items = Vec::new();
        for delegation in page.items {
            if let Some(narrowed) = scope.narrowed_to(&delegation) {
                items.push((delegation, self.activity(&narrowed).await?));
            }
        }
        Ok(Page { items, next_cursor: page.next_cursor })
    }

    pub async fn list_events(
        &self,
        scope: &InDelegation<can::Read>,
        filter: &EventFilter,
        paging: &Paging,
    ) -> Result<Page<Event>> {
        let window = Window::<Cursor>::new(paging)?;
        let after = window.after.as_ref().map(|cursor| cursor.0);
        let mut conn = self.database.acquire(&scope.share).await?;
        let events = store::activity::events(
            &mut conn,
            scope.id,
            filter.origin,
            filter.kind,
            after,
            window.rows(),
        )
        .await?;
        Ok(window.page(events.into_iter().map(|(position, event)| (Cursor(position), event))))
    }

    /// The length of the timeline.
    pub async fn count_events(&self, scope: &InDelegation<can::Read>) -> Result<usize> {
        let mut conn = self.database.acquire(&scope.share).await?;
        Ok(store::activity::count_events(&mut conn, scope.id).await? as usize)
    }

    pub async fn get_activity_markdown(&self, scope: &InDelegation<can::Read>) -> Result<String> {
        let header = self.content.header(&scope.share, scope.id).await?;
        let activity = self.activity(scope).await?;
        let rows = EVENTS_IN_MARKDOWN as i64 + 1;
        let events = store::activity::events(
            &mut *self.database.acquire(&scope.share).await?,
            scope.id,
            None,
            None,
            None,
            rows,
        )
        .await?;
        let has_more = events.len() > EVENTS_IN_MARKDOWN;
        let events: Vec<_> =
            events.into_iter().take(EVENTS_IN_MARKDOWN).map(|(_, event)| event).collect();
        Ok(activity.markdown(&label(header.number), &header.agent, &header.run, &events, has_more))
    }

    async fn activity(&self, context: &DelegationContext) -> Result<Activity> {
        let granted = DelegationSkills::read(&self.content, &self.views, context).await?;
        // One moment, so that `complete` never speaks of other totals than these.
        let mut tx = self.database.begin(&context.share).await?;
        store::transaction::read_one_moment(&mut tx).await?;
        let tallies = store::activity::tallies(&mut tx, context.id).await?;
        let reports = store::reports::received(&mut tx, context.id).await?;
        let events_expired = store::activity::events_expired(&mut tx, context.id).await?;
        tx.commit().await?;
        Ok(Activity::new(&granted.snapshot, &tallies, &reports, events_expired))
    }
}

struct Cursor(Position);

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0.0.to_rfc3339(), self.0.1)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (at, id) = text.split_once(' ').ok_or(())?;
        Ok(Self((
            chrono::DateTime::parse_from_rfc3339(at).map_err(drop)?.to_utc(),
            id.parse().map_err(drop)?,
        )))
    }
}
