//! Which pages a browser may keep.

use axum::extract::Request;
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::Response;

const NEVER: HeaderValue = HeaderValue::from_static("no-store");
const FOR_HISTORY: HeaderValue = HeaderValue::from_static("private, no-cache");

/// The reply to a form cannot be asked for again. Unless the browser has kept it, Back loses the
/// draft, and gives an error about sending the form again.
pub async fn set_policy(request: Request, next: Next) -> Response {
    let policy = if request.method() == Method::POST { FOR_HISTORY } else { NEVER };
    let mut response = next.run(request).await;
    response.headers_mut().entry(header::CACHE_CONTROL).or_insert(policy);
    response
}

/// For the reply to a form that shows a token.
pub fn never_kept(mut response: Response) -> Response {
    response.headers_mut().insert(header::CACHE_CONTROL, NEVER);
    response
}
