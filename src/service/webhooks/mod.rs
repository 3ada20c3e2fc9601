//! How people hear of events: by reading them, or through a webhook. `service/feed.rs` stores them.

mod cursor;
mod delivering;
mod managing;
mod reading;
mod sending;

use std::sync::Arc;

pub(super) use cursor::EVENTS_KEPT;

use crate::capacity::Quota;
use crate::service::change::ChangeWriter;
use crate::service::common::Outbound;
use crate::service::jobs::{DeliverEvents, JobRunner};
use crate::service::parts::Parts;
use crate::store::Database;

pub struct WebhookService {
    database: Database,
    writer: ChangeWriter,
    outbound: Arc<Outbound>,
    calls: Quota,
    public_url: String,
}

impl WebhookService {
    pub(super) fn new(parts: &Parts, public_url: String) -> Self {
        Self {
            database: parts.database.clone(),
            writer: parts.writer.clone(),
            outbound: parts.outbound.clone(),
            calls: parts.capacity.calls.clone(),
            public_url,
        }
    }

    pub(super) fn add_jobs(self: &Arc<Self>, runner: &mut JobRunner) {
        runner.register::<DeliverEvents>(self.clone());
    }
}
