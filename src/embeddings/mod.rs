//! Calls to an OpenAI-compatible embeddings endpoint.

mod fault;
mod reply;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use fault::Fault;
use fault::LONGEST_CALL;
use serde_json::json;
use url::Url;

use crate::domain::search::{EmbeddingText, Vector};
use crate::http_client::http_client;

/// How long a fault is reported, if no later call says otherwise.
const FAULT_KEPT: Duration = Duration::from_secs(5 * 60);
/// A query of more characters than this may be refused for its number of tokens.
const SURELY_SHORT: usize = 120;

/// What the operator has said of the endpoint. It holds a secret, so it is not `Debug`.
#[derive(Clone)]
pub struct EmbeddingSettings {
    /// The base, such as `http://127.0.0.1:11434/v1`.
    pub url: Url,
    pub model: String,
    pub key: Option<String>,
    pub min_similarity: Option<f32>,
    /// How long a search waits for its query's vector.
    pub timeout: Duration,
}

pub struct Endpoint {
    pub settings: EmbeddingSettings,
    url: Url,
    http: reqwest::Client,
    /// How the last call went, if badly.
    last_fault: Mutex<Option<(Fault, Instant)>>,
}

impl Endpoint {
    pub fn new(settings: EmbeddingSettings) -> reqwest::Result<Self> {
        let mut url = settings.url.clone();
        let base = settings.url.path().trim_end_matches('/').trim_end_matches("/embeddings");
        url.set_path(&format!("{base}/embeddings"));
        let http = http_client(&url, LONGEST_CALL)?;
        Ok(Self { settings, url, http, last_fault: Mutex::default() })
    }

    /// A vector for each text, all of one size, and of `dimensions` if that is given.
    pub async fn embed(
        &self,
        texts: &[&str],
        dimensions: Option<usize>,
    ) -> Result<Vec<Vector>, Fault> {
        self.check_pause()?;
        self.noting(self.call(texts, dimensions).await)
    }

    /// Gives up after the timeout. The call itself goes on, and keeps `permit`, since Ollama stops
    /// loading a model when its caller leaves.
    pub async fn embed_query(
        self: &Arc<Self>,
        text: EmbeddingText,
        dimensions: Option<usize>,
        permit: impl Send + 'static,
    ) -> Result<Vector, Fault> {
        self.check_pause()?;
        let (endpoint, timeout) = (self.clone(), self.settings.timeout);
        let call = tokio::spawn(async move {
            let (text, _permit) = (text.as_str(), permit);
            match endpoint.call(&[text], dimensions).await {
                Err(fault) if fault.may_be_the_text() && text.chars().count() > SURELY_SHORT => {
                    endpoint.call(&[first_half(text)], dimensions).await
                }
                outcome => outcome,
            }
        });
        let outcome = tokio::time::timeout(timeout, call).await.ok().and_then(Result::ok);
        let mut vectors = self.noting(outcome.unwrap_or(Err(Fault::Slow(timeout))))?;
        vectors.pop().ok_or(Fault::WrongCount { sent: 1, received: 0 })
    }

    /// What has gone wrong lately, unless a call has succeeded since.
    pub fn fault(&self) -> Option<Fault> {
        self.last_fault().clone().filter(|(_, at)| at.elapsed() < FAULT_KEPT).map(|last| last.0)
    }

    async fn call(&self, texts: &[&str], dimensions: Option<usize>) -> Result<Vec<Vector>, Fault> {
        let body = json!({ "model": self.settings.model, "input": texts });
        let mut request = self.http.post(self.url.clone()).json(&body);
        if let Some(key) = &self.settings.key {
            request = request.bearer_auth(key);
        }
        reply::read(request.send().await?, texts.len(), dimensions).await
    }

    /// An endpoint that is slow or overloaded is left alone for a while, so nobody waits for it.
    fn check_pause(&self) -> Result<(), Fault> {
        match &*self.last_fault() {
            Some((fault, at)) if at.elapsed() < fault.pause() => Err(fault.clone()),
            _ => Ok(()),
        }
    }

    fn noting<T>(&self, outcome: Result<T, Fault>) -> Result<T, Fault> {
        let fault = outcome.as_ref().err().map(|fault| (fault.clone(), Instant::now()));
        let before = std::mem::replace(&mut *self.last_fault(), fault);
        if let (None, Err(fault)) = (before, &outcome) {
            tracing::warn!("{fault}");
        }
        outcome
    }

    fn last_fault(&self) -> MutexGuard<'_, Option<(Fault, Instant)>> {
        self.last_fault.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn first_half(text: &str) -> &str {
    &text[..text.floor_char_boundary(text.len() / 2)]
}
