//! The record of what workers did: reports, timelines, usage and exposure.

mod backfill;
mod exposure;
mod reports;
mod retention;
mod telemetry;
mod timeline;
mod totals;
mod usage;

use std::sync::Arc;
use std::time::Duration;

pub use exposure::Exposed;
use retention::ExpireTimelines;
use totals::TotalUsage;

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::capacity::Quota;
use crate::service::jobs::{Job, JobRunner};
use crate::service::parts::Parts;
use crate::service::recorder::Recorder;
use crate::service::uploads::Uploads;
use crate::store::{self, Connection, Database};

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

    pub(super) async fn add_jobs(
        self: &Arc<Self>,
        runner: &mut JobRunner,
        conn: &mut Connection,
    ) -> store::Result<()> {
        runner.register::<TotalUsage>(self.clone());
        runner.repeat(&TotalUsage, TotalUsage::PERIOD);
        TotalUsage.enqueue(conn).await?;
        runner.register::<ExpireTimelines>(self.clone());
        runner.repeat(&ExpireTimelines, ExpireTimelines::period(self.retention));
        ExpireTimelines.enqueue(conn).await
    }
}
