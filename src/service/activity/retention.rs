//! Drops the timelines of delegations that ended long ago. Their tallies stay.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ActivityService;
use crate::capacity::Share;
use crate::service::jobs::Job;
use crate::store;

const DELEGATIONS_PER_STATEMENT: i64 = 200;
const SHORTEST_PERIOD: Duration = Duration::from_millis(250);
const LONGEST_PERIOD: Duration = Duration::from_secs(60 * 60);

/// The retention is not in the payload: a job from before it was raised would drop too much.
#[derive(Serialize, Deserialize)]
pub(super) struct ExpireTimelines;

impl Job for ExpireTimelines {
    const KIND: &str = "expire_timelines";
    type Context = ActivityService;

    async fn run(self, activity: &ActivityService) -> anyhow::Result<()> {
        loop {
            let mut conn = activity.database.acquire(&Share::SERVER).await?;
            let expire =
                store::activity::expire(&mut conn, activity.retention, DELEGATIONS_PER_STATEMENT);
            if expire.await? == 0 {
                return Ok(());
            }
        }
    }
}

impl ExpireTimelines {
    pub fn period(retention: Duration) -> Duration {
        (retention / 4).clamp(SHORTEST_PERIOD, LONGEST_PERIOD)
    }
}
