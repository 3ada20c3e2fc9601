//! ETags, conditional reads, and what a cache may keep.

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::Response;

use super::around::{Middleware, PendingResponse};
use crate::base::Digest;

/// The handler always runs, so permission and revocation are checked, and a read is recorded,
/// before a 304 is sent.
#[derive(Clone)]
pub struct Caching;

impl Middleware for Caching {
    fn handle<F>(&self, request: Request, next: impl FnOnce(Request) -> F) -> PendingResponse
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let (is_get, is_head) = (request.method() == Method::GET, request.method() == Method::HEAD);
        let if_none_match = request.headers().get(header::IF_NONE_MATCH).cloned();
        let pending = next(request);
        Box::pin(async move {
            let mut response = pending.await;
            if (is_get || is_head) && response.status() == StatusCode::OK {
                revalidate(&mut response, if_none_match).await;
            }
            let policy =
                HeaderValue::from_static(if is_get { "private, no-cache" } else { "no-store" });
            response.headers_mut().entry(header::CACHE_CONTROL).or_insert(policy);
            response
        })
    }
}

/// Gives a reply an ETag, and empties it if the caller has that one already.
async fn revalidate(response: &mut Response, if_none_match: Option<HeaderValue>) {
    if !response.headers().contains_key(header::ETAG) {
        add_tag(response).await;
    }
    if if_none_match.is_some_and(|known| is_current(&known, response)) {
        *response.status_mut() = StatusCode::NOT_MODIFIED;
        response.headers_mut().remove(header::CONTENT_LENGTH);
        *response.body_mut() = Body::empty();
    }
}

/// Tags a reply with the digest of its body, unless that is a stream.
async fn add_tag(response: &mut Response) {
    if response.body().size_hint().exact().is_none() {
        return;
    }
    let bytes = to_bytes(std::mem::take(response.body_mut()), usize::MAX).await.unwrap_or_default();
    if let Ok(tag) = HeaderValue::try_from(format!("\"{}\"", Digest::of(&bytes))) {
        response.headers_mut().insert(header::ETAG, tag);
    }
    *response.body_mut() = bytes.into();
}

fn is_current(if_none_match: &HeaderValue, response: &Response) -> bool {
    let Some(tag) = response.headers().get(header::ETAG) else { return false };
    let known = if_none_match.to_str().unwrap_or_default().split(',');
    known
        .map(|known| known.trim().trim_start_matches("W/"))
        .any(|known| known == "*" || tag == known)
}
