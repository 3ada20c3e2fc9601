//! Preflight, dispatch, and a delegation's life.

mod dispatch;
mod imports;
mod preflight;
mod records;
mod repeats;
mod status;

use std::sync::Arc;

pub use repeats::{KEY_CLAIM, KEY_LIFE};

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::capacity::Quota;
use crate::service::change::ChangeWriter;
use crate::service::parts::Parts;
use crate::service::uploads::Uploads;
use crate::store::Database;
use crate::store::batch::Queue;
use crate::store::dispatch::Dispatch;

pub struct DelegationService {
    database: Database,
    content: Arc<Content>,
    views: Arc<Views>,
    queue: Queue<Dispatch>,
    /// Each share of that queue.
    queued: Quota,
    writer: ChangeWriter,
    uploads: Uploads,
    limits: Limits,
    /// What workers' URLs start with.
    public_url: String,
}

impl DelegationService {
    pub(super) fn new(parts: &Parts, public_url: String) -> Self {
        Self {
            database: parts.database.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            queue: parts.dispatch_queue.clone(),
            queued: parts.capacity.queued_dispatches.clone(),
            writer: parts.writer.clone(),
            uploads: parts.uploads.clone(),
            limits: parts.limits,
            public_url,
        }
    }
}
