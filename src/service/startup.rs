//! Opens the database, brings it up to date, and seeds a new one.

use std::io::Cursor;

use anyhow::{Context, Result, bail, ensure};
use sqlx::Connection as _;
use sqlx::postgres::PgConnectOptions;
use tokio::sync::Semaphore;

use super::{HEAVY_JOBS, Metrics, Service, Settings};
use crate::base::Digest;
use crate::cache::{RateLimiter, Replica};
use crate::domain::pack::ZipWriter;
use crate::store::{self, Connection, installation};
use crate::wire::UploadOptions;

const OLDEST_SERVER: i32 = 150_000;
const STARTER_RANK: i32 = 900;

macro_rules! embed {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../../starter/", $path)))),*] };
}

const STARTER: [(&str, &str); 7] = embed![
    "pack.yaml",
    "skills/code-review/SKILL.md",
    "skills/code-review/references/checklist.md",
    "skills/commit-messages/SKILL.md",
    "skills/debugging/SKILL.md",
    "skills/handoff-notes/SKILL.md",
    "skills/writing-tests/SKILL.md",
];

impl Service {
    pub async fn open(database: PgConnectOptions, settings: Settings) -> Result<Self> {
        let mut conn = connect(&database).await?;
        installation::migrate(&mut conn, installation::newest_migration())
            .await
            .context("cannot migrate the database")?;
        let state = check_reader(&mut conn).await?;
        conn.close().await?;

        let tuning = settings.tuning;
        let pool = store::connect::pool(&database, tuning.max_connections, tuning.query_timeout);
        let service = Self {
            replica: Replica::start(&pool, tuning.cache_size, tuning.index_size),
            pool,
            limits: settings.limits,
            tuning,
            issuer: settings.issuer,
            rates: RateLimiter::new(tuning.rate_limit),
            metrics: Metrics::default(),
            admin_secret_hash: settings.admin_token.map(Digest::of),
            public_url: settings.public_url.trim_end_matches('/').to_owned(),
            uploads: Semaphore::new(HEAVY_JOBS),
            exports: Semaphore::new(HEAVY_JOBS),
            logs: Semaphore::new(HEAVY_JOBS),
            stopping: Default::default(),
        };
        if !state.seeded {
            if settings.seed_starter {
                service
                    .seed()
                    .await
                    .context("cannot seed the starter pack; pass --no-starter to go without")?;
            }
            installation::mark_seeded(&mut *service.conn().await?).await?;
        }
        Ok(service)
    }

    /// An ordinary upload, so replicas that start together can all do it.
    async fn seed(&self) -> Result<()> {
        let mut zip = ZipWriter::default();
        for (path, text) in STARTER {
            zip.add(path, text.as_bytes(), false)?;
        }
        let mut archive = Vec::new();
        std::io::copy(&mut zip.finish()?.0, &mut archive)?;
        let scope = self.enter_as_server("skillhold", "default").await?;
        let options = UploadOptions { rank: Some(STARTER_RANK), ..UploadOptions::default() };
        self.upload_version(&scope, "starter", options, Cursor::new(archive)).await?;
        Ok(())
    }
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
            "the database's encoding is {}; use one made with `createdb --encoding UTF8 --template template0`",
            server.encoding
        );
    }
    Ok(conn)
}

async fn check_reader(conn: &mut Connection) -> Result<installation::Installation> {
    let state = installation::get(conn).await?;
    if state.min_reader > installation::READER_VERSION {
        bail!(
            "a newer Skillhold has written to this database, in a form that this version would misread; upgrade"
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
