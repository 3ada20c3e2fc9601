//! Frees what nothing refers to, in short steps, beside live traffic.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use sqlx::Connection as _;

use super::MaintenanceService;
use super::startup::check_schema;
use crate::service::common::now;
use crate::service::delegations::{KEY_CLAIM, KEY_LIFE};
pub use crate::store::garbage::Garbage;
use crate::store::garbage::{self, Table};
use crate::store::{Connection, installation};

const FIRST_ROUND: Duration = Duration::from_secs(10 * 60);
const LONGEST_ROUND: Duration = Duration::from_secs(60 * 60);
const RETRY: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(5 * 60);

impl MaintenanceService {
    /// Every replica does this. Their steps take turns, and the later finds nothing.
    pub(in crate::service) async fn collect_on_schedule(&self) {
        let interval = self.tuning.gc_interval;
        // Soon after a start, or a server that restarts daily might never collect.
        let mut pause = interval.min(FIRST_ROUND);
        while !pause.is_zero() {
            tokio::time::sleep(std::mem::replace(&mut pause, interval)).await;
            // A connection that has died silently would otherwise hold up every later round.
            let round = async { collect(&mut self.pool.acquire().await?.detach()).await };
            let outcome = tokio::time::timeout(LONGEST_ROUND, round)
                .await
                .unwrap_or_else(|late| Err(late.into()));
            self.metrics
                .collections
                .get_or_create(&[("outcome", if outcome.is_ok() { "ok" } else { "failed" })])
                .inc();
            match outcome {
                Ok(Garbage { revisions, files, bytes, .. }) => {
                    self.metrics.collected_bytes.inc_by(bytes as u64);
                    tracing::info!(revisions, files, bytes, "collected garbage");
                }
                Err(error) => tracing::warn!("cannot collect garbage, and will try again: {error}"),
            }
        }
    }
}

pub(super) async fn collect(conn: &mut Connection) -> Result<Garbage> {
    check_schema(conn).await?;
    while garbage::expire(conn, KEY_CLAIM, now() - KEY_LIFE).await? {}
    let mut freed = Garbage::default();
    for table in [Table::Provenances, Table::Snapshots, Table::Revisions, Table::Blobs] {
        let mut next = Some(Vec::new());
        while let Some(after) = next {
            next = step(conn, table, &after, &mut freed).await?;
        }
    }
    Ok(freed)
}

/// An import counts on rows that it has seen and not yet referred to, so a step runs between imports.
/// It never queues for the lock, since every later import would then queue behind it.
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
