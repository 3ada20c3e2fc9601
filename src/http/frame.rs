//! What surrounds every request: its id and deadline, the problem document, conditional reads, the log
//! line and the metrics.

use std::panic::AssertUnwindSafe;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use uuid::Uuid;

use super::App;
use super::body::watch;
use crate::base::{Digest, text};
use crate::service::Error;
use crate::wire::Problem;

const REQUEST_ID: &str = "x-request-id";
/// An upload gets a second more for so many bytes.
const BYTES_PER_SECOND: u64 = 1 << 20;

pub async fn frame(State(app): State<App>, request: Request, next: Next) -> Response {
    let began = Instant::now();
    let trace = request.headers().get("traceparent").cloned();
    let request_id = request_id(&request);
    let method = request.method().clone();
    // The route's template, since a real path may hold a token or users' text.
    let route = request.extensions().get::<MatchedPath>().cloned();
    let if_none_match = request.headers().get(header::IF_NONE_MATCH).cloned();

    let (request, body_read) = watch(request);
    // `body` sees to it that a client keeps sending. Our own time starts when it has finished.
    let deadline = async {
        let length = match body_read {
            Some(length) => length.await.unwrap_or_default(),
            None => 0,
        };
        tokio::time::sleep(
            2 * app.tuning.query_timeout + Duration::from_secs(length / BYTES_PER_SECOND),
        )
        .await;
    };
    let handled = tokio::select! {
    biased;
    handled = AssertUnwindSafe(next.run(request)).catch_unwind() => handled,
    () = deadline => Ok(Error::timed_out().into_response()),
    };
    let mut response =
        handled.unwrap_or_else(|_| Error::internal("a handler panicked").into_response());
    let status = response.status();
    let route = route.as_ref().map_or("-", MatchedPath::as_str);
    let (trace_id, parent_span_id) = trace.as_ref().and_then(trace_context).unzip();
    if status.is_client_error() || status.is_server_error() {
        if let Some(cause) =
            response.extensions().get::<Error>().and_then(|error| error.cause.as_ref())
        {
            tracing::error!(request_id, trace_id, parent_span_id, %method, route, status = status.as_u16(), "{cause}");
        }
        // MCP and the console have errors of their own, which their readers understand.
        let is_page = response
            .headers()
            .get(header::CONTENT_TYPE)
            .is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"));
        if !is_page && (route != "/mcp" || response.extensions().get::<Error>().is_some()) {
            response = problem(response, &request_id);
        }
    } else if status == StatusCode::OK && matches!(method, Method::GET | Method::HEAD) {
        response = conditional(response, if_none_match).await;
    }
    let (status, took) = (response.status().as_u16(), began.elapsed());
    app.maintenance.count_request(method.as_str(), route, status, took);
    tracing::debug!(request_id, trace_id, parent_span_id, %method, route, status, micros = took.as_micros() as u64, "answered");

    let headers = response.headers_mut();
    let caching = if method == Method::GET { "private, no-cache" } else { "no-store" };
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static(caching));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if let Ok(request_id) = HeaderValue::try_from(request_id) {
        headers.insert(REQUEST_ID, request_id);
    }
    response
}

/// The caller's own, if it is fit for a log.
fn request_id(request: &Request) -> String {
    let is_plain = |id: &&str| {
        (1..=64).contains(&id.len())
            && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    };
    let given = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_plain);
    given.map_or_else(new_request_id, str::to_owned)
}

/// Counts up from a random start, which saves a system call for each request.
fn new_request_id() -> String {
    static START: LazyLock<u128> = LazyLock::new(|| Uuid::now_v7().as_u128());
    static COUNT: AtomicU64 = AtomicU64::new(0);
    Uuid::from_u128(*START + u128::from(COUNT.fetch_add(1, Ordering::Relaxed))).to_string()
}

/// The trace's id and the caller's span's, from a W3C `traceparent`.
fn trace_context(header: &HeaderValue) -> Option<(&str, &str)> {
    let mut fields = header.to_str().ok()?.split('-').skip(1);
    let mut id = |length| {
        fields
            .next()
            .filter(|id| id.len() == length && id.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    id(32).zip(id(16))
}

/// Writes the body of any refusal, the framework's own too.
fn problem(response: Response, request_id: &str) -> Response {
    let (mut parts, _) = response.into_parts();
    let title = parts.status.canonical_reason().unwrap_or("Error");
    let mut problem = Problem {
        title: title.to_owned(),
        status: parts.status.as_u16(),
        code: crate::base::Code::of_status_title(title),
        detail: match parts.status {
            StatusCode::METHOD_NOT_ALLOWED => {
                "This route does not take that method. The `Allow` header lists those that it does."
                    .to_owned()
            }
            _ => format!("{title}. All routes are described at /docs."),
        },
        request_id: request_id.to_owned(),
        errors: Vec::new(),
        broken_agents: Vec::new(),
        next_seq: None,
    };
    if let Some(error) = parts.extensions.remove::<Error>() {
        problem.code.clone_from(&error.code);
        problem.detail.clone_from(&error.detail);
        problem.errors.clone_from(&error.errors);
        problem.broken_agents.clone_from(&error.broken_agents);
        problem.next_seq = error.next_seq;
    }
    parts.headers.remove(header::CONTENT_LENGTH);
    parts
        .headers
        .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
    Response::from_parts(parts, text::json(&problem).into())
}

/// Runs after the handler, so permission and revocation are checked, and a read recorded, first.
async fn conditional(response: Response, if_none_match: Option<HeaderValue>) -> Response {
    let (mut parts, mut body) = response.into_parts();
    if !parts.headers.contains_key(header::ETAG) && body.size_hint().exact().is_some() {
        let bytes = to_bytes(body, usize::MAX).await.unwrap_or_default();
        if let Ok(tag) = HeaderValue::try_from(format!("\"{}\"", Digest::of(&bytes))) {
            parts.headers.insert(header::ETAG, tag);
        }
        body = bytes.into();
    }
    let tag = parts.headers.get(header::ETAG).and_then(|tag| tag.to_str().ok());
    let known = if_none_match.as_ref().and_then(|known| known.to_str().ok());
    if let (Some(tag), Some(known)) = (tag, known)
        && known
            .split(',')
            .map(|known| known.trim().trim_start_matches("W/"))
            .any(|known| known == "*" || known == tag)
    {
        parts.status = StatusCode::NOT_MODIFIED;
        parts.headers.remove(header::CONTENT_LENGTH);
        body = Body::empty();
    }
    Response::from_parts(parts, body)
}
