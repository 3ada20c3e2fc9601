//! The one batching mechanism: a task with its own connection that takes whatever is queued.
//!
//! There is no timer. A lone request goes at once, and those that arrive meanwhile share the next
//! statement, which therefore starts after each of them arrived.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::postgres::{PgConnectOptions, PgDatabaseError, PgSeverity};
use sqlx::{ConnectOptions, Connection as _, PgPool};
use tokio::sync::{mpsc, oneshot};

use super::{Connection, Result, activity, auth, connect, dispatch, installation};

const QUEUE_LENGTH: usize = 4096;
const BATCH_SIZE: usize = 256;
/// A connection that has rested this long is tested first, in case the database has restarted.
const STALE: Duration = Duration::from_secs(1);

/// Work that many requests can do in one statement.
pub trait Batched: Send + Sync + 'static {
    type Output: Send;
    /// After so long with no answer, the connection is taken to be dead.
    const TIMEOUT: Duration = Duration::from_secs(30);

    /// Does all of the items or none, and returns an output for each, in order.
    fn run(
        conn: &mut Connection,
        items: &[&Self],
    ) -> impl Future<Output = Result<Vec<Self::Output>>> + Send;
}

type Ticket<T> = (Arc<T>, oneshot::Sender<Result<<T as Batched>::Output, BatchError>>);

#[derive(Debug, thiserror::Error)]
pub enum BatchError {
    #[error(transparent)]
    Database(Arc<sqlx::Error>),
    #[error("too much work is queued")]
    Busy,
}

/// Clones share one task, which ends when the last is dropped.
pub struct Queue<T: Batched>(mpsc::Sender<Ticket<T>>);

impl<T: Batched> Clone for Queue<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Batched> Queue<T> {
    pub fn start(pool: &PgPool) -> Self {
        let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
        let runner =
            Runner { options: pool.connect_options(), conn: None, last_used: Instant::now() };
        tokio::spawn(runner.serve(receiver));
        Self(sender)
    }

    pub fn length(&self) -> usize {
        QUEUE_LENGTH - self.0.capacity()
    }

    /// Returns once the item's statement has committed.
    pub async fn submit(&self, item: impl Into<Arc<T>>) -> Result<T::Output, BatchError> {
        let (sender, verdict) = oneshot::channel();
        self.0.try_send((item.into(), sender)).map_err(|_| BatchError::Busy)?;
        verdict.await.map_err(|_| BatchError::Busy)?
    }
}

struct Runner {
    options: Arc<PgConnectOptions>,
    conn: Option<Connection>,
    last_used: Instant,
}

impl Runner {
    async fn serve<T: Batched>(mut self, mut queue: mpsc::Receiver<Ticket<T>>) {
        let (mut tickets, mut is_busy) = (Vec::new(), false);
        while queue.recv_many(&mut tickets, BATCH_SIZE).await > 0 {
            // Under load, other requests are ready to run. Letting them join this statement costs
            // far less than another one would.
            if is_busy {
                tokio::task::yield_now().await;
                let room = BATCH_SIZE - tickets.len();
                tickets.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(room));
            }
            is_busy = tickets.len() > 1;
            let items: Vec<_> = tickets.iter().map(|(item, _)| &**item).collect();
            match self.run(&items).await {
                // One item spoiled it for the rest, so each gets its own verdict.
                Err(error) if tickets.len() > 1 && is_refusal(&error) => {
                    for (item, sender) in tickets.drain(..) {
                        let outcome = self.run(&[&*item]).await;
                        answer(vec![(item, sender)], outcome);
                    }
                }
                outcome => answer(std::mem::take(&mut tickets), outcome),
            }
        }
        if let Some(conn) = self.conn {
            let _ = conn.close().await;
        }
    }

    async fn run<T: Batched>(&mut self, items: &[&T]) -> Result<Vec<T::Output>> {
        let work = async { T::run(self.connection(T::TIMEOUT).await?, items).await };
        let outcome = tokio::time::timeout(T::TIMEOUT, work).await;
        let outcome =
            outcome.unwrap_or_else(|_| Err(io::Error::from(io::ErrorKind::TimedOut).into()));
        if outcome.as_ref().is_err_and(|error| !is_refusal(error)) {
            self.conn = None;
        }
        self.last_used = Instant::now();
        outcome
    }

    async fn connection(&mut self, timeout: Duration) -> Result<&mut Connection> {
        if let Some(mut conn) = self.conn.take()
            && (self.last_used.elapsed() < STALE || conn.ping().await.is_ok())
        {
            return Ok(self.conn.insert(conn));
        }
        let mut conn = self.options.connect().await?;
        connect::prepare(&mut conn, timeout).await?;
        installation::tune_for_batches(&mut conn).await?;
        Ok(self.conn.insert(conn))
    }
}

fn answer<T: Batched>(tickets: Vec<Ticket<T>>, outcome: Result<Vec<T::Output>>) {
    let senders = tickets.into_iter().map(|(_, sender)| sender);
    match outcome.map_err(Arc::new) {
        Ok(outputs) => {
            senders.zip(outputs).for_each(|(sender, output)| drop(sender.send(Ok(output))))
        }
        Err(error) => {
            senders.for_each(|sender| drop(sender.send(Err(BatchError::Database(error.clone())))))
        }
    }
}

/// Whether the server rolled the statement back and kept the connection, so that a retry is safe.
fn is_refusal(error: &sqlx::Error) -> bool {
    let error =
        error.as_database_error().and_then(|error| error.try_downcast_ref::<PgDatabaseError>());
    // A server that has become a standby, or is too slow, would refuse each item alike.
    error.is_some_and(|error| {
        error.severity() == PgSeverity::Error && !["25006", "57014"].contains(&error.code())
    })
}

impl Batched for auth::AuthLookup {
    type Output = auth::AuthState;
    const TIMEOUT: Duration = Duration::from_secs(5);

    async fn run(conn: &mut Connection, items: &[&Self]) -> Result<Vec<auth::AuthState>> {
        // An orchestrator's requests all ask the same.
        let mut distinct = items.to_vec();
        distinct.sort();
        distinct.dedup();
        let answers = auth::look_up(conn, &distinct).await?;
        Ok(items
            .iter()
            .map(|item| answers[distinct.partition_point(|other| other < item)].clone())
            .collect())
    }
}

impl Batched for activity::ActivityRecord {
    type Output = ();

    async fn run(conn: &mut Connection, items: &[&Self]) -> Result<Vec<()>> {
        activity::insert(conn, items).await.map(|()| vec![(); items.len()])
    }
}

impl Batched for dispatch::Dispatch {
    type Output = Vec<i32>;

    async fn run(conn: &mut Connection, items: &[&Self]) -> Result<Vec<Vec<i32>>> {
        dispatch::insert(conn, items).await
    }
}
