//! The one batching mechanism: a task with its own connection that takes whatever is queued.
//!
//! There is no timer. A lone request goes at once, and those that arrive meanwhile share the next
//! statement, which therefore starts after each of them arrived.

mod kinds;
mod link;

use std::sync::Arc;

pub use kinds::Batched;
use link::Link;
use tokio::sync::{mpsc, oneshot};

use super::{Database, DatabaseError, Result};
use crate::capacity::{Permit, Quota, Share};

const QUEUE_LENGTH: usize = 4096;
const BATCH_SIZE: usize = 256;

struct Ticket<T: Batched> {
    item: Arc<T>,
    verdict: oneshot::Sender<Result<T::Output, DatabaseError>>,
    /// An item is run even if its request has gone, so it counts until then.
    _permit: Option<Permit>,
}

/// Clones share one task, which ends when the last is dropped.
pub struct Queue<T: Batched>(mpsc::Sender<Ticket<T>>);

impl<T: Batched> Clone for Queue<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Batched> Queue<T> {
    pub fn start(database: &Database) -> Self {
        let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
        tokio::spawn(serve(Link::new(database.clone()), receiver));
        Self(sender)
    }

    pub fn length(&self) -> usize {
        QUEUE_LENGTH - self.0.capacity()
    }

    /// For an item whose caller is not known yet.
    pub async fn read(&self, item: T) -> Result<T::Output, DatabaseError> {
        self.submit(item.into(), None).await
    }

    /// Returns once the item's statement has committed. Its `rows` count against `share`.
    pub async fn write(
        &self,
        item: Arc<T>,
        rows: u64,
        quota: &Quota,
        share: &Share,
    ) -> Result<T::Output, DatabaseError> {
        self.submit(item, Some(quota.acquire_many(share, rows).await?)).await
    }

    async fn submit(
        &self,
        item: Arc<T>,
        permit: Option<Permit>,
    ) -> Result<T::Output, DatabaseError> {
        let (verdict, answer) = oneshot::channel();
        let ticket = Ticket { item, verdict, _permit: permit };
        self.0.send(ticket).await.map_err(|_| sqlx::Error::PoolClosed)?;
        answer.await.map_err(|_| sqlx::Error::PoolClosed)?
    }
}

impl DatabaseError {
    /// Whether a shared statement gave up on a lock, so as not to hold everyone up. Nothing was
    /// written, and each item should go again by itself.
    pub fn is_blocked(&self) -> bool {
        matches!(self, Self::Sql(error) if super::transaction::is_lock_timeout(error))
    }
}

async fn serve<T: Batched>(mut link: Link, mut queue: mpsc::Receiver<Ticket<T>>) {
    let (mut tickets, mut is_busy) = (Vec::new(), false);
    while queue.recv_many(&mut tickets, BATCH_SIZE).await > 0 {
        if T::GATHERS && is_busy {
            tokio::task::yield_now().await;
            let room = BATCH_SIZE - tickets.len();
            tickets.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(room));
        }
        is_busy = tickets.len() > 1;
        let mut parts = vec![std::mem::take(&mut tickets)];
        while let Some(mut part) = parts.pop() {
            let items: Vec<_> = part.iter().map(|ticket| &*ticket.item).collect();
            match link.run(&items).await {
                // Some item spoiled it for the rest. Halving finds a few among many quickly.
                Err(error) if part.len() > 1 && link::is_one_items_fault(&error) => {
                    let later = part.split_off(part.len() / 2);
                    parts.extend([later, part]);
                }
                outcome => answer(part, outcome),
            }
        }
    }
    link.close().await;
}

fn answer<T: Batched>(tickets: Vec<Ticket<T>>, outcome: Result<Vec<T::Output>>) {
    let senders = tickets.into_iter().map(|ticket| ticket.verdict);
    match outcome.map_err(DatabaseError::from) {
        Ok(outputs) => {
            senders.zip(outputs).for_each(|(sender, output)| drop(sender.send(Ok(output))))
        }
        Err(error) => senders.for_each(|sender| drop(sender.send(Err(error.clone())))),
    }
}
