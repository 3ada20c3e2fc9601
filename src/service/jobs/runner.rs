//! Claims the jobs that are due, and runs each under a lease.
//!
//! A job holds no connection and no lock for being claimed. Its lease is a time in its row, which
//! the runner keeps moving on, so another replica takes the job over if this one dies.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tracing::Instrument;

use super::Job;
use crate::base::text;
use crate::capacity::Share;
use crate::store::Database;
use crate::store::jobs::{self, ClaimedJob};

const POLL: Duration = Duration::from_secs(1);
const RENEWALS_PER_LEASE: u32 = 4;
/// How long any statement on the queue may take.
const LONGEST_STATEMENT: Duration = Duration::from_secs(5);
const FIRST_RETRY: Duration = Duration::from_secs(5);
const LONGEST_RETRY: Duration = Duration::from_secs(60 * 60);
/// PostgreSQL cannot add every `Duration` to a time.
const LONGEST_PERIOD: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

/// One replica's runner. It claims only the kinds that are registered with it.
pub struct JobRunner {
    database: Database,
    handlers: HashMap<&'static str, Arc<Handler>>,
    repeats: Vec<Repeat>,
}

struct Handler {
    most_attempts: i32,
    lease: Duration,
    room: Arc<Semaphore>,
    /// Makes one attempt, given a payload.
    attempt: Box<dyn Fn(String) -> BoxFuture<'static, Result<()>> + Send + Sync>,
}

struct Repeat {
    kind: &'static str,
    payload: String,
    period: Duration,
}

impl JobRunner {
    pub fn new(database: Database) -> Self {
        Self { database, handlers: HashMap::new(), repeats: Vec::new() }
    }

    pub fn register<J: Job>(&mut self, context: Arc<J::Context>) {
        let attempt = Box::new(move |payload| attempt::<J>(payload, context.clone()).boxed());
        let room = Semaphore::new(J::MOST_AT_ONCE).into();
        let handler = Handler { most_attempts: J::MOST_ATTEMPTS, lease: J::LEASE, room, attempt };
        self.handlers.insert(J::KIND, handler.into());
    }

    /// Runs `job` again `period` after each time that it ends, on whichever replica. Enqueue its
    /// first run. Where replicas disagree, the shortest period holds.
    pub fn repeat<J: Job>(&mut self, job: &J, period: Duration) {
        let period = period.min(LONGEST_PERIOD);
        self.repeats.push(Repeat { kind: J::KIND, payload: text::json(job), period });
    }

    /// Runs until it is dropped, which also stops the jobs under way.
    pub async fn run(&self) {
        let pause = self.repeats.iter().map(|repeat| repeat.period).fold(POLL, Duration::min);
        let (mut running, mut was_failing) = (JoinSet::new(), false);
        loop {
            while running.try_join_next().is_some() {}
            let outcome = within(LONGEST_STATEMENT, self.start_due(&mut running)).await;
            // An outage is logged once, and not at every poll.
            if let (Err(error), false) = (&outcome, was_failing) {
                tracing::warn!("cannot look for background jobs, and will try again: {error}");
            }
            was_failing = outcome.is_err();
            tokio::select! {
                () = sleep(pause) => {}
                // A job that ends makes room for the next of a backlog.
                Some(_) = running.join_next() => {}
            }
        }
    }

    async fn start_due(&self, running: &mut JoinSet<()>) -> Result<()> {
        let mut conn = self.database.acquire(&Share::SERVER).await?;
        for Repeat { kind, payload, period } in &self.repeats {
            jobs::repeat(&mut conn, kind, payload, *period).await?;
        }
        while let Some(job) = jobs::claim(&mut conn, &self.kinds_with_room()).await? {
            let handler = self.handlers.get(job.kind.as_str()).context("an unknown kind")?.clone();
            let place = handler.room.clone().try_acquire_owned()?;
            let span = tracing::info_span!("job", kind = job.kind, attempt = job.attempts);
            let work = see_through(self.database.clone(), handler, job).map(|()| drop(place));
            running.spawn(work.instrument(span));
        }
        Ok(())
    }

    fn kinds_with_room(&self) -> Vec<(&'static str, Duration)> {
        let free = self.handlers.iter().filter(|(_, handler)| handler.room.available_permits() > 0);
        free.map(|(kind, handler)| (*kind, handler.lease)).collect()
    }
}

/// Makes one attempt at a claimed job, and records how that went.
async fn see_through(database: Database, handler: Arc<Handler>, job: ClaimedJob) {
    let work = async {
        if job.attempts > handler.most_attempts {
            bail!("the replica that made its last attempt stopped before that ended");
        }
        (handler.attempt)(job.payload.clone()).await
    };
    let outcome = tokio::select! {
        outcome = work => outcome,
        () = keep_lease(&database, &job, handler.lease) => {
            return tracing::warn!("another replica took the job over");
        }
    };
    let error = outcome.err().map(|error| text::clean(&error.to_string(), 1000));
    let record = record(&database, &job, error.as_deref(), handler.most_attempts);
    if let Err(error) = within(LONGEST_STATEMENT, record).await {
        tracing::warn!("cannot record how the job ended, so it will run again: {error}");
    }
}

async fn attempt<J: Job>(payload: String, context: Arc<J::Context>) -> Result<()> {
    let work =
        async { within(J::TIMEOUT, serde_json::from_str::<J>(&payload)?.run(&context)).await };
    let outcome = AssertUnwindSafe(work).catch_unwind().await;
    let outcome = outcome.unwrap_or_else(|_| Err(anyhow!("it panicked")));
    J::attempted(&context, outcome.is_ok());
    outcome
}

/// Returns only when the lease is lost. A renewal that fails leaves time for the next.
async fn keep_lease(database: &Database, job: &ClaimedJob, lease: Duration) {
    let renew =
        async || Ok(jobs::renew(&mut *database.acquire(&Share::SERVER).await?, job, lease).await?);
    loop {
        sleep(lease / RENEWALS_PER_LEASE).await;
        if let Ok(false) = within(LONGEST_STATEMENT, renew()).await {
            return;
        }
    }
}

async fn record(
    database: &Database,
    job: &ClaimedJob,
    error: Option<&str>,
    most_attempts: i32,
) -> Result<()> {
    let retry = error.filter(|_| job.attempts < most_attempts);
    match (error, retry) {
        (_, Some(error)) => tracing::warn!("the job failed, and will be tried again: {error}"),
        (Some(error), None) => tracing::error!("the job failed at its last attempt: {error}"),
        (None, None) => {}
    }
    let mut conn = database.acquire(&Share::SERVER).await?;
    match retry {
        Some(error) => jobs::retry(&mut conn, job, error, back_off(job.attempts)).await?,
        None => jobs::end(&mut conn, job, error).await?,
    }
    Ok(())
}

/// The wait after so many failed attempts, which doubles with each.
fn back_off(attempts: i32) -> Duration {
    let doublings = attempts.saturating_sub(1).try_into().unwrap_or(0);
    FIRST_RETRY.saturating_mul(2_u32.saturating_pow(doublings)).min(LONGEST_RETRY)
}

async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(limit, work).await.map_err(|_| anyhow!("it took longer than {limit:?}"))?
}

#[cfg(test)]
mod tests {
    use super::back_off;

    #[test]
    fn the_wait_doubles_up_to_an_hour() {
        let waits = [1, 2, 3, 10, 11, i32::MAX].map(|attempts| back_off(attempts).as_secs());
        assert_eq!(waits, [5, 10, 20, 2560, 3600, 3600]);
    }
}
