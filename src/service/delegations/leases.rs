//! Ends the delegations whose leases have run out.

use std::time::Duration;

use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::DelegationService;
use super::ending::{ENDS_PER_TRANSACTION, end};
use crate::capacity::{Lane, Share};
use crate::domain::delegation::{LEASE_EXPIRED, Status};
use crate::domain::event::EventData;
use crate::service::error::{Error, Result};
use crate::service::feed;
use crate::store::feed::Subject;
use crate::store::{self, Connection, DatabaseError};

const LEASE_POLL: Duration = Duration::from_secs(1);
/// Who ends a delegation whose lease has run out.
const SERVER: &str = "skillhold";

impl DelegationService {
    /// Runs on every replica until it is dropped. It is no job, since one whose replica has died is
    /// taken over too late, and row locks already make each lease end once.
    pub(in crate::service) async fn expire_leases(&self) {
        let mut was_failing = false;
        loop {
            let outcome = timeout(self.database.query_timeout(), self.expire_due_leases()).await;
            let outcome = outcome.unwrap_or_else(|_| Err(Error::timed_out()));
            // An outage is logged once, and not at every poll.
            if let (Err(error), false) = (&outcome, was_failing) {
                tracing::warn!("cannot end expired leases, and will try again: {error}");
            }
            was_failing = outcome.is_err();
            sleep(LEASE_POLL).await;
        }
    }

    /// An end waits for its descendants' rows. If another transaction keeps one, halving finds
    /// whose it is, and that lease alone is left for the next poll.
    async fn expire_due_leases(&self) -> Result<()> {
        let (mut limit, mut stuck) = (ENDS_PER_TRANSACTION, Vec::new());
        loop {
            let mut tx = self.database.begin(&Share::SERVER.in_lane(Lane::Workers)).await?;
            store::transaction::wait_briefly_for_locks(&mut tx).await?;
            let ids = store::leases::lock_expired(&mut tx, &stuck, limit).await?;
            let ended = end_expired(&mut tx, &ids).await;
            match (ended.map_err(DatabaseError::from), &ids[..]) {
                (Err(error), _) if !error.is_blocked() => return Err(error.into()),
                (Err(_), [only]) => {
                    stuck.push(*only);
                    limit = ENDS_PER_TRANSACTION;
                }
                (Err(_), _) => limit = ids.len() as i64 / 2,
                (Ok(_), _) => {
                    tx.commit().await?;
                    if (ids.len() as i64) < limit {
                        return Ok(());
                    }
                }
            }
        }
    }
}

async fn end_expired(conn: &mut Connection, ids: &[Uuid]) -> store::Result<()> {
    end(conn, ids, Status::Failed, Some(LEASE_EXPIRED), SERVER).await?;
    let event = |Subject { id, run, agent, .. }| EventData::DelegationExpired {
        delegation: id,
        run,
        agent,
    };
    feed::publish_about(conn, ids, SERVER, event).await
}
