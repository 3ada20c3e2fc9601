//! `skillhold audit`.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::output::{FEW, first, shorten, time};
use crate::wire::{AuditEntry, AuditFilter};

#[derive(clap::Args)]
pub struct Audit {
    /// Include the workspaces below this one
    #[arg(long)]
    descendants: bool,
    /// The most to show
    #[arg(long, short = 'n', default_value = "30")]
    limit: NonZeroUsize,
}

impl Audit {
    pub async fn run(self, session: &Session) -> Result<()> {
        let filter = AuditFilter { descendants: self.descendants, newest_first: true };
        let entries = session
            .client
            .in_workspace(Method::GET, &["audit"])
            .query(&filter)
            .read_list(Some(self.limit.get()))
            .await?;
        session.show_list(
            &entries,
            "No changes.",
            ["TIME", "WORKSPACE", "ACTOR", "ACTION", "TARGET", "AFTER", "BROKE"],
            |entry: &AuditEntry| {
                let after = if entry.after.is_null() {
                    String::new()
                } else {
                    shorten(&entry.after.to_string(), 60)
                };
                let broken = entry.broken_agents.iter().map(|broken| &broken.agent);
                [
                    time(entry.at),
                    entry.workspace.clone(),
                    entry.actor.clone(),
                    format!("{}{}", entry.action, if entry.forced { " (forced)" } else { "" }),
                    entry.target.clone(),
                    after,
                    first(BTreeSet::from_iter(broken).into_iter(), FEW),
                ]
            },
        )
    }
}
