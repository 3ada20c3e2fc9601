//! `skillhold agent`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::definitions::{Id, Put, Target, grants, home, servers};
use crate::cli::describe::skill_table;
use crate::cli::output::{Reported, fields, joined, or_blank, shorten, summed_diagnostics};
use crate::wire::{Effective, StageChoice, StoredAgent};

#[derive(clap::Subcommand)]
pub enum AgentCommand {
    /// List the agents that the workspace sees
    #[command(alias = "ls")]
    List,
    /// Show an agent's own definition
    Show(Id),
    /// Show all that an agent gets, and where each skill comes from
    #[command(alias = "effective")]
    Preview {
        /// The agent
        id: String,
        /// Add this stage's capabilities
        #[arg(long, short)]
        stage: Option<String>,
    },
    /// Create or replace an agent, also from a subagent file of Claude Code
    Put(Put),
    /// Delete an agent
    Delete(Target),
}

impl AgentCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let get =
            |path: &[&str]| session.client.in_workspace(Method::GET, &[&["agents"], path].concat());
        match self {
            Self::List => {
                let row = |agent: &StoredAgent| {
                    let description = shorten(agent.description.as_deref().unwrap_or_default(), 50);
                    [
                        agent.id.to_string(),
                        or_blank(agent.extends.as_ref()),
                        agent.skills.len().to_string(),
                        home(&agent.workspace, &agent.pack),
                        description,
                    ]
                };
                let empty = "No agents. Make one with `skillhold grant SKILL --agent NAME`.";
                session.show_list(
                    &get(&[]).read_list(None).await?,
                    empty,
                    ["ID", "EXTENDS", "GRANTS", "DEFINED IN", "DESCRIPTION"],
                    row,
                )
            }
            Self::Show(Id { id }) => session.show(&get(&[&id]).read().await?, describe_agent),
            Self::Preview { id, stage } => {
                let preview: Effective =
                    get(&[&id, "effective"]).query(&StageChoice { stage }).read().await?;
                session.show(&preview, describe_preview)?;
                if preview.diagnostics.iter().any(|found| found.is_error()) {
                    Err(Reported.into())
                } else {
                    Ok(())
                }
            }
            Self::Put(put) => put.run_for_agent(session).await,
            Self::Delete(target) => target.delete(session, &["agents"]).await,
        }
    }
}

fn describe_preview(preview: &Effective) -> String {
    let facts = fields([
        ("Catalog", format!("{} characters", preview.catalog_chars)),
        ("MCP servers", joined(preview.mcp_servers.iter().map(|server| &server.id))),
        ("Required tools", joined(&preview.tools.required)),
        ("Denied tools", joined(&preview.tools.denied)),
    ]);
    format!("{}\n{facts}{}", skill_table(&preview.skills), summed_diagnostics(&preview.diagnostics))
}

fn describe_agent(agent: &StoredAgent) -> String {
    let head = fields([
        ("Agent", agent.id.to_string()),
        ("Description", or_blank(agent.description.as_ref())),
        ("Defined in", home(&agent.workspace, &agent.pack)),
        ("Extends", or_blank(agent.extends.as_ref())),
        ("Removes", joined(&agent.skills_remove)),
        ("MCP servers", servers(&agent.mcp_servers)),
        ("Required tools", joined(&agent.tools.required)),
        ("Denied tools", joined(&agent.tools.denied)),
        ("System prompt", shorten(agent.system_prompt.as_deref().unwrap_or_default(), 200)),
    ]);
    head + &grants(&agent.skills)
}
