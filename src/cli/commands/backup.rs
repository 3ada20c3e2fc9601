//! `skillhold backup`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::cli::database::Database;
use crate::cli::output::show;
use crate::service::{Operator, PgConnectOptions};

#[derive(clap::Args)]
pub struct Backup {
    /// The file to write, or `-` for standard output
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

impl Backup {
    pub async fn run(self, data_dir: &Path, as_json: bool) -> Result<()> {
        let write = async |database: &PgConnectOptions| {
            back_up(Operator::connect(database).await?, &self.file, as_json).await
        };
        self.database.with_existing(data_dir, write).await
    }
}

async fn back_up(mut operator: Operator, file: &Path, as_json: bool) -> Result<()> {
    if file.as_os_str() == "-" {
        ensure!(!io::stdout().is_terminal(), "a backup is not text; name a file, or redirect it");
        return operator.back_up(io::stdout()).await.map(drop);
    }
    ensure!(!file.is_dir(), "{} is a folder; name a file in it", file.display());
    // A temporary file has mode 0600, and an earlier backup stays until this one is whole.
    let write = async {
        let mut staging =
            tempfile::NamedTempFile::new_in(std::path::absolute(file)?.with_file_name(""))?;
        let rows = operator.back_up(&mut staging).await?;
        staging.as_file().sync_all()?;
        staging.persist(file)?;
        anyhow::Ok(rows)
    };
    let rows = write.await.with_context(|| format!("cannot back up to {}", file.display()))?;
    show(as_json, &json!({ "rows": rows }), |_| format!("Wrote {rows} rows to {}.", file.display()))
}
