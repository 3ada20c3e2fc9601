//! `skillhold apply`.

use std::path::PathBuf;

use anyhow::Result;
use reqwest::Method;

use crate::cli::input::YamlFile;
use crate::cli::output::diagnostics;
use crate::cli::{Session, report};
use crate::wire::{AppliedConfig, ChangeOptions, Config};

#[derive(clap::Args)]
pub struct Apply {
    /// The configuration in YAML or JSON, or `-` for standard input
    #[arg(long, short)]
    file: PathBuf,
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Go ahead even if agents would break
    #[arg(long)]
    force: bool,
}

impl Apply {
    pub async fn run(self, session: &Session) -> Result<()> {
        let file = YamlFile::read(&self.file)?;
        let options = ChangeOptions { dry_run: self.dry_run, force: self.force };
        let call = session
            .client
            .in_workspace(Method::PUT, &["config"])
            .query(&options)
            .json(&file.parse::<Config>()?);
        session.show(
            &call.read().await.map_err(|error| file.locate(error))?,
            |applied: &AppliedConfig| {
                let headline =
                    if self.dry_run { "Dry run. Nothing was changed." } else { "Applied." };
                let dangling = applied.diagnostics.iter().filter(|found| found.contest.is_none());
                let lines: String = dangling
                    .map(|found| format!("{}\n{}", found.subject, diagnostics([&found.diagnostic])))
                    .collect();
                format!(
                    "{headline}\n{}{}\n{lines}",
                    report::changes(&applied.changes, true),
                    report::broken_agents(&applied.broken_agents)
                )
            },
        )
    }
}
