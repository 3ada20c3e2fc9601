//! Limits how often each caller may ask, on this replica.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::principal::Principal;
use crate::base::{Digest, ErrorCode};
use crate::service::error::{Error, Result};

const TOKENS_REMEMBERED: usize = 100_000;
const BURST: Duration = Duration::from_secs(1);

/// The generic cell rate algorithm: each request books a slot, at most one second ahead.
pub struct RateLimiter(Option<Slots>);

struct Slots {
    per_second: u32,
    length: Duration,
    booked_until: quick_cache::sync::Cache<Digest, Arc<Mutex<Instant>>>,
}

impl RateLimiter {
    /// Zero admits everything.
    pub fn new(per_second: u32) -> Self {
        Self(BURST.checked_div(per_second).map(|length| Slots {
            per_second,
            length,
            booked_until: quick_cache::sync::Cache::new(TOKENS_REMEMBERED),
        }))
    }

    pub fn check(&self, principal: &Principal) -> Result<()> {
        let Some(slots) = &self.0 else { return Ok(()) };
        let key = match principal {
            Principal::RoleToken { secret_hash, .. } | Principal::Worker { secret_hash, .. } => {
                *secret_hash
            }
            // An issuer gives out any number of tokens, so the limit is for their subject.
            Principal::Oidc { subject, .. } => *subject,
            Principal::RootAdmin | Principal::Server { .. } => Digest::of(principal.actor()),
        };
        if slots.book(&key) {
            return Ok(());
        }
        let detail = format!(
            "This token is over the limit of {} requests a second (--rate-limit). Wait, and try \
             again.",
            slots.per_second
        );
        Err(Error::new(ErrorCode::RateLimited, detail))
    }
}

impl Slots {
    /// Books the next slot, unless that lies too far ahead.
    fn book(&self, who: &Digest) -> bool {
        let Self { length, booked_until, .. } = self;
        let now = Instant::now();
        let Ok(booked) = booked_until.get_or_insert_with(who, || {
            Ok::<_, std::convert::Infallible>(Arc::new(Mutex::new(now)))
        });
        let mut booked = booked.lock().unwrap_or_else(PoisonError::into_inner);
        let until = now.max(*booked) + *length;
        if until > now + BURST {
            return false;
        }
        *booked = until;
        true
    }
}
