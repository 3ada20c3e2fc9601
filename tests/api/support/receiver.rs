//! A server on loopback for Skillhold to call, which keeps what it is sent.

use std::sync::{Arc, Mutex};

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use serde_json::Value;

use super::eventually;

/// Under `/slow` it never answers, under `/moved` it redirects to `/elsewhere`, and under `/flaky`
/// it fails the first request.
#[derive(Clone, Default)]
pub struct Receiver {
    pub url: String,
    requests: Arc<Mutex<Vec<Received>>>,
}

#[derive(Clone)]
pub struct Received {
    pub path: String,
    pub headers: HeaderMap,
    pub body: String,
}

impl Receiver {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let receiver = Self { url, ..Self::default() };
        let router = axum::Router::new().fallback(answer).with_state(receiver.clone());
        tokio::spawn(async move { axum::serve(listener, router).await });
        receiver
    }

    /// The requests so far whose paths start with `path`.
    pub fn at(&self, path: &str) -> Vec<Received> {
        let requests = self.requests.lock().unwrap();
        requests.iter().filter(|request| request.path.starts_with(path)).cloned().collect()
    }

    /// The bodies of the requests under `path`, once there are so many.
    pub async fn wait_for(&self, path: &str, count: usize) -> Value {
        eventually(async || self.at(path).len() >= count).await;
        let json = |request: &Received| serde_json::from_str(&request.body).unwrap_or(Value::Null);
        self.at(path).iter().map(json).collect()
    }
}

async fn answer(
    State(receiver): State<Receiver>,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> (StatusCode, [(&'static str, &'static str); 1]) {
    let path = uri.path().to_owned();
    receiver.requests.lock().unwrap().push(Received { path: path.clone(), headers, body });
    let status = match path.split('/').nth(1) {
        Some("slow") => std::future::pending().await,
        Some("moved") => StatusCode::TEMPORARY_REDIRECT,
        Some("flaky") if receiver.at(&path).len() == 1 => StatusCode::INTERNAL_SERVER_ERROR,
        _ => StatusCode::OK,
    };
    (status, [("location", "/elsewhere")])
}
