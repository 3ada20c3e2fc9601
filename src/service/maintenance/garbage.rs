//! Frees what nothing refers to, in short steps, beside live traffic.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use sqlx::Connection as _;

use super::MaintenanceService;
use super::startup::check_schema;
use crate::domain::garbage::Garbage;
use crate::service::common::now;
use crate::service::delegations::{KEY_LIFE, PLAN_CLAIM};
use crate::service::jobs::{Job, JobRunner};
use crate::service::webhooks::EVENTS_KEPT;
use crate::store::garbage::{self, Table};
use crate::store::{self, Connection, installation, jobs};

/// How soon after a start the first collection comes, at the latest.
const FIRST_ROUND: Duration = Duration::from_secs(10 * 60);
/// How long a job that has ended can still be looked at.
const ENDED_JOBS_KEPT: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const RETRY: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(5 * 60);

#[derive(Serialize, Deserialize)]
struct CollectGarbage;

impl Job for CollectGarbage {
    const KIND: &str = "collect_garbage";
    type Context = MaintenanceService;

    async fn run(self, maintenance: &MaintenanceService) -> Result<()> {
        // It may wait for minutes, which it must not do in one of the pool's places.
        let database = &maintenance.database;
        let mut conn = database.connect_apart(database.query_timeout()).await?;
        let Garbage { revisions, files, bytes, .. } = collect(&mut conn).await?;
        maintenance.metrics.collected_bytes.inc_by(bytes as u64);
        tracing::info!(revisions, files, bytes, "collected garbage");
        Ok(())
    }

    fn attempted(maintenance: &MaintenanceService, has_succeeded: bool) {
        let outcome = if has_succeeded { "ok" } else { "failed" };
        maintenance.metrics.collections.get_or_create(&[("outcome", outcome)]).inc();
    }
}

impl MaintenanceService {
    pub(super) async fn add_garbage_job(
        self: &Arc<Self>,
        runner: &mut JobRunner,
        conn: &mut Connection,
    ) -> store::Result<()> {
        let interval = self.gc_interval;
        if interval.is_zero() {
            return Ok(());
        }
        runner.register::<CollectGarbage>(self.clone());
        runner.repeat(&CollectGarbage, interval);
        CollectGarbage.enqueue_after(conn, interval.min(FIRST_ROUND)).await
    }
}

pub(super) async fn collect(conn: &mut Connection) -> Result<Garbage> {
    // `skillhold gc` may meet a database that no server of this version has migrated yet.
    let migration = check_schema(conn).await?;
    if migration >= jobs::MIGRATION {
        jobs::delete_ended(conn, ENDED_JOBS_KEPT).await?;
    }
    if migration >= store::experiments::MIGRATION {
        while store::experiment_runs::delete_void(conn).await? {}
        store::run_arms::delete_unused(conn).await?;
    }
    if migration >= store::feed::MIGRATION {
        while store::feed::expire(conn, EVENTS_KEPT).await? {}
        store::webhooks::delete_void(conn, EVENTS_KEPT).await?;
    }
    if migration >= store::embeddings::MIGRATION {
        while store::embeddings::expire(conn).await? {}
    }
    while garbage::expire(conn, PLAN_CLAIM, now() - KEY_LIFE).await? {}
    let mut freed = Garbage::default();
    for table in Table::IN_ORDER {
        let mut next = Some(Vec::new());
        while let Some(after) = next {
            next = step(conn, table, &after, &mut freed).await?;
        }
    }
    Ok(freed)
}

/// An import counts on rows that it has seen and not yet referred to, so a step runs between
/// imports. It never queues for the lock, since every later import would then queue behind it.
async fn step(
    conn: &mut Connection,
    table: Table,
    after: &[u8],
    freed: &mut Garbage,
) -> Result<Option<Vec<u8>>> {
    let began = Instant::now();
    loop {
        let mut tx = conn.begin().await?;
        if installation::try_to_own_content(&mut tx).await? {
            match garbage::sweep(&mut tx, table, after, freed).await {
                // A dispatch has taken up one of these rows meanwhile.
                Err(sqlx::Error::Database(error)) if error.is_foreign_key_violation() => {}
                outcome => {
                    let next = outcome?;
                    tx.commit().await?;
                    return Ok(next);
                }
            }
        }
        tx.rollback().await?;
        ensure!(
            began.elapsed() < LONGEST_WAIT,
            "imports have left no pause for five minutes; try again later"
        );
        tokio::time::sleep(RETRY).await;
    }
}
