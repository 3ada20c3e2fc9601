//! What surrounds every request, one layer to a file.

mod access_log;
mod caching;
mod deadline;
mod problem;
mod request_id;
mod span;
mod worker_url;

use std::any::Any;

use axum::Router;
use axum::http::{HeaderValue, header};
use axum::middleware::{from_fn, from_fn_with_state};
use axum::response::{IntoResponse, Response};
pub use problem::OwnErrorFormat;
use tower::{Layer, ServiceBuilder};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::request_id::{PropagateRequestIdLayer, SetRequestIdLayer};
use tower_http::sensitive_headers::{
    SetSensitiveRequestHeadersLayer, SetSensitiveResponseHeadersLayer,
};
use tower_http::set_header::SetResponseHeaderLayer;
use tower_http::trace::TraceLayer;

use super::App;
use super::connections::HttpService;
use crate::service::Error;

/// A request passes the layers from the top down, and its reply from the bottom up.
pub fn wrap(routes: Router<App>, app: App) -> impl HttpService {
    // Only the span: `access_log` writes the lines, in the form that operators rely on.
    let trace = TraceLayer::new_for_http()
        .make_span_with(span::of_request)
        .on_request(())
        .on_response(())
        .on_body_chunk(())
        .on_eos(())
        .on_failure(());
    let nosniff = HeaderValue::from_static("nosniff");
    let layers = ServiceBuilder::new()
        .layer(SetSensitiveRequestHeadersLayer::new([header::AUTHORIZATION, header::COOKIE]))
        .layer(SetSensitiveResponseHeadersLayer::new([header::SET_COOKIE]))
        .layer(SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, nosniff))
        .map_request(request_id::drop_unfit)
        .layer(SetRequestIdLayer::x_request_id(request_id::Sequential))
        .layer(trace)
        .layer(from_fn_with_state(app.maintenance.clone(), access_log::record))
        .layer(from_fn(caching::revalidate))
        .map_response(problem::write_body)
        .layer(PropagateRequestIdLayer::x_request_id())
        .layer(from_fn_with_state(app.tuning.query_timeout, deadline::enforce))
        .layer(CatchPanicLayer::custom(answer_panic));
    // This one changes the path, so it must come before the router does.
    from_fn(worker_url::rewrite).layer(routes.layer(layers).with_state(app))
}

/// The caller is not told what the panic said. The panic hook has written that to the log.
fn answer_panic(_: Box<dyn Any + Send>) -> Response {
    Error::internal("a handler panicked").into_response()
}
