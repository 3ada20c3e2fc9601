//! Connections, and what each is set to.

use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, PgPool, query};

use super::{Connection, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// Opens a connection with no time limit on its statements. Unlike a pool, it says why it cannot
/// connect.
pub async fn single(options: &PgConnectOptions) -> Result<Connection> {
    let options = named(options);
    let connecting = tokio::time::timeout(2 * CONNECT_TIMEOUT, options.connect());
    let mut conn = connecting.await.map_err(std::io::Error::from)??;
    prepare(&mut conn, Duration::ZERO).await.map(|()| conn)
}

pub fn pool(options: &PgConnectOptions, size: u32, query_timeout: Duration) -> PgPool {
    PgPoolOptions::new()
        .max_connections(size)
        .acquire_timeout(CONNECT_TIMEOUT)
        .after_connect(move |conn, _| Box::pin(prepare(conn, query_timeout)))
        .connect_lazy_with(named(options))
}

/// Sets what we rely on, whatever the server's defaults are:
///
/// - Time limits on statements and on idle transactions. The second frees the locks of a replica
///   that has vanished. A `query_timeout` of zero lifts both.
/// - Read committed, so that reads after a lock see the change that it waited for.
/// - No JIT and no parallel workers, which take longer to start than most of our statements run.
/// - Synchronous commit, so that a commit reaches the disk before it is answered.
pub async fn prepare(conn: &mut Connection, query_timeout: Duration) -> Result<()> {
    query!(
        "SELECT set_config('statement_timeout', $1::int8::text, false) AS statements,
                set_config(
                    'idle_in_transaction_session_timeout',
                    (sign($1) * greatest(2 * $1, 120000))::int8::text,
                    false
                ) AS transactions,
                set_config('default_transaction_isolation', 'read committed', false) AS isolation,
                set_config('jit', 'off', false) AS jit,
                set_config('max_parallel_workers_per_gather', '0', false) AS workers,
                CASE current_setting('synchronous_commit')
                    WHEN 'off' THEN set_config('synchronous_commit', 'on', false)
                END AS commits",
        query_timeout.as_millis() as i64
    )
    .fetch_one(conn)
    .await
    .map(drop)
}

fn named(options: &PgConnectOptions) -> PgConnectOptions {
    options.clone().application_name("skillhold").disable_statement_logging()
}
