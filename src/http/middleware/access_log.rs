//! Counts each request, and writes its line in the log.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::request_id;
use super::span::{TRACEPARENT, template, trace_context};
use crate::service::{Error, MaintenanceService};

/// A failure of the server's is logged with its cause, and any other request only at `debug`.
pub async fn record(
    State(maintenance): State<Arc<MaintenanceService>>,
    request: Request,
    next: Next,
) -> Response {
    let began = Instant::now();
    let method = request.method().clone();
    let route = request.extensions().get::<MatchedPath>().cloned();
    let traceparent = request.headers().get(TRACEPARENT).cloned();

    let response = next.run(request).await;

    let (route, status, took) =
        (template(route.as_ref()), response.status().as_u16(), began.elapsed());
    maintenance.count_request(method.as_str(), route, status, took);
    let cause = response.extensions().get::<Error>().and_then(|error| error.cause.as_ref());
    if cause.is_some() || tracing::enabled!(tracing::Level::DEBUG) {
        let request_id = request_id::of(response.headers());
        let (trace_id, parent_span_id) = traceparent.as_ref().and_then(trace_context).unzip();
        let micros = took.as_micros() as u64;
        if let Some(cause) = cause {
            tracing::error!(
                request_id, trace_id, parent_span_id, %method, route, status, "{cause}"
            );
        }
        tracing::debug!(
            request_id, trace_id, parent_span_id, %method, route, status, micros, "answered"
        );
    }
    response
}
