//! `/w/{token}/…`, for clients that cannot send a header.
//!
//! Such a request is rewritten to the delegation's own route before it is routed. So it passes the
//! same checks, and nothing further on, the log included, ever sees the token in a path.

use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::Response;
use futures_util::FutureExt;

use super::around::{Middleware, PendingResponse};
use crate::service::claimed_delegation;

#[derive(Clone)]
pub struct WorkerUrl;

impl Middleware for WorkerUrl {
    fn handle<F>(&self, mut request: Request, next: impl FnOnce(Request) -> F) -> PendingResponse
    where
        F: Future<Output = Response> + Send + 'static,
    {
        if move_token_to_header(&mut request) {
            Box::pin(next(request).map(keep_private))
        } else {
            Box::pin(next(request))
        }
    }
}

/// The URL is a secret, so no cache may keep it and no link may pass it on.
fn keep_private(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
}

/// Returns whether the request came by a worker's URL.
fn move_token_to_header(request: &mut Request) -> bool {
    let target = request.uri().path_and_query().map_or("", |target| target.as_str());
    let Some(rest) = target.strip_prefix("/w/") else { return false };
    let (token, route) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));

    // Any other kind of token is made one that nobody has, so that it is refused as they are.
    let (id, token) = claimed_delegation(token).map_or((uuid::Uuid::nil(), "-"), |id| (id, token));
    let authorization = HeaderValue::try_from(format!("Bearer {token}"));
    let target = if route.split('?').next() == Some("/mcp") {
        route.to_owned()
    } else {
        format!("/v1/delegations/{id}{route}")
    };
    *request.uri_mut() = target.parse().unwrap_or_default();
    request.headers_mut().remove(header::AUTHORIZATION);
    request.headers_mut().extend(authorization.ok().map(|value| (header::AUTHORIZATION, value)));
    true
}
