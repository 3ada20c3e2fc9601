//! `skillhold gc`.

use std::path::Path;

use anyhow::Result;

use crate::cli::database::Database;
use crate::cli::output::{count, joined, show};
use crate::domain::garbage::Garbage;
use crate::service::{Operator, PgConnectOptions};

#[derive(clap::Args)]
pub struct Gc {
    /// Only say what would be freed
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    database: Database,
}

impl Gc {
    pub async fn run(self, data_dir: &Path, as_json: bool) -> Result<()> {
        let collect = async |database: &PgConnectOptions| {
            let garbage = Operator::connect(database).await?.collect_garbage(self.dry_run).await?;
            show(as_json, &garbage, |garbage| describe(garbage, self.dry_run))
        };
        self.database.with_existing(data_dir, collect).await
    }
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
