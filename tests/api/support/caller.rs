//! Sends requests with one token, and checks their replies.

use bytes::Bytes;
use reqwest::header::HeaderMap;
use serde_json::Value;

/// A path that does not start with `/` is relative to the caller's workspace or delegation.
#[derive(Clone)]
pub struct Caller {
    http: reqwest::Client,
    url: String,
    base: String,
    pub token: Option<String>,
    headers: Vec<(String, String)>,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Bytes,
}

impl Caller {
    pub fn new(url: &str, token: Option<&str>) -> Self {
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        Self { http, url: url.to_owned(), base: String::new(), token: None, headers: Vec::new() }
            .with_token(token)
            .in_workspace("default")
    }

    pub fn with_token(&self, token: Option<&str>) -> Self {
        Self { token: token.map(str::to_owned), ..self.clone() }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut caller = self.clone();
        caller.headers.push((name.to_owned(), value.to_owned()));
        caller
    }

    /// The same caller, at another server.
    pub fn at(&self, url: &str) -> Self {
        Self { url: url.to_owned(), ..self.clone() }
    }

    pub fn in_workspace(&self, workspace: &str) -> Self {
        Self { base: format!("/v1/workspaces/{workspace}"), ..self.clone() }
    }

    pub fn in_delegation(&self, id: &str) -> Self {
        Self { base: format!("/v1/delegations/{id}"), ..self.clone() }
    }

    pub fn under(&self, base: &str) -> Self {
        Self { base: base.to_owned(), ..self.clone() }
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::read(self.request("GET", path)).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        Reply::read(self.request("DELETE", path)).await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        Reply::read(self.request("POST", path).json(&body)).await
    }

    pub async fn put(&self, path: &str, body: Value) -> Reply {
        Reply::read(self.request("PUT", path).json(&body)).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Reply {
        Reply::read(self.request("PATCH", path).json(&body)).await
    }

    pub async fn send_bytes(
        &self,
        method: &str,
        path: &str,
        body: impl Into<reqwest::Body>,
    ) -> Reply {
        Reply::read(self.request(method, path).body(body)).await
    }

    /// The items of a list's first page.
    pub async fn items(&self, path: &str) -> Value {
        self.get(path).await.expect(200)["items"].take()
    }

    pub fn request(&self, method: &str, path: &str) -> reqwest::RequestBuilder {
        let url = match path {
            "" => format!("{}{}", self.url, self.base),
            _ if path.starts_with('/') => format!("{}{path}", self.url),
            _ => format!("{}{}/{path}", self.url, self.base),
        };
        let request = self.http.request(method.parse().unwrap(), url);
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        self.token.iter().fold(request, |request, token| request.bearer_auth(token))
    }
}

impl Reply {
    pub async fn read(request: reqwest::RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        Self {
            status: response.status().as_u16(),
            headers: response.headers().clone(),
            bytes: response.bytes().await.unwrap(),
        }
    }

    /// Checks the status, and returns the body if it is JSON.
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        serde_json::from_slice(&self.bytes).unwrap_or_default()
    }

    #[track_caller]
    pub fn success(&self) -> Value {
        self.expect(if self.status == 201 { 201 } else { 200 })
    }

    /// Checks that this is a whole problem document with this status and code.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> Value {
        let problem = self.problem(status);
        assert_eq!(problem["code"], code, "{problem}");
        problem
    }

    #[track_caller]
    pub fn problem(&self, status: u16) -> Value {
        let problem = self.expect(status);
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert_eq!(problem["status"], status);
        assert_eq!(problem["requestId"], self.header("x-request-id"));
        assert!(
            ["title", "code", "detail"]
                .iter()
                .all(|field| problem[field].as_str().is_some_and(|text| !text.is_empty())),
            "{problem}"
        );
        problem
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).unwrap_or_else(|| panic!("no header {name}")).to_str().unwrap()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}
