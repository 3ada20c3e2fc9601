//! The slow parts of any upload, which need no lock: receiving it, and storing its content.

mod content;
mod spool;

use std::sync::Arc;

pub use content::store_content;
pub use spool::{IncomingBody, SMALL_BODY, Spooled};

use crate::base::{ByteSize, Limits};
use crate::capacity::{Capacity, Permit, Quota, Share};
use crate::domain::activity::otlp;
use crate::service::error::Result;

/// A body arrives whole before its slot is taken, so a slow client holds up no one.
#[derive(Clone)]
pub struct Uploads {
    spooler: spool::Spooler,
    archive_slots: Quota,
    log_slots: Quota,
    limits: Limits,
}

impl Uploads {
    pub(super) fn new(capacity: &Capacity, limits: Limits) -> Self {
        let (bodies, large_bodies) = (capacity.bodies.clone(), capacity.large_bodies.clone());
        Self {
            spooler: spool::Spooler { bodies, large_bodies },
            archive_slots: capacity.uploads.clone(),
            log_slots: capacity.reports.clone(),
            limits,
        }
    }

    /// The archive, and the slot to keep for as long as what it unpacks to is in memory.
    pub async fn receive_archive(
        &self,
        share: &Share,
        body: impl IncomingBody,
    ) -> Result<(Spooled, Arc<Permit>)> {
        // One byte past the limit is enough for the reader to refuse it.
        let most = self.limits.max_upload.0.saturating_add(1);
        let spooled = self.spooler.receive(share, body, most).await?;
        Ok((spooled, self.archive_slots.acquire(share).await?.into()))
    }

    /// The same for a harness's log.
    pub async fn receive_log(
        &self,
        share: &Share,
        body: impl IncomingBody,
    ) -> Result<(Spooled, Arc<Permit>)> {
        self.receive_report(share, body, self.limits.max_log).await
    }

    pub async fn receive_telemetry(
        &self,
        share: &Share,
        body: impl IncomingBody,
    ) -> Result<(Spooled, Arc<Permit>)> {
        self.receive_report(share, body, otlp::LARGEST_REQUEST).await
    }

    pub async fn receive_report(
        &self,
        share: &Share,
        body: impl IncomingBody,
        ByteSize(limit): ByteSize,
    ) -> Result<(Spooled, Arc<Permit>)> {
        // The limit is on what it unpacks to. Packing adds far less than this to text.
        let most = limit.saturating_add(limit / 8 + 1024);
        let spooled = self.spooler.receive(share, body, most).await?;
        Ok((spooled, self.log_slots.acquire(share).await?.into()))
    }
}
