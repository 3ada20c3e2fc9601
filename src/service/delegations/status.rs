//! A delegation's life after its dispatch: its statuses, its worker tokens, and its deletion.

use chrono::TimeDelta;

use super::DelegationService;
use super::preflight::token_ttl;
use crate::base::{Diagnostic, ErrorCode, text};
use crate::capacity::Lane;
use crate::domain::delegation::Status;
use crate::service::access::{DelegationContext, InDelegation, can, new_worker_token};
use crate::service::change::Change;
use crate::service::common::{check_text, now};
use crate::service::delegation_skills::require_live;
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::store::{self, Lease};
use crate::wire::{DelegationDetail, StatusRequest, WorkerToken, WorkerTokenRequest};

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
            scope.principal.require_to::<can::Delegate>("do more than cancel a delegation")?;
        }
        let scope = &context;
        check_text("reason", request.reason.as_deref())?;
        let faults = self.observe(scope, &request).await?;

        let (mut tx, current) = self.lock_status(scope).await?;
        if request.status != current && !current.successors().contains(&request.status) {
            let advice = match current.successors() {
                [] => "That is final; make a new delegation.".to_owned(),
                next => format!("It may become {}.", text::quote_all(next)),
            };
            let detail = format!(
                "The delegation is `{current}`, and cannot become `{}`. {advice}",
                request.status
            );
            return Err(Error::new(ErrorCode::InvalidTransition, detail));
        }
        let (status, reason) = match faults.first() {
            Some(fault) => (Status::Failed, Some(format!("{}: {}", fault.code, fault.message))),
            None => (request.status, request.reason),
        };
        // A delegation that has ended, and is not being resumed, keeps the status that it ended
        // with.
        let is_open = faults.is_empty() || current.is_live() || request.status.is_live();
        if status != current && is_open {
            store::delegations::set_status(
                &mut tx,
                scope.id,
                status,
                reason.as_deref(),
                scope.principal.actor(),
            )
            .await?;
        }
        tx.commit().await?;
        drop(tx);

        let summary = match is_open {
            true => "The worker is not as it was frozen, so the delegation has failed.",
            false => {
                "The worker is not as it was frozen. The delegation had ended, and keeps its \
                 status."
            }
        };
        Error::unless_empty(summary, faults)?;
        self.describe_delegation(scope).await
    }

    pub async fn issue_worker_token(
        &self,
        scope: &InDelegation<can::Delegate>,
        request: WorkerTokenRequest,
    ) -> Result<WorkerToken> {
        let token_expires_at =
            now() + TimeDelta::seconds(token_ttl(request.token_ttl_seconds)?.into());
        let (token, stored) = new_worker_token(scope.id, token_expires_at)?;
        let (mut tx, status) = self.lock_status(scope).await?;
        require_live(status)?;
        if request.revoke_others {
            store::tokens::delete_worker_tokens(&mut tx, scope.id).await?;
        }
        store::tokens::insert_worker_tokens(&mut tx, &[stored]).await?;
        tx.commit().await?;
        Ok(WorkerToken { url: self.worker_url(&token), token, token_expires_at })
    }

    /// Its record goes with it, so the audit list keeps what it was.
    pub async fn delete_delegation(&self, scope: &InDelegation<can::Administer>) -> Result<()> {
        let work = async |mut change: Change| {
            // A report takes its lock before the row, so this must too.
            store::activity::lock(change.conn(), scope.id).await?;
            let status = store::delegations::lock_status(change.conn(), scope.id).await?;
            if status.ok_or_else(|| scope.gone())?.is_live() {
                return Err(Error::new(
                    ErrorCode::DelegationLive,
                    "The delegation has not ended. Cancel it first.",
                ));
            }
            let before = store::delegations::get(change.conn(), &[scope.id]).await?.pop();
            let before = before.ok_or_else(|| scope.gone())?.into();
            store::delegations::delete(change.conn(), scope.id).await?;
            change.emit(ChangeEvent::DelegationDeleted(&before));
            change.commit().await
        };
        self.writer.change(scope, work).await
    }

    /// A transaction, and the status, which stays as it is until that ends.
    async fn lock_status(&self, context: &DelegationContext) -> Result<(Lease, Status)> {
        let try_lock = async |mut conn: Lease| {
            let found = store::delegations::try_to_lock_status(&mut conn, context.id).await?;
            Ok(found.map(|status| (conn, status)))
        };
        let (conn, status) = self.database.begin_when(&context.share, try_lock).await?;
        Ok((conn, status.ok_or_else(|| context.gone())?))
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
