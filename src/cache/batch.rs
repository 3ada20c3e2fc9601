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

use super::{Error, Result};
use crate::store::{self, Connection, activity, auth, dispatch};

const QUEUE_LENGTH: usize = 4096;
const BATCH_SIZE: usize = 256;
/// A connection that has rested this long is tested first, in case the database has restarted.
const STALE: Duration = Duration::from_secs(1);

/// Work that many requests can do in one statement.
pub trait Job: Send + Sync + 'static {
    type Output: Send;
    /// After so long with no answer, the connection is taken to be dead.
    const TIMEOUT: Duration = Duration::from_secs(30);

    /// Does all of the jobs or none, and returns an output for each, in order.
    fn run(
        conn: &mut Connection,
        jobs: &[&Self],
    ) -> impl Future<Output = store::Result<Vec<Self::Output>>> + Send;
}

type Ticket<J> = (Arc<J>, oneshot::Sender<Result<<J as Job>::Output>>);

pub struct Queue<J: Job>(mpsc::Sender<Ticket<J>>);

impl<J: Job> Queue<J> {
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

    /// Returns once the job's statement has committed.
    pub async fn submit(&self, job: impl Into<Arc<J>>) -> Result<J::Output> {
        let (sender, verdict) = oneshot::channel();
        self.0.try_send((job.into(), sender)).map_err(|_| Error::Busy)?;
        verdict.await.map_err(|_| Error::Busy)?
    }
}

struct Runner {
    options: Arc<PgConnectOptions>,
    conn: Option<Connection>,
    last_used: Instant,
}

impl Runner {
    async fn serve<J: Job>(mut self, mut queue: mpsc::Receiver<Ticket<J>>) {
        let mut tickets = Vec::new();
        while queue.recv_many(&mut tickets, BATCH_SIZE).await > 0 {
            let jobs: Vec<_> = tickets.iter().map(|(job, _)| &**job).collect();
            match self.run(&jobs).await {
                // One job spoiled it for the rest, so each gets its own verdict.
                Err(error) if tickets.len() > 1 && is_refusal(&error) => {
                    for (job, sender) in tickets.drain(..) {
                        let outcome = self.run(&[&*job]).await;
                        answer(vec![(job, sender)], outcome);
                    }
                }
                outcome => answer(std::mem::take(&mut tickets), outcome),
            }
        }
        if let Some(conn) = self.conn {
            let _ = conn.close().await;
        }
    }

    async fn run<J: Job>(&mut self, jobs: &[&J]) -> store::Result<Vec<J::Output>> {
        let work = async { J::run(self.connection(J::TIMEOUT).await?, jobs).await };
        let outcome = tokio::time::timeout(J::TIMEOUT, work).await;
        let outcome =
            outcome.unwrap_or_else(|_| Err(io::Error::from(io::ErrorKind::TimedOut).into()));
        if outcome.as_ref().is_err_and(|error| !is_refusal(error)) {
            self.conn = None;
        }
        self.last_used = Instant::now();
        outcome
    }

    async fn connection(&mut self, timeout: Duration) -> store::Result<&mut Connection> {
        if let Some(mut conn) = self.conn.take()
            && (self.last_used.elapsed() < STALE || conn.ping().await.is_ok())
        {
            return Ok(self.conn.insert(conn));
        }
        let mut conn = self.options.connect().await?;
        store::connect::prepare(&mut conn, timeout).await?;
        store::installation::tune_for_batches(&mut conn).await?;
        Ok(self.conn.insert(conn))
    }
}

fn answer<J: Job>(tickets: Vec<Ticket<J>>, outcome: store::Result<Vec<J::Output>>) {
    let senders = tickets.into_iter().map(|(_, sender)| sender);
    match outcome.map_err(Arc::new) {
        Ok(outputs) => {
            senders.zip(outputs).for_each(|(sender, output)| drop(sender.send(Ok(output))))
        }
        Err(error) => {
            senders.for_each(|sender| drop(sender.send(Err(Error::Database(error.clone())))))
        }
    }
}

/// Whether the server rolled the statement back and kept the connection, so that a retry is safe.
fn is_refusal(error: &sqlx::Error) -> bool {
    let error =
        error.as_database_error().and_then(|error| error.try_downcast_ref::<PgDatabaseError>());
    // A server that has become a standby, or is too slow, would refuse each job alike.
    error.is_some_and(|error| {
        error.severity() == PgSeverity::Error && !["25006", "57014"].contains(&error.code())
    })
}

impl Job for auth::AuthLookup {
    type Output = auth::AuthState;
    const TIMEOUT: Duration = Duration::from_secs(5);

    async fn run(conn: &mut Connection, jobs: &[&Self]) -> store::Result<Vec<auth::AuthState>> {
        // An orchestrator's requests all ask the same.
        let mut distinct = jobs.to_vec();
        distinct.sort();
        distinct.dedup();
        let answers = auth::look_up(conn, &distinct).await?;
        Ok(jobs
            .iter()
            .map(|job| answers[distinct.partition_point(|other| other < job)].clone())
            .collect())
    }
}

impl Job for activity::Record {
    type Output = ();

    async fn run(conn: &mut Connection, jobs: &[&Self]) -> store::Result<Vec<()>> {
        activity::insert(conn, jobs).await.map(|()| vec![(); jobs.len()])
    }
}

impl Job for dispatch::Dispatch {
    type Output = Vec<i32>;

    async fn run(conn: &mut Connection, jobs: &[&Self]) -> store::Result<Vec<Vec<i32>>> {
        dispatch::insert(conn, jobs).await
    }
}
