//! Cancelling many delegations at once, and deleting one that has ended.

use uuid::Uuid;

use super::DelegationService;
use super::fields::LONGEST_LABEL;
use crate::base::ErrorCode;
use crate::capacity::Lane;
use crate::domain::delegation::Status;
use crate::service::access::{InDelegation, InWorkspace, can};
use crate::service::change::Change;
use crate::service::common::{check_label, check_text, now};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::store::delegations::DelegationQuery;
use crate::store::statuses::NewStatus;
use crate::store::{self, Connection, until_free};
use crate::wire::{CancelRequest, Cancellation};

/// Few enough that their rows are soon free again.
pub(super) const ENDS_PER_TRANSACTION: i64 = 500;
/// It is stored once for each delegation.
const LONGEST_REASON: usize = 1000;

impl DelegationService {
    /// Each transaction stands, so a request that is cut off can be sent again for the rest.
    pub async fn cancel_delegations(
        &self,
        scope: &InWorkspace<can::Cancel>,
        request: CancelRequest,
    ) -> Result<Cancellation> {
        check_cancellation(&request)?;
        let lane = if request.dry_run { Lane::General } else { Lane::Workers };
        let share = scope.share.in_lane(lane);
        let mut conn = self.database.acquire(&share).await?;
        let workspaces = scope.workspace_ids(&mut conn, request.descendants).await?;
        // What is made from now on is left alone, or this might never end.
        let all = DelegationQuery::all_in(&workspaces);
        let newest = store::delegations::find(&mut conn, &all, true, None, 1).await?.pop();
        let filter = DelegationQuery {
            run: request.run.as_deref(),
            agent: request.agent.as_deref(),
            on_behalf_of: request.on_behalf_of.as_deref(),
            created_before: request.created_before,
            is_abandoned: request.abandoned,
            owner: scope.principal.member_key(),
            ids: Uuid::nil()..=newest.unwrap_or_default(),
            ..all
        };
        if request.dry_run {
            let count = store::delegations::count_live_trees(&mut conn, &filter).await?;
            return Ok(Cancellation { cancelled: count as usize });
        }
        drop(conn);

        let (reason, actor) = (request.reason.as_deref(), scope.principal.actor());
        let cancel_some = || async {
            let mut tx = self.database.begin(&share).await?;
            store::transaction::wait_briefly_for_locks(&mut tx).await?;
            let ids = store::delegations::lock_live(&mut tx, &filter, ENDS_PER_TRANSACTION).await?;
            if ids.is_empty() {
                let held = store::delegations::count_live_trees(&mut tx, &filter).await?;
                return Ok((held == 0).then_some(0));
            }
            let count = end(&mut tx, &ids, Status::Cancelled, reason, actor).await?;
            tx.commit().await?;
            Ok(Some(count))
        };
        let mut cancelled = 0;
        loop {
            match until_free(cancel_some).await? {
                0 => return Ok(Cancellation { cancelled }),
                more => cancelled += more,
            }
        }
    }

    /// Its record goes with it, so the audit list keeps what it was. Its children stay.
    pub async fn delete_delegation(&self, scope: &InDelegation<can::Administer>) -> Result<()> {
        let work = async |mut change: Change| {
            // A report takes its lock before the row, so this must too.
            store::activity::lock(change.conn(), scope.id).await?;
            let status = store::statuses::lock(change.conn(), scope.id).await?;
            if status.ok_or_else(|| scope.gone())?.is_live() {
                return Err(Error::new(
                    ErrorCode::DelegationLive,
                    "The delegation has not ended. Cancel it first.",
                ));
            }
            let before = store::delegations::get(change.conn(), &[scope.id]).await?.pop();
            let before = before.ok_or_else(|| scope.gone())?.into();
            store::experiment_runs::keep_observation(change.conn(), scope.id).await?;
            store::delegations::delete(change.conn(), scope.id).await?;
            change.emit(ChangeEvent::DelegationDeleted(&before));
            change.commit().await
        };
        self.writer.change(scope, work).await
    }
}

/// Returns how many have ended, with their descendants.
pub(super) async fn end(
    conn: &mut Connection,
    ids: &[Uuid],
    status: Status,
    reason: Option<&str>,
    actor: &str,
) -> store::Result<usize> {
    let ends = ids.iter().map(|&delegation| NewStatus {
        delegation,
        status,
        reason,
        actor,
        by_worker: false,
    });
    Ok(ids.len() + store::statuses::write(conn, &Vec::from_iter(ends)).await?)
}

fn check_cancellation(request: &CancelRequest) -> Result<()> {
    let CancelRequest { run, agent, on_behalf_of, created_before, abandoned, reason, .. } = request;
    let labels = [("run", run), ("agent", agent), ("onBehalfOf", on_behalf_of)];
    if labels.iter().all(|(_, value)| value.is_none()) && created_before.is_none() && !abandoned {
        let detail = format!(
            "Give `run`, `agent`, `onBehalfOf`, `createdBefore` or `abandoned`. To cancel all, \
             send `createdBefore`: {}.",
            now().format("\"%FT%TZ\"")
        );
        return Err(Error::new(ErrorCode::FieldInvalid, detail));
    }
    for (field, value) in labels {
        value.iter().try_for_each(|value| check_label(field, value, LONGEST_LABEL))?;
    }
    if reason.as_ref().is_some_and(|reason| reason.chars().count() > LONGEST_REASON) {
        let advice = format!("Give {LONGEST_REASON} characters at most.");
        return Err(Error::invalid_field("reason", advice));
    }
    check_text("reason", reason.as_deref())
}
