//! Stores an analysis for each pack version that lacks one, so that no replica need make it again.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::LibraryService;
use crate::cache::fetch_version;
use crate::capacity::Share;
use crate::service::jobs::{Job, JobRunner};
use crate::store::{self, Connection};

/// A replica of release 0.1.0 may go on storing versions during an upgrade.
const PERIOD: Duration = Duration::from_secs(60 * 60);

#[derive(Serialize, Deserialize)]
struct AnalyseVersions;

impl Job for AnalyseVersions {
    const KIND: &str = "analyse_versions";
    type Context = LibraryService;

    /// No stamp changes: a replica that has read such a version has worked out the same.
    async fn run(self, library: &LibraryService) -> anyhow::Result<()> {
        let mut before = Uuid::max();
        loop {
            let mut conn = library.database.acquire(&Share::SERVER).await?;
            let Some(id) = store::analyses::next_missing(&mut conn, before).await? else {
                return Ok(());
            };
            before = id;
            let version = match fetch_version(&mut conn, id).await {
                Err(sqlx::Error::RowNotFound) => continue,
                fetched => fetched?,
            };
            conn.begin().await?;
            store::analyses::put(&mut conn, id, &version).await?;
            conn.commit().await?;
        }
    }
}

impl LibraryService {
    pub(in crate::service) async fn add_jobs(
        self: &Arc<Self>,
        runner: &mut JobRunner,
        conn: &mut Connection,
    ) -> store::Result<()> {
        runner.register::<AnalyseVersions>(self.clone());
        runner.repeat(&AnalyseVersions, PERIOD);
        AnalyseVersions.enqueue(conn).await
    }
}
