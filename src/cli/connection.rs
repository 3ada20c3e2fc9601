//! Which server a command talks to, and as whom.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::builder::BoolishValueParser;
use reqwest::{Method, Url};
use serde::Serialize;

use super::contexts::Contexts;
use super::{output, renewal};
use crate::base::urls::is_loopback;
use crate::base::{ErrorCode, Name, text};
use crate::client::{Client, Refusal, address_of, is_transient};
use crate::service::claimed_delegation;
use crate::store::embedded::default_data_dir;
use crate::wire::Caller;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:7420";

/// How long the server may take to say whose token it is.
const LOOKUP_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Connection {
    /// The server [default: the context's, or http://127.0.0.1:7420]
    #[arg(long, global = true, env = "SKILLHOLD_URL", hide_env_values = true)]
    url: Option<String>,
    /// Your token [default: from `login`, or the admin token of a server on this machine]
    #[arg(
        long,
        global = true,
        env = "SKILLHOLD_TOKEN",
        hide_env_values = true,
        allow_hyphen_values = true
    )]
    token: Option<String>,
    /// The workspace to work in [default: the context's, or your token's own]
    #[arg(long, short, global = true, env = "SKILLHOLD_WORKSPACE")]
    pub workspace: Option<Name>,
    /// The saved server and login to use [default: the current one]
    #[arg(long, global = true, env = "SKILLHOLD_CONTEXT", value_name = "NAME")]
    pub context: Option<String>,
    /// Where the embedded database and its admin token are kept
    #[arg(long, global = true, env = "SKILLHOLD_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long, global = true, env = "SKILLHOLD_JSON", value_parser = BoolishValueParser::new())]
    pub json: bool,
}

/// A context's name and workspace.
type ContextInUse = (String, Option<Name>);

pub struct Session {
    pub client: Client,
    /// Set for a worker token.
    pub own_delegation: Option<uuid::Uuid>,
    /// The context whose login it uses.
    pub context: Option<String>,
    pub json: bool,
}

impl Connection {
    pub fn data_dir(&self) -> PathBuf {
        self.data_dir.clone().unwrap_or_else(default_data_dir)
    }

    pub fn given_url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    pub fn given_token(&self) -> Option<&str> {
        self.token.as_deref().filter(|token| !token.is_empty())
    }

    /// The given token, unless it is SKILLHOLD_TOKEN's and SKILLHOLD_URL does not name `server`.
    pub fn token_meant_for(&self, server: &Url) -> Option<&str> {
        let variable = |name| std::env::var(name).ok();
        let meant = variable("SKILLHOLD_URL").and_then(|url| server_url(&url).ok());
        let fits = self.token != variable("SKILLHOLD_TOKEN")
            || meant.is_some_and(|meant| address_of(&meant) == address_of(server));
        self.given_token().filter(|_| fits)
    }

    /// A hook names its server, and runs among variables that may be meant for another.
    pub fn for_hook(&self) -> Result<Self> {
        let has_no_other = self.named_context().is_none() && !is_set("SKILLHOLD_URL");
        let token =
            self.token_meant_for(&self.url()?).or(self.given_token().filter(|_| has_no_other));
        Ok(Self { token: token.map(str::to_owned), ..self.clone() })
    }

    pub fn named_context(&self) -> Option<&str> {
        self.context.as_deref().filter(|name| !name.is_empty())
    }

    pub fn url(&self) -> Result<Url> {
        match self.given_url() {
            Some(url) => server_url(url),
            None => Ok(self.choose(&mut Contexts::read()?)?.0),
        }
    }

    /// The server, and the name of a context of that very server: a saved token goes to no other.
    pub fn choose(&self, saved: &mut Contexts) -> Result<(Url, Option<String>)> {
        let given = self.given_url().map(server_url).transpose()?;
        let current =
            saved.current.clone().filter(|name| given.is_none() && !self.overrules(saved, name));
        if let Some(name) = self.named_context().map(str::to_owned).or(current) {
            let url = server_url(&saved.named(&name)?.server)?;
            if given.as_ref().is_none_or(|given| address_of(given) == address_of(&url)) {
                return Ok((url, Some(name)));
            }
        }
        let url = given.map_or_else(|| server_url(DEFAULT_ADDRESS), Ok)?;
        let name = self.given_url().and_then(|_| saved.logged_in_to(&address_of(&url)));
        Ok((url, name))
    }

    /// Whether the settings of a server on this machine are given, and a context leads elsewhere.
    fn overrules(&self, saved: &Contexts, name: &str) -> bool {
        let is_for_local = self.data_dir.is_some()
            || is_set("SKILLHOLD_ADMIN_TOKEN")
            || is_set("SKILLHOLD_ADMIN_TOKEN_FILE");
        let url = saved.contexts.get(name).and_then(|context| server_url(&context.server).ok());
        let overrules = is_for_local && url.is_some_and(|url| !is_loopback(&url));
        if overrules {
            output::note(&format!(
                "note: a data directory or an admin token is set, so the context {name} is not \
                 used; pass --context to use it"
            ));
        }
        overrules
    }

    pub async fn open(&self) -> Result<Session> {
        self.connect(false).await
    }

    /// For a command that outlasts a server which is down, and so must wait to learn its workspace.
    pub async fn open_when_up(&self) -> Result<Session> {
        self.connect(true).await
    }

    async fn connect(&self, waits: bool) -> Result<Session> {
        let (mut client, context) = match self.given_token() {
            Some(token) => (Client::new(self.url()?, token)?, None),
            None => self.client_without_token()?,
        };
        let (context, workspace) = context.unzip();
        let own_delegation = self.given_token().and_then(|token| claimed_delegation(token.trim()));
        // A worker names no workspace, and a local admin token is the root's.
        let may_be_a_teams =
            own_delegation.is_none() && (self.given_token().is_some() || context.is_some());
        if let Some(workspace) = self.workspace.clone().or(workspace.flatten()) {
            client.workspace = workspace;
        } else if may_be_a_teams {
            match ask_whose(&client, waits).await {
                Ok(caller) => client.workspace = caller.workspace,
                Err(error)
                    if Refusal::is_any_of(&error, &[ErrorCode::Unauthenticated])
                        && context.is_some() =>
                {
                    bail!("the saved login is refused; run `skillhold login`. {error}")
                }
                // Release 0.1.0 lacks the route. Of any other failure, the next request will tell.
                Err(_) => {}
            }
        }
        Ok(Session { client, own_delegation, context, json: self.json })
    }

    /// With the name and the workspace of the context whose login it uses, if it uses one.
    fn client_without_token(&self) -> Result<(Client, Option<ContextInUse>)> {
        let mut saved = Contexts::read()?;
        let (url, name) = self.choose(&mut saved)?;
        let server = address_of(&url);
        match name.and_then(|name| saved.contexts.remove_entry(&name)) {
            Some((name, context)) => {
                let login = context.login.with_context(|| {
                    format!("you are logged out of {server}; run `skillhold login`")
                })?;
                let tokens = renewal::token_source(name.clone(), server, login);
                Ok((Client::with_source(url, tokens)?, Some((name, context.workspace))))
            }
            // A local secret must never go to another machine unasked.
            None if !is_loopback(&url) || self.named_context().is_some() => bail!(
                "there is no token for that server; run `skillhold login {server}`, pass --token, \
                 or set SKILLHOLD_TOKEN"
            ),
            None => Ok((Client::new(url, &self.local_admin_token()?)?, None)),
        }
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
                "there is no token. Start `skillhold serve`, which keeps one in {}. For another \
                 server, run `skillhold login URL`, pass --token, or set SKILLHOLD_TOKEN; \
                 `skillhold mint-token` makes one",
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

    /// For a command that has found nothing, which must not read as an all-clear for every team.
    pub fn note_narrow_search(&self) {
        output::note(&format!(
            "note: this covers {} alone; --descendants adds the workspaces below it",
            self.client.workspace
        ));
    }

    /// Confirms a request that has no reply.
    pub fn done(&self, message: &str) -> Result<()> {
        self.show(&serde_json::json!({}), |_| message.to_owned())
    }
}

async fn ask_whose(client: &Client, waits: bool) -> Result<Caller> {
    let mut has_told = false;
    loop {
        match client.v1(Method::GET, &["me"]).timeout(LOOKUP_TIMEOUT).read().await {
            Err(error) if waits && is_transient(&error) => {
                if !std::mem::replace(&mut has_told, true) {
                    output::note(&format!("warning: waiting for the server: {error}"));
                }
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
            answer => return answer,
        }
    }
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub fn admin_token_file(data_dir: &Path) -> PathBuf {
    data_dir.join("admin-token")
}

/// The scheme may be left out.
pub fn server_url(url: &str) -> Result<Url> {
    parse_url(&if url.contains("://") { url.to_owned() } else { format!("http://{url}") })
        .context("--url is wrong")
}

pub fn parse_url(url: &str) -> Result<Url> {
    match Url::parse(url) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        _ => bail!("{} is not an http or https URL", text::quote(url)),
    }
}
