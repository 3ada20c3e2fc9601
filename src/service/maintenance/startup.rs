//! Connects to the database, checks that it suits this version, and brings it up to date.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use sqlx::Connection as _;
use sqlx::postgres::PgConnectOptions;

use crate::store::{self, Connection, installation, transaction};

const OLDEST_SERVER: i32 = 150_000;
const ATTEMPTS_PER_WARNING: u32 = 20;
const MIGRATION_PAUSE: Duration = Duration::from_millis(500);

/// What rustls's errors say, and what that means. The first that fits counts.
const CERTIFICATE_FAULTS: [(&str, &str); 6] = [
    (
        "UnsupportedCertVersion",
        "its certificate is X.509 version 1, which is refused under every sslmode; issue it again \
         as version 3, by giving it a subjectAltName",
    ),
    (
        "CaUsedAsEndEntity",
        "it presents a certificate authority's own certificate (CA:TRUE) as the server's; issue it \
         one with basicConstraints=CA:FALSE and a subjectAltName",
    ),
    (
        "UnknownIssuer",
        "its certificate is from an authority that is not trusted; name that authority's \
         certificate in `sslrootcert`",
    ),
    (
        "not valid for name",
        "its certificate is for another host; connect by a name in its subjectAltName, or add this \
         one there",
    ),
    ("certificate expired", "its certificate has expired; renew it"),
    ("invalid peer certificate", "its certificate is refused; issue it another"),
];

/// Applies the migrations that are missing, and refuses a database that this version would misread.
pub async fn migrate(database: &PgConnectOptions) -> Result<installation::Installation> {
    let has_own_sessions = store::connect::has_own_sessions(database).await.map_err(explain)?;
    ensure!(
        has_own_sessions,
        "DATABASE_URL leads to a pooler, such as PgBouncer, that shares sessions among \
         connections; connect to PostgreSQL itself, or set `pool_mode = session` for this database"
    );
    let mut conn = connect(database).await?;
    ensure!(
        !installation::server_facts(&mut conn).await?.is_read_only,
        "the database is read-only, as a standby is; set DATABASE_URL to the primary"
    );
    let mut attempts = 0;
    while let Err(error) = try_to_migrate(database).await {
        if !is_about_a_lock(&error) {
            return Err(error.context("cannot migrate the database"));
        }
        attempts += 1;
        if attempts % ATTEMPTS_PER_WARNING == 0 {
            tracing::warn!(
                "waiting to migrate until a backup, a vacuum or another replica lets go of a \
                 table; see pg_stat_activity"
            );
        }
        tokio::time::sleep(MIGRATION_PAUSE).await;
    }
    let state = check_reader(&mut conn).await?;
    conn.close().await?;
    Ok(state)
}

/// While a migration waits for a table, as for one that a backup reads, every request for that
/// table waits behind it. So it soon gives up, to be tried again.
async fn try_to_migrate(database: &PgConnectOptions) -> Result<()> {
    let mut conn = store::connect::single(database).await.map_err(explain)?;
    transaction::limit_lock_waits(&mut conn).await?;
    installation::migrate(&mut conn, installation::newest_migration()).await?;
    let mut tx = conn.begin().await?;
    store::indexes::make_if_quick(&mut tx).await?;
    tx.commit().await?;
    Ok(conn.close().await?)
}

/// A migration that strengthens its lock on a table, while a request that has read it waits to
/// write it, is told of a deadlock before any timeout.
fn is_about_a_lock(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<sqlx::Error>());
    causes.any(|cause| transaction::is_lock_timeout(cause) || transaction::is_deadlock(cause))
}

/// Connects to a server that Skillhold can use.
pub(super) async fn connect(database: &PgConnectOptions) -> Result<Connection> {
    let mut conn = store::connect::single(database).await.map_err(explain)?;
    let server = installation::server_facts(&mut conn).await?;
    if server.version < OLDEST_SERVER {
        bail!("the database server is PostgreSQL {}; use 15 or later", server.version / 10_000);
    }
    if server.encoding != "UTF8" {
        bail!(
            "the database's encoding is {}; use one made with `createdb --encoding UTF8 \
             --template template0`",
            server.encoding
        );
    }
    Ok(conn)
}

/// Adds the way out to a failure to connect.
fn explain(error: sqlx::Error) -> anyhow::Error {
    // sqlx passes on rustls's error inside an I/O error, whose text is all that tells them apart.
    let text = error.to_string();
    let advice = match CERTIFICATE_FAULTS.iter().find(|(mark, _)| text.contains(mark)) {
        Some((_, advice)) => advice,
        None => "check DATABASE_URL, and that the server is up",
    };
    anyhow::Error::new(error).context(format!("cannot connect to the database; {advice}"))
}

async fn check_reader(conn: &mut Connection) -> Result<installation::Installation> {
    let state = installation::get(conn).await?;
    if state.min_reader > installation::READER_VERSION {
        bail!(
            "a newer Skillhold has written to this database, in a form that this version would \
             misread; upgrade"
        );
    }
    Ok(state)
}

/// Returns the database's newest migration. An older binary would back up too little, and collect
/// what it cannot tell is in use.
pub(super) async fn check_schema(conn: &mut Connection) -> Result<i64> {
    let migration = installation::applied_migration(conn).await?.context(
        "Skillhold has never run on this database; check DATABASE_URL, or start the server once",
    )?;
    ensure!(
        migration <= installation::newest_migration(),
        "a newer Skillhold has migrated this database; use that version"
    );
    Ok(migration)
}
