//! Keeps the totals of usage. They only save time: a reader counts whatever they lack.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ActivityService;
use crate::capacity::Share;
use crate::service::error::Result;
use crate::service::jobs::Job;
use crate::store::PooledConnection;
use crate::store::usage::totals;

const DELEGATIONS_PER_STEP: i64 = 20_000;

#[derive(Serialize, Deserialize)]
pub(super) struct TotalUsage;

impl TotalUsage {
    pub const PERIOD: Duration = Duration::from_secs(60);
}

impl Job for TotalUsage {
    const KIND: &str = "total_usage";
    type Context = ActivityService;

    async fn run(self, activity: &ActivityService) -> anyhow::Result<()> {
        let share = &Share::SERVER;
        // A replica of release 0.1.0 may have frozen more since the last run.
        activity.fill_in_versions(share).await?;
        let stale = totals::stale_days(&mut *activity.database.acquire(share).await?, None).await?;
        for day in stale {
            let mut tx = activity.lock_totals().await?;
            totals::recount(&mut tx, day).await?;
            tx.commit().await?;
        }
        loop {
            let mut tx = activity.lock_totals().await?;
            if !totals::extend(&mut tx, DELEGATIONS_PER_STEP).await? {
                return Ok(());
            }
            tx.commit().await?;
        }
    }
}

impl ActivityService {
    /// A replica that has lost the job's lease may still be at work.
    async fn lock_totals(&self) -> Result<PooledConnection> {
        let try_lock = async |mut tx: PooledConnection| {
            Ok(totals::try_to_lock(&mut tx).await?.then_some((tx, ())))
        };
        Ok(self.database.begin_when(&Share::SERVER, try_lock).await?.0)
    }
}
