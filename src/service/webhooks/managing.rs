//! Making, reading and deleting webhooks.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use url::Url;
use uuid::Uuid;

use super::WebhookService;
use super::reading::checked_types;
use crate::base::{Callee, ErrorCode};
use crate::capacity::Lane;
use crate::service::access::{InWorkspace, WorkspaceContext, can, new_key};
use crate::service::common::{Precondition, Tagged, Window, Written, now, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::store::webhooks::{self, AttemptRow, WebhookRow};
use crate::store::{Connection, transaction, workspaces};
use crate::wire::{Delivery, DeliveryOrder, Page, Paging, Webhook, WebhookRequest};

/// In one workspace. Each event is queued for all of them, and for its ancestors'.
const MOST_WEBHOOKS: usize = 20;

impl WebhookService {
    pub async fn list_webhooks(
        &self,
        scope: &InWorkspace<can::Administer>,
        paging: &Paging,
    ) -> Result<Page<Webhook>> {
        let window = Window::<String>::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let rows = webhooks::list(&mut conn, scope.workspace.id).await?;
        let keyed = rows.iter().map(|row| (row.name.to_string(), row.into()));
        Ok(window.page(keyed.filter(|(key, _)| window.admits(key))))
    }

    pub async fn get_webhook(
        &self,
        scope: &InWorkspace<can::Administer>,
        id: &str,
    ) -> Result<Tagged<Webhook>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        Ok(tagged(&find(&mut conn, scope, id).await?))
    }

    /// One that is there keeps its secret, and what it has yet to be sent.
    pub async fn put_webhook(
        &self,
        scope: &InWorkspace<can::Administer>,
        id: &str,
        request: WebhookRequest,
        precondition: &Precondition,
    ) -> Result<Written<Tagged<Webhook>>> {
        let (name, workspace_id) = (parse_name(id)?, scope.workspace.id);
        let types = request.events.as_deref().map(checked_events).transpose()?;
        let mut change = self.writer.begin_brief(scope, Lane::General).await?;
        let chain = workspaces::names_in_chain(change.conn(), workspace_id).await?;
        let url = self.outbound.check_url(Callee::Webhook, &request.url, &chain)?.into();
        let all = webhooks::list(change.conn(), workspace_id).await?;
        let old = all.iter().find(|other| other.name == name);
        precondition.check(old.map(tagged).as_ref())?;
        if old.is_none() && all.len() >= MOST_WEBHOOKS {
            let advice = format!("A workspace has {MOST_WEBHOOKS} webhooks at most. Delete one.");
            return Err(Error::invalid_field("id", advice));
        }
        let format = request.format.unwrap_or_default().as_str().to_owned();
        let new = match old {
            Some(old) => WebhookRow { url, types, format, ..old.clone() },
            None => WebhookRow {
                key: Uuid::now_v7(),
                workspace_id,
                name,
                url,
                types,
                format,
                secret: new_key()?.to_vec(),
                created_at: now(),
                created_by: scope.principal.actor().to_owned(),
            },
        };
        let mut reply = tagged(&new);
        if old != Some(&new) {
            webhooks::put(change.conn(), &new).await?;
            let before = old.map(Webhook::from);
            change.emit(ChangeEvent::WebhookPut { before: before.as_ref(), after: &reply.value });
        }
        change.commit().await?;
        reply.value.secret =
            old.is_none().then(|| format!("whsec_{}", STANDARD.encode(&new.secret)));
        Ok(Written { is_new: old.is_none(), reply })
    }

    pub async fn delete_webhook(
        &self,
        scope: &InWorkspace<can::Administer>,
        id: &str,
        precondition: &Precondition,
    ) -> Result<()> {
        let mut change = self.writer.begin_brief(scope, Lane::General).await?;
        let old = find(change.conn(), scope, id).await?;
        precondition.check(Some(&tagged(&old)))?;
        webhooks::delete(change.conn(), old.key).await?;
        change.emit(ChangeEvent::WebhookDeleted(&(&old).into()));
        change.commit().await
    }

    pub async fn list_deliveries(
        &self,
        scope: &InWorkspace<can::Administer>,
        id: &str,
        DeliveryOrder { newest_first }: DeliveryOrder,
        paging: &Paging,
    ) -> Result<Page<Delivery>> {
        let window = Window::new(paging)?;
        let mut tx = self.database.begin(&scope.share).await?;
        transaction::plan_each_time(&mut tx).await?;
        let key = find(&mut tx, scope, id).await?.key;
        let rows = webhooks::attempts(&mut tx, key, newest_first, window.after, window.rows());
        let rows = rows.await?;
        tx.commit().await?;
        Ok(window.page(rows.into_iter().map(|row| (row.id, row.into()))))
    }

    /// How many entries `list_deliveries` has on all of its pages.
    pub async fn count_deliveries(
        &self,
        scope: &InWorkspace<can::Administer>,
        id: &str,
    ) -> Result<usize> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let key = find(&mut conn, scope, id).await?.key;
        Ok(webhooks::count_attempts(&mut conn, key).await? as usize)
    }
}

/// The tag covers the whole URL, and its secret keeps the tag from confirming a guess at that.
fn tagged(row: &WebhookRow) -> Tagged<Webhook> {
    let value = Webhook::from(row);
    Tagged { tag: Tagged::new((&value, &row.url, &row.secret)).tag, value }
}

pub(super) async fn find(
    conn: &mut Connection,
    context: &WorkspaceContext,
    id: &str,
) -> Result<WebhookRow> {
    let mut all = webhooks::list(conn, context.workspace.id).await?.into_iter();
    let found = all.find(|webhook| webhook.name.as_str() == id);
    found.ok_or_else(|| Error::not_found(ErrorCode::WebhookNotFound, id))
}

fn checked_events(events: &[String]) -> Result<Vec<String>> {
    if events.is_empty() {
        return Err(Error::invalid_field("events", "Name some types, or leave it out for all."));
    }
    checked_types("events", events.iter().map(String::as_str))
}

impl From<&WebhookRow> for Webhook {
    fn from(row: &WebhookRow) -> Self {
        let origin = Url::parse(&row.url).map(|url| url.origin().ascii_serialization());
        Self {
            id: row.name.clone(),
            url: origin.unwrap_or_default(),
            events: row.types.clone(),
            format: row.format.clone(),
            created_at: row.created_at,
            created_by: row.created_by.clone(),
            secret: None,
        }
    }
}

impl From<AttemptRow> for Delivery {
    fn from(row: AttemptRow) -> Self {
        let AttemptRow { event, kind, attempt, at, status, error, next_attempt_at, .. } = row;
        let ok = error.is_none();
        Self { event_id: event, kind, attempt, at, ok, status, error, next_attempt_at }
    }
}
