//! `skillhold serve`.

use std::fs;
use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::BoolishValueParser;
use tokio::net::TcpListener;

use crate::base::{AllowedPrefix, Allowlist, Callee, Limits, Name, Tuning};
use crate::cli::connection::{DEFAULT_ADDRESS, admin_token_file, parse_url};
use crate::cli::database::Database;
use crate::cli::embedding::EmbeddingFlags;
use crate::cli::logging::Logging;
use crate::cli::output;
use crate::cli::signals::stop_signal;
use crate::cli::watching::{WatchOptions, describe};
use crate::server::{Config, Outbound, Server, url_of};
use crate::service::{IssuerSettings, PgConnectOptions, new_token};
use crate::store::embedded;
use crate::watch::{Destination, Progress, Watch};

const SHORTEST_ADMIN_TOKEN: usize = 16;

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on
    #[arg(long, env = "SKILLHOLD_LISTEN", default_value = DEFAULT_ADDRESS, value_name = "ADDRESS")]
    listen: String,
    /// How clients reach the service, for the URLs that it hands out [default: the listening
    /// address]
    #[arg(long, env = "SKILLHOLD_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,
    /// An admin token of 16 characters or more. Prefer the variable, since others can see flags
    #[arg(long, env = "SKILLHOLD_ADMIN_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    admin_token: Option<String>,
    /// A file that holds the admin token
    #[arg(long, env = "SKILLHOLD_ADMIN_TOKEN_FILE", value_name = "FILE")]
    admin_token_file: Option<PathBuf>,
    /// Leave the starter pack out of a new database
    #[arg(long, env = "SKILLHOLD_NO_STARTER", value_parser = BoolishValueParser::new())]
    no_starter: bool,
    /// Another address, at which /metrics is served with no token
    #[arg(long, env = "SKILLHOLD_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    database: Database,
    #[command(flatten)]
    issuer: IssuerSettings,
    #[command(flatten)]
    allowed: AllowFlags,
    #[command(flatten)]
    embedding: EmbeddingFlags,
    /// Keep a pack in --workspace equal to a folder or a git URL. May be repeated
    #[arg(
        long,
        env = "SKILLHOLD_WATCH",
        value_name = "NAME=DIR",
        value_parser = parse_watch,
        help_heading = "Watching"
    )]
    watch: Vec<(Name, String)>,
    #[command(flatten)]
    watching: WatchOptions,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Calling other servers")]
struct AllowFlags {
    /// Let packs follow the git repositories under this URL: everywhere, or in one workspace and
    /// below. May be repeated, or joined by `;`
    #[arg(
        long,
        env = "SKILLHOLD_ALLOW_SOURCE",
        value_name = "[WORKSPACE=]PREFIX",
        value_delimiter = ';'
    )]
    allow_source: Vec<String>,
    /// The same for the URLs of webhooks
    #[arg(
        long,
        env = "SKILLHOLD_ALLOW_WEBHOOK",
        hide_env_values = true,
        value_name = "[WORKSPACE=]PREFIX",
        value_delimiter = ';'
    )]
    allow_webhook: Vec<String>,
}

impl AllowFlags {
    /// clap would repeat a wrong one, which may hold a secret.
    fn parse(&self) -> Result<Allowlist> {
        let lists = [(Callee::Source, &self.allow_source), (Callee::Webhook, &self.allow_webhook)];
        let all = lists.into_iter().flat_map(|(callee, prefixes)| {
            prefixes.iter().filter(|prefix| !prefix.trim().is_empty()).map(move |prefix| {
                AllowedPrefix::parse(callee, prefix)
                    .map_err(|fault| anyhow!("{} is wrong. {fault}", callee.flag()))
            })
        });
        all.collect()
    }
}

impl Serve {
    pub async fn run(self, data_dir: &Path, workspace: &Name) -> Result<()> {
        self.logging.start()?;
        let given_token = self.given_admin_token()?;
        self.outbound()?;
        let external = self.database.external()?;
        let watches = self
            .watch
            .iter()
            .map(|(pack, source)| self.watching.watch(source, Some(pack.clone()), None, None));
        let watches = (
            self.watching.with_standard_roots(watches.collect::<Result<_>>()?)?,
            workspace.clone(),
        );
        self.public_url.as_deref().map(parse_url).transpose().context("--public-url is wrong")?;
        let listener = bind(&self.listen, "--listen").await?;
        if let Some(database) = external {
            return self.serve(listener, database, given_token, watches, None).await;
        }
        let mut embedded = self.database.start_embedded(data_dir).await?;
        let outcome = tokio::select! {
            served = self.serve(
                listener,
                embedded.connect_options(),
                given_token,
                watches,
                Some(data_dir),
            ) => served,
            failure = embedded.failure() => Err(failure),
        };
        embedded.stop().await;
        outcome
    }

    /// `data_dir` is given only with the embedded database.
    async fn serve(
        &self,
        listener: TcpListener,
        database: PgConnectOptions,
        given_token: Option<String>,
        (watches, workspace): (Vec<Watch>, Name),
        data_dir: Option<&Path>,
    ) -> Result<()> {
        let token_dir = data_dir.filter(|_| given_token.is_none());
        let admin_token = token_dir.map(kept_admin_token).transpose()?.or(given_token);
        let banner =
            self.banner(listener.local_addr()?, data_dir, token_dir, admin_token.is_some());
        let config = Config {
            database,
            admin_token,
            public_url: self.public_url.clone(),
            seed_starter: !self.no_starter,
            issuer: self.issuer.clone(),
            tuning: self.tuning,
            limits: self.limits,
        };
        let outbound = self.outbound()?;
        let metrics_listener = match &self.metrics_listen {
            Some(address) => Some(bind(address, "--metrics-listen").await?),
            None => None,
        };
        // As process 1 of a container, we would otherwise ignore a signal until the migrations end.
        let mut stop = Box::pin(stop_signal()?);
        let server = tokio::select! {
            started = Server::start_calling(listener, config, outbound) => {
                started?.with_metrics_on(metrics_listener)
            }
            () = &mut stop => return Ok(()),
        };
        output::text(&banner)?;
        let log = |watch: &Watch, progress: Progress| {
            tracing::info!("{}", crate::base::text::clean(&describe(watch, &progress), 2000))
        };
        tokio::select! {
            error = self.watching.run(
                watches,
                Destination::Local(server.service(), workspace),
                log,
            ) => Err(error.context("cannot watch")),
            () = server.run(stop) => Ok(()),
        }
    }

    fn outbound(&self) -> Result<Outbound> {
        Ok(Outbound {
            allowed: self.allowed.parse()?,
            git_timeout: self.watching.git.timeout(),
            embeddings: self.embedding.settings()?,
        })
    }

    fn banner(
        &self,
        address: SocketAddr,
        data_dir: Option<&Path>,
        token_dir: Option<&Path>,
        has_token: bool,
    ) -> String {
        let url = url_of(address);
        let mut next = std::env::args().next().unwrap_or_else(|| "skillhold".to_owned());
        if address.to_string() != DEFAULT_ADDRESS {
            next += &format!(" --url {url}");
        }
        let token = match token_dir {
            Some(dir) if dir != embedded::default_data_dir() => {
                next +=
                    &format!(" --data-dir '{}'", dir.display().to_string().replace('\'', r"'\''"));
                admin_token_file(dir).display().to_string()
            }
            Some(dir) => admin_token_file(dir).display().to_string(),
            None if has_token => "as given; pass it to commands in SKILLHOLD_TOKEN".to_owned(),
            None => "none given; `skillhold mint-token` makes one".to_owned(),
        };
        let database = data_dir
            .map_or_else(|| "external".to_owned(), |dir| format!("embedded, in {}", dir.display()));
        let facts = output::fields([
            ("Console", format!("{url}/console")),
            ("API docs", format!("{url}/docs")),
            ("Database", database),
            ("Admin token", token),
        ]);
        let command = if self.no_starter { "push DIR" } else { "delegate starter" };
        format!(
            "Skillhold is listening on {url}\n\n{facts}\nTry next, in another terminal:\n\n  \
             {next} {command}"
        )
    }

    fn given_admin_token(&self) -> Result<Option<String>> {
        let file = self.admin_token_file.as_ref().filter(|file| !file.as_os_str().is_empty());
        match (self.admin_token.as_deref().filter(|token| !token.is_empty()), file) {
            (Some(_), Some(_)) => {
                bail!("set SKILLHOLD_ADMIN_TOKEN or SKILLHOLD_ADMIN_TOKEN_FILE, not both")
            }
            (Some(token), None) => check_admin_token(token).map(Some),
            (None, Some(file)) => read_admin_token(file).map(Some),
            (None, None) => Ok(None),
        }
    }
}

async fn bind(address: &str, flag: &str) -> Result<TcpListener> {
    TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; choose another address with {flag}"))
}

fn parse_watch(text: &str) -> Result<(Name, String)> {
    let (pack, source) = text
        .split_once('=')
        .filter(|(_, source)| !source.is_empty())
        .context("write it as NAME=DIR")?;
    Ok((pack.parse()?, source.to_owned()))
}

/// The token in the data directory, which the first start makes.
fn kept_admin_token(data_dir: &Path) -> Result<String> {
    let path = admin_token_file(data_dir);
    if !path.exists() {
        // A temporary file has mode 0600, and the rename leaves no half-written token.
        let mut file = tempfile::NamedTempFile::new_in(data_dir)?;
        writeln!(file, "{}", new_token()?)?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
    }
    read_admin_token(&path)
}

fn read_admin_token(path: &Path) -> Result<String> {
    let token =
        fs::read_to_string(path).map_err(Into::into).and_then(|token| check_admin_token(&token));
    token.with_context(|| format!("cannot use the admin token in {}", path.display()))
}

fn check_admin_token(token: &str) -> Result<String> {
    let token = crate::base::text::trim(token);
    if token.len() < SHORTEST_ADMIN_TOKEN
        || !token.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ')
    {
        bail!(
            "the admin token needs {SHORTEST_ADMIN_TOKEN} or more ASCII characters; `openssl rand \
             -hex 32` makes one"
        );
    }
    Ok(token.to_owned())
}
