//! `skillhold token`.

use anyhow::Result;
use chrono::{TimeDelta, Utc};
use reqwest::Method;

use super::Session;
use super::output::{note, time};
use crate::wire::{IssuedToken, NewToken, Role, Token};

#[derive(clap::Subcommand)]
pub enum TokenCommand {
    /// Make a token for the workspace and those below it, and print its secret
    Create {
        /// What activity and the audit list will call it
        name: String,
        /// What it may do
        #[arg(long, short)]
        role: Role,
        /// Let it expire after this many days
        #[arg(long, value_name = "DAYS", value_parser = clap::value_parser!(u16).range(1..))]
        expires_in: Option<u16>,
    },
    /// List the tokens that you administer
    #[command(alias = "ls")]
    List,
    /// Delete a token, which stops working at once
    Delete {
        /// The token's id
        id: String,
    },
}

impl TokenCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let client = &session.client;
        match self {
            Self::Create { name, role, expires_in } => {
                let expires_at = expires_in.map(|days| Utc::now() + TimeDelta::days(days.into()));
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
                client.v1(Method::DELETE, &["tokens", &id]).send().await?;
                session.done("Deleted the token.")
            }
        }
    }
}
