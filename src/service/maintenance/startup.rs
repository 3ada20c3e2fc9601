//! Connects to the database, checks that it suits this version, and brings it up to date.

use anyhow::{Context, Result, bail, ensure};
use sqlx::Connection as _;
use sqlx::postgres::PgConnectOptions;

use crate::store::{self, Connection, installation};

const OLDEST_SERVER: i32 = 150_000;

/// Applies the migrations that are missing, and refuses a database that this version would misread.
pub async fn migrate(database: &PgConnectOptions) -> Result<installation::Installation> {
    let mut conn = connect(database).await?;
    installation::migrate(&mut conn, installation::newest_migration())
        .await
        .context("cannot migrate the database")?;
    let state = check_reader(&mut conn).await?;
    conn.close().await?;
    Ok(state)
}

/// Connects to a server that Skillhold can use.
pub(super) async fn connect(database: &PgConnectOptions) -> Result<Connection> {
    let mut conn = store::connect::single(database)
        .await
        .context("cannot connect to the database; check DATABASE_URL, and that the server is up")?;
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
