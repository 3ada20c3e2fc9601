//! The record of what workers did: reports, timelines, usage and exposure.

mod exposure;
mod reports;
mod retention;
mod timeline;
mod usage;

use std::sync::Arc;
use std::time::Duration;

use sqlx::PgPool;

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::service::common::Slots;
use crate::service::parts::Parts;

pub struct ActivityService {
    pool: PgPool,
    content: Arc<Content>,
    views: Arc<Views>,
    log_slots: Slots,
    limits: Limits,
    /// How long an ended delegation's timeline is kept.
    retention: Duration,
}

impl ActivityService {
    pub(super) fn new(parts: &Parts) -> Self {
        Self {
            pool: parts.pool.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            log_slots: parts.log_slots.clone(),
            limits: parts.limits,
            retention: parts.tuning.activity_retention,
        }
    }
}
