//! `skillhold workspace`.

use anyhow::Result;
use reqwest::Method;

use crate::base::Name;
use crate::cli::output::{or_blank, time};
use crate::cli::{Session, effect};
use crate::wire::{Workspace, WorkspaceRequest};

#[derive(clap::Subcommand)]
pub enum WorkspaceCommand {
    /// List the workspaces that your token covers
    #[command(alias = "ls")]
    List,
    /// Create a workspace
    Create {
        /// Its name
        name: Name,
        /// Its parent [default: the one in --workspace]
        #[arg(long)]
        parent: Option<Name>,
    },
    /// Give a workspace another parent
    Move {
        /// The workspace
        name: Name,
        /// Its new parent
        #[arg(long)]
        parent: Name,
    },
    /// Delete an empty workspace, with its tokens
    Delete {
        /// The workspace
        name: Name,
    },
}

impl WorkspaceCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        let (name, parent, condition) = match self {
            Self::List => {
                let row = |workspace: &Workspace| {
                    [
                        workspace.name.to_string(),
                        or_blank(workspace.parent.as_ref()),
                        time(workspace.created_at),
                    ]
                };
                return session.show_list(
                    &client.v1(Method::GET, &["workspaces"]).read_list(None).await?,
                    "",
                    ["NAME", "PARENT", "CREATED"],
                    row,
                );
            }
            Self::Delete { name } => {
                client.v1(Method::DELETE, &["workspaces", &name]).send().await?;
                return session.done(&format!("Deleted {name}."));
            }
            Self::Create { name, parent } => {
                (name, parent.unwrap_or_else(|| client.workspace.clone()), "if-none-match")
            }
            Self::Move { name, parent } => (name, parent, "if-match"),
        };
        let call = client.v1(Method::PUT, &["workspaces", &name]).header(condition, Some("*"));
        session.show(
            &call.json(&WorkspaceRequest { parent: Some(parent.clone()) }).read().await?,
            |workspace: &Workspace| {
                format!(
                    "{name} is below {parent}.\n{}",
                    effect::broken_agents(&workspace.broken_agents)
                )
            },
        )
    }
}
