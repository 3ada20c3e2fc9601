//! Counts each request, and writes its line in the log.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderValue, Method};
use axum::response::Response;
use futures_util::FutureExt;

use super::around::{Middleware, PendingResponse};
use super::request_id;
use super::span::{TRACEPARENT, template, trace_context};
use crate::service::{Error, MaintenanceService};

#[derive(Clone)]
pub struct AccessLog(pub Arc<MaintenanceService>);

/// What is noted of a request before it is passed on.
struct Arrival {
    at: Instant,
    method: Method,
    route: Option<MatchedPath>,
    traceparent: Option<HeaderValue>,
}

impl Middleware for AccessLog {
    fn handle<F>(&self, request: Request, next: impl FnOnce(Request) -> F) -> PendingResponse
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let maintenance = self.0.clone();
        let arrival = Arrival {
            at: Instant::now(),
            method: request.method().clone(),
            route: request.extensions().get().cloned(),
            traceparent: request.headers().get(TRACEPARENT).cloned(),
        };
        Box::pin(next(request).inspect(move |response| record(&maintenance, &arrival, response)))
    }
}

/// A failure of the server's is logged with its cause, and any other request only at `debug`.
fn record(maintenance: &MaintenanceService, arrival: &Arrival, response: &Response) {
    let (method, route) = (arrival.method.as_str(), template(arrival.route.as_ref()));
    let (status, took) = (response.status().as_u16(), arrival.at.elapsed());
    maintenance.count_request(method, route, status, took);

    let cause = response.extensions().get::<Error>().and_then(|error| error.cause.as_ref());
    if cause.is_none() && !tracing::enabled!(tracing::Level::DEBUG) {
        return;
    }
    let request_id = request_id::of(response.headers());
    let (trace_id, parent_span_id) = arrival.traceparent.as_ref().and_then(trace_context).unzip();
    if let Some(cause) = cause {
        tracing::error!(request_id, trace_id, parent_span_id, %method, route, status, "{cause}");
    }
    let micros = took.as_micros() as u64;
    tracing::debug!(
        request_id, trace_id, parent_span_id, %method, route, status, micros, "answered"
    );
}
