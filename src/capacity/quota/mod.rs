//! A semaphore with caps for each team, workspace and token, whose waiters are served fairly.

mod ledger;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bytes::Bytes;
use ledger::Ledger;
pub use ledger::{Caps, Limit};
use tokio::sync::oneshot;
use tokio::task::{JoinError, spawn_blocking};
use tokio::time::timeout;

use super::Share;

/// Work goes on waiting while its workspace is being served, for so many of the longest stalls.
const MOST_STALLS: usize = 3;

/// Clones share one ledger.
#[derive(Clone)]
pub struct Quota(Arc<Inner>);

struct Inner {
    name: &'static str,
    what: &'static str,
    stall: Duration,
    ledger: Mutex<Ledger>,
}

/// Gives its amount back when it is dropped. Keep it with the work, which may outlast its request.
#[must_use]
pub struct Permit {
    quota: Quota,
    share: Share,
    amount: u64,
    /// Its place in the line, until it is known to be granted.
    ticket: Option<u64>,
}

struct Counted<B> {
    bytes: B,
    _permit: Arc<Permit>,
}

/// Work waited in vain.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("waited in vain for {what}")]
pub struct Refused {
    /// What was scarce, in words for the caller.
    pub what: &'static str,
    pub limit: Limit,
}

/// How a quota stands, for the metrics.
pub struct Reading {
    pub name: &'static str,
    pub used: u64,
    pub limit: u64,
    pub waiting: usize,
    pub refusals: [(Limit, u64); 4],
}

impl Quota {
    /// `name` labels its metrics. Work is refused once its workspace has had nothing for `stall`.
    pub fn new(name: &'static str, what: &'static str, caps: Caps, stall: Duration) -> Self {
        Self(Arc::new(Inner { name, what, stall, ledger: Ledger::new(caps).into() }))
    }

    pub async fn acquire(&self, share: &Share) -> Result<Permit, Refused> {
        self.acquire_many(share, 1).await
    }

    /// More than a token may hold counts as all that it may hold, so such work goes alone.
    pub async fn acquire_many(&self, share: &Share, amount: u64) -> Result<Permit, Refused> {
        let (amount, place) = {
            let mut ledger = self.ledger();
            let amount = amount.min(ledger.caps.token);
            (amount, ledger.request(share, amount))
        };
        let (ticket, granted) = place.unzip();
        let permit = Permit { quota: self.clone(), share: *share, amount, ticket };
        match granted {
            None => Ok(permit),
            // Boxed, so that a request which does not wait does not carry the timer.
            Some(granted) => Box::pin(self.wait(permit, granted)).await,
        }
    }

    pub fn reading(&self) -> Reading {
        let ledger = self.ledger();
        Reading {
            name: self.0.name,
            used: ledger.used,
            limit: ledger.caps.server,
            waiting: ledger.waiting(),
            refusals: Limit::ALL.map(|limit| (limit, ledger.refusals[limit as usize])),
        }
    }

    async fn wait(
        &self,
        mut permit: Permit,
        mut granted: oneshot::Receiver<()>,
    ) -> Result<Permit, Refused> {
        let mut served = self.ledger().last_served(&permit.share);
        for _ in 0..MOST_STALLS {
            if timeout(self.0.stall, &mut granted).await.is_ok() {
                permit.ticket = None;
                return Ok(permit);
            }
            let before = std::mem::replace(&mut served, self.ledger().last_served(&permit.share));
            if served == before {
                break;
            }
        }
        let limit = self.ledger().refuse(&permit.share, permit.amount);
        Err(Refused { what: self.0.what, limit })
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Permit {
    /// Runs `work` off the async threads. It cannot be stopped, so it keeps the permit until it
    /// ends, even if its caller has gone.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let permit = self.clone();
        // The result may be as large as the work, so it holds the permit too.
        Ok(spawn_blocking(move || (work(), permit)).await?.0)
    }

    /// Keeps the permit for as long as `bytes` are in memory, which is until a client has them.
    pub fn until_sent(self: Arc<Self>, bytes: impl AsRef<[u8]> + Send + 'static) -> Bytes {
        Bytes::from_owner(Counted { bytes, _permit: self })
    }
}

impl<B: AsRef<[u8]>> AsRef<[u8]> for Counted<B> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.quota.ledger().release(&self.share, self.amount, self.ticket);
    }
}
