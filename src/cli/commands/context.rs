//! `skillhold context`.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::logout::revoke;
use crate::base::Name;
use crate::cli::connection::Connection;
use crate::cli::contexts::Contexts;
use crate::cli::output::{self, or_blank};

#[derive(clap::Args)]
pub struct ContextCommand {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the saved contexts
    #[command(alias = "ls")]
    List,
    /// Have later commands use a context, and the workspace in --workspace or else its token's
    Use {
        /// The context's name
        name: String,
    },
    /// Have later commands use no context, and so the server on this machine
    Unset,
    /// Log out of a context, and forget it
    Delete {
        /// The context's name
        name: String,
    },
}

/// A context without its secrets.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    name: String,
    server: String,
    workspace: Option<Name>,
    current: bool,
    logged_in: bool,
}

impl ContextCommand {
    pub async fn run(self, connection: &Connection) -> Result<()> {
        let message = match self.action.unwrap_or(Action::List) {
            Action::List => return list(Contexts::read()?, connection.json),
            Action::Use { name } => {
                let mut file = Contexts::lock().await?;
                file.saved.named(&name)?.workspace = connection.workspace.clone();
                file.saved.current = Some(name.clone());
                file.save()?;
                format!("The current context is {name}.")
            }
            Action::Unset => {
                let mut file = Contexts::lock().await?;
                file.saved.current = None;
                file.save()?;
                "There is no current context.".to_owned()
            }
            Action::Delete { name } => {
                let mut file = Contexts::lock().await?;
                let login = file.saved.named(&name)?.login.take();
                file.saved.contexts.remove(&name);
                file.saved.current.take_if(|current| *current == name);
                file.save()?;
                drop(file);
                revoke(login).await;
                format!("Deleted the context {name}.")
            }
        };
        output::show(connection.json, &json!({}), |_| message)
    }
}

fn list(Contexts { current, contexts }: Contexts, as_json: bool) -> Result<()> {
    let listed = Vec::from_iter(contexts.into_iter().map(|(name, context)| Listed {
        current: current.as_ref() == Some(&name),
        name,
        server: context.server,
        workspace: context.workspace,
        logged_in: context.login.is_some(),
    }));
    let row = |one: &Listed| {
        [
            if one.current { "*" } else { "" }.to_owned(),
            one.name.clone(),
            one.server.clone(),
            or_blank(one.workspace.as_ref()),
            if one.logged_in { "yes" } else { "no" }.to_owned(),
        ]
    };
    output::show(as_json, &json!({ "items": listed }), |_| match listed.is_empty() {
        true => "No contexts. Make one with `skillhold login URL`.".to_owned(),
        false => {
            output::table(["", "NAME", "SERVER", "WORKSPACE", "LOGGED IN"], listed.iter().map(row))
        }
    })
}
