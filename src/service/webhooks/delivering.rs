//! Gives each webhook its events, at least once.

use std::time::Duration;

use chrono::{DateTime, TimeDelta, Utc};
use uuid::Uuid;

use super::WebhookService;
use super::managing::find;
use crate::capacity::Share;
use crate::domain::event::EventData;
use crate::service::access::{InWorkspace, can};
use crate::service::common::now;
use crate::service::error::Result;
use crate::service::jobs::{DeliverEvents, Job};
use crate::store::webhooks::{self, DueDelivery};
use crate::wire::{Delivery, WorkspaceEvent};

const FIRST_RETRY: TimeDelta = TimeDelta::seconds(5);
/// From its event, after which a delivery is given up.
const LONGEST_DELIVERY: TimeDelta = TimeDelta::days(1);
const DELIVERIES_PER_RUN: usize = 100;

/// A webhook has one job, which sends one event at a time. So a receiver that is slow holds up
/// nothing but its own events, and is never flooded.
impl Job for DeliverEvents {
    const KIND: &str = "deliver_events";
    const MOST_ATTEMPTS: i32 = i32::MAX;
    // A delivery that a crash has cut off must be tried again within 30 seconds.
    const LEASE: Duration = Duration::from_secs(15);
    const MOST_AT_ONCE: usize = 512;
    type Context = WebhookService;

    async fn run(self, service: &WebhookService) -> anyhow::Result<()> {
        let (connect, key) = (|| service.database.acquire(&Share::DELIVERIES), self.webhook);
        let Some(webhook) = webhooks::by_key(&mut *connect().await?, key).await? else {
            return Ok(());
        };
        let receiver = service.receiver(&Share::DELIVERIES, &webhook).await?;
        for _ in 0..DELIVERIES_PER_RUN {
            let mut conn = connect().await?;
            // An address that has been changed or deleted gets nothing more.
            let is_current = webhooks::by_key(&mut conn, key).await?.as_ref() == Some(&webhook);
            let due = webhooks::next_due(&mut conn, key).await?.filter(|_| is_current);
            drop(conn);
            let Some(DueDelivery { event, attempts }) = due else { break };
            let (position, event) = (event.position, WorkspaceEvent::from(event));
            let mut attempt = receiver.send(&event, attempts + 1).await;
            if attempt.error.is_some() {
                attempt.next_attempt_at = next_attempt(event.at, attempt.attempt, now());
            }
            webhooks::record_attempt(&mut *connect().await?, key, Some(position), &attempt).await?;
            if attempt.error.is_some() {
                break;
            }
        }
        let mut conn = connect().await?;
        if let Some(pause) = webhooks::time_to_next(&mut conn, key).await? {
            self.enqueue_after(&mut conn, pause).await?;
        }
        Ok(())
    }
}

impl WebhookService {
    /// Sends an event of the type `webhook.test` now, and once.
    pub async fn test_webhook(
        &self,
        scope: &InWorkspace<can::Administer>,
        id: &str,
    ) -> Result<Delivery> {
        let webhook = find(&mut *self.database.acquire(&scope.share).await?, scope, id).await?;
        let (kind, data) = EventData::WebhookTest { webhook: id.to_owned() }.parts();
        let (workspace, actor) = (scope.workspace.name.to_string(), scope.principal.actor().into());
        let event = WorkspaceEvent { id: Uuid::now_v7(), kind, at: now(), workspace, actor, data };
        let _call = self.calls.acquire(&scope.share).await?;
        let attempt = self.receiver(&scope.share, &webhook).await?.send(&event, 1).await;
        let mut conn = self.database.acquire(&scope.share).await?;
        webhooks::record_attempt(&mut conn, webhook.key, None, &attempt).await?;
        Ok(attempt.into())
    }
}

/// The wait doubles with each failure, and the last attempt is at the day's end.
fn next_attempt(
    event_at: DateTime<Utc>,
    failures: i32,
    now: DateTime<Utc>,
) -> Option<DateTime<Utc>> {
    let (wait, end) =
        (FIRST_RETRY * (1 << (failures - 1).clamp(0, 20)), event_at + LONGEST_DELIVERY);
    (now < end).then(|| end.min(now + wait))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_doubles_from_five_seconds_for_a_day() {
        let start = DateTime::UNIX_EPOCH;
        let attempts = std::iter::successors(Some((1, start)), |(failures, at)| {
            Some((failures + 1, next_attempt(start, *failures, *at)?))
        });
        let seconds = Vec::from_iter(attempts.map(|(_, at)| at.timestamp()));
        assert_eq!(seconds[..5], [0, 5, 15, 35, 75]);
        assert_eq!(seconds[14..], [81_915, 86_400]);
    }
}
