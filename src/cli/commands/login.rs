//! `skillhold login`.

use std::io::{BufRead, Read};

use anyhow::{Context as _, Result, ensure};
use chrono::Utc;
use reqwest::{Method, Url};

use crate::base::urls::is_loopback;
use crate::base::{ErrorCode, Name, text};
use crate::cli::connection::{Connection, server_url};
use crate::cli::contexts::{Context, Contexts, Login, Renewal};
use crate::cli::output::{self, note};
use crate::client::{Client, Refusal, address_of};
use crate::openid::DeviceClient;
use crate::wire::{Caller, LoginSettings};

/// In bytes. No server would take a longer header.
const LONGEST_TOKEN: u64 = 64 << 10;

#[derive(clap::Args)]
pub struct LogIn {
    /// The server [default: as for any other command]
    #[arg(value_name = "URL")]
    server: Option<String>,
    /// Read a token from standard input, in place of signing in with a browser
    #[arg(long)]
    with_token: bool,
}

impl LogIn {
    pub async fn run(self, connection: &Connection) -> Result<()> {
        let (url, token) = match &self.server {
            Some(server) => {
                let url = named_url(server)?;
                (url.clone(), connection.token_meant_for(&url))
            }
            None => (connection.url()?, connection.given_token()),
        };
        let login = match (self.with_token, token) {
            (true, _) => Login { token: read_token()?, renewal: None },
            (false, Some(token)) => {
                note("Saving the token from --token or SKILLHOLD_TOKEN.");
                Login { token: token.trim().to_owned(), renewal: None }
            }
            (false, None) => sign_in(&url).await?,
        };
        let client = Client::new(url.clone(), &login.token)?;
        let caller: Caller = client.v1(Method::GET, &["me"]).read().await?;
        let name = save(
            connection.named_context().map(str::to_owned),
            &url,
            connection.workspace.clone(),
            login,
        )
        .await?;
        output::show(connection.json, &caller, |Caller { actor, role, workspace, .. }| {
            format!(
                "Logged in to {} as {actor}, with the role {role} in {workspace}.\nThe current \
                 context is {name}.",
                address_of(&url)
            )
        })
    }
}

/// A token is about to be saved for it, so with no scheme it is `https`, unless on this machine.
fn named_url(server: &str) -> Result<Url> {
    let url = server_url(server)?;
    if server.contains("://") || is_loopback(&url) {
        return Ok(url);
    }
    server_url(&format!("https://{server}"))
}

fn read_token() -> Result<String> {
    let mut line = String::new();
    let read = std::io::stdin().lock().take(LONGEST_TOKEN).read_line(&mut line);
    read.context("cannot read a token from standard input")?;
    let token = text::trim(line.trim_start_matches('\u{feff}'));
    ensure!(!token.is_empty(), "standard input has no token; add `< FILE`, or paste it");
    Ok(token.to_owned())
}

async fn sign_in(url: &Url) -> Result<Login> {
    let settings = Client::new(url.clone(), "")?.v1(Method::GET, &["login"]).read().await;
    let is_old =
        settings.as_ref().is_err_and(|it| Refusal::is_any_of(it, &[ErrorCode::Unauthenticated]));
    ensure!(!is_old, "that server is too old for logging in; pass --token to each command");
    let LoginSettings { issuer, client_id, audience, scopes } = settings?;
    let flow = async {
        let client = DeviceClient::discover(&issuer, &client_id, &audience).await?;
        let begun = client.begin(&scopes).await?;
        let page = begun.verification_uri_complete().map(|page| page.secret().as_str());
        let (page, code) = (page.unwrap_or(begun.verification_uri()), begun.user_code().secret());
        note(&format!("Open {page} in a browser, and confirm the code {code}"));
        client.wait(&begun).await
    };
    let tokens = flow.await.with_context(|| format!("cannot sign in at {issuer}"))?;
    let renewal =
        Renewal { issuer, client_id, audience, refresh_token: String::new(), due_at: Utc::now() };
    let login = Login::of(&tokens, renewal);
    if login.renewal.is_none() {
        note("warning: the issuer gave no refresh token, so this login ends with its access token");
    }
    Ok(login)
}

/// Makes it the current context, and returns its name. Without one, it takes the place of a
/// context of the same server, or is named after the server.
async fn save(
    name: Option<String>,
    url: &Url,
    workspace: Option<Name>,
    login: Login,
) -> Result<String> {
    let (mut file, server) = (Contexts::lock().await?, address_of(url));
    let Contexts { current, contexts } = &mut file.saved;
    let is_same = |name: &&String| contexts.get(*name).is_some_and(|it| it.server == server);
    let name = name.or_else(|| current.iter().chain(contexts.keys()).find(is_same).cloned());
    let name = name.unwrap_or_else(|| server.split("://").last().unwrap_or_default().to_owned());
    let earlier = contexts.remove(&name).filter(|earlier| earlier.server == server);
    let workspace = workspace.or(earlier.and_then(|earlier| earlier.workspace));
    contexts.insert(name.clone(), Context { server, workspace, login: Some(login) });
    *current = Some(name.clone());
    file.save().map(|()| name)
}
