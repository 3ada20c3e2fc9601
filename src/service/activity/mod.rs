//! The record of what workers did: reports, timelines, usage and exposure.

mod exposure;
mod reports;
mod retention;
mod timeline;
mod usage;

use std::sync::Arc;
use std::time::Duration;

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::capacity::Quota;
use crate::service::parts::Parts;
use crate::service::recorder::Recorder;
use crate::service::uploads::Uploads;
use crate::store::Database;

pub struct ActivityService {
    database: Database,
    content: Arc<Content>,
    views: Arc<Views>,
    recorder: Recorder,
    uploads: Uploads,
    /// For large reports.
    slots: Quota,
    limits: Limits,
    /// How long an ended delegation's timeline is kept.
    retention: Duration,
}

impl ActivityService {
    pub(super) fn new(parts: &Parts) -> Self {
        Self {
            database: parts.database.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            recorder: parts.recorder.clone(),
            uploads: parts.uploads.clone(),
            slots: parts.capacity.reports.clone(),
            limits: parts.limits,
            retention: parts.tuning.activity_retention,
        }
    }
}
