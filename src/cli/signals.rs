//! Tells a long-running command when to stop.

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};

/// Completes on SIGINT or SIGTERM.
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}
