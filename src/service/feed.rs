//! Stores events in the transaction that causes them, and has them delivered.

use uuid::Uuid;

use super::jobs::{DeliverEvents, Job};
use crate::domain::event::EventData;
use crate::store::feed::{self, NewEvent, Subject};
use crate::store::{self, Connection};

/// Call it last before the commit: until then, no other transaction can store an event.
pub async fn publish(conn: &mut Connection, events: &[NewEvent]) -> store::Result<()> {
    if events.is_empty() {
        return Ok(());
    }
    for webhook in feed::insert(conn, events).await? {
        DeliverEvents { webhook }.enqueue(conn).await?;
    }
    Ok(())
}

/// Publishes an event about each of these delegations.
pub async fn publish_about(
    conn: &mut Connection,
    delegations: &[Uuid],
    actor: &str,
    data: impl Fn(Subject) -> EventData,
) -> store::Result<()> {
    if delegations.is_empty() {
        return Ok(());
    }
    let event = |subject: Subject| NewEvent {
        workspace_id: subject.workspace_id,
        actor: actor.to_owned(),
        data: data(subject),
    };
    let events = Vec::from_iter(feed::subjects(conn, delegations).await?.into_iter().map(event));
    publish(conn, &events).await
}
