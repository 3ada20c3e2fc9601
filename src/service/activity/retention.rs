//! Drops the timelines of delegations that ended long ago. Their tallies stay.

use std::time::Duration;

use super::ActivityService;
use crate::service::error::Result;
use crate::store;

const DELEGATIONS_PER_STATEMENT: i64 = 200;

impl ActivityService {
    /// Every replica does this, and they pass over each other's rows.
    pub(in crate::service) async fn expire_timelines(&self) {
        let retention = self.retention;
        let pause = (retention / 4).clamp(Duration::from_millis(250), Duration::from_secs(3600));

        loop {
            if let Err(error) = self.expire_due(retention).await {
                tracing::warn!("cannot drop old timelines, and will try again: {error}");
            }
            tokio::time::sleep(pause).await;
        }
    }

    async fn expire_due(&self, retention: Duration) -> Result<()> {
        while store::activity::expire(
            &mut *self.pool.acquire().await?,
            retention,
            DELEGATIONS_PER_STATEMENT,
        )
        .await?
            > 0
        {}
        Ok(())
    }
}
