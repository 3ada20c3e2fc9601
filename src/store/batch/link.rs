//! A batching task's connection, which is replaced if it dies, also in the middle of a statement.

use std::io;
use std::time::{Duration, Instant};

use sqlx::Connection as _;
use sqlx::postgres::{PgDatabaseError, PgSeverity};
use tokio::time::{sleep, timeout};

use super::Batched;
use crate::store::liveness::{Backend, SILENCE};
use crate::store::transaction::{LOCK_NOT_AVAILABLE, is_lock_timeout};
use crate::store::{Connection, Database, Result, transaction};

/// A connection that has rested this long is tested first, in case the database has restarted.
const STALE: Duration = Duration::from_secs(1);
/// The time for an answer that PostgreSQL has just sent to arrive.
const GRACE: Duration = Duration::from_millis(200);

const QUERY_CANCELED: &str = "57014";
const READ_ONLY: &str = "25006";

pub struct Link {
    database: Database,
    session: Option<Session>,
    last_answer: Instant,
}

struct Session {
    conn: Connection,
    backend: Backend,
}

impl Link {
    pub fn new(database: Database) -> Self {
        Self { database, session: None, last_answer: Instant::now() }
    }

    pub async fn run<T: Batched>(&mut self, items: &[&T]) -> Result<Vec<T::Output>> {
        let outcome = timeout(T::TIMEOUT, self.run_to_an_answer(items)).await;
        let outcome = outcome.unwrap_or_else(|elapsed| Err(io::Error::from(elapsed).into()));
        if let Err(error) = &outcome
            && !(is_one_items_fault(error) || is_lock_timeout(error))
        {
            self.session = None;
            if refusal(error) == Some(READ_ONLY) {
                self.database.liveness().note_read_only();
            }
        }
        self.last_answer = Instant::now();
        outcome
    }

    pub async fn close(self) {
        if let Some(session) = self.session {
            let _ = session.conn.close().await;
        }
    }

    async fn run_to_an_answer<T: Batched>(&mut self, items: &[&T]) -> Result<Vec<T::Output>> {
        let session = match self.take_live_session().await {
            Some(session) => session,
            None => Session::open::<T>(&self.database).await?,
        };
        let Session { conn, backend } = self.session.insert(session);
        let lost = *backend;
        let replacement = tokio::select! {
            biased;
            outcome = T::run(conn, items) => return outcome,
            replacement = replace_if_dead::<T>(&self.database, lost) => replacement,
        };
        self.database.liveness().note_loss();
        let Session { conn, .. } = self.session.insert(replacement);
        if !lost.end(conn).await? {
            return Err(io::Error::from(io::ErrorKind::TimedOut).into());
        }
        // Either the statement or its answer was lost.
        match T::find_written(conn, items).await? {
            Some(outputs) => Ok(outputs),
            None => T::run(conn, items).await,
        }
    }

    async fn take_live_session(&mut self) -> Option<Session> {
        let liveness = self.database.liveness();
        let mut session = self.session.take().filter(|_| !liveness.is_doubted(self.last_answer))?;
        let is_live =
            self.last_answer.elapsed() < STALE || liveness.answers(&mut session.conn).await;
        is_live.then_some(session)
    }
}

impl Session {
    async fn open<T: Batched>(database: &Database) -> Result<Self> {
        let mut conn = database.connect_apart(T::TIMEOUT).await?;
        transaction::tune_for_batches(&mut conn, T::LOCK_TIMEOUT).await?;
        Ok(Self { backend: Backend::of(&mut conn).await?, conn })
    }
}

/// Tells a slow statement from a dead connection, by asking PostgreSQL on another one. It completes
/// only for a dead one.
async fn replace_if_dead<T: Batched>(database: &Database, backend: Backend) -> Session {
    let watch = async || {
        let mut other = Session::open::<T>(database).await?;
        loop {
            if !backend.is_working(&mut other.conn).await? {
                sleep(GRACE).await;
                if !backend.is_working(&mut other.conn).await? {
                    return Result::<_>::Ok(other);
                }
            }
            sleep(SILENCE).await;
        }
    };
    loop {
        sleep(SILENCE).await;
        if let Ok(other) = Box::pin(watch()).await {
            return other;
        }
    }
}

/// The code with which the server rolled a statement back, and kept the connection.
fn refusal(error: &sqlx::Error) -> Option<&str> {
    let error = error.as_database_error()?.try_downcast_ref::<PgDatabaseError>()?;
    (error.severity() == PgSeverity::Error).then(|| error.code())
}

/// A server that has become a standby, or is slow or locked, would refuse each item alike.
pub fn is_one_items_fault(error: &sqlx::Error) -> bool {
    refusal(error)
        .is_some_and(|code| ![READ_ONLY, QUERY_CANCELED, LOCK_NOT_AVAILABLE].contains(&code))
}
