//! Indexes a long history after an upgrade, beside live traffic.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::MaintenanceService;
use crate::service::jobs::Job;
use crate::store;

#[derive(Serialize, Deserialize)]
pub(super) struct MakeIndexes;

impl Job for MakeIndexes {
    const KIND: &str = "make_indexes";
    const TIMEOUT: Duration = Duration::from_secs(12 * 60 * 60);
    type Context = MaintenanceService;

    async fn run(self, maintenance: &MaintenanceService) -> anyhow::Result<()> {
        let mut conn = maintenance.database.connect_apart(Duration::ZERO).await?;
        Ok(store::indexes::make_concurrently(&mut conn).await?)
    }
}
