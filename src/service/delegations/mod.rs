//! Preflight, dispatch, and a delegation's life.

mod dispatch;
mod imports;
mod preflight;
mod records;
mod repeats;
mod status;

use std::sync::Arc;

pub use records::lock_status;
pub use repeats::{KEY_CLAIM, KEY_LIFE};
use sqlx::PgPool;

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::service::change::ChangeWriter;
use crate::service::parts::Parts;
use crate::service::uploads::Uploads;
use crate::store::batch::Queue;
use crate::store::dispatch::Dispatch;

pub struct DelegationService {
    pool: PgPool,
    content: Arc<Content>,
    views: Arc<Views>,
    queue: Queue<Dispatch>,
    writer: ChangeWriter,
    uploads: Uploads,
    limits: Limits,
    /// What workers' URLs start with.
    public_url: String,
}

impl DelegationService {
    pub(super) fn new(parts: &Parts, public_url: String) -> Self {
        Self {
            pool: parts.pool.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            queue: parts.dispatch_queue.clone(),
            writer: parts.writer.clone(),
            uploads: parts.uploads.clone(),
            limits: parts.limits,
            public_url,
        }
    }
}
