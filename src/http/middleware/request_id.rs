//! Each request's id: the caller's own if that is fit for a log, else a new one.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::http::{HeaderMap, HeaderName, HeaderValue, Request};
use tower_http::request_id::{MakeRequestId, RequestId};
use uuid::Uuid;

const HEADER: HeaderName = HeaderName::from_static("x-request-id");

/// Counts up from a random start, which saves a system call for each request.
#[derive(Clone, Copy)]
pub struct Sequential;

impl MakeRequestId for Sequential {
    fn make_request_id<B>(&mut self, _: &Request<B>) -> Option<RequestId> {
        static START: LazyLock<u128> = LazyLock::new(|| Uuid::now_v7().as_u128());
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let id = Uuid::from_u128(*START + u128::from(COUNT.fetch_add(1, Ordering::Relaxed)));
        let id = HeaderValue::from_str(id.hyphenated().encode_lower(&mut Uuid::encode_buffer()));
        id.ok().map(RequestId::new)
    }
}

/// tower-http keeps whatever id a request brings, so an odd one must go before it looks.
pub fn drop_unfit<B>(mut request: Request<B>) -> Request<B> {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
    let is_fit = |id: &[u8]| (1..=64).contains(&id.len()) && id.iter().all(is_plain);
    if request.headers().get(HEADER).is_some_and(|id| !is_fit(id.as_bytes())) {
        request.headers_mut().remove(HEADER);
    }
    request
}

/// From the headers of a request, or of its reply.
pub fn of(headers: &HeaderMap) -> &str {
    headers.get(HEADER).and_then(|id| id.to_str().ok()).unwrap_or_default()
}
