//! The REST interface: each handler turns a request into one service call, and the result into a
//! reply.

mod app;
mod body;
mod connections;
mod docs;
mod extract;
mod known_queries;
mod large_reply;
mod middleware;
mod openapi;
mod otlp;
mod reply;
mod routes;

use std::sync::Arc;

pub use app::App;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Extension, Router};
pub use body::{Upload, read_small};
use bytes::Bytes;
use connections::HttpService;
pub use connections::serve;
use known_queries::KnownQueries;
pub use middleware::BodyAccount;
use middleware::OwnErrorFormat;
pub use reply::{Attachment, csv_download};

use crate::base::{ErrorCode, text};
use crate::mcp;
use crate::service::{Anywhere, Error, Service, WORKER_PREFIX, can};

/// `pages` are served beside the API, inside the same layers.
pub fn router(service: Arc<Service>, pages: Router<App>) -> impl HttpService {
    let (routes, document) = openapi::build();
    let app = App::new(service, KnownQueries::of(&document));
    let document = Bytes::from(openapi::render(&document));
    let routes = routes
        .route("/mcp", any(answer_mcp))
        .route(
            "/metrics",
            get(async |State(app): State<App>, scope: Anywhere<can::Oversee>| {
                app.maintenance.get_metrics(&scope).await.map(exposition)
            }),
        )
        .route(
            "/openapi.json",
            get(async || ([(header::CONTENT_TYPE, "application/json")], document)),
        )
        .merge(docs::routes())
        .merge(pages)
        .fallback(refuse_route);
    middleware::wrap(routes, app)
}

pub fn metrics_router(service: Arc<Service>) -> Router {
    let render = async |State(service): State<Arc<Service>>| {
        service.maintenance.render_metrics().await.map(exposition)
    };
    Router::new().route("/metrics", get(render)).with_state(service)
}

fn exposition(metrics: String) -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")],
        metrics,
    )
}

/// The OpenAPI document, as it is served and committed.
pub fn openapi_json() -> String {
    openapi::render(&openapi::build().1)
}

async fn answer_mcp(State(app): State<App>, request: Request) -> Result<Response, Error> {
    let reader = app.access.enter_as_reader(extract::bearer(request.headers())).await?;
    let (parts, body) = request.into_parts();
    BodyAccount::assign(&parts, reader.share());
    // rmcp would wait for ever on a body that stalls.
    let bytes = body::read_up_to(&parts, body, &app, mcp::LARGEST_REQUEST, "for MCP").await?;
    let request = Request::from_parts(parts, bytes.into());
    let response = mcp::answer(app.service(), reader, request).await;
    Ok((Extension(OwnErrorFormat), response).into_response())
}

async fn refuse_route(State(app): State<App>, uri: Uri, headers: HeaderMap) -> Error {
    if uri.path().starts_with("/v1")
        && let Err(error) = app.access.authenticate(extract::bearer(&headers)).await
    {
        return error;
    }
    // A mistyped worker's URL still holds its token, which must not be echoed.
    let path = if uri.path().contains(WORKER_PREFIX) {
        "here".to_owned()
    } else {
        text::quote(uri.path())
    };
    Error::new(
        ErrorCode::RouteNotFound,
        format!("There is no route {path}. All routes are listed at /docs."),
    )
}
