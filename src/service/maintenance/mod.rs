//! Looking after an installation: start-up, metrics, garbage collection, `verify` and backups.
//!
//! `MaintenanceService` is the part in a running server, and `Operator` the part that needs none.

mod backup;
mod garbage;
mod indexes;
mod metrics;
mod operator;
mod starter;
mod startup;
mod verify;

use std::sync::Arc;
use std::time::Duration;

use indexes::MakeIndexes;
use metrics::{Gauges, Metrics};
pub use operator::Operator;
pub use starter::seed_starter;
pub use startup::migrate;

use crate::service::jobs::{Job, JobRunner};
use crate::service::parts::Parts;
use crate::store::{self, Connection, Database};

pub struct MaintenanceService {
    database: Database,
    /// Zero turns garbage collection off.
    gc_interval: Duration,
    metrics: Metrics,
    gauges: Gauges,
}

impl MaintenanceService {
    pub(super) fn new(parts: &Parts) -> Self {
        Self {
            database: parts.database.clone(),
            gc_interval: parts.tuning.gc_interval,
            metrics: Metrics::default(),
            gauges: Gauges::of(parts),
        }
    }

    pub(super) async fn add_jobs(
        self: &Arc<Self>,
        runner: &mut JobRunner,
        conn: &mut Connection,
    ) -> store::Result<()> {
        runner.register::<MakeIndexes>(self.clone());
        if !store::indexes::missing(conn).await?.is_empty() {
            MakeIndexes.enqueue(conn).await?;
        }
        self.add_garbage_job(runner, conn).await
    }
}
