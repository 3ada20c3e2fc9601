//! Experiments: starting, counting, reading and ending them. `delegations/` gives runs their arms.

mod counting;
mod ending;
mod reading;
mod starting;

use std::sync::Arc;

use counting::{CheckCandidates, CountRuns};
use tokio::sync::Mutex;
use uuid::Uuid;

use crate::base::Limits;
use crate::cache::Views;
use crate::service::access::AccessService;
use crate::service::change::ChangeWriter;
use crate::service::jobs::{Job, JobRunner};
use crate::service::parts::Parts;
use crate::store::{self, Connection, Database};

pub struct ExperimentService {
    database: Database,
    views: Arc<Views>,
    writer: ChangeWriter,
    access: Arc<AccessService>,
    limits: Limits,
    /// The installation's, when this replica last asked for a check of the candidates.
    checked_stamp: Mutex<Uuid>,
}

impl ExperimentService {
    pub(super) fn new(parts: &Parts, access: Arc<AccessService>) -> Self {
        Self {
            database: parts.database.clone(),
            views: parts.views.clone(),
            writer: parts.writer.clone(),
            access,
            limits: parts.limits,
            checked_stamp: Mutex::default(),
        }
    }

    pub(super) async fn add_jobs(
        self: &Arc<Self>,
        runner: &mut JobRunner,
        conn: &mut Connection,
    ) -> store::Result<()> {
        runner.register::<CountRuns>(self.clone());
        runner.register::<CheckCandidates>(self.clone());
        if !store::experiments::active(conn).await?.is_empty() {
            CountRuns.enqueue(conn).await?;
        }
        Ok(())
    }
}
