//! `skillhold apply`.

use std::path::PathBuf;

use anyhow::Result;
use reqwest::Method;

use crate::cli::change::GuardedFlags;
use crate::cli::input::YamlFile;
use crate::cli::output::diagnostics;
use crate::cli::{Session, report};
use crate::wire::{AppliedConfig, Config, Strictness};

#[derive(clap::Args)]
pub struct Apply {
    /// The configuration in YAML or JSON, or `-` for standard input
    #[arg(long, short)]
    file: PathBuf,
    /// Fail, and change nothing, if the workspace would have any error afterwards
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    change: GuardedFlags,
}

impl Apply {
    pub async fn run(self, session: &Session) -> Result<()> {
        let (file, flags) = (YamlFile::read(&self.file)?, self.change.flags());
        let call = session
            .client
            .in_workspace(Method::PUT, &["config"])
            .query(&flags.options())
            .query(&Strictness { strict: self.strict })
            .json(&file.parse::<Config>()?);
        let applied: AppliedConfig = call.read().await.map_err(|error| file.locate(error))?;

        let dangling = applied.diagnostics.iter().filter(|found| found.contest.is_none());
        let lines: String = dangling
            .map(|found| format!("{}\n{}", found.subject, diagnostics([&found.diagnostic])))
            .collect();
        let summary = format!(
            "{} {}.\n{}\n{lines}",
            flags.tense("Applied to", "Would apply to"),
            session.client.workspace,
            report::changes(&applied.changes, true),
        );
        flags.show(session, &applied, &summary, &applied.effect)
    }
}
