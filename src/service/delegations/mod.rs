//! Preflight, dispatch, and a delegation's life.

mod arms;
mod children;
mod coverage;
mod dispatch;
mod ending;
mod fields;
mod imports;
mod leases;
mod members;
mod passed;
mod preflight;
mod records;
mod repeats;
mod status;
mod syncs;
mod tokens;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use arms::describe_arms;
pub use repeats::{KEY_LIFE, PLAN_CLAIM};

use crate::base::Limits;
use crate::cache::{Content, KnownArms, Views};
use crate::capacity::{Quota, Share};
use crate::service::change::ChangeWriter;
use crate::service::error::Result;
use crate::service::parts::Parts;
use crate::service::search::SearchService;
use crate::service::uploads::Uploads;
use crate::store::Database;
use crate::store::batch::Queue;
use crate::store::dispatch::Dispatch;
use crate::store::installation::{SECOND_FORMAT, raise_min_reader};
use crate::store::lifecycle::Update;

pub struct DelegationService {
    database: Database,
    content: Arc<Content>,
    views: Arc<Views>,
    known_arms: KnownArms,
    search: Arc<SearchService>,
    queue: Queue<Dispatch>,
    /// Each share of that queue.
    queued: Quota,
    updates: Queue<Update>,
    queued_updates: Quota,
    /// One request for children at a time in each tree.
    turns: Quota,
    compute: Quota,
    writer: ChangeWriter,
    uploads: Uploads,
    limits: Limits,
    /// What workers' URLs start with.
    public_url: String,
    has_shut_out_old_replicas: AtomicBool,
}

impl DelegationService {
    pub(super) fn new(parts: &Parts, search: Arc<SearchService>, public_url: String) -> Self {
        Self {
            database: parts.database.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            known_arms: KnownArms(parts.cache.clone()),
            search,
            queue: parts.dispatch_queue.clone(),
            queued: parts.capacity.queued_dispatches.clone(),
            updates: parts.update_queue.clone(),
            queued_updates: parts.capacity.queued_updates.clone(),
            turns: parts.capacity.trees.clone(),
            compute: parts.capacity.compute.clone(),
            writer: parts.writer.clone(),
            uploads: parts.uploads.clone(),
            limits: parts.limits,
            public_url,
            has_shut_out_old_replicas: AtomicBool::new(false),
        }
    }

    /// Call it before storing a lease or a child. Release 0.1.0 would not renew the one, nor cancel
    /// the other with its parent.
    async fn shut_out_old_replicas(&self, share: &Share) -> Result<()> {
        if !self.has_shut_out_old_replicas.load(Ordering::Acquire) {
            let mut conn = Box::pin(self.database.acquire(share)).await?;
            Box::pin(raise_min_reader(&mut conn, SECOND_FORMAT)).await?;
            self.has_shut_out_old_replicas.store(true, Ordering::Release);
        }
        Ok(())
    }
}
