//! OTLP's own forms: what a request's headers say of its body, and the replies.

use axum::Extension;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use opentelemetry_proto::tonic::collector::logs::v1 as logs;
use opentelemetry_proto::tonic::collector::trace::v1 as traces;
use prost::Message;
use serde::Serialize;
use utoipa::ToSchema;

use super::middleware::OwnErrorFormat;
use crate::base::{ErrorCode, ErrorKind, text};
use crate::domain::activity::otlp::{Encoding, Format, Signal};
use crate::service::{Error, Result};

const JSON: &str = "application/json";
const PROTOBUF: &str = "application/x-protobuf";

/// A message of OTLP, as <https://opentelemetry.io/docs/specs/otlp/> specifies it.
#[derive(ToSchema)]
#[schema(value_type = Object)]
pub struct OtlpMessage(());

/// How OTLP tells of a refusal: a `google.rpc.Status`, in the request's encoding.
#[derive(Message, Serialize, ToSchema)]
pub struct OtlpStatus {
    /// gRPC's code for the HTTP status.
    #[prost(int32, tag = "1")]
    code: i32,
    /// The cause and the way out, then Skillhold's own code in brackets.
    #[prost(string, tag = "2")]
    message: String,
}

pub fn format_of(signal: Signal, headers: &HeaderMap) -> Result<Format> {
    let unsupported = |detail| Error::new(ErrorCode::MediaTypeUnsupported, detail);
    let encoding = encoding_of(headers).ok_or_else(|| {
        unsupported("Set `Content-Type` to `application/x-protobuf` or `application/json`.")
    })?;
    let is_gzip = match first_word(headers, header::CONTENT_ENCODING).as_str() {
        "gzip" => true,
        "" | "identity" => false,
        _ => return Err(unsupported("Compress the body with gzip, or not at all.")),
    };
    Ok(Format { signal, encoding, is_gzip })
}

/// `outcome` holds the number of records that were rejected.
pub fn reply(signal: Signal, headers: &HeaderMap, outcome: Result<usize>) -> Response {
    let encoding = encoding_of(headers).unwrap_or(Encoding::Json);
    let (mut response, body) = match outcome {
        Ok(rejected) => (().into_response(), success(encoding, signal, rejected as i64)),
        Err(error) => {
            let message = format!("{} [{}]", error.detail, error.code);
            let status = OtlpStatus { code: grpc_code(error.kind), message };
            ((Extension(OwnErrorFormat), error).into_response(), encode(encoding, &status))
        }
    };
    let media_type = if encoding == Encoding::Json { JSON } else { PROTOBUF };
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    *response.body_mut() = body.into();
    response
}

fn encoding_of(headers: &HeaderMap) -> Option<Encoding> {
    match first_word(headers, header::CONTENT_TYPE).as_str() {
        JSON => Some(Encoding::Json),
        PROTOBUF => Some(Encoding::Protobuf),
        _ => None,
    }
}

/// A header's value in lower case, without its parameters.
fn first_word(headers: &HeaderMap, name: header::HeaderName) -> String {
    let value = headers.get(name).map(HeaderValue::as_bytes).unwrap_or_default();
    String::from_utf8_lossy(value).split(';').next().unwrap_or_default().trim().to_lowercase()
}

fn success(encoding: Encoding, signal: Signal, rejected: i64) -> Vec<u8> {
    let error_message = "A record of over 2 MiB is not read. Export less of its content.".into();
    match signal {
        Signal::Logs if rejected > 0 => {
            let partial =
                logs::ExportLogsPartialSuccess { rejected_log_records: rejected, error_message };
            encode(encoding, &logs::ExportLogsServiceResponse { partial_success: Some(partial) })
        }
        Signal::Traces if rejected > 0 => {
            let partial =
                traces::ExportTracePartialSuccess { rejected_spans: rejected, error_message };
            encode(encoding, &traces::ExportTraceServiceResponse { partial_success: Some(partial) })
        }
        // A full success is the empty message, whatever the signal.
        _ if encoding == Encoding::Json => b"{}".into(),
        _ => Vec::new(),
    }
}

fn encode(encoding: Encoding, message: &(impl Message + Serialize)) -> Vec<u8> {
    match encoding {
        Encoding::Json => text::json(message).into(),
        Encoding::Protobuf => message.encode_to_vec(),
    }
}

pub fn grpc_code(kind: ErrorKind) -> i32 {
    match kind {
        ErrorKind::Unreadable | ErrorKind::Unsupported | ErrorKind::Invalid => 3,
        ErrorKind::NotFound => 5,
        ErrorKind::Forbidden => 7,
        ErrorKind::OverLimit | ErrorKind::TooOften => 8,
        ErrorKind::Conflict | ErrorKind::Gone | ErrorKind::Stale => 9,
        ErrorKind::Internal => 13,
        ErrorKind::Unavailable => 14,
        ErrorKind::Unauthenticated => 16,
    }
}
