//! Turns the service's results into responses.

use std::io::{self, Read};

use axum::body::Body;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::stream;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use utoipa::ToSchema;

use crate::base::ErrorKind;
use crate::domain::library::Effect;
use crate::domain::skill::FileInfo;
use crate::service::{Archive, Error, ForChange, Tagged, Written};
use crate::wire::UsageFormat;

const CHUNK: u64 = 256 << 10;
const FILE_NAME: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// A reply in JSON.
pub struct Reply<T>(pub T);

/// A file's or an archive's own bytes.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub struct Binary(());

/// A skill's file. It is untrusted, so a browser must save it and never show it.
pub struct Attachment(pub FileInfo, pub Bytes);

/// For a list that is also given as CSV.
pub fn wants_csv(format: Option<UsageFormat>, headers: &HeaderMap) -> bool {
    let accepted = headers.get(header::ACCEPT).map(HeaderValue::as_bytes).unwrap_or_default();
    format.map_or(accepted.starts_with(b"text/csv"), |format| format == UsageFormat::Csv)
}

pub fn csv_download(file_name: &str, csv: impl IntoResponse) -> Response {
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{file_name}\"")),
    ];
    (headers, csv).into_response()
}

impl IntoResponse for Error {
    /// The layer `problem` writes the body, since it knows the request's id.
    fn into_response(self) -> Response {
        let status =
            StatusCode::from_u16(self.kind.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let advice = match self.kind {
            ErrorKind::Unauthenticated => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            ErrorKind::TooOften | ErrorKind::Unavailable => Some([(header::RETRY_AFTER, "1")]),
            _ => None,
        };
        let mut response = (status, advice, ()).into_response();
        response.extensions_mut().insert(self);
        response
    }
}

impl<T: Serialize> IntoResponse for Reply<T> {
    fn into_response(self) -> Response {
        // axum's own writes through a `BytesMut` that starts at 128 bytes. This holds most skills.
        let mut json = Vec::with_capacity(12 << 10);
        match serde_json::to_writer(&mut json, &self.0) {
            Ok(()) => json_text(json),
            Err(error) => Error::internal(error).into_response(),
        }
    }
}

impl<T: Serialize> IntoResponse for Tagged<T> {
    fn into_response(self) -> Response {
        (etag(&self.tag), Reply(self.value)).into_response()
    }
}

impl<T: IntoResponse> IntoResponse for Written<T> {
    fn into_response(self) -> Response {
        (if self.is_new { StatusCode::CREATED } else { StatusCode::OK }, self.reply).into_response()
    }
}

impl IntoResponse for Attachment {
    fn into_response(self) -> Response {
        let Self(file, bytes) = self;
        let name = file.path.rsplit('/').next().unwrap_or_default();
        (download("application/octet-stream", name), etag(&file.sha256.to_string()), bytes)
            .into_response()
    }
}

impl IntoResponse for Archive {
    fn into_response(self) -> Response {
        let head = (
            download("application/zip", &self.file_name),
            etag(&self.tag),
            [(header::CONTENT_LENGTH, self.length)],
        );
        let chunks = stream::try_unfold(self, async |mut file| {
            let read = move || {
                let mut chunk = Vec::new();
                file.by_ref().take(CHUNK).read_to_end(&mut chunk)?;
                io::Result::Ok((!chunk.is_empty()).then_some((chunk, file)))
            };
            tokio::task::spawn_blocking(read).await?
        });
        (head, Body::from_stream(chunks)).into_response()
    }
}

pub fn json_text(json: impl Into<Body>) -> Response {
    let mut response = Response::new(json.into());
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
    response
}

pub fn etag(tag: &str) -> [(header::HeaderName, String); 1] {
    [(header::ETAG, ["\"", tag, "\""].concat())]
}

/// Gives a write's reply its JSON body.
pub fn written<T>(written: Written<T>) -> Written<Reply<T>> {
    Written { is_new: written.is_new, reply: Reply(written.reply) }
}

/// The reply to a deletion from a library, which has a body only if that was asked for.
pub fn deleted<P>(scope: &ForChange<P>, effect: Effect) -> Response {
    let options = scope.options();
    if options.dry_run || options.with_effect {
        return Reply(effect).into_response();
    }
    StatusCode::NO_CONTENT.into_response()
}

fn download(content_type: &str, file_name: &str) -> [(header::HeaderName, String); 2] {
    let name = utf8_percent_encode(file_name, FILE_NAME);
    [
        (header::CONTENT_TYPE, content_type.to_owned()),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename=\"{name}\"; filename*=UTF-8''{name}"),
        ),
    ]
}
