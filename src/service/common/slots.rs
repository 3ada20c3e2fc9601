//! Caps how much memory-hungry work of one kind runs at once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::service::error::{Error, Result};

/// Each slot may hold tens of megabytes.
const SLOTS: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Clones share the same slots.
#[derive(Clone)]
pub struct Slots(Arc<Semaphore>);

impl Default for Slots {
    fn default() -> Self {
        Self(Semaphore::new(SLOTS).into())
    }
}

impl Slots {
    /// Waits for a slot, which lasts until the permit is dropped.
    pub async fn take(&self) -> Result<SemaphorePermit<'_>> {
        let permit = tokio::time::timeout(LONGEST_WAIT, self.0.acquire()).await;
        permit.map_err(|_| Error::overloaded())?.map_err(Error::internal)
    }

    pub fn in_use(&self) -> usize {
        SLOTS - self.0.available_permits()
    }
}
