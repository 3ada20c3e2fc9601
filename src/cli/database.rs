//! Which database a command that needs one uses.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use clap::builder::BoolishValueParser;

use crate::service::PgConnectOptions;
use crate::store::embedded::{self, Embedded, Source};

#[derive(clap::Args)]
#[command(next_help_heading = "Database")]
pub struct Database {
    /// A PostgreSQL to use in place of the embedded one. Plain DATABASE_URL works too
    #[arg(long, env = "SKILLHOLD_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// Refuse to run with no database URL, as a container should
    #[arg(long, env = "SKILLHOLD_NO_EMBEDDED", value_parser = BoolishValueParser::new())]
    no_embedded: bool,
    /// The folder of `postgres` and `initdb` [default: found on the system, else downloaded]
    #[arg(long, env = "SKILLHOLD_POSTGRES_BIN", value_name = "DIR")]
    postgres_bin: Option<PathBuf>,
    /// Pass over any PostgreSQL on the system, and use the downloaded one
    #[arg(long, env = "SKILLHOLD_NO_SYSTEM_POSTGRES", value_parser = BoolishValueParser::new())]
    no_system_postgres: bool,
    /// Where PostgreSQL is downloaded from
    #[arg(
        long,
        env = "SKILLHOLD_POSTGRES_MIRROR",
        default_value = embedded::DEFAULT_MIRROR,
        value_name = "URL"
    )]
    postgres_mirror: String,
}

impl Database {
    /// Does `work` on a database that Skillhold has used, whether or not a server is running.
    pub async fn with_existing(
        &self,
        data_dir: &Path,
        work: impl AsyncFnOnce(&PgConnectOptions) -> Result<()>,
    ) -> Result<()> {
        ensure!(
            self.external()?.is_some() || Embedded::exists(data_dir),
            "there is no database in {}; pass --data-dir, or set DATABASE_URL",
            data_dir.display()
        );
        self.with_existing_or_new(data_dir, work).await
    }

    /// Like `with_existing`, but makes an embedded database if there is none. One that is started
    /// here is stopped afterwards.
    pub async fn with_existing_or_new(
        &self,
        data_dir: &Path,
        work: impl AsyncFnOnce(&PgConnectOptions) -> Result<()>,
    ) -> Result<()> {
        if let Some(options) = self.external()?.or_else(|| Embedded::running(data_dir)) {
            return work(&options).await;
        }
        let embedded = self.start_embedded(data_dir).await?;
        let outcome = work(&embedded.connect_options()).await;
        embedded.stop().await;
        outcome
    }

    pub async fn start_embedded(&self, data_dir: &Path) -> Result<Embedded> {
        let source = Source {
            bin: self.postgres_bin.clone(),
            search_system: !self.no_system_postgres,
            mirror: self.postgres_mirror.clone(),
        };
        Embedded::start(data_dir, &source).await
    }

    pub fn external(&self) -> Result<Option<PgConnectOptions>> {
        let mut urls =
            self.database_url.clone().into_iter().chain(std::env::var("DATABASE_URL").ok());
        let Some(url) = urls.find(|url| !url.is_empty()) else {
            ensure!(
                !self.no_embedded,
                "there is no database, and --no-embedded is set; set DATABASE_URL"
            );
            return Ok(None);
        };
        // The URL may hold a password, so it is never repeated.
        let options = url
            .parse()
            .ok()
            .filter(|_| url.starts_with("postgres://") || url.starts_with("postgresql://"));
        options.map(Some).ok_or_else(|| {
            anyhow!("DATABASE_URL is wrong; write it as postgres://user:password@host/database")
        })
    }
}
