//! Caps how much memory-hungry work of one kind runs at once.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};

use crate::service::error::{Error, Result};

/// Each turn may hold tens of megabytes.
const TURNS: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Clones share the same turns.
#[derive(Clone)]
pub struct Turns(Arc<Semaphore>);

impl Default for Turns {
    fn default() -> Self {
        Self(Semaphore::new(TURNS).into())
    }
}

impl Turns {
    /// Waits for a turn, which lasts until the permit is dropped.
    pub async fn take(&self) -> Result<SemaphorePermit<'_>> {
        let permit = tokio::time::timeout(LONGEST_WAIT, self.0.acquire()).await;
        permit.map_err(|_| Error::overloaded())?.map_err(Error::internal)
    }

    pub fn in_use(&self) -> usize {
        TURNS - self.0.available_permits()
    }
}
