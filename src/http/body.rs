//! Reads a request's body, with its limit held while it streams in.

use std::io;
use std::time::{Duration, Instant};

use axum::body::{Body, BodyDataStream};
use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};
use serde::de::DeserializeOwned;
use tokio::time::timeout;
use tokio_util::io::StreamReader;

use super::App;
use super::middleware::BodyAccount;
use crate::base::{ByteSize, ErrorCode, text};
use crate::service::{Error, IncomingBody, Result, SMALL_BODY, parse_json};

/// In bytes a second.
const SLOWEST_RATE: f64 = 4096.0;

/// What replies add to a definition.
const REPLY_FIELDS: [&str; 9] = [
    "inherited",
    "diagnostics",
    "brokenAgents",
    "affectedAgents",
    "affectedAgentCount",
    "effectDigest",
    "effectIncomplete",
    "stoppedExperiments",
    "obstacles",
];

pub struct Json<T>(pub T);

/// A definition, which may also be sent back as it was read.
pub struct Edited<T>(pub T);

/// A JSON body that may be left out.
pub struct OptionalJson<T>(pub T);

/// A JSON body from a JavaScript program, whose strings may hold lone surrogates.
pub struct LenientJson<T>(pub T);

/// A JSON body with numbers under `scores`. Programs write one that is not finite as `NaN` or
/// `Infinity`, which is a wrong score rather than a body that cannot be read.
pub struct WithScores<T>(pub T);

/// Like `Upload`, for a body whose reader has a limit of its own.
pub struct Streamed(pub Box<dyn IncomingBody>);

/// An archive, none of which has been read yet.
pub struct Upload(pub Box<dyn IncomingBody>);

impl<T: DeserializeOwned> FromRequest<App> for Json<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        parse_json(&read_small(request, app).await?).map(Self)
    }
}

impl<T: DeserializeOwned> FromRequest<App> for Edited<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let (mut parts, body) = request.into_parts();
        let path =
            RawPathParams::from_request_parts(&mut parts, app).await.map_err(Error::internal)?;
        let bytes = read_small(Request::from_parts(parts, body), app).await?;
        let mut fields: serde_json::Map<_, _> = parse_json(&bytes)?;
        let count = fields.len();
        // One that names another place is left in, to be refused.
        fields.retain(|name, value| match name.as_str() {
            "id" | "workspace" | "stage" | "pack" => {
                *value
                    != serde_json::json!(
                        path.iter().find(|(key, _)| key == name).map(|(_, place)| place)
                    )
            }
            name => !REPLY_FIELDS.contains(&name),
        });
        if fields.len() == count {
            parse_json(&bytes)
        } else {
            parse_json(text::json(&fields).as_bytes())
        }
        .map(Self)
    }
}

impl<T: DeserializeOwned + Default> FromRequest<App> for OptionalJson<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let bytes = read_small(request, app).await?;
        if matches!(bytes.trim_ascii(), b"" | b"null") {
            Ok(Self(T::default()))
        } else {
            parse_json(&bytes).map(Self)
        }
    }
}

impl<T: DeserializeOwned> FromRequest<App> for LenientJson<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let bytes = read_small(request, app).await?;
        parse_json(text::mend_surrogates(String::from_utf8_lossy(&bytes).into_owned()).as_bytes())
            .map(Self)
    }
}

impl<T: DeserializeOwned> FromRequest<App> for WithScores<T> {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let bytes = read_small(request, app).await?;
        parse_json(&bytes).map(Self).map_err(|refusal| {
            let mut json = serde_json::Deserializer::from_slice(&bytes);
            let fault = serde_path_to_error::deserialize::<_, T>(&mut json).err();
            let fault = fault.filter(|fault| fault.inner().is_syntax());
            let path = fault.map(|fault| text::clean(&fault.path().to_string(), 200));
            match path.filter(|path| path.starts_with("scores.") && path != "scores.?") {
                Some(path) => Error::invalid_field(&path, "Give a finite number."),
                None => refusal,
            }
        })
    }
}

impl FromRequest<App> for Streamed {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        Ok(Self(Box::new(StreamReader::new(Box::pin(chunks(request.into_body(), app))))))
    }
}

impl FromRequest<App> for Upload {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let limit = app.limits.max_upload;
        let declared = request
            .headers()
            .get(axum::http::header::CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
        if declared.is_some_and(|length| length > limit.0) {
            return Err(too_large(ErrorCode::ArchiveTooLarge, limit, "--max-upload"));
        }
        Ok(Self(Streamed::from_request(request, app).await?.0))
    }
}

/// A body that is held whole: JSON, or a form.
pub async fn read_small(request: Request, app: &App) -> Result<Vec<u8>> {
    let (head, body) = request.into_parts();
    read_up_to(&head, body, app, app.limits.max_json, "--max-json").await
}

/// The same, with a limit that a refusal calls `limit_name`.
pub async fn read_up_to(
    head: &Parts,
    body: Body,
    app: &App,
    limit: ByteSize,
    limit_name: &str,
) -> Result<Vec<u8>> {
    let account = head.extensions.get::<BodyAccount>();
    let mut bytes = Vec::new();
    let mut chunks = std::pin::pin!(chunks(body, app));
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(Error::broken_body)?;
        if (bytes.len() + chunk.len()) as u64 > limit.0 {
            return Err(too_large(ErrorCode::BodyTooLarge, limit, limit_name));
        }
        bytes.extend_from_slice(&chunk);
        if let Some(account) = account.filter(|_| bytes.len() > SMALL_BODY) {
            Box::pin(account.charge(&app.bodies)).await?;
        }
    }
    Ok(bytes)
}

fn too_large(code: ErrorCode, limit: ByteSize, flag: &str) -> Error {
    Error::new(
        code,
        format!("The body is over the limit of {limit} ({flag}). Send less at a time."),
    )
}

/// A body holds memory or scratch space, so a client may neither stop nor trickle.
fn chunks(body: Body, app: &App) -> impl Stream<Item = io::Result<Bytes>> + use<> {
    let allowance = app.tuning.client_timeout;
    let next = move |(mut body, credit): (BodyDataStream, Duration)| async move {
        let began = Instant::now();
        let Ok(chunk) = timeout(credit, body.next()).await else {
            let stalled = io::Error::new(
                io::ErrorKind::TimedOut,
                "the client sends too slowly (--client-timeout)",
            );
            return Some((Err(stalled), (body, Duration::ZERO)));
        };
        let chunk = chunk?.map_err(io::Error::other);
        let earned =
            Duration::from_secs_f64(chunk.as_ref().map_or(0, Bytes::len) as f64 / SLOWEST_RATE);
        Some((chunk, (body, allowance.min(credit.saturating_sub(began.elapsed()) + earned))))
    };
    stream::unfold((body.into_data_stream(), allowance), next).fuse()
}
