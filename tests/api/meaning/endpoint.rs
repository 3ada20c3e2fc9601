//! An embeddings endpoint on loopback, whose model knows a few ideas in a few languages.

use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use skillhold::server::{EmbeddingSettings, Outbound};

use crate::support::*;

/// A dimension for each, and a last one that every text has a little of.
const IDEAS: [&[&str]; 6] = [
    &["churn", "quitting", "退订"],
    &["pricing", "charge"],
    &["flights", "飛行機"],
    &["floods", "hochwasser"],
    &["invoices", "owes"],
    &["puppy"],
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Well,
    Status(u16),
    Silent,
    OneShort,
    Wider,
    Html,
    /// Refuses a call with a text of more characters than this, as llama.cpp does for tokens.
    Within(usize),
    /// Answers 403 to a call that has this word, as a content filter does.
    Forbidding(&'static str),
}

#[derive(Clone, Default)]
pub struct Endpoint {
    pub url: String,
    mood: Arc<Mutex<Mood>>,
    calls: Arc<Mutex<Vec<Call>>>,
}

#[derive(Clone)]
pub struct Call {
    pub model: String,
    pub texts: Vec<String>,
    pub authorization: Option<String>,
}

impl Endpoint {
    pub async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let endpoint = Self { url, ..Self::default() };
        let router = axum::Router::new().route("/v1/embeddings", axum::routing::post(answer));
        let router = router.with_state(endpoint.clone());
        tokio::spawn(async move { axum::serve(listener, router).await });
        endpoint
    }

    pub fn outbound(&self, change: impl FnOnce(&mut EmbeddingSettings)) -> Outbound {
        let mut settings = EmbeddingSettings {
            url: self.url.parse().unwrap(),
            model: "first".to_owned(),
            key: None,
            min_similarity: None,
            timeout: std::time::Duration::from_secs(30),
        };
        change(&mut settings);
        Outbound { embeddings: Some(settings), ..Outbound::default() }
    }

    pub fn turn(&self, mood: Mood) {
        *self.mood.lock().unwrap() = mood;
    }

    pub fn calls(&self) -> Vec<Call> {
        self.calls.lock().unwrap().clone()
    }

    /// The skills' texts that a model has been sent, in order of name.
    pub fn skills_sent(&self, model: &str) -> Vec<String> {
        let calls = self.calls().into_iter().filter(|call| call.model == model);
        let mut texts: Vec<_> = calls.flat_map(|call| call.texts).collect();
        texts.retain(|text| text.contains(": "));
        texts.sort();
        texts
    }
}

async fn answer(
    State(endpoint): State<Endpoint>,
    headers: HeaderMap,
    Json(request): Json<Value>,
) -> Response {
    let call = Call {
        model: text(&request["model"]).to_owned(),
        texts: serde_json::from_value(request["input"].clone()).unwrap(),
        authorization: headers.get("authorization").map(|key| key.to_str().unwrap().to_owned()),
    };
    endpoint.calls.lock().unwrap().push(call.clone());
    let mut vectors: Vec<_> = call.texts.iter().map(|text| embed(&call.model, text)).collect();
    let mood = *endpoint.mood.lock().unwrap();
    // Real servers repeat the request in their errors.
    let refusal = |status| (StatusCode::from_u16(status).unwrap(), request.to_string());
    match mood {
        Mood::Status(status) => return refusal(status).into_response(),
        Mood::Within(most) if call.texts.iter().any(|text| text.chars().count() > most) => {
            return refusal(500).into_response();
        }
        Mood::Forbidding(word) if call.texts.concat().contains(word) => {
            return refusal(403).into_response();
        }
        Mood::Silent => std::future::pending().await,
        Mood::Html => return "<html>".into_response(),
        Mood::OneShort => drop(vectors.pop()),
        Mood::Wider => vectors.iter_mut().for_each(|vector| vector.push(0.0)),
        Mood::Well | Mood::Within(_) | Mood::Forbidding(_) => {}
    }
    let item = |(index, embedding)| json!({ "index": index, "embedding": embedding });
    let data: Value = vectors.into_iter().enumerate().rev().map(item).collect();
    Json(json!({ "data": data })).into_response()
}

/// Any other model has the same size, and its dimensions in another order.
fn embed(model: &str, text: &str) -> Vec<f32> {
    let text = text.to_lowercase();
    let ideas = IDEAS.map(|words| f32::from(words.iter().any(|word| text.contains(word))));
    let mut vector = [&ideas[..], &[0.3]].concat();
    if model != "first" {
        vector[..IDEAS.len()].rotate_left(1);
    }
    vector
}
