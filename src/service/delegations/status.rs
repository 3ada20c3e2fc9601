//! What a delegation is told after its dispatch: statuses, heartbeats and outcomes.

use std::sync::Arc;

use super::DelegationService;
use crate::base::{Diagnostic, ErrorCode};
use crate::capacity::{Lane, MOST_SHARED_ROWS};
use crate::domain::delegation::{Outcome, Status, Transition};
use crate::service::access::{DelegationContext, InDelegation, can};
use crate::service::common::{check_label, check_text, now};
use crate::service::delegation_skills::require_live;
use crate::service::error::{Error, Result};
use crate::store::lifecycle::{Applied, Update, UpdateKind, UpdateResult};
use crate::store::{self, until_free};
use crate::wire::{DelegationDetail, Heartbeat, OutcomeRequest, StatusRequest};

const MOST_SCORES: usize = 16;
const LONGEST_SCORE_NAME: usize = 64;
/// An outcome's note, or a reason that a worker gives, in bytes.
const LONGEST_NOTE: usize = 64 << 10;

impl DelegationService {
    pub async fn set_status(
        &self,
        scope: &InDelegation<can::Cancel>,
        request: StatusRequest,
    ) -> Result<DelegationDetail> {
        let mut context = DelegationContext::clone(scope);
        if request.status == Status::Cancelled && request.observed.is_none() {
            context.move_to(Lane::Workers);
        } else {
            scope.principal.require_to::<can::Supervise>("do more than cancel a delegation")?;
        }
        let by_worker = scope.principal.is_worker();
        let check = if by_worker { check_note } else { check_text };
        check("reason", request.reason.as_deref())?;
        let faults = self.observe(&context, &request).await?;

        let fault = faults.first().map(|fault| format!("{}: {}", fault.code, fault.message));
        let transition = Transition {
            to: request.status,
            is_faulty: fault.is_some(),
            reason: fault.or(request.reason),
            actor: scope.principal.actor().to_owned(),
            by_worker,
        };
        let Applied { before, lease_expires_at, record } =
            self.update(&context, UpdateKind::Status(transition)).await?;

        let summary = if before.is_live() || request.status.is_live() {
            "The worker is not as it was frozen, so the delegation has failed."
        } else {
            "The worker is not as it was frozen. The delegation had ended, and keeps its status."
        };
        Error::unless_empty(summary, faults)?;
        let record = record.ok_or_else(|| context.gone())?;
        self.describe_delegation(&context, *record, lease_expires_at).await
    }

    pub async fn heartbeat(&self, scope: &InDelegation<can::Renew>) -> Result<Heartbeat> {
        let Applied { before, lease_expires_at, .. } =
            self.update(scope, UpdateKind::Heartbeat).await?;
        require_live(before).map(|()| Heartbeat { lease_expires_at })
    }

    pub async fn set_outcome(
        &self,
        scope: &InDelegation<can::Judge>,
        OutcomeRequest { success, scores, note }: OutcomeRequest,
    ) -> Result<Outcome> {
        let scores = scores.unwrap_or_default();
        if scores.len() > MOST_SCORES {
            let advice = format!("Give {MOST_SCORES} scores at most, not {}.", scores.len());
            return Err(Error::invalid_field("scores", advice));
        }
        for (name, score) in &scores {
            check_label("scores", name, LONGEST_SCORE_NAME)?;
            if !score.is_finite() {
                return Err(Error::invalid_field(
                    &format!("scores.{name}"),
                    "Give a finite number.",
                ));
            }
        }
        check_note("note", note.as_deref())?;
        let actor = scope.principal.actor().to_owned();
        let outcome = Outcome { success, scores, note, at: now(), actor };
        self.update(scope, UpdateKind::Outcome(outcome.clone())).await.map(|_| outcome)
    }

    /// Shares a commit with other updates where it can. If it is large, or meets a row that another
    /// transaction holds, it goes by itself, so that nobody else waits for it.
    async fn update(&self, context: &DelegationContext, kind: UpdateKind) -> Result<Applied> {
        let update = Arc::new(Update { delegation: context.id, kind });
        let (weight, mut result) = (update.weight(), UpdateResult::Busy);
        if weight <= MOST_SHARED_ROWS {
            let (queue, share) = (&self.updates, &context.share);
            match queue.write(update.clone(), weight, &self.queued_updates, share).await {
                Err(error) if error.is_blocked() => {}
                shared => result = shared?,
            }
        }
        if matches!(result, UpdateResult::Busy) {
            let alone = || async {
                let mut tx = self.database.begin(&context.share).await?;
                store::transaction::wait_briefly_for_locks(&mut tx).await?;
                let result = store::lifecycle::apply(&mut tx, &[&update]).await?.pop();
                tx.commit().await?;
                Ok(result.filter(|result| !matches!(result, UpdateResult::Busy)))
            };
            result = Box::pin(until_free(alone)).await?;
        }
        match result {
            UpdateResult::Done(applied) => Ok(applied),
            UpdateResult::Refused(why) => {
                Err(Error::new(ErrorCode::InvalidTransition, why.to_string()))
            }
            UpdateResult::Deleted => Err(context.gone()),
            UpdateResult::Busy => Err(Error::concurrent_change()),
        }
    }

    async fn observe(
        &self,
        context: &DelegationContext,
        request: &StatusRequest,
    ) -> Result<Vec<Diagnostic>> {
        let Some(observed) = &request.observed else { return Ok(Vec::new()) };
        let header = self.content.header(&context.share, context.id).await?;
        let frozen = self.content.frozen(&context.share, header.provenance).await?;
        Ok(observed
            .faults(&frozen, &*self.views.revocations(&context.share, &context.workspace).await?))
    }
}

fn check_note(field: &str, note: Option<&str>) -> Result<()> {
    if note.is_some_and(|note| note.len() > LONGEST_NOTE) {
        return Err(Error::invalid_field(field, "Give 64 KiB at most."));
    }
    check_text(field, note)
}
