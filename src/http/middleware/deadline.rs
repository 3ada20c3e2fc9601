//! Limits how long the server may work on a request, from the end of its body.
//!
//! Until then the time is the client's, and the body's readers see to it that it keeps sending.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::service::Error;

/// An upload gets a second more for so many bytes.
const BYTES_PER_SECOND: u64 = 1 << 20;
/// How long the rest of a refused body is read and thrown away.
const DRAIN: Duration = Duration::from_secs(10);

pub async fn enforce(
    State(query_timeout): State<Duration>,
    request: Request,
    next: Next,
) -> Response {
    let (request, body_read) = watch(request);
    let deadline = async {
        let length = match body_read {
            Some(length) => length.await.unwrap_or_default(),
            None => 0,
        };
        let allowance = Duration::from_secs(length / BYTES_PER_SECOND);
        tokio::time::sleep(2 * query_timeout + allowance).await;
    };
    tokio::select! {
        biased;
        response = next.run(request) => response,
        () = deadline => Error::timed_out().into_response(),
    }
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
