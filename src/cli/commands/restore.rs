//! `skillhold restore`.

use std::fs::File;
use std::io::{self};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;

use crate::cli::database::Database;
use crate::cli::output::show;
use crate::service::{Operator, PgConnectOptions};

#[derive(clap::Args)]
pub struct Restore {
    /// The backup, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

impl Restore {
    pub async fn run(self, data_dir: &Path, as_json: bool) -> Result<()> {
        let read = async |database: &PgConnectOptions| restore(database, &self.file, as_json).await;
        self.database.with_existing_or_new(data_dir, read).await
    }
}

async fn restore(database: &PgConnectOptions, file: &Path, as_json: bool) -> Result<()> {
    let restored = if file.as_os_str() == "-" {
        Operator::restore(database, io::stdin()).await
    } else {
        let input = File::open(file).with_context(|| format!("cannot read {}", file.display()))?;
        Operator::restore(database, input).await
    };
    let rows = restored.context("nothing was restored")?;
    show(as_json, &json!({ "rows": rows }), |_| {
        format!("Restored {rows} rows. `skillhold verify` checks them.")
    })
}
