//! The pool of connections, which is handed out by share.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::{Duration, Instant};

use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{PgPool, Postgres};
use tokio::time::timeout;

use super::connect::{self, CONNECT_TIMEOUT};
use super::liveness::{Liveness, SILENCE};
use super::{Connection, Result};
use crate::base::Tuning;
use crate::capacity::{Capacity, Permit, Refused, Share};

const FIRST_RETRY: Duration = Duration::from_millis(2);
const LONGEST_RETRY: Duration = Duration::from_millis(100);

/// Clones share one pool. Take no second connection while holding one: a share may be one alone.
#[derive(Clone)]
pub struct Database(Arc<Inner>);

struct Inner {
    pool: PgPool,
    capacity: Capacity,
    liveness: Arc<Liveness>,
    query_timeout: Duration,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum DatabaseError {
    #[error(transparent)]
    Sql(Arc<sqlx::Error>),
    #[error(transparent)]
    Refused(#[from] Refused),
}

/// A connection of the pool. Dropping it undoes a transaction that is still open.
pub struct PooledConnection {
    database: Database,
    held: Option<(PoolConnection<Postgres>, Permit)>,
    taken_at: Instant,
    is_in_transaction: bool,
}

/// The pool's connections, for the metrics.
pub struct PoolState {
    pub open: usize,
    pub idle: usize,
    pub limit: usize,
}

impl Database {
    pub fn new(options: &PgConnectOptions, tuning: &Tuning, capacity: Capacity) -> Self {
        let (liveness, query_timeout) = (Arc::new(Liveness::default()), tuning.query_timeout);
        let known = liveness.clone();
        let pool = PgPoolOptions::new()
            .max_connections(tuning.max_connections)
            .acquire_timeout(CONNECT_TIMEOUT)
            .after_connect(move |conn, _| Box::pin(connect::prepare(conn, query_timeout)))
            // sqlx's own test waits for a silent connection until the request has failed.
            .test_before_acquire(false)
            .before_acquire(move |conn, about| {
                let (known, last_answer) = (known.clone(), Instant::now() - about.idle_for);
                Box::pin(
                    async move { Ok(!known.is_doubted(last_answer) && known.answers(conn).await) },
                )
            })
            .connect_lazy_with(connect::named(options));
        Self(Arc::new(Inner { pool, capacity, liveness, query_timeout }))
    }

    pub async fn acquire(&self, share: &Share) -> Result<PooledConnection, DatabaseError> {
        self.connect(self.admit(share).await?).await
    }

    /// A connection with a transaction begun.
    pub async fn begin(&self, share: &Share) -> Result<PooledConnection, DatabaseError> {
        let mut conn = self.acquire(share).await?;
        conn.begin().await?;
        Ok(conn)
    }

    /// Begins transactions until `try_lock` gets its lock in one. In between, it holds no
    /// connection. `try_lock` hands the connection back with what it found, or drops it.
    pub async fn begin_when<T, F: Future<Output = Result<Option<(PooledConnection, T)>>>>(
        &self,
        share: &Share,
        try_lock: impl Fn(PooledConnection) -> F,
    ) -> Result<(PooledConnection, T), DatabaseError> {
        until_free(|| async { Ok(try_lock(self.begin(share).await?).await?) }).await
    }

    /// The first half of `acquire`, for work that may find after its wait that it has been done.
    pub async fn admit(&self, share: &Share) -> Result<Permit, Refused> {
        self.0.capacity.connections(share.lane).acquire(share).await
    }

    pub async fn connect(&self, permit: Permit) -> Result<PooledConnection, DatabaseError> {
        let held = Some((self.0.pool.acquire().await?, permit));
        let (database, taken_at) = (self.clone(), Instant::now());
        Ok(PooledConnection { database, held, taken_at, is_in_transaction: false })
    }

    /// A connection outside the pool, whose statements get `timeout`.
    pub async fn connect_apart(&self, timeout: Duration) -> Result<Connection> {
        connect::open(&self.0.pool.connect_options(), timeout).await
    }

    pub fn query_timeout(&self) -> Duration {
        self.0.query_timeout
    }

    pub fn liveness(&self) -> &Liveness {
        &self.0.liveness
    }

    pub fn state(&self) -> PoolState {
        let pool = &self.0.pool;
        let limit = pool.options().get_max_connections() as usize;
        PoolState { open: pool.size() as usize, idle: pool.num_idle(), limit }
    }

    pub async fn close(&self) {
        self.0.pool.close().await;
    }

    /// A statement runs on after its request has gone. Its connection counts until that has ended.
    async fn take_back(self, mut conn: PoolConnection<Postgres>, taken_at: Instant, undo: bool) {
        let settle = async {
            if undo {
                sqlx::raw_sql("ROLLBACK").execute(&mut *conn).await?;
            }
            conn.return_to_pool().await;
            Result::<()>::Ok(())
        };
        tokio::select! {
            biased;
            _ = timeout(self.0.query_timeout + SILENCE, settle) => {}
            () = self.0.liveness.doubted(taken_at) => {}
        }
        // This does nothing to one that is back in the pool.
        conn.close_on_drop();
    }
}

/// Repeats `attempt`, with growing pauses, while rows that it needs are held by others. It says so
/// by giving `None`, or by running into its `lock_timeout`.
pub async fn until_free<T, F: Future<Output = Result<Option<T>, DatabaseError>>>(
    attempt: impl Fn() -> F,
) -> Result<T, DatabaseError> {
    let mut pause = FIRST_RETRY;
    loop {
        match attempt().await {
            Ok(Some(done)) => return Ok(done),
            Err(error) if !error.is_blocked() => return Err(error),
            _ => tokio::time::sleep(pause).await,
        }
        pause = LONGEST_RETRY.min(2 * pause);
    }
}

impl PooledConnection {
    pub async fn begin(&mut self) -> Result<()> {
        self.is_in_transaction = true;
        sqlx::raw_sql("BEGIN").execute(&mut **self).await.map(drop)
    }

    pub async fn commit(&mut self) -> Result<()> {
        self.end_transaction("COMMIT").await
    }

    pub async fn rollback(&mut self) -> Result<()> {
        self.end_transaction("ROLLBACK").await
    }

    async fn end_transaction(&mut self, statement: &'static str) -> Result<()> {
        sqlx::raw_sql(statement).execute(&mut **self).await?;
        self.is_in_transaction = false;
        Ok(())
    }
}

impl Deref for PooledConnection {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.held.as_ref().expect("only `drop` takes it").0
    }
}

impl DerefMut for PooledConnection {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.held.as_mut().expect("only `drop` takes it").0
    }
}

impl Drop for PooledConnection {
    fn drop(&mut self) {
        let Some((conn, permit)) = self.held.take() else { return };
        let returning =
            self.database.clone().take_back(conn, self.taken_at, self.is_in_transaction);
        tokio::spawn(async move {
            returning.await;
            drop(permit);
        });
    }
}

impl From<sqlx::Error> for DatabaseError {
    fn from(error: sqlx::Error) -> Self {
        Self::Sql(error.into())
    }
}
