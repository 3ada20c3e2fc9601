//! Accepts connections, and holds each to its timeouts.

use std::convert::Infallible;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use tokio::net::{TcpListener, TcpStream};
use tower::Service;

/// What answers requests: a router, or one inside layers. It is always ready.
pub trait HttpService:
    Service<Request, Response = Response, Error = Infallible, Future: Send> + Clone + Send + 'static
{
}

impl<S> HttpService for S where
    S: Service<Request, Response = Response, Error = Infallible, Future: Send>
        + Clone
        + Send
        + 'static
{
}

/// Accepts until `stop` completes, and returns once the requests in flight have been answered.
/// A client gets `timeout` to send a request's head, and to take each part of a reply.
pub async fn serve(
    listener: TcpListener,
    service: impl HttpService,
    timeout: Duration,
    stop: impl Future<Output = ()>,
) {
    let mut protocol = http1::Builder::new();
    protocol.timer(TokioTimer::new()).header_read_timeout(timeout);
    let open = GracefulShutdown::new();
    let accept = async {
        loop {
            let stream = match listener.accept().await {
                Ok((stream, _)) => stream,
                // Most likely we are out of file descriptors, until some connection closes.
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    tokio::time::sleep(Duration::from_millis(100)).await;
                    continue;
                }
            };
            tune(&stream, timeout);
            let service = service.clone();
            let answer = service_fn(move |request: Request<Incoming>| {
                service.clone().call(request.map(Body::new))
            });
            tokio::spawn(open.watch(protocol.serve_connection(TokioIo::new(stream), answer)));
        }
    };
    tokio::select! { () = accept => {}, () = stop => {} }
    drop(listener);
    open.shutdown().await;
}

fn tune(stream: &TcpStream, timeout: Duration) {
    let _ = stream.set_nodelay(true);
    // The kernel then drops a peer that takes none of what we send.
    #[cfg(target_os = "linux")]
    let _ = rustix::net::sockopt::set_tcp_user_timeout(stream, timeout.as_millis() as u32);
    #[cfg(not(target_os = "linux"))]
    let _ = timeout;
}
