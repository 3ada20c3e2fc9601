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
use crate::service::common::Turns;
use crate::service::delegations::DelegationService;
use crate::service::parts::Parts;

pub struct ActivityService {
    pool: PgPool,
    content: Arc<Content>,
    views: Arc<Views>,
    delegations: Arc<DelegationService>,
    log_turns: Turns,
    limits: Limits,
    /// How long an ended delegation's timeline is kept.
    retention: Duration,
}

impl ActivityService {
    pub(super) fn new(parts: &Parts, delegations: Arc<DelegationService>) -> Self {
        Self {
            pool: parts.pool.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            delegations,
            log_turns: parts.log_turns.clone(),
            limits: parts.limits,
            retention: parts.tuning.activity_retention,
        }
    }
}
