//! Opens the database, brings it up to date, and seeds a new one.

use std::io::Cursor;

use anyhow::{Context, Result, bail};
use sqlx::PgPool;
use tokio::sync::Semaphore;

use super::{HEAVY_JOBS, Service, Settings};
use crate::base::Digest;
use crate::pack::ZipWriter;
use crate::replica::Replica;
use crate::store::{self, installation};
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
    pub async fn open(pool: PgPool, settings: Settings) -> Result<Self> {
        let server = installation::server_facts(&mut *pool.acquire().await?).await?;
        if server.version < OLDEST_SERVER {
            bail!("the database server is PostgreSQL {}; use 15 or later", server.version / 10_000);
        }
        if server.encoding != "UTF8" {
            bail!(
                "the database's encoding is {}; use one made with `createdb --encoding UTF8 --template template0`",
                server.encoding
            );
        }
        installation::migrate(&pool).await.context("cannot migrate the database")?;
        let state = installation::get(&mut *pool.acquire().await?).await?;
        if state.min_reader > installation::READER_VERSION {
            bail!(
                "a newer Skillhold has written to this database, in a form that this version would misread; upgrade"
            );
        }

        let service = Self {
            replica: Replica::start(&pool, settings.cache_size, settings.index_size),
            pool,
            limits: settings.limits,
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

    /// Succeeds while requests can be answered.
    pub async fn check_ready(&self) -> super::Result<()> {
        let question = store::gate::Question {
            secret_hash: Digest::of(""),
            workspace: None,
            delegation: None,
        };
        Ok(self.replica.gate.submit(question).await.map(drop)?)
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
