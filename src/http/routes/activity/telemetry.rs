//! The OTLP receiver.

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::HeaderMap;
use axum::response::Response;

use crate::domain::activity::otlp::Signal;
use crate::http::otlp::{self, OtlpMessage};
use crate::http::routes::prelude::*;
use crate::service::Error;

const REFUSALS: [ErrorCode; 3] =
    [ErrorCode::TelemetryInvalid, ErrorCode::TelemetryTooLarge, ErrorCode::MediaTypeUnsupported];

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(export_logs))
        .routes(routes!(export_traces))
        .routes(routes!(export_metrics))
}

/// Export OpenTelemetry logs
///
/// OTLP over HTTP, with or without gzip. Skill events become `reported` events, and all else is
/// dropped unread. Sending one again changes nothing.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/otlp/v1/logs",
    request_body(content(
        (OtlpMessage = "application/json"),
        (inline(Binary) = "application/x-protobuf"),
    )),
    responses((status = 200, description = "OTLP's reply.", content(
        (OtlpMessage = "application/json"),
        (inline(Binary) = "application/x-protobuf"),
    ))),
    extensions(("x-refusals" = json!(REFUSALS))),
)]
async fn export_logs(State(app): State<App>, export: Export) -> Response {
    export.receive(&app, Signal::Logs).await
}

/// Export OpenTelemetry traces
///
/// As for logs. A span with `gen_ai.skill.name` is a load or a read.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/otlp/v1/traces",
    request_body(content(
        (OtlpMessage = "application/json"),
        (inline(Binary) = "application/x-protobuf"),
    )),
    responses((status = 200, description = "OTLP's reply.", content(
        (OtlpMessage = "application/json"),
        (inline(Binary) = "application/x-protobuf"),
    ))),
    extensions(("x-refusals" = json!(REFUSALS))),
)]
async fn export_traces(State(app): State<App>, export: Export) -> Response {
    export.receive(&app, Signal::Traces).await
}

/// Export OpenTelemetry metrics
///
/// None is kept. The route is there so that one endpoint can serve all three signals.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/otlp/v1/metrics",
    request_body(content(
        (OtlpMessage = "application/json"),
        (inline(Binary) = "application/x-protobuf"),
    )),
    responses((status = 200, description = "OTLP's reply.", content(
        (OtlpMessage = "application/json"),
        (inline(Binary) = "application/x-protobuf"),
    ))),
    extensions(("x-refusals" = json!(REFUSALS))),
)]
async fn export_metrics(State(app): State<App>, export: Export) -> Response {
    export.receive(&app, Signal::Metrics).await
}

/// An export request. It holds a refusal of its caller too, which must be told in OTLP's form.
struct Export {
    headers: HeaderMap,
    scope: Result<InDelegation<can::Report>>,
    body: Streamed,
}

impl FromRequest<App> for Export {
    type Rejection = Error;

    async fn from_request(request: Request, app: &App) -> Result<Self> {
        let (mut parts, body) = request.into_parts();
        let scope = InDelegation::from_request_parts(&mut parts, app).await;
        let headers = std::mem::take(&mut parts.headers);
        let body = Streamed::from_request(Request::from_parts(parts, body), app).await?;
        Ok(Self { headers, scope, body })
    }
}

impl Export {
    async fn receive(self, app: &App, signal: Signal) -> Response {
        let Self { headers, scope, body: Streamed(body) } = self;
        let outcome = async {
            let (scope, format) = (scope?, otlp::format_of(signal, &headers)?);
            app.activity.report_telemetry(&scope, format, body).await
        };
        otlp::reply(signal, &headers, outcome.await)
    }
}
