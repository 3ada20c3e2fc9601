//! What a kind of background job must say about itself.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::text;
use crate::store::{self, Connection};

/// The value is the job's payload. Equal payloads are one job, and they are part of an index, so
/// keep one to a few ids.
///
/// A job runs at least once: a replica may die between the work and the record of it. So doing the
/// work again must be harmless.
pub trait Job: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Stored with each job, so a released one never changes.
    const KIND: &str;
    /// After so many failures in a row, it ends as failed.
    const MOST_ATTEMPTS: i32 = 5;
    /// One attempt's. A connection that has died silently would otherwise hold the job for ever.
    const TIMEOUT: Duration = Duration::from_secs(60 * 60);
    /// How long after its replica has died another takes it over.
    const LEASE: Duration = Duration::from_secs(20);
    /// On one replica. Each kind has its own room, so that a slow one holds up no other.
    const MOST_AT_ONCE: usize = 2;

    /// The feature that does the work.
    type Context: Send + Sync + 'static;

    fn run(self, context: &Self::Context) -> impl Future<Output = anyhow::Result<()>> + Send;

    /// Hears how each attempt ended, a timeout or a panic too.
    fn attempted(_context: &Self::Context, _has_succeeded: bool) {}

    /// On a transaction's connection, the job exists if and only if that transaction commits.
    async fn enqueue(&self, conn: &mut Connection) -> store::Result<()> {
        self.enqueue_after(conn, Duration::ZERO).await
    }

    async fn enqueue_after(&self, conn: &mut Connection, delay: Duration) -> store::Result<()> {
        store::jobs::enqueue(conn, Self::KIND, &text::json(self), delay).await
    }
}
