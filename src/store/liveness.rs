//! Notices connections that have died in silence, as when a NAT forgets them.
//!
//! TCP cannot tell, since a proxy in between may go on acknowledging packets. So a connection is
//! dead if PostgreSQL itself does not answer on it in time.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use chrono::{DateTime, Utc};
use sqlx::{Connection as _, query_as, query_scalar};
use tokio::sync::watch;
use tokio::time::timeout;

use super::{Connection, Result};

/// How long an answer that takes PostgreSQL no work may take to arrive.
pub const SILENCE: Duration = Duration::from_secs(1);
/// How often to start afresh while the database is read-only.
const READ_ONLY_RETRY: Duration = Duration::from_secs(5);

/// What all of a replica's connections know together. What kills one has mostly killed the others,
/// so after one loss they are replaced without each costing its own wait.
pub struct Liveness {
    /// Connections that have not answered since this moment are not to be used.
    doubted_at: watch::Sender<Instant>,
    losses: AtomicU64,
}

/// The server's process behind a connection.
#[derive(Clone, Copy)]
pub struct Backend {
    pid: i32,
    started_at: DateTime<Utc>,
}

impl Default for Liveness {
    fn default() -> Self {
        Self { doubted_at: watch::Sender::new(Instant::now()), losses: AtomicU64::new(0) }
    }
}

impl Liveness {
    pub fn is_doubted(&self, last_answer: Instant) -> bool {
        *self.doubted_at.borrow() > last_answer
    }

    /// Completes once `is_doubted` holds.
    pub async fn doubted(&self, last_answer: Instant) {
        let _ = self.doubted_at.subscribe().wait_for(|at| *at > last_answer).await;
    }

    /// Whether a connection that has nothing to do answers.
    pub async fn answers(&self, conn: &mut Connection) -> bool {
        let answer = timeout(SILENCE, conn.ping()).await;
        answer.inspect_err(|_| self.note_loss()).is_ok_and(|answer| answer.is_ok())
    }

    pub fn note_loss(&self) {
        tracing::warn!("a connection to the database went silent; reconnecting");
        self.losses.fetch_add(1, Ordering::Relaxed);
        self.doubted_at.send_replace(Instant::now());
    }

    /// After a failover, the same address may lead new connections to the primary.
    pub fn note_read_only(&self) {
        if self.doubted_at.borrow().elapsed() > READ_ONLY_RETRY {
            self.doubted_at.send_replace(Instant::now());
        }
    }

    pub fn losses(&self) -> u64 {
        self.losses.load(Ordering::Relaxed)
    }
}

impl Backend {
    pub async fn of(conn: &mut Connection) -> Result<Self> {
        query_as!(
            Self,
            r#"SELECT pid AS "pid!", backend_start AS "started_at!"
               FROM pg_stat_get_activity(pg_backend_pid())"#
        )
        .fetch_one(conn)
        .await
    }

    /// Asks on an `other` connection. False if it waits for its client, or is gone.
    pub async fn is_working(self, other: &mut Connection) -> Result<bool> {
        query_scalar!(
            r#"SELECT EXISTS (
                   SELECT FROM pg_stat_get_activity($1)
                   WHERE backend_start = $2 AND wait_event_type IS DISTINCT FROM 'Client'
               ) AS "is_working!""#,
            self.pid,
            self.started_at
        )
        .fetch_one(other)
        .await
    }

    /// Ends it, so that a statement which is still on its way can never run. Returns whether it is
    /// gone.
    pub async fn end(self, other: &mut Connection) -> Result<bool> {
        query_scalar!(
            r#"SELECT coalesce(bool_and(pg_terminate_backend(pid, 2000)), true) AS "is_gone!"
               FROM pg_stat_get_activity($1)
               WHERE backend_start = $2"#,
            self.pid,
            self.started_at
        )
        .fetch_one(other)
        .await
    }
}
