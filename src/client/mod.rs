//! A typed HTTP client for the commands.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use futures_util::future::BoxFuture;
use reqwest::header::{self, HeaderValue};
use reqwest::{Method, RequestBuilder, Response, Url};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::urls::is_loopback;
use crate::base::{ErrorCode, Name};
use crate::wire::{BaseChoice, PackBase, Page, Problem};

pub const ROOT_WORKSPACE: &str = "default";
/// The refusals of a difference that a whole upload would not meet. During an upgrade, one replica
/// may give a base and another lack the route.
pub const ASK_FOR_WHOLE: [ErrorCode; 3] =
    [ErrorCode::BaseChanged, ErrorCode::PackNotFound, ErrorCode::RouteNotFound];
const UNEXPECTED: &str = "the reply is not what this version expects; check --url";

/// Gives the token for each request, which need not be the same as for the last.
pub type TokenSource = Arc<dyn Fn() -> BoxFuture<'static, Result<String>> + Send + Sync>;

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    base: Url,
    tokens: TokenSource,
    pub workspace: Name,
}

/// A request that is being put together.
pub struct Call {
    request: RequestBuilder,
    tokens: TokenSource,
    server: String,
}

/// The server's own account of why it refused.
#[derive(Debug)]
pub struct Refusal(pub Problem);

/// A request that could not be made, or was not answered. It may succeed later.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoAnswer(pub String);

impl Client {
    /// It works in the root workspace.
    pub fn new(base: Url, token: &str) -> Result<Self> {
        Self::with_source(base, fixed(token)?)
    }

    pub fn with_source(base: Url, tokens: TokenSource) -> Result<Self> {
        let mut builder = reqwest::Client::builder()
            .user_agent(concat!("skillhold/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(Duration::from_secs(10));
        if is_loopback(&base) {
            builder = builder.no_proxy();
        }
        if base.scheme() == "http" {
            // Loading the system's certificates is slow, and fails in an image that has none.
            builder = builder.tls_certs_only([]);
        }
        Ok(Self { http: builder.build()?, base, tokens, workspace: ROOT_WORKSPACE.parse()? })
    }

    /// The same server, as another caller.
    pub fn with_token(&self, token: &str) -> Result<Self> {
        Ok(Self { tokens: fixed(token)?, ..self.clone() })
    }

    pub fn base(&self) -> &Url {
        &self.base
    }

    pub fn is_loopback(&self) -> bool {
        is_loopback(&self.base)
    }

    pub fn v1(&self, method: Method, segments: &[&str]) -> Call {
        self.at(method, &[&["v1"], segments].concat())
    }

    /// Starts a request to a path. Each segment is escaped, so users' text stays one segment.
    pub fn at(&self, method: Method, segments: &[&str]) -> Call {
        let mut url = self.base.clone();
        if let Ok(mut path) = url.path_segments_mut() {
            // The URL standard drops `.` and `..` however they are spelled. No name is either.
            let segments = segments
                .iter()
                .map(|segment| if matches!(*segment, "" | "." | "..") { "…" } else { segment });
            path.pop_if_empty().extend(segments);
        }
        let (request, tokens) = (self.http.request(method, url), self.tokens.clone());
        Call { request, tokens, server: self.base.origin().ascii_serialization() }
    }

    pub fn in_workspace(&self, method: Method, segments: &[&str]) -> Call {
        self.v1(method, &[&["workspaces", &self.workspace], segments].concat())
    }

    /// `None` if a pack has no base, or the server is of a release that knows none. Any other fault
    /// is left for the upload to meet.
    pub async fn base_of(&self, pack: &str) -> Option<PackBase> {
        self.in_workspace(Method::GET, &["packs", pack, "base"]).read().await.ok()
    }

    /// Starts an upload of a whole version, or of its difference from a base.
    pub fn upload_to(&self, pack: &str, base: Option<&BaseChoice>) -> Call {
        match base {
            Some(base) => {
                self.in_workspace(Method::POST, &["packs", pack, "differences"]).query(base)
            }
            None => self.in_workspace(Method::POST, &["packs", pack, "versions"]),
        }
    }

    pub fn in_delegation(&self, method: Method, id: &str, segments: &[&str]) -> Call {
        self.v1(method, &[&["delegations", id], segments].concat())
    }
}

impl Call {
    pub fn query(self, query: &impl Serialize) -> Self {
        Self { request: self.request.query(query), ..self }
    }

    /// Like `query`, with each item of a list as a parameter of its own.
    pub fn repeated_query(self, query: &impl Serialize) -> Self {
        let encoded = serde_html_form::to_string(query).expect("our queries are flat");
        self.query(&Vec::from_iter(form_urlencoded::parse(encoded.as_bytes())))
    }

    pub fn json(self, body: &impl Serialize) -> Self {
        Self { request: self.request.json(body), ..self }
    }

    pub fn body(self, body: impl Into<reqwest::Body>) -> Self {
        Self {
            request: self
                .request
                .header(header::CONTENT_TYPE, "application/octet-stream")
                .body(body),
            ..self
        }
    }

    pub fn header(self, name: &str, value: Option<&str>) -> Self {
        let Some(value) = value else { return self };
        Self { request: self.request.header(name, value), ..self }
    }

    /// For the whole request, to the end of its reply.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { request: self.request.timeout(timeout), ..self }
    }

    pub async fn send(self) -> Result<Response> {
        let authorization = bearer(&(self.tokens)().await?)?;
        let request = self.request.header(header::AUTHORIZATION, authorization);
        let response = request.send().await.map_err(|error| {
            let advice = match (error.is_connect(), error.url().is_some_and(is_loopback)) {
                (true, true) => "; start it with `skillhold serve`, or pass --url",
                (true, false) => "; check your network, or pass another --url",
                (false, _) => "",
            };
            let error = anyhow!(error.without_url());
            NoAnswer(format!("no answer from {} ({}){advice}", self.server, error.root_cause()))
        })?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        match response.json().await {
            Ok(problem) => Err(Refusal(problem).into()),
            Err(_) if status.is_server_error() => {
                Err(NoAnswer(format!("a proxy at {} answered {status}", self.server)).into())
            }
            Err(_) => {
                bail!("{} answered {status}, and not as Skillhold would; check --url", self.server)
            }
        }
    }

    pub async fn read<T: DeserializeOwned>(self) -> Result<T> {
        Ok(self.read_tagged().await?.0)
    }

    /// The reply to a write, and whether the write made something new.
    pub async fn read_written<T: DeserializeOwned>(self) -> Result<(T, bool)> {
        let response = self.send().await?;
        let is_new = response.status() == reqwest::StatusCode::CREATED;
        Ok((response.json().await.context(UNEXPECTED)?, is_new))
    }

    /// The reply, and the `ETag` to send back with a change to it.
    pub async fn read_tagged<T: DeserializeOwned>(self) -> Result<(T, Option<String>)> {
        let response = self.send().await?;
        let tag = response
            .headers()
            .get(header::ETAG)
            .and_then(|tag| tag.to_str().ok())
            .map(str::to_owned);
        Ok((response.json().await.context(UNEXPECTED)?, tag))
    }

    /// Follows a list's pages, for `most` items at most.
    pub async fn read_list<T: DeserializeOwned>(self, most: Option<usize>) -> Result<Vec<T>> {
        let most = most.unwrap_or(usize::MAX);
        let (mut items, mut cursor) = (Vec::new(), None::<String>);
        while items.len() < most {
            let request = self.request.try_clone().context("a list has no body")?;
            let request = request
                .query(&[("limit", (most - items.len()).min(1000))])
                .query(&[("cursor", &cursor)]);
            let (tokens, server) = (self.tokens.clone(), self.server.clone());
            let page: Page<T> = Self { request, tokens, server }.read().await?;
            items.extend(page.items);
            cursor = page.next_cursor;
            if cursor.is_none() {
                break;
            }
        }
        Ok(items)
    }
}

/// A server's address, spelled the same whichever way it was given: with no `/` at its end.
pub fn address_of(base: &Url) -> String {
    format!("{}{}", base.origin().ascii_serialization(), base.path().trim_end_matches('/'))
}

fn fixed(token: &str) -> Result<TokenSource> {
    let token = bearer(token).map(|_| token.to_owned())?;
    Ok(Arc::new(move || Box::pin(std::future::ready(Ok(token.clone())))))
}

fn bearer(token: &str) -> Result<HeaderValue> {
    let mut authorization = HeaderValue::try_from(format!("Bearer {}", token.trim()))
        .context("the token has characters that no token has")?;
    authorization.set_sensitive(true);
    Ok(authorization)
}

/// Whether the same request may succeed later.
pub fn is_transient(error: &anyhow::Error) -> bool {
    error.is::<NoAnswer>()
        || error
            .downcast_ref()
            .is_some_and(|Refusal(problem)| problem.status >= 500 || problem.status == 429)
}

impl Refusal {
    /// Whether `error` is the server's refusal, with one of these codes.
    pub fn is_any_of(error: &anyhow::Error, codes: &[ErrorCode]) -> bool {
        error.downcast_ref::<Self>().is_some_and(|refusal| refusal.0.code.is_any_of(codes))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.detail)
    }
}

impl std::error::Error for Refusal {}
