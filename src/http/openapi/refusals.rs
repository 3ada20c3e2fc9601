//! An operation's refusals, made from the enums of codes.
//!
//! A handler lists the codes that are its own under the extension `x-refusals`, the likeliest of
//! each status first. The extension is replaced here by responses, and is not served.

use axum::http::StatusCode;
use serde_json::{Value, json};

use crate::base::{DiagnosticCode, ErrorCode, ErrorKind};
use crate::http::otlp::grpc_code;

const EXTENSION: &str = "x-refusals";
const REQUEST_ID: &str = "019b53a2-7d88-7a10-b3c5-0e6f4a9d2b71";

/// What a handler lists: the code of a refusal, or of a diagnostic that leads one.
struct Listed {
    code: &'static str,
    kind: ErrorKind,
    description: &'static str,
}

/// Whether the handler lists `code`. Ask before `describe`.
pub fn lists(operation: &Value, code: ErrorCode) -> bool {
    operation[EXTENSION].as_array().is_some_and(|names| names.contains(&json!(code)))
}

/// Whether the operation changes a library, and so takes `ChangeOptions` and gives an effect.
pub fn has_effect(operation: &Value) -> bool {
    let mut parameters = operation["parameters"].as_array().into_iter().flatten();
    parameters.any(|parameter| parameter["name"] == "ifEffect")
}

/// `details` holds an example's text for each status that has one.
pub fn describe(path: &str, method: &str, operation: &mut Value, details: &Value) {
    if path.starts_with("/v1") && method == "get" && !path.ends_with("/changes") {
        let description = "The `ETag` in `If-None-Match` is still current.";
        operation["responses"]["304"] = json!({ "description": description });
    }
    if operation["security"] != json!([]) {
        for (code, meaning) in shared(operation) {
            add(operation, code.kind(), meaning, code.as_str(), meaning);
        }
    }

    let names = operation.as_object_mut().and_then(|fields| fields.remove(EXTENSION));
    let names = names.iter().filter_map(Value::as_array).flatten();
    let mut own: Vec<_> = names.filter_map(Value::as_str).filter_map(Listed::find).collect();
    if has_effect(operation) {
        let codes = [ErrorCode::WouldBreakAgents, ErrorCode::EffectChanged];
        own.extend(codes.into_iter().filter_map(|code| Listed::find(code.as_str())));
    }
    own.sort_by_key(|listed| listed.kind.status());
    for alike in own.chunk_by(|a, b| a.kind == b.kind) {
        let lines: Vec<_> =
            alike.iter().map(|one| format!("`{}`: {}", one.code, one.description)).collect();
        let first = &alike[0];
        let detail = details[first.kind.status().to_string()].as_str();
        add(
            operation,
            first.kind,
            &lines.join("\n\n"),
            first.code,
            detail.unwrap_or(first.description),
        );
    }
}

/// What any route with a token can answer: an example of each status, and what the status means.
fn shared(operation: &Value) -> Vec<(ErrorCode, &'static str)> {
    let mut refusals = vec![
        (ErrorCode::QueryInvalid, "The request cannot be read."),
        (ErrorCode::Unauthenticated, "There is no valid token."),
        (ErrorCode::Forbidden, "The token's role is too low."),
        (ErrorCode::RouteNotFound, "It does not exist, or is out of the token's reach."),
        (
            ErrorCode::RateLimited,
            "The caller asks too often, or is over its share. Retry after `Retry-After` seconds.",
        ),
        (
            ErrorCode::DatabaseUnavailable,
            "The server cannot answer now. Retry after `Retry-After` seconds.",
        ),
    ];
    let has_body = operation.get("requestBody").is_some();
    let mut parameters = operation["parameters"].as_array().into_iter().flatten();
    if has_body {
        refusals
            .push((ErrorCode::BodyTooLarge, "The body is over a limit, which the reply names."));
    }
    if has_body || parameters.any(|parameter| parameter["name"] == "limit") {
        refusals.push((ErrorCode::FieldInvalid, "The request is readable, but wrong."));
    }
    refusals
}

/// Sets the response for `kind`'s status, with an example that has `code` and `detail`.
fn add(operation: &mut Value, kind: ErrorKind, description: &str, code: &str, detail: &str) {
    let status = kind.status();
    if operation["requestBody"]["content"].get("application/x-protobuf").is_some() {
        let example = json!({ "code": grpc_code(kind), "message": format!("{detail} [{code}]") });
        let schema = json!({ "$ref": "#/components/schemas/OtlpStatus" });
        operation["responses"][status.to_string()] = json!({
            "description": description,
            "content": {
                "application/json": { "schema": schema, "example": example },
                "application/x-protobuf": { "schema": { "type": "string", "format": "binary" } },
            },
        });
        return;
    }
    let example = json!({
        "title": StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason()),
        "status": status,
        "code": code,
        "detail": detail,
        "requestId": REQUEST_ID,
    });
    let schema = json!({ "$ref": "#/components/schemas/Problem" });
    operation["responses"][status.to_string()] = json!({
        "description": description,
        "content": { "application/problem+json": { "schema": schema, "example": example } },
    });
}

impl Listed {
    fn find(name: &str) -> Option<Self> {
        let refusal = ErrorCode::parse(name).map(|code| Self {
            code: code.as_str(),
            kind: code.kind(),
            description: code.description(),
        });
        refusal.or_else(|| {
            let code = DiagnosticCode::parse(name)?;
            Some(Self {
                code: code.as_str(),
                kind: code.refusal_kind(),
                description: code.description(),
            })
        })
    }
}
