//! Connections, and what each is set to.

use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use sqlx::{ConnectOptions, Row, query};

use super::{Connection, Result};

pub(super) const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// Opens a connection with no time limit on its statements. Unlike a pool, it says why it cannot
/// connect.
pub async fn single(options: &PgConnectOptions) -> Result<Connection> {
    open(&named(options), Duration::ZERO).await
}

pub(super) async fn open(options: &PgConnectOptions, timeout: Duration) -> Result<Connection> {
    let mut conn = within_time(options.connect()).await?;
    prepare(&mut conn, timeout).await.map(|()| conn)
}

/// Whether each connection keeps one server process to itself. Behind a pooler in transaction mode,
/// two connections meet the same process, or one meets several. It sets nothing in their sessions.
pub async fn has_own_sessions(options: &PgConnectOptions) -> Result<bool> {
    let options = named(options);
    within_time(async {
        let mut pair = [options.connect().await?, options.connect().await?];
        let mut processes = [None, None];
        for side in [0, 0, 1, 1, 0, 1] {
            let row = sqlx::raw_sql("SELECT pg_backend_pid()").fetch_one(&mut pair[side]).await?;
            let pid: i32 = row.try_get(0)?;
            if *processes[side].get_or_insert(pid) != pid || processes[1 - side] == Some(pid) {
                return Ok(false);
            }
        }
        for conn in pair {
            sqlx::Connection::close(conn).await?;
        }
        Ok(true)
    })
    .await
}

async fn within_time<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::time::timeout(2 * CONNECT_TIMEOUT, work).await.map_err(std::io::Error::from)?
}

/// Sets what we rely on, whatever the server's defaults are:
///
/// - Time limits on statements and on idle transactions. The second frees the locks of a replica
///   that has vanished. A `query_timeout` of zero lifts both.
/// - Read committed, so that reads after a lock see the change that it waited for.
/// - No JIT and no parallel workers, which take longer to start than most of our statements run.
/// - Synchronous commit, so that a commit reaches the disk before it is answered.
pub(super) async fn prepare(conn: &mut Connection, query_timeout: Duration) -> Result<()> {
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

/// PgBouncer refuses `extra_float_digits`, which matters only to servers older than ours.
pub(super) fn named(options: &PgConnectOptions) -> PgConnectOptions {
    let options = options.clone().application_name("skillhold");
    options.extra_float_digits(None).disable_statement_logging()
}
