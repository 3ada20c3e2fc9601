//! What `agent`, `bundle` and `stage` share.

use std::path::PathBuf;

use anyhow::{Context, Result};
use reqwest::Method;

use super::Session;
use super::change::ChangeFlags;
use super::grants::{as_typed, stored};
use super::input::YamlFile;
use super::output::joined;
use crate::base::{Limits, Name};
use crate::domain::grant::{Definition, Grant, McpServer};
use crate::domain::pack::subagent_of;
use crate::domain::skill::{Document, is_markdown};

#[derive(clap::Args)]
pub struct Id {
    /// Its name
    pub id: String,
}

/// Names a definition to create or to delete.
#[derive(clap::Args)]
pub struct Target {
    /// Its name
    pub id: String,
    #[command(flatten)]
    pub change: ChangeFlags,
}

#[derive(clap::Args)]
pub struct Put {
    /// Its name
    id: Name,
    /// Its definition in YAML or JSON, or `-` for standard input
    #[arg(long, short)]
    file: PathBuf,
    #[command(flatten)]
    change: ChangeFlags,
}

impl Put {
    pub async fn run<T: Definition>(self, session: &Session, collection: &[&str]) -> Result<()> {
        let file = YamlFile::read(&self.file)?;
        let definition: T = file.parse()?;
        self.store(session, collection, &file, &definition).await
    }

    /// An agent may also be a subagent file of Claude Code.
    pub async fn run_for_agent(self, session: &Session) -> Result<()> {
        let file = YamlFile::read(&self.file)?;
        let document = Document::parse(file.text().as_bytes(), &Limits::default());
        let agent = match subagent_of(&document) {
            Some(agent) => agent,
            None if is_markdown(&self.file.to_string_lossy()) => file.parse().context(
                "a subagent file needs `name` and `description` between two `---` lines at its top",
            )?,
            None => file.parse()?,
        };
        self.store(session, &["agents"], &file, &agent).await
    }

    async fn store(
        &self,
        session: &Session,
        collection: &[&str],
        file: &YamlFile,
        definition: &impl Definition,
    ) -> Result<()> {
        let reply = session
            .client
            .in_workspace(Method::PUT, &[collection, &[&self.id]].concat())
            .query(&self.change.options())
            .json(definition)
            .read()
            .await
            .map_err(|error| file.locate(error))?;
        stored(session, self.change, &self.id, &reply)
    }
}

impl Target {
    pub async fn delete(self, session: &Session, collection: &[&str]) -> Result<()> {
        let call = session.client.in_workspace(Method::DELETE, &[collection, &[&self.id]].concat());
        self.change.delete(session, call, &self.id).await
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
