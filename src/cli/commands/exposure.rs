//! `skillhold exposure`.

use anyhow::Result;
use reqwest::Method;

use crate::base::Digest;
use crate::cli::Session;
use crate::cli::output::joined;
use crate::wire::Exposure;

#[derive(clap::Args)]
pub struct ShowExposure {
    /// The revision's whole digest
    revision: Digest,
}

impl ShowExposure {
    pub async fn run(self, session: &Session) -> Result<()> {
        let holders = session
            .client
            .in_workspace(Method::GET, &["revisions", &self.revision.to_string(), "exposure"])
            .read_list(None)
            .await?;
        let heads = ["DELEGATION", "WORKSPACE", "AGENT", "STATUS", "AS", "EXPOSURE"];
        session.show_list(
            &holders,
            "No delegation here or below holds it.",
            heads,
            |holder: &Exposure| {
                let ways = [
                    (true, "held"),
                    (holder.loaded, "loaded"),
                    (holder.read, "read"),
                    (holder.exported, "exported"),
                ];
                let ways = joined(ways.iter().filter(|(did, _)| *did).map(|(_, way)| way));
                [
                    holder.delegation.to_string(),
                    holder.workspace.to_string(),
                    holder.agent.clone(),
                    holder.status.to_string(),
                    joined(&holder.skills),
                    ways,
                ]
            },
        )
    }
}
