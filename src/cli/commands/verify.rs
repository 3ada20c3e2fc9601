//! `skillhold verify`.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::cli::database::Database;
use crate::cli::output::{Reported, count, joined, show};
use crate::service::{Operator, PgConnectOptions};

#[derive(clap::Args)]
pub struct Verify {
    #[command(flatten)]
    database: Database,
}

impl Verify {
    pub async fn run(self, data_dir: &Path, as_json: bool) -> Result<()> {
        self.database
            .with_existing(data_dir, async |database| verify(database, as_json).await)
            .await
    }
}

async fn verify(database: &PgConnectOptions, as_json: bool) -> Result<()> {
    let found = Operator::connect(database).await?.verify().await?;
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
