//! `skillhold token`.

use std::iter::successors;

use anyhow::{Context, Result, ensure};
use chrono::{TimeDelta, Utc};
use reqwest::Method;
use uuid::Uuid;

use crate::base::{Name, Prefix, text};
use crate::cli::Session;
use crate::cli::output::{joined, note, time};
use crate::domain::role::Role;
use crate::wire::{IssuedToken, NewToken, Token, Workspace};

#[derive(clap::Subcommand)]
pub enum TokenCommand {
    /// Make a token for the workspace and those below it, and print its secret
    Create {
        /// What activity and the audit list will call it
        name: String,
        /// What it may do
        #[arg(long)]
        role: Role,
        /// How long it lasts, as in `90d` [default: until it is deleted]
        #[arg(long, value_name = "TIME", value_parser = crate::cli::input::seconds)]
        expires_in: Option<u32>,
    },
    /// List the tokens that you administer
    #[command(alias = "ls")]
    List,
    /// Delete a token, which stops working at once
    Delete {
        /// Its id; or, in the workspace and those below it, its name or the start of its id
        id: String,
    },
}

impl TokenCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        match self {
            Self::Create { name, role, expires_in } => {
                let expires_at =
                    expires_in.map(|seconds| Utc::now() + TimeDelta::seconds(seconds.into()));
                let request =
                    NewToken { name, role, workspace: client.workspace.clone(), expires_at };
                session.show(
                    &client.v1(Method::POST, &["tokens"]).json(&request).read().await?,
                    |issued: &IssuedToken| {
                        note(&format!(
                            "Made the token {}. Its secret is shown this once:",
                            issued.details.id
                        ));
                        issued.token.clone()
                    },
                )
            }
            Self::List => {
                let tokens = client.v1(Method::GET, &["tokens"]).read_list(None).await?;
                let empty = "No tokens. Make one with `skillhold token create NAME --role ROLE`.";
                session.show_list(
                    &tokens,
                    empty,
                    ["ID", "NAME", "ROLE", "WORKSPACE", "EXPIRES"],
                    |token: &Token| {
                        let expires = token.expires_at.map_or_else(|| "never".to_owned(), time);
                        [
                            token.id.to_string(),
                            token.name.clone(),
                            token.role.as_str().to_owned(),
                            token.workspace.to_string(),
                            expires,
                        ]
                    },
                )
            }
            Self::Delete { id } => {
                let (id, which) = match id.parse::<Uuid>() {
                    Ok(id) => (id, id.to_string()),
                    Err(_) => find(session, &id).await.map(|found| (found.id, describe(&found)))?,
                };
                client.v1(Method::DELETE, &["tokens", &id.to_string()]).send().await?;
                session.done(&format!("Deleted the token {which}."))
            }
        }
    }
}

/// Names are not unique, so one that several tokens have stands for none of them.
async fn find(session: &Session, given: &str) -> Result<Token> {
    let client = &session.client;
    let mut tokens: Vec<Token> = client.v1(Method::GET, &["tokens"]).read_list(None).await?;
    let all: Vec<Workspace> = client.v1(Method::GET, &["workspaces"]).read_list(None).await?;
    let parent_of = |name: &Name| all.iter().find(|it| it.name == *name)?.parent.clone();
    let ids = given.parse::<Prefix>().ok().map(|prefix| prefix.ids());
    tokens.retain(|it| it.name == given || ids.as_ref().is_some_and(|ids| ids.contains(&it.id)));
    tokens.retain(|it| {
        let mut lineage = successors(Some(it.workspace.clone()), parent_of).take(all.len());
        lineage.any(|name| name == client.workspace)
    });
    ensure!(
        tokens.len() < 2,
        "more than one token fits {}: {}; give one's id",
        text::quote(given),
        joined(tokens.iter().map(describe))
    );
    tokens.pop().with_context(|| {
        let place = &client.workspace;
        format!("no token has that name or id in {place} or below; see `skillhold token list`")
    })
}

fn describe(Token { id, role, workspace, .. }: &Token) -> String {
    format!("{id} ({} in {workspace})", role.as_str())
}
