//! Which server a command talks to, and as whom.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::BoolishValueParser;
use reqwest::Url;
use serde::Serialize;

use super::output;
use crate::base::urls::is_loopback;
use crate::base::{Name, text};
use crate::client::Client;
use crate::service::claimed_delegation;
use crate::store::embedded::default_data_dir;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7420";

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Connection {
    /// The server [default: http://127.0.0.1:7420]
    #[arg(long, global = true, env = "SKILLHOLD_URL", hide_env_values = true)]
    url: Option<String>,
    /// Your token [default: the admin token of a server on this machine]
    #[arg(
        long,
        global = true,
        env = "SKILLHOLD_TOKEN",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    token: Option<String>,
    /// The workspace to work in
    #[arg(long, short, global = true, env = "SKILLHOLD_WORKSPACE", default_value = "default")]
    pub workspace: Name,
    /// Where the embedded database and its admin token are kept
    #[arg(long, global = true, env = "SKILLHOLD_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long, global = true, env = "SKILLHOLD_JSON", value_parser = BoolishValueParser::new())]
    pub json: bool,
}

pub struct Session {
    pub client: Client,
    /// Set for a worker token.
    pub own_delegation: Option<uuid::Uuid>,
    pub json: bool,
}

impl Connection {
    pub fn data_dir(&self) -> PathBuf {
        self.data_dir.clone().unwrap_or_else(default_data_dir)
    }

    pub fn url(&self, default: &str) -> Result<Url> {
        let url = self.url.as_deref().filter(|url| !url.is_empty()).unwrap_or(default);
        parse_url(&if url.contains("://") { url.to_owned() } else { format!("http://{url}") })
            .context("--url is wrong")
    }

    pub fn open(&self) -> Result<Session> {
        let url = self.url(DEFAULT_ADDRESS)?;
        let token = match self.token.clone().filter(|token| !token.is_empty()) {
            Some(token) => token,
            // A local secret must never go to another machine unasked.
            None if !is_loopback(&url) => {
                bail!("there is no token for that server; pass --token, or set SKILLHOLD_TOKEN")
            }
            None => self.local_admin_token()?,
        };
        Ok(Session {
            own_delegation: claimed_delegation(token.trim()),
            client: Client::new(url, &token, self.workspace.clone())?,
            json: self.json,
        })
    }

    fn local_admin_token(&self) -> Result<String> {
        if let Some(token) =
            std::env::var("SKILLHOLD_ADMIN_TOKEN").ok().filter(|token| !token.is_empty())
        {
            return Ok(token);
        }
        let named = std::env::var_os("SKILLHOLD_ADMIN_TOKEN_FILE").filter(|file| !file.is_empty());
        let file = named.map_or_else(|| admin_token_file(&self.data_dir()), PathBuf::from);
        std::fs::read_to_string(&file).with_context(|| {
            format!(
                "there is no token; pass --token, or set SKILLHOLD_TOKEN. `skillhold mint-token` \
                 makes one, and an embedded `skillhold serve` keeps one in {}",
                file.display()
            )
        })
    }
}

impl Session {
    /// Prints a reply: as JSON, or as `describe` tells it.
    pub fn show<T: Serialize>(&self, value: &T, describe: impl FnOnce(&T) -> String) -> Result<()> {
        output::show(self.json, value, describe)
    }

    /// Prints a list: as a page of JSON, or as a table with a row for each item.
    pub fn show_list<T: Serialize, const N: usize>(
        &self,
        items: &[T],
        empty: &str,
        heads: [&str; N],
        row: impl Fn(&T) -> [String; N],
    ) -> Result<()> {
        let page = serde_json::json!({ "items": items });
        self.show(&page, |_| {
            if items.is_empty() {
                empty.to_owned()
            } else {
                output::table(heads, items.iter().map(row))
            }
        })
    }

    /// Confirms a request that has no reply.
    pub fn done(&self, message: &str) -> Result<()> {
        self.show(&serde_json::json!({}), |_| message.to_owned())
    }
}

pub fn admin_token_file(data_dir: &Path) -> PathBuf {
    data_dir.join("admin-token")
}

pub fn parse_url(url: &str) -> Result<Url> {
    match Url::parse(url) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        _ => bail!("{} is not an http or https URL", text::quote(url)),
    }
}
