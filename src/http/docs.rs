//! Swagger UI. Its own router would answer `/docs` with a redirect, and not with the page.

use std::sync::Arc;

use axum::Router;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use utoipa_swagger_ui::{Config, SwaggerFile};

use super::App;

pub fn routes() -> Router<App> {
    Router::new()
        .route("/docs", get(page))
        .route("/docs/", get(page))
        .route("/docs/{file}", get(asset))
}

async fn page() -> Html<String> {
    let index = find("index.html").map(|file| file.bytes).unwrap_or_default();
    Html(String::from_utf8_lossy(&index).replacen("<head>", r#"<head><base href="/docs/">"#, 1))
}

async fn asset(Path(name): Path<String>) -> Response {
    match find(&name) {
        Some(file) => ([(header::CONTENT_TYPE, file.content_type)], file.bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

fn find(name: &str) -> Option<SwaggerFile<'static>> {
    let config = Config::from("/openapi.json").validator_url("none");
    utoipa_swagger_ui::serve(name, Arc::new(config)).ok().flatten()
}
