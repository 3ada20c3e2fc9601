//! Makes a tower layer of a function that looks at a request, passes it on, and awaits the reply.
//!
//! axum's `from_fn` would do, but for each request it clones and boxes all the layers below it.
//! This boxes one future.

use std::convert::Infallible;
use std::task::{Context, Poll};

use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Map};
use tower::Service;
use tower::layer::{LayerFn, layer_fn};

pub type PendingResponse = BoxFuture<'static, Response>;

pub trait Middleware: Clone {
    /// `next` passes the request to the layers below.
    fn handle<F>(&self, request: Request, next: impl FnOnce(Request) -> F) -> PendingResponse
    where
        F: Future<Output = Response> + Send + 'static;
}

#[derive(Clone)]
pub struct Around<M, S> {
    middleware: M,
    inner: S,
}

pub fn around<M: Middleware, S>(middleware: M) -> LayerFn<impl Fn(S) -> Around<M, S> + Clone> {
    layer_fn(move |inner| Around { middleware: middleware.clone(), inner })
}

impl<M: Middleware, S> Service<Request> for Around<M, S>
where
    S: Service<
            Request,
            Response: IntoResponse + 'static,
            Error = Infallible,
            Future: Send + 'static,
        >,
{
    type Response = Response;
    type Error = Infallible;
    type Future = Map<PendingResponse, fn(Response) -> Result<Response, Infallible>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        self.inner.poll_ready(context)
    }

    fn call(&mut self, request: Request) -> Self::Future {
        let next = |request| self.inner.call(request).map(IntoResponse::into_response);
        self.middleware.handle(request, next).map(Ok)
    }
}
