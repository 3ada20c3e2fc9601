//! Reading a workspace's events.

use super::WebhookService;
use super::cursor::Cursor;
use crate::base::{ErrorCode, text};
use crate::domain::event::EVENT_TYPES;
use crate::service::access::{InWorkspace, can};
use crate::service::common::{Window, now};
use crate::service::error::{Error, Result};
use crate::store::feed::{self, EventQuery, EventRow};
use crate::store::{Connection, transaction};
use crate::wire::{EventPage, FeedFilter, Page, Paging, Reach, WorkspaceEvent};

impl WebhookService {
    pub async fn list_events(
        &self,
        scope: &InWorkspace<can::Oversee>,
        filter: FeedFilter,
        paging: &Paging,
    ) -> Result<EventPage> {
        let window = Window::<Cursor>::new(paging)?;
        let types = filter.types.iter().flat_map(|types| types.split(','));
        let types = checked_types("type", types)?;
        let mut tx = self.database.begin(&scope.share).await?;
        transaction::read_one_moment(&mut tx).await?;
        transaction::plan_each_time(&mut tx).await?;
        let (today, workspaces) =
            (now().date_naive(), scope.workspace_ids(&mut tx, filter.descendants).await?);
        let after = position_of(&mut tx, window.after).await?.unwrap_or(0);
        let (workspaces, between) = (&workspaces, (after, i64::MAX));
        let all = EventQuery { workspaces, types: &[], since: None, between, newest_first: true };
        let wanted = EventQuery { types: &types, since: filter.since, newest_first: false, ..all };
        let rows = feed::list(&mut tx, wanted, window.rows()).await?;
        let newest = feed::list(&mut tx, all, 1).await?.pop().map(|event| event.id);
        tx.commit().await?;
        let Page { items, next_cursor } = window.page(rows.into_iter().map(keyed));
        // The last page's cursor also passes the events that the filter has left out.
        let after = newest.or(window.after.map(|cursor| cursor.after)).unwrap_or_default();
        let caught_up = Window::cursor(&Cursor { after, unread_from: today });
        Ok(EventPage { items, next_cursor: next_cursor.unwrap_or(caught_up) })
    }

    /// For people: newest first, with how many there are.
    pub async fn browse_events(
        &self,
        scope: &InWorkspace<can::Oversee>,
        reach: Reach,
        paging: &Paging,
    ) -> Result<(Page<WorkspaceEvent>, usize)> {
        let window = Window::<Cursor>::new(paging)?;
        let mut tx = self.database.begin(&scope.share).await?;
        transaction::plan_each_time(&mut tx).await?;
        let workspaces = &scope.workspace_ids(&mut tx, reach.descendants).await?;
        let between = (0, position_of(&mut tx, window.after).await?.unwrap_or(i64::MAX));
        let wanted =
            EventQuery { workspaces, types: &[], since: None, between, newest_first: true };
        let rows = feed::list(&mut tx, wanted, window.rows()).await?;
        let count = feed::count(&mut tx, workspaces).await?;
        tx.commit().await?;
        Ok((window.page(rows.into_iter().map(keyed)), count as usize))
    }
}

/// Each once, in the order given.
pub(super) fn checked_types<'a>(
    field: &str,
    types: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<String>> {
    let mut known = Vec::<String>::new();
    for kind in types {
        if !EVENT_TYPES.contains(&kind) {
            let (kind, all) = (text::quote(kind), text::quote_all(EVENT_TYPES));
            return Err(Error::invalid_field(field, format!("{kind} is not one of {all}.")));
        }
        known.extend(known.iter().all(|other| other != kind).then(|| kind.to_owned()));
    }
    Ok(known)
}

/// `None` if it is before every event.
async fn position_of(conn: &mut Connection, cursor: Option<Cursor>) -> Result<Option<i64>> {
    let Some(cursor) = cursor else { return Ok(None) };
    let position = feed::position_of(conn, cursor.after).await?;
    if position.is_some() || cursor.precedes_all_kept(now()) {
        return Ok(position);
    }
    let detail = "The cursor is from over 30 days ago, or from before a restore, so events may be \
                  missing. Start again without one.";
    Err(Error::new(ErrorCode::CursorExpired, detail))
}

fn keyed(row: EventRow) -> (Cursor, WorkspaceEvent) {
    (Cursor { after: row.id, unread_from: row.at.date_naive() }, row.into())
}

impl From<EventRow> for WorkspaceEvent {
    fn from(EventRow { id, kind, at, workspace, actor, data, .. }: EventRow) -> Self {
        Self { id, kind, at, workspace, actor, data }
    }
}
