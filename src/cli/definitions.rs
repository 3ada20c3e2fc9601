//! What `agent`, `bundle` and `stage` share.

use std::path::PathBuf;

use anyhow::Result;
use reqwest::Method;

use super::Session;
use super::grants::{as_typed, stored};
use super::input::YamlFile;
use super::output::joined;
use crate::base::Name;
use crate::domain::grant::{Definition, Grant, McpServer};

#[derive(clap::Args)]
pub struct Id {
    /// Its name
    pub id: String,
}

#[derive(clap::Args)]
pub struct Put {
    /// Its name
    id: Name,
    /// Its definition in YAML or JSON, or `-` for standard input
    #[arg(long, short)]
    file: PathBuf,
}

impl Put {
    pub async fn run<T: Definition>(self, session: &Session, collection: &[&str]) -> Result<()> {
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
    pub async fn delete(self, session: &Session, collection: &[&str]) -> Result<()> {
        session
            .client
            .in_workspace(Method::DELETE, &[collection, &[&self.id]].concat())
            .send()
            .await?;
        session.done(&format!("Deleted {}.", self.id))
    }
}

pub fn grants(grants: &[Grant]) -> String {
    let lines: String = grants.iter().map(|grant| format!("  {}\n", as_typed(grant))).collect();
    if lines.is_empty() {
        "No grants of its own.\n".to_owned()
    } else {
        format!("Grants:\n{lines}")
    }
}

pub fn servers(servers: &[McpServer]) -> String {
    joined(
        servers.iter().map(|server| {
            format!("{}{}", server.id, if server.required { "" } else { " (optional)" })
        }),
    )
}

pub fn home(workspace: &Name, pack: &Option<Name>) -> String {
    pack.as_ref().map_or_else(|| workspace.to_string(), |pack| format!("pack {pack}"))
}
