//! `skillhold stage`.

use anyhow::Result;
use reqwest::Method;
use serde_json::Value;

use crate::base::Name;
use crate::cli::Session;
use crate::cli::definitions::{Id, Put, grants, servers};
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
    Create(Id),
    /// Create or replace a stage
    Put(Put),
    /// Delete a stage
    Delete(Id),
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
            Self::Create(Id { id }) => {
                let call = client
                    .in_workspace(Method::PUT, &[STAGES, &[&id]].concat())
                    .header("if-none-match", Some("*"));
                stored(session, &id, &call.json(&Capabilities::default()).read::<Value>().await?)
            }
            Self::Put(put) => put.run::<Capabilities>(session, STAGES).await,
            Self::Delete(id) => id.delete(session, STAGES).await,
        }
    }
}
