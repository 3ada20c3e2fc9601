//! `skillhold agent`, `skillhold bundle` and `skillhold stage`.

use std::path::PathBuf;

use anyhow::Result;
use reqwest::Method;
use serde_json::Value;

use super::Session;
use super::grant::{spell, stored};
use super::input::YamlFile;
use super::output::{Reported, diagnostics, fields, joined, or_blank, shorten, table};
use crate::base::Name;
use crate::grant::{Agent, Bundle, Capabilities, Definition, Grant, McpServer};
use crate::library::{EffectiveSkill, GrantedBy};
use crate::wire::{Effective, StageChoice, StoredAgent, StoredBundle, StoredCapabilities};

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
    /// Create or replace an agent
    Put(Put),
    /// Delete an agent
    Delete(Id),
}

#[derive(clap::Subcommand)]
pub enum BundleCommand {
    /// List the bundles that the workspace sees
    #[command(alias = "ls")]
    List,
    /// Show a bundle's grants
    Show(Id),
    /// Create or replace a bundle
    Put(Put),
    /// Delete a bundle
    Delete(Id),
}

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

#[derive(clap::Args)]
pub struct Id {
    /// Its name
    id: String,
}

#[derive(clap::Args)]
pub struct Put {
    /// Its name
    id: Name,
    /// Its definition in YAML or JSON, or `-` for standard input
    #[arg(long, short)]
    file: PathBuf,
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
            Self::Put(put) => put.run::<Agent>(session, &["agents"]).await,
            Self::Delete(id) => id.delete(session, &["agents"]).await,
        }
    }
}

impl BundleCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        match self {
            Self::List => {
                let row = |bundle: &StoredBundle| {
                    let description =
                        shorten(bundle.description.as_deref().unwrap_or_default(), 60);
                    [
                        bundle.id.to_string(),
                        bundle.skills.len().to_string(),
                        home(&bundle.workspace, &bundle.pack),
                        description,
                    ]
                };
                let bundles =
                    client.in_workspace(Method::GET, &["bundles"]).read_list(None).await?;
                let empty = "No bundles. Make one with `skillhold grant SKILL --bundle NAME`.";
                session.show_list(
                    &bundles,
                    empty,
                    ["ID", "GRANTS", "DEFINED IN", "DESCRIPTION"],
                    row,
                )
            }
            Self::Show(Id { id }) => session.show(
                &client.in_workspace(Method::GET, &["bundles", &id]).read().await?,
                |bundle: &StoredBundle| {
                    let description = or_blank(bundle.description.as_ref());
                    fields([
                        ("Bundle", id.clone()),
                        ("Description", description),
                        ("Defined in", home(&bundle.workspace, &bundle.pack)),
                    ]) + &grants(&bundle.skills)
                },
            ),
            Self::Put(put) => put.run::<Bundle>(session, &["bundles"]).await,
            Self::Delete(id) => id.delete(session, &["bundles"]).await,
        }
    }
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

impl Put {
    async fn run<T: Definition>(self, session: &Session, collection: &[&str]) -> Result<()> {
        let file = YamlFile::read(&self.file)?;
        let definition: T = file.parse()?;
        let reply = session
            .client
            .in_workspace(Method::PUT, &[collection, &[&self.id]].concat())
            .json(&definition)
            .read()
            .await
            .map_err(|error| file.locate(error))?;
        stored(session, &self.id, &reply)
    }
}

impl Id {
    async fn delete(self, session: &Session, collection: &[&str]) -> Result<()> {
        session
            .client
            .in_workspace(Method::DELETE, &[collection, &[&self.id]].concat())
            .send()
            .await?;
        session.done(&format!("Deleted {}.", self.id))
    }
}

pub fn skill_table(skills: &[EffectiveSkill]) -> String {
    let row = |skill: &EffectiveSkill| {
        let ways = skill.granted_by.iter().map(GrantedBy::way);
        let listing = if skill.on_demand { "on demand" } else { "catalog" };
        [
            skill.name.to_string(),
            format!("{}@{}", skill.pack, skill.pack_version),
            listing.to_owned(),
            joined(ways),
        ]
    };
    if skills.is_empty() {
        "No skills.\n".to_owned()
    } else {
        table(["SKILL", "FROM", "LISTED", "GRANTED BY"], skills.iter().map(row))
    }
}

fn describe_preview(preview: &Effective) -> String {
    let facts = fields([
        ("Catalog", format!("{} characters", preview.catalog_chars)),
        ("MCP servers", joined(preview.mcp_servers.iter().map(|server| &server.id))),
        ("Required tools", joined(&preview.tools.required)),
        ("Denied tools", joined(&preview.tools.denied)),
    ]);
    format!("{}\n{facts}{}", skill_table(&preview.skills), diagnostics(&preview.diagnostics))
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

fn grants(grants: &[Grant]) -> String {
    let lines: String = grants.iter().map(|grant| format!("  {}\n", spell(grant))).collect();
    if lines.is_empty() {
        "No grants of its own.\n".to_owned()
    } else {
        format!("Grants:\n{lines}")
    }
}

fn servers(servers: &[McpServer]) -> String {
    joined(
        servers.iter().map(|server| {
            format!("{}{}", server.id, if server.required { "" } else { " (optional)" })
        }),
    )
}

fn home(workspace: &Name, pack: &Option<Name>) -> String {
    pack.as_ref().map_or_else(|| workspace.to_string(), |pack| format!("pack {pack}"))
}
