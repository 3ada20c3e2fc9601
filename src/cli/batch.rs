//! The flags that `preflight` and `delegate` share.

use anyhow::{Context, Result};

use crate::cli::Session;
use crate::wire::{Assignment, Batch};

#[derive(clap::Args)]
pub struct BatchOptions {
    /// One agent for each worker
    #[arg(required_unless_present = "replay", value_name = "AGENT")]
    pub agents: Vec<String>,
    /// Reuse what was frozen for this delegation instead; `mine` is your newest
    #[arg(long, conflicts_with_all = ["agents", "stage"], value_name = "DELEGATION")]
    replay: Option<String>,
    /// Add this stage's capabilities
    #[arg(long, short)]
    stage: Option<String>,
    /// The run to join [default: a new one]
    #[arg(long, short)]
    run: Option<String>,
    /// What the worker is to do
    #[arg(long)]
    objective: Option<String>,
    /// The child session's id, for a single worker [default: a new UUID]
    #[arg(long, value_name = "ID")]
    session_id: Option<String>,
    /// The MCP servers that the workers' host offers
    #[arg(long, value_delimiter = ',', value_name = "SERVER")]
    mcp: Vec<String>,
    /// Warnings that are to fail the preflight
    #[arg(long, value_delimiter = ',', value_name = "CODE")]
    fail_on: Vec<String>,
    /// Let users invoke the skills whose authors allow that
    #[arg(long)]
    allow_user_invocation: bool,
    /// How long the worker tokens last, as in `2h` [default: a day]
    #[arg(long, value_name = "TIME", value_parser = crate::cli::input::seconds)]
    token_ttl: Option<u32>,
    /// Fail a worker that gets no heartbeat and no status for so long, as in `60s`
    #[arg(long, value_name = "TIME", value_parser = crate::cli::input::seconds)]
    pub lease: Option<u32>,
    /// The person or the service that the work is for
    #[arg(long, value_name = "WHO")]
    on_behalf_of: Option<String>,
    /// How many descendants each worker may make [default: 0]
    #[arg(long, value_name = "N")]
    max_children: Option<u32>,
    /// Keep these workers out of every experiment
    #[arg(long)]
    no_experiments: bool,
}

impl BatchOptions {
    pub async fn batch(self, session: &Session) -> Result<Batch> {
        let replay = match &self.replay {
            Some(id) => Some(
                session
                    .delegation_id(id)
                    .await?
                    .parse()
                    .context("--replay takes a delegation's id, `mine` or `latest`")?,
            ),
            None => None,
        };
        let sources = self
            .agents
            .into_iter()
            .map(|agent| (Some(agent), None))
            .chain(replay.map(|id| (None, Some(id))));
        let assignments = sources.map(|(agent, replay_of)| Assignment {
            agent,
            replay_of,
            stage: self.stage.clone(),
            objective: self.objective.clone(),
            session_id: self.session_id.clone(),
            allow_user_invocation: self.allow_user_invocation,
            on_behalf_of: self.on_behalf_of.clone(),
            max_children: self.max_children,
            ..Assignment::default()
        });
        Ok(Batch {
            assignments: assignments.collect(),
            run: self.run,
            available_mcp_servers: Some(self.mcp),
            fail_on: Some(self.fail_on),
            token_ttl_seconds: self.token_ttl,
            lease_seconds: self.lease,
            experiments: self.no_experiments.then_some(false),
        })
    }
}
