//! Connections, and what each is set to.

use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, PgPool, query};

use super::{Connection, Result};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// One with no time limit on its statements. Unlike a pool, it says why it cannot connect.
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

/// The second limit frees the locks of a replica that has vanished. A commit must reach the disk
/// before it is answered, and a lock must let later reads see what it waited for, whatever
/// the server's defaults are. A `query_timeout` of zero lifts both limits. Compiling a plan, or
/// starting workers for it, takes longer than most of our statements do.
pub async fn prepare(conn: &mut Connection, query_timeout: Duration) -> Result<()> {
    query!(
        "SELECT set_config('statement_timeout', $1::int8::text, false) AS statements,
                set_config('idle_in_transaction_session_timeout', (sign($1) * greatest(2 * $1, 120000))::int8::text, false) AS transactions,
                set_config('default_transaction_isolation', 'read committed', false) AS isolation,
                set_config('jit', 'off', false) AS jit, set_config('max_parallel_workers_per_gather', '0', false) AS workers,
                CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END AS commits",
        query_timeout.as_millis() as i64
    )
    .fetch_one(conn)
    .await
    .map(drop)
}

fn named(options: &PgConnectOptions) -> PgConnectOptions {
    options.clone().application_name("skillhold").disable_statement_logging()
}
