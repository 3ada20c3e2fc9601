//! What the features are built from. Each keeps only the parts that it needs.

use std::sync::Arc;

use sqlx::PgPool;
use tokio_util::sync::CancellationToken;

use super::change::ChangeWriter;
use super::common::Slots;
use super::recorder::Recorder;
use super::uploads::Uploads;
use crate::base::{Limits, Tuning};
use crate::cache::{Content, Index, Views};
use crate::store::auth::AuthLookup;
use crate::store::batch::Queue;
use crate::store::dispatch::Dispatch;

pub struct Parts {
    pub pool: PgPool,
    pub content: Arc<Content>,
    pub views: Arc<Views>,
    pub index: Index,
    pub auth_queue: Queue<AuthLookup>,
    pub dispatch_queue: Queue<Dispatch>,
    pub writer: ChangeWriter,
    pub recorder: Recorder,
    pub uploads: Uploads,
    pub export_slots: Slots,
    pub log_slots: Slots,
    pub limits: Limits,
    pub tuning: Tuning,
    /// Cancelled when shutdown begins.
    pub stopping: CancellationToken,
}

impl Parts {
    pub fn new(pool: PgPool, tuning: Tuning, limits: Limits) -> Self {
        let views = Arc::new(Views::new(pool.clone()));
        Self {
            content: Content::new(pool.clone(), tuning.cache_size).into(),
            index: Index::new(pool.clone(), tuning.index_size),
            auth_queue: Queue::start(&pool),
            dispatch_queue: Queue::start(&pool),
            writer: ChangeWriter { pool: pool.clone(), views: views.clone(), limits },
            recorder: Recorder { pool: pool.clone(), queue: Queue::start(&pool) },
            uploads: Uploads { pool: pool.clone(), slots: Slots::default() },
            export_slots: Slots::default(),
            log_slots: Slots::default(),
            stopping: CancellationToken::new(),
            pool,
            views,
            limits,
            tuning,
        }
    }
}
