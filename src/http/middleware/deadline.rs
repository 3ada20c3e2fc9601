//! Limits how long the server may work on a request, from the end of its body.
//!
//! Until then the time is the client's, and the body's readers see to it that it keeps sending.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use tokio::sync::oneshot;
use tokio::time::timeout;

use super::around::{Middleware, PendingResponse};
use crate::service::Error;

/// An upload gets a second more for so many bytes.
const BYTES_PER_SECOND: u64 = 1 << 20;
/// How long the rest of a refused body is read and thrown away.
const DRAIN: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Deadline {
    pub query_timeout: Duration,
}

impl Middleware for Deadline {
    fn handle<F>(&self, request: Request, next: impl FnOnce(Request) -> F) -> PendingResponse
    where
        F: Future<Output = Response> + Send + 'static,
    {
        let (request, body_read) = watch(request);
        let (limit, pending) = (2 * self.query_timeout, next(request));
        Box::pin(async move {
            tokio::select! {
                biased;
                response = pending => response,
                () = time_up(limit, body_read) => Error::timed_out().into_response(),
            }
        })
    }
}

async fn time_up(limit: Duration, body_read: Option<oneshot::Receiver<u64>>) {
    let length = match body_read {
        Some(length) => length.await.unwrap_or_default(),
        None => 0,
    };
    tokio::time::sleep(limit + Duration::from_secs(length / BYTES_PER_SECOND)).await;
}

/// For a body that may be large, also gives its length once it has been read or given up on.
fn watch(request: Request) -> (Request, Option<oneshot::Receiver<u64>>) {
    if request.body().size_hint().upper().is_some_and(|length| length <= 8 << 10) {
        return (request, None);
    }
    let (done, length) = oneshot::channel();
    (
        request.map(|body| {
            Body::from_stream(Watched { rest: Some((body.into_data_stream(), done)), length: 0 })
        }),
        Some(length),
    )
}

struct Watched {
    rest: Option<(BodyDataStream, oneshot::Sender<u64>)>,
    length: u64,
}

impl Stream for Watched {
    type Item = Result<Bytes, axum::Error>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Some((body, _)) = &mut self.rest else { return Poll::Ready(None) };
        let chunk = ready!(body.poll_next_unpin(context));
        self.length += chunk.iter().flatten().map(|bytes| bytes.len() as u64).sum::<u64>();
        if let Some((_, done)) = self.rest.take_if(|_| chunk.is_none()) {
            let _ = done.send(self.length);
        }
        Poll::Ready(chunk)
    }
}

impl Drop for Watched {
    /// Many clients send all of a body before they read the reply. If we hung up on one that we
    /// refuse early, it would see a broken pipe and never the reason.
    fn drop(&mut self) {
        if let (Some((mut body, done)), Ok(runtime)) =
            (self.rest.take(), tokio::runtime::Handle::try_current())
        {
            let _ = done.send(self.length);
            runtime
                .spawn(timeout(DRAIN, async move { while let Some(Ok(_)) = body.next().await {} }));
        }
    }
}
