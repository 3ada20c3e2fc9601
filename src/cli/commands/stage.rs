//! `skillhold stage`.

use anyhow::Result;
use reqwest::Method;

use crate::base::Name;
use crate::cli::Session;
use crate::cli::definitions::{Put, Target, grants, servers};
use crate::cli::grants::stored;
use crate::cli::output::{fields, joined, or_blank};
use crate::domain::grant::Capabilities;
use crate::wire::StoredCapabilities;

#[derive(clap::Subcommand)]
pub enum StageCommand {
    /// List the stages
    #[command(alias = "ls")]
    List,
    /// Show what a stage adds, or with no name what every worker gets
    Show {
        /// The stage
        id: Option<String>,
    },
    /// Create an empty stage
    Create(Target),
    /// Create or replace a stage
    Put(Put),
    /// Delete a stage
    Delete(Target),
}

impl StageCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        const STAGES: &[&str] = &["capabilities", "stages"];
        let client = &session.client;
        match self {
            Self::List => {
                let row = |stage: &StoredCapabilities| {
                    let inherited = joined(stage.inherited.iter().map(|layer| &layer.workspace));
                    [
                        or_blank(stage.stage.as_ref()),
                        stage.skills.len().to_string(),
                        servers(&stage.mcp_servers),
                        inherited,
                    ]
                };
                let stages = client.in_workspace(Method::GET, STAGES).read_list(None).await?;
                session.show_list(
                    &stages,
                    "No stages. Make one with `skillhold stage create NAME`.",
                    ["STAGE", "GRANTS", "MCP SERVERS", "ADDS TO"],
                    row,
                )
            }
            Self::Show { id } => {
                let path = id
                    .as_deref()
                    .map_or(vec!["capabilities", "global"], |id| [STAGES, &[id]].concat());
                session.show(
                    &client.in_workspace(Method::GET, &path).read().await?,
                    |shared: &StoredCapabilities| {
                        let layer = |workspace: &Name, skills, mcp_servers| {
                            fields([
                                ("Workspace", workspace.to_string()),
                                ("MCP servers", servers(mcp_servers)),
                            ]) + &grants(skills)
                        };
                        let inherited = shared.inherited.iter().map(|other| {
                            layer(&other.workspace, &other.skills, &other.mcp_servers)
                        });
                        std::iter::once(layer(
                            &client.workspace,
                            &shared.skills,
                            &shared.mcp_servers,
                        ))
                        .chain(inherited)
                        .collect::<Vec<_>>()
                        .join("\n")
                    },
                )
            }
            Self::Create(Target { id, change }) => {
                let call = client
                    .in_workspace(Method::PUT, &[STAGES, &[&id]].concat())
                    .query(&change.options())
                    .header("if-none-match", Some("*"));
                stored(session, change, &id, &call.json(&Capabilities::default()).read().await?)
            }
            Self::Put(put) => put.run::<Capabilities>(session, STAGES).await,
            Self::Delete(target) => target.delete(session, STAGES).await,
        }
    }
}
