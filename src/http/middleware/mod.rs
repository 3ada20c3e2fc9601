//! What surrounds every request, one layer to a file.

mod access_log;
mod around;
mod body_account;
mod caching;
mod deadline;
mod problem;
mod request_id;
mod span;
mod worker_url;

use std::any::Any;

use around::around;
use axum::Router;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
pub use body_account::BodyAccount;
pub use problem::OwnErrorFormat;
use tower::{Layer, ServiceBuilder};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::request_id::{PropagateRequestIdLayer, SetRequestIdLayer};
use tower_http::sensitive_headers::SetSensitiveRequestHeadersLayer;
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
        .layer(SetResponseHeaderLayer::overriding(header::X_CONTENT_TYPE_OPTIONS, nosniff))
        .map_request(request_id::drop_unfit)
        .layer(SetRequestIdLayer::x_request_id(request_id::Sequential))
        .layer(trace)
        .layer(around(access_log::AccessLog(app.maintenance.clone())))
        .layer(around(caching::Caching))
        .map_response(problem::write_body)
        .layer(PropagateRequestIdLayer::x_request_id())
        .layer(around(deadline::Deadline { query_timeout: app.tuning.query_timeout }))
        .layer(around(body_account::BodyAccounts))
        .layer(CatchPanicLayer::custom(answer_panic));
    // This one changes the path, so it must come before the router does.
    around(worker_url::WorkerUrl).layer(routes.layer(layers).with_state(app))
}

/// The caller is not told what the panic said. The panic hook has written that to the log.
fn answer_panic(_: Box<dyn Any + Send>) -> Response {
    Error::internal("a handler panicked").into_response()
}
