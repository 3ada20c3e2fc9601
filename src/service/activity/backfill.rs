//! Notes the pack versions of what release 0.1.0 froze, which usage by version needs.

use serde::{Deserialize, Serialize};

use super::ActivityService;
use crate::capacity::Share;
use crate::service::error::Result;
use crate::service::jobs::Job;
use crate::store;

/// It spares the first request the wait. What a replica of 0.1.0 stores later is left to requests.
#[derive(Serialize, Deserialize)]
pub(super) struct FillInVersions;

impl Job for FillInVersions {
    const KIND: &str = "fill_in_versions";
    type Context = ActivityService;

    async fn run(self, activity: &ActivityService) -> anyhow::Result<()> {
        Ok(activity.fill_in_versions(&Share::SERVER).await?)
    }
}

impl ActivityService {
    pub(super) async fn fill_in_versions(&self, share: &Share) -> Result<()> {
        let mut after = Some(Vec::new());
        while let Some(digest) = after {
            let mut conn = self.database.acquire(share).await?;
            after = store::frozen::fill_in_versions(&mut conn, &digest).await?;
        }
        Ok(())
    }
}
