//! How many events this replica may add to a delegation's record before it counts them again.
//!
//! A counter in the database would cost every load a second row to update.

use std::sync::atomic::{AtomicI64, Ordering};

use super::bounded::Cached;
use crate::domain::activity::MOST_EVENTS;

/// Each further replica may overshoot the limit by this many.
const LARGEST: i64 = 1000;

pub struct Allowance(AtomicI64);

impl Allowance {
    /// For a record that has so many rows.
    pub fn after(rows: i64) -> Self {
        Self(AtomicI64::new((MOST_EVENTS - rows).min(LARGEST)))
    }

    pub fn take(&self, events: usize) -> bool {
        self.0.fetch_sub(events as i64, Ordering::Relaxed) >= events as i64
    }
}

impl Cached for Allowance {
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}
