//! Reading delegations, moving them through their statuses, and issuing worker tokens.

use chrono::TimeDelta;
use serde_json::json;

use super::access::DelegationContext;
use super::fields::check_text;
use super::held::require_live;
use super::paging::Window;
use super::preflight::{describe, token_ttl};
use super::{Error, InDelegation, InWorkspace, Result, Service, can, now, secrets};
use crate::base::{Diagnostic, ErrorCode, text};
use crate::domain::delegation::{Drift, Explanation, Status};
use crate::store::{self, Connection};
use crate::wire::{
    Delegation, DelegationDetail, DelegationFilter, FrozenCapabilities, Page, Paging,
    StatusRequest, WorkerToken, WorkerTokenRequest,
};

impl Service {
    pub async fn list_delegations(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &DelegationFilter,
        paging: &Paging,
    ) -> Result<Page<Delegation>> {
        let window = Window::new(paging)?;
        let mut conn = self.conn().await?;
        let workspaces = scope.workspace_ids(&mut conn, filter.descendants).await?;
        let ids =
            store::delegations::find(&mut conn, &workspaces, filter, window.after, window.rows())
                .await?;
        let delegations = store::delegations::get(&mut conn, &ids).await?;
        Ok(window.page(delegations.into_iter().map(|delegation| (delegation.id, delegation))))
    }

    pub async fn get_delegation(
        &self,
        scope: &InDelegation<can::Read>,
    ) -> Result<DelegationDetail> {
        self.describe_delegation(scope).await
    }

    pub async fn get_frozen_capabilities(
        &self,
        scope: &InDelegation<can::Read>,
    ) -> Result<FrozenCapabilities> {
        let header = self.replica.content.header(scope.id).await?;
        let frozen = self.replica.content.frozen(header.provenance).await?;
        Ok(describe(header.agent.clone(), header.stage.clone(), &frozen))
    }

    pub async fn explain(
        &self,
        scope: &InDelegation<can::Read>,
        skill: &str,
    ) -> Result<Explanation> {
        let held = self.held(scope).await?;
        Ok(self
            .replica
            .content
            .frozen(held.header.provenance)
            .await?
            .explain(skill, &held.revocations))
    }

    pub async fn drift(&self, scope: &InDelegation<can::Read>) -> Result<Drift> {
        let header = self.replica.content.header(scope.id).await?;
        let view = self.replica.views.get(&scope.workspace).await?;
        let now = view.freeze(&header.agent, header.stage.as_deref(), false, self.limits).await?;
        Ok(self.replica.content.frozen(header.provenance).await?.drift(&now))
    }

    pub async fn set_status(
        &self,
        scope: &InDelegation<can::Cancel>,
        request: StatusRequest,
    ) -> Result<DelegationDetail> {
        if request.status != Status::Cancelled || request.observed.is_some() {
            scope.caller.require_to::<can::Delegate>("do more than cancel a delegation")?;
        }
        check_text("reason", request.reason.as_deref())?;
        let faults = self.observe(scope, &request).await?;

        let mut tx = self.pool.begin().await?;
        let current = lock_status(&mut tx, scope).await?;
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
        // A delegation that has ended, and is not being resumed, keeps the status that it ended with.
        let is_open = faults.is_empty() || current.is_live() || request.status.is_live();
        if status != current && is_open {
            store::delegations::set_status(
                &mut tx,
                scope.id,
                status,
                reason.as_deref(),
                &scope.caller.actor,
            )
            .await?;
        }
        tx.commit().await?;

        let summary = match is_open {
            true => "The worker is not as it was frozen, so the delegation has failed.",
            false => {
                "The worker is not as it was frozen. The delegation had ended, and keeps its status."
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
        let (token, stored) = secrets::new_worker_token(scope.id, token_expires_at)?;
        let mut tx = self.pool.begin().await?;
        require_live(lock_status(&mut tx, scope).await?)?;
        if request.revoke_others {
            store::tokens::delete_worker_tokens(&mut tx, scope.id).await?;
        }
        store::tokens::insert_worker_tokens(&mut tx, &[stored]).await?;
        tx.commit().await?;
        Ok(WorkerToken { url: self.worker_url(&token), token, token_expires_at })
    }

    /// Its record goes with it, so the audit list keeps what it was.
    pub async fn delete_delegation(&self, scope: &InDelegation<can::Administer>) -> Result<()> {
        let mut change = self.change(scope).await?;
        if lock_status(change.conn(), scope).await?.is_live() {
            return Err(Error::new(
                ErrorCode::DelegationLive,
                "The delegation has not ended. Cancel it first.",
            ));
        }
        let before = store::delegations::get(change.conn(), &[scope.id]).await?.pop();
        let before = before.map(|Delegation { run, label, agent, snapshot, .. }| json!({ "run": run, "label": label, "agent": agent, "snapshot": snapshot }));
        store::delegations::delete(change.conn(), scope.id).await?;
        change.audit("delegation.delete", &scope.id.to_string(), before, None).await?;
        change.commit_unstamped().await
    }

    async fn observe(
        &self,
        context: &DelegationContext,
        request: &StatusRequest,
    ) -> Result<Vec<Diagnostic>> {
        let Some(observed) = &request.observed else { return Ok(Vec::new()) };
        let header = self.replica.content.header(context.id).await?;
        let frozen = self.replica.content.frozen(header.provenance).await?;
        Ok(observed.faults(&frozen, &*self.replica.views.revocations(&context.workspace).await?))
    }

    async fn describe_delegation(&self, context: &DelegationContext) -> Result<DelegationDetail> {
        let held = self.held(context).await?;
        let revoked_skill_names = held.revoked_names();

        let mut conn = self.conn().await?;
        let delegation = store::delegations::get(&mut conn, &[context.id])
            .await?
            .pop()
            .ok_or_else(|| gone(context))?;
        let status_history = store::delegations::status_history(&mut conn, context.id).await?;
        Ok(DelegationDetail { delegation, status_history, revoked_skill_names })
    }
}

pub(super) async fn lock_status(
    conn: &mut Connection,
    context: &DelegationContext,
) -> Result<Status> {
    store::delegations::lock_status(conn, context.id).await?.ok_or_else(|| gone(context))
}

fn gone(context: &DelegationContext) -> Error {
    Error::not_found(ErrorCode::DelegationNotFound, &context.id.to_string())
}
