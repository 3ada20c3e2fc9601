//! The tracing span of a request.

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderName, HeaderValue};
use tracing::Span;

use super::request_id;

pub const TRACEPARENT: HeaderName = HeaderName::from_static("traceparent");

/// It is at the level `debug`, so that it costs nothing until an operator asks for that.
pub fn of_request(request: &Request) -> Span {
    tracing::debug_span!(
        "request",
        method = %request.method(),
        route = template(request.extensions().get()),
        request_id = request_id::of(request.headers()),
        trace_id = request.headers().get(TRACEPARENT).and_then(trace_context).map(|ids| ids.0),
    )
}

/// The route's template. A real path may hold a token or users' text, so it is never logged.
pub fn template(route: Option<&MatchedPath>) -> &str {
    route.map_or("-", MatchedPath::as_str)
}

/// The trace's id and the caller's span's, from a W3C `traceparent`.
pub fn trace_context(header: &HeaderValue) -> Option<(&str, &str)> {
    let mut fields = header.to_str().ok()?.split('-').skip(1);
    let mut id = |length| {
        fields
            .next()
            .filter(|id| id.len() == length && id.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    id(32).zip(id(16))
}
