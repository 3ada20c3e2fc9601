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

use std::time::Duration;

use metrics::{Gauges, Metrics};
pub use operator::Operator;
pub use starter::seed_starter;
pub use startup::migrate;

use crate::service::parts::Parts;
use crate::store::Database;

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
}
