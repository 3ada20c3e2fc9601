//! Calls to an OpenID Connect issuer, for the server and for the command line.
//!
//! The `oauth2` crate speaks the flows. Here is what it leaves to its user: discovery, and HTTP.

mod device;
mod metadata;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
pub use device::DeviceClient;
use futures_util::future::BoxFuture;
pub use metadata::Metadata;
use oauth2::{AsyncHttpClient, HttpRequest, HttpResponse};
use reqwest::RequestBuilder;
use reqwest::header::CONTENT_TYPE;
use serde_json::Value;
use url::Url;

use crate::base::urls::is_loopback;
use crate::http_client::http_client;

const LARGEST_REPLY: usize = 1 << 20;

#[derive(Clone)]
pub struct IssuerClient {
    issuer: String,
    http: reqwest::Client,
}

/// The issuer did not answer, or said that it cannot now.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unreachable(String);

impl IssuerClient {
    pub fn new(issuer: &str, timeout: Duration) -> Result<Self> {
        Ok(Self { issuer: issuer.to_owned(), http: http_client(&safe_url(issuer)?, timeout)? })
    }

    pub async fn discover(&self) -> Result<Metadata> {
        let url = format!("{}/.well-known/openid-configuration", self.issuer.trim_end_matches('/'));
        Metadata::of(&self.issuer, self.get(safe_url(&url)?).await?)
    }

    pub async fn get(&self, url: Url) -> Result<Value> {
        json_of(&url, &self.send(self.http.get(url.clone())).await?)
    }

    /// The claims of an access token's subject. `None` if the issuer has none for this token, or
    /// sends them as a JWT.
    pub async fn user_info(&self, metadata: &Metadata, token: &str) -> Result<Option<Value>> {
        let Ok(url) = metadata.endpoint("userinfo_endpoint") else { return Ok(None) };
        let reply = self.send(self.http.get(url.clone()).bearer_auth(token)).await?;
        let media_type = reply.headers().get(CONTENT_TYPE);
        let is_jwt = media_type.is_some_and(|it| it.as_bytes().starts_with(b"application/jwt"));
        if is_jwt || matches!(reply.status().as_u16(), 401 | 403) {
            return Ok(None);
        }
        json_of(&url, &reply).map(Some)
    }

    async fn send(&self, request: RequestBuilder) -> Result<HttpResponse, Unreachable> {
        let mut response = request.send().await?;
        let (status, mut body) = (response.status(), Vec::new());
        if status.is_server_error() || status.as_u16() == 429 {
            return Err(Unreachable(format!("{} answers {status}", response.url())));
        }
        while let Some(chunk) = response.chunk().await? {
            body.extend(chunk);
            if body.len() > LARGEST_REPLY {
                return Err(Unreachable(format!("{} sends too much", response.url())));
            }
        }
        let mut reply = HttpResponse::new(body);
        (*reply.status_mut(), *reply.headers_mut()) = (status, response.headers().clone());
        Ok(reply)
    }
}

impl<'c> AsyncHttpClient<'c> for IssuerClient {
    type Error = Unreachable;
    type Future = BoxFuture<'c, Result<HttpResponse, Unreachable>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(async move {
            self.send(RequestBuilder::from_parts(self.http.clone(), request.try_into()?)).await
        })
    }
}

impl From<reqwest::Error> for Unreachable {
    fn from(error: reqwest::Error) -> Self {
        let place = error.url().map(|url| url.origin().ascii_serialization()).unwrap_or_default();
        Self(format!("no answer from {place} ({})", anyhow::Error::from(error).root_cause()))
    }
}

fn json_of(url: &Url, reply: &HttpResponse) -> Result<Value> {
    ensure!(reply.status().is_success(), "{url} answers {}", reply.status());
    serde_json::from_slice(reply.body()).with_context(|| format!("{url} does not answer with JSON"))
}

/// Whoever could change the keys on their way could sign anything, and a token is a secret.
fn safe_url(url: &str) -> Result<Url> {
    let parsed = Url::parse(url)?;
    ensure!(
        parsed.scheme() == "https" || (parsed.scheme() == "http" && is_loopback(&parsed)),
        "{url} must use https"
    );
    Ok(parsed)
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    async fn signed_user_info_is_passed_over() {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(async move {
            let (mut connection, _) = listener.accept().await.unwrap();
            assert!(connection.read(&mut [0; 4096]).await.unwrap() > 0);
            let head = "HTTP/1.1 200 OK\r\ncontent-type: application/jwt\r\ncontent-length: 5";
            connection.write_all(format!("{head}\r\n\r\na.b.c").as_bytes()).await.unwrap();
        });
        let metadata = Metadata::of(&url, json!({ "issuer": url, "userinfo_endpoint": url }));
        let client = IssuerClient::new(&url, Duration::from_secs(60)).unwrap();
        assert_eq!(client.user_info(&metadata.unwrap(), "token").await.unwrap(), None);
    }
}
