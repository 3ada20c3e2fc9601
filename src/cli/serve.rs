//! `skillhold serve`.

use std::fs;
use std::io::{IsTerminal, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::BoolishValueParser;
use sqlx::postgres::PgConnectOptions;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use super::connection::{DEFAULT_ADDRESS, admin_token_file, parse_url};
use super::output;
use super::watch::{WatchOptions, describe};
use crate::base::{ByteSize, Limits, Name};
use crate::embedded::{self, Embedded, Source};
use crate::server::{Config, Server, url_of};
use crate::service::new_token;
use crate::watch::{News, Target, Watch};

const SHORTEST_ADMIN_TOKEN: usize = 16;

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on
    #[arg(long, env = "SKILLHOLD_LISTEN", default_value = DEFAULT_ADDRESS, value_name = "ADDRESS")]
    listen: String,
    /// How clients reach the service, for the URLs that it hands out [default: the listening address]
    #[arg(long, env = "SKILLHOLD_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,
    /// A PostgreSQL to use in place of the embedded one. Plain DATABASE_URL works too
    #[arg(long, env = "SKILLHOLD_DATABASE_URL", hide_env_values = true, value_name = "URL")]
    database_url: Option<String>,
    /// An admin token of 16 characters or more. Prefer the variable, since others can see flags
    #[arg(long, env = "SKILLHOLD_ADMIN_TOKEN", hide_env_values = true, value_name = "TOKEN")]
    admin_token: Option<String>,
    /// A file that holds the admin token
    #[arg(long, env = "SKILLHOLD_ADMIN_TOKEN_FILE", value_name = "FILE")]
    admin_token_file: Option<PathBuf>,
    /// Leave the starter pack out of a new database
    #[arg(long, env = "SKILLHOLD_NO_STARTER", value_parser = BoolishValueParser::new())]
    no_starter: bool,
    /// Database connections, besides the three that batch
    #[arg(long, env = "SKILLHOLD_MAX_CONNECTIONS", default_value_t = 16, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    max_connections: u32,
    /// Memory for cached content
    #[arg(long, env = "SKILLHOLD_CACHE_SIZE", default_value = "256MiB", value_name = "SIZE")]
    cache_size: ByteSize,
    /// Memory for the search index. What was searched longest ago is dropped first
    #[arg(long, env = "SKILLHOLD_INDEX_SIZE", default_value = "512MiB", value_name = "SIZE")]
    index_size: ByteSize,
    /// How long an ended delegation's timeline is kept, as in `400d` or `12h`. Its totals stay for good
    #[arg(long, env = "SKILLHOLD_ACTIVITY_RETENTION", default_value = "400d", value_name = "TIME", value_parser = parse_retention)]
    activity_retention: Duration,
    /// How long a client may take to send a request's head, or stay idle, or leave a reply unread
    #[arg(long, env = "SKILLHOLD_CLIENT_TIMEOUT", default_value = "30s", value_name = "TIME", value_parser = humantime::parse_duration)]
    client_timeout: Duration,
    /// What to log, as in `info` or `skillhold=debug`
    #[arg(
        long,
        env = "SKILLHOLD_LOG",
        default_value = "warn,skillhold=info",
        value_name = "FILTER"
    )]
    log: String,
    /// The folder of `postgres` and `initdb` [default: found on the system, else downloaded]
    #[arg(
        long,
        env = "SKILLHOLD_POSTGRES_BIN",
        value_name = "DIR",
        help_heading = "Embedded database"
    )]
    postgres_bin: Option<PathBuf>,
    /// Pass over any PostgreSQL on the system, and use the downloaded one
    #[arg(long, env = "SKILLHOLD_NO_SYSTEM_POSTGRES", value_parser = BoolishValueParser::new(), help_heading = "Embedded database")]
    no_system_postgres: bool,
    /// Where PostgreSQL is downloaded from
    #[arg(long, env = "SKILLHOLD_POSTGRES_MIRROR", default_value = embedded::DEFAULT_MIRROR, value_name = "URL", help_heading = "Embedded database")]
    postgres_mirror: String,
    /// Keep a pack in --workspace equal to a folder or a git URL. May be repeated
    #[arg(long, env = "SKILLHOLD_WATCH", value_name = "NAME=DIR", value_parser = parse_watch, help_heading = "Watching")]
    watch: Vec<(Name, String)>,
    #[command(flatten)]
    watching: WatchOptions,
    #[command(flatten)]
    limits: Limits,
}

impl Serve {
    pub async fn run(self, data_dir: &Path, workspace: &Name) -> Result<()> {
        let filter = EnvFilter::try_new(&self.log).context("--log is wrong")?;
        // rmcp logs whole requests, and so tokens and search text, whatever we are asked to log.
        let filter = filter.add_directive("rmcp=off".parse()?);
        tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(std::io::stderr)
            .with_ansi(std::io::stderr().is_terminal())
            .init();
        let given_token = self.given_admin_token()?;
        let external = self.external_database()?;
        let watches = self
            .watch
            .iter()
            .map(|(pack, source)| self.watching.watch(source, Some(pack.clone()), None, None));
        let watches = (
            self.watching.with_standard_roots(watches.collect::<Result<_>>()?)?,
            workspace.clone(),
        );
        self.public_url.as_deref().map(parse_url).transpose().context("--public-url is wrong")?;
        let listener = TcpListener::bind(&self.listen).await;
        let listener = listener.with_context(|| {
            format!("cannot listen on {}; choose another address with --listen", self.listen)
        })?;

        if let Some(database) = external {
            return self.serve(listener, database, given_token, watches, None).await;
        }
        let source = Source {
            bin: self.postgres_bin.clone(),
            search_system: !self.no_system_postgres,
            mirror: self.postgres_mirror.clone(),
        };
        let mut embedded = Embedded::start(data_dir, &source).await?;
        let outcome = tokio::select! {
            served = self.serve(listener, embedded.connect_options(), given_token, watches, Some(data_dir)) => served,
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
            max_connections: self.max_connections,
            cache_size: self.cache_size,
            index_size: self.index_size,
            activity_retention: self.activity_retention,
            client_timeout: self.client_timeout,
            limits: self.limits,
        };
        let server = Server::start(listener, config).await?;
        let stop = stop_signal()?;
        output::text(&banner)?;
        let log = |watch: &Watch, news: News| {
            tracing::info!("{}", crate::base::text::clean(&describe(watch, &news), 2000))
        };
        tokio::select! {
            error = self.watching.run(watches, Target::Local(server.service(), workspace), log) => Err(error.context("cannot watch")),
            served = server.run(stop) => served,
        }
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
            None => "none; set SKILLHOLD_ADMIN_TOKEN, unless you have made admin tokens before"
                .to_owned(),
        };
        let database = data_dir
            .map_or_else(|| "external".to_owned(), |dir| format!("embedded, in {}", dir.display()));
        let facts = output::fields([
            ("API docs", format!("{url}/docs")),
            ("Database", database),
            ("Admin token", token),
        ]);
        let command = if self.no_starter { "push DIR" } else { "delegate starter" };
        format!(
            "Skillhold is listening on {url}\n\n{facts}\nTry next, in another terminal:\n\n  {next} {command}"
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

    fn external_database(&self) -> Result<Option<PgConnectOptions>> {
        let mut urls =
            self.database_url.clone().into_iter().chain(std::env::var("DATABASE_URL").ok());
        let Some(url) = urls.find(|url| !url.is_empty()) else { return Ok(None) };
        // The URL may hold a password, so it is never repeated.
        let options = url
            .parse()
            .ok()
            .filter(|_| url.starts_with("postgres://") || url.starts_with("postgresql://"));
        options.map(Some).ok_or_else(|| {
            anyhow!("DATABASE_URL is wrong; write it as postgres://user:password@host/database")
        })
    }
}

/// Completes on SIGINT or SIGTERM.
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

/// A bare number is days, except that 0 could mean either never or at once.
fn parse_retention(text: &str) -> Result<Duration> {
    const CENTURY: Duration = Duration::from_secs(36_525 * 24 * 60 * 60);
    if text == "0" {
        bail!("write `0s` to drop timelines at once, or `100years` to keep them");
    }
    let with_unit = if text.parse::<u32>().is_ok() { format!("{text}d") } else { text.to_owned() };
    Ok(humantime::parse_duration(&with_unit)?.min(CENTURY))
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
            "the admin token needs {SHORTEST_ADMIN_TOKEN} or more ASCII characters; `openssl rand -hex 32` makes one"
        );
    }
    Ok(token.to_owned())
}
