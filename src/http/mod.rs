//! The REST door: each handler turns a request into one service call, and the result into a reply.

mod body;
mod extract;
mod frame;
mod openapi;
mod reply;
mod routes;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, Uri, header};
use axum::response::IntoResponse;
use axum::routing::get;
use bytes::Bytes;
use tower_http::catch_panic::CatchPanicLayer;
use utoipa_swagger_ui::{Config, SwaggerUi};

use crate::base::text;
use crate::service::{Error, Kind, Service};

/// What every handler can reach.
#[derive(Clone)]
struct App {
    service: Arc<Service>,
    known_queries: Arc<openapi::KnownQueries>,
}

pub fn router(service: Arc<Service>) -> Router {
    let (routes, document) = openapi::build();
    let app = App { service, known_queries: Arc::new(openapi::KnownQueries::of(&document)) };
    let document = Bytes::from(openapi::render(&document));
    routes
        .route(
            "/openapi.json",
            get(async || ([(header::CONTENT_TYPE, "application/json")], document)),
        )
        .merge(SwaggerUi::new("/docs").config(Config::from("/openapi.json").validator_url("none")))
        .fallback(refuse_route)
        .layer(CatchPanicLayer::custom(|_| Error::internal("a handler panicked").into_response()))
        .layer(axum::middleware::from_fn(frame::frame))
        .with_state(app)
}

/// The OpenAPI document, as it is served and committed.
pub fn openapi_json() -> String {
    openapi::render(&openapi::build().1)
}

async fn refuse_route(State(app): State<App>, uri: Uri, headers: HeaderMap) -> Error {
    if uri.path().starts_with("/v1")
        && let Err(error) = app.service.authenticate(extract::bearer(&headers)).await
    {
        return error;
    }
    // A worker's URL holds its token, which must not be echoed.
    let path =
        if uri.path().starts_with("/w/") { "here".to_owned() } else { text::quote(uri.path()) };
    Error::new(
        Kind::NotFound,
        "route_not_found",
        format!("There is no route {path}. All routes are listed at /docs."),
    )
}
