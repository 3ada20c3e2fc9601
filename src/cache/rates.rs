//! How often each token has asked of late.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::lock;
use crate::base::Digest;

const TOKENS_REMEMBERED: usize = 100_000;
const BURST: Duration = Duration::from_secs(1);

/// The generic cell rate algorithm: each request books a slot, at most one second ahead.
pub struct RateLimiter(Option<Slots>);

struct Slots {
    length: Duration,
    booked_until: quick_cache::sync::Cache<Digest, Arc<Mutex<Instant>>>,
}

impl RateLimiter {
    /// Zero admits everything.
    pub fn new(per_second: u32) -> Self {
        Self(BURST.checked_div(per_second).map(|length| Slots {
            length,
            booked_until: quick_cache::sync::Cache::new(TOKENS_REMEMBERED),
        }))
    }

    pub fn admits(&self, who: &Digest) -> bool {
        let Some(Slots { length, booked_until }) = &self.0 else { return true };
        let now = Instant::now();
        let Ok(booked) = booked_until.get_or_insert_with(who, || {
            Ok::<_, std::convert::Infallible>(Arc::new(Mutex::new(now)))
        });
        let mut booked = lock(&booked);
        let until = now.max(*booked) + *length;
        if until > now + BURST {
            return false;
        }
        *booked = until;
        true
    }
}
