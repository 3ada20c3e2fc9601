//! The commands that go to the database, and not to a server.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::database::Database;
use super::output::{Reported, count, joined, show};
use crate::embedded::Embedded;
use crate::service::{Garbage, Operator, PgConnectOptions};

#[derive(clap::Subcommand)]
pub enum OperatorCommand {
    /// Hash all that is stored again, and name what each fault touches
    Verify(Database),
    /// Free the content that nothing refers to
    Gc {
        /// Only say what would be freed
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        database: Database,
    },
    /// Write the whole database to one file. The service may be running
    Backup {
        /// The file to write, or `-` for standard output
        file: PathBuf,
        #[command(flatten)]
        database: Database,
    },
    /// Fill a new database, or a new data directory, from a backup
    Restore {
        /// The backup, or `-` for standard input
        file: PathBuf,
        #[command(flatten)]
        database: Database,
    },
    /// Make an admin token with the database's credentials, when no other is at hand
    MintToken {
        /// What the audit list will call it
        #[arg(default_value = "operator")]
        name: String,
        /// How long it lasts, as in `12h` [default: until it is deleted]
        #[arg(long, value_name = "TIME", value_parser = super::input::seconds)]
        expires_in: Option<u32>,
        #[command(flatten)]
        database: Database,
    },
}

impl OperatorCommand {
    pub async fn run(self, data_dir: &Path, as_json: bool) -> Result<()> {
        let (Self::Verify(database)
        | Self::Gc { database, .. }
        | Self::Backup { database, .. }
        | Self::Restore { database, .. }
        | Self::MintToken { database, .. }) = &self;
        if let Some(options) = database.external()?.or_else(|| Embedded::running(data_dir)) {
            return self.run_on(&options, as_json).await;
        }
        if !Embedded::exists(data_dir) && !matches!(self, Self::Restore { .. }) {
            bail!(
                "there is no database in {}; pass --data-dir, or set DATABASE_URL",
                data_dir.display()
            );
        }
        let embedded = database.start_embedded(data_dir).await?;
        let outcome = self.run_on(&embedded.connect_options(), as_json).await;
        embedded.stop().await;
        outcome
    }

    async fn run_on(self, database: &PgConnectOptions, as_json: bool) -> Result<()> {
        let operator = Operator::connect(database);
        match self {
            Self::Verify(_) => verify(operator.await?, as_json).await,
            Self::Gc { dry_run, .. } => {
                show(as_json, &operator.await?.collect_garbage(dry_run).await?, |garbage| {
                    describe(garbage, dry_run)
                })
            }
            Self::Backup { file, .. } => back_up(operator.await?, &file, as_json).await,
            Self::Restore { file, .. } => {
                let restored = match file.to_str() {
                    Some("-") => Operator::restore(database, io::stdin()).await,
                    _ => {
                        Operator::restore(
                            database,
                            File::open(&file)
                                .with_context(|| format!("cannot read {}", file.display()))?,
                        )
                        .await
                    }
                };
                let rows = restored.context("nothing was restored")?;
                show(as_json, &json!({ "rows": rows }), |_| {
                    format!("Restored {rows} rows. `skillhold verify` checks them.")
                })
            }
            Self::MintToken { name, expires_in, .. } => {
                show(as_json, &operator.await?.mint_token(name, expires_in).await?, |issued| {
                    issued.token.clone()
                })
            }
        }
    }
}

async fn verify(mut operator: Operator, as_json: bool) -> Result<()> {
    let found = operator.verify().await?;
    show(as_json, &found, |found| {
        let mut lines = Vec::new();
        for fault in &found.faults {
            lines.push(format!(
                "The {} {} is {}.",
                fault.kind,
                fault.digest,
                if fault.is_missing { "missing" } else { "damaged" }
            ));
            lines.extend(fault.skills.iter().map(|skill| format!("  in {skill}")));
            if fault.delegation_count > 0 {
                lines.push(format!(
                    "  in {}: {}",
                    count(fault.delegation_count as usize, "delegation"),
                    joined(&fault.delegations)
                ));
            }
        }
        let advice =
            if found.faults.is_empty() { "" } else { " Restore the database from a backup." };
        lines.push(format!(
            "Checked {}, and found {}.{advice}",
            count(found.checked, "item"),
            count(found.faults.len(), "fault")
        ));
        lines.join("\n")
    })?;
    ensure!(found.faults.is_empty(), Reported);
    Ok(())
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

fn describe(garbage: &Garbage, dry_run: bool) -> String {
    let counts = [
        (garbage.files, "file"),
        (garbage.revisions, "revision"),
        (garbage.snapshots, "snapshot"),
        (garbage.provenances, "provenance"),
    ];
    let counts = joined(counts.map(|(number, noun)| count(number as usize, noun)));
    format!(
        "{} {}: {counts}.",
        if dry_run { "Would free" } else { "Freed" },
        indicatif::HumanBytes(garbage.bytes as u64)
    )
}
