//! Reading delegations, and what was frozen for them.

use super::DelegationService;
use super::preflight::describe;
use crate::base::ErrorCode;
use crate::domain::delegation::{Drift, Explanation, Status};
use crate::service::access::{DelegationContext, InDelegation, InWorkspace, can};
use crate::service::common::Window;
use crate::service::delegation_skills::DelegationSkills;
use crate::service::error::{Error, Result};
use crate::store::{self, Connection};
use crate::wire::{
    Delegation, DelegationDetail, DelegationFilter, FrozenCapabilities, Page, Paging,
};

impl DelegationService {
    pub async fn list_delegations(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &DelegationFilter,
        paging: &Paging,
    ) -> Result<Page<Delegation>> {
        let window = Window::new(paging)?;
        let mut conn = self.pool.acquire().await?;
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
        let header = self.content.header(scope.id).await?;
        let frozen = self.content.frozen(header.provenance).await?;
        Ok(describe(header.agent.clone(), header.stage.clone(), &frozen))
    }

    pub async fn explain(
        &self,
        scope: &InDelegation<can::Read>,
        skill: &str,
    ) -> Result<Explanation> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        Ok(self
            .content
            .frozen(granted.header.provenance)
            .await?
            .explain(skill, &granted.revocations))
    }

    pub async fn drift(&self, scope: &InDelegation<can::Read>) -> Result<Drift> {
        let header = self.content.header(scope.id).await?;
        let view = self.views.get(&scope.workspace).await?;
        let now = view.freeze(&header.agent, header.stage.as_deref(), false, self.limits).await?;
        Ok(self.content.frozen(header.provenance).await?.drift(&now))
    }

    pub(super) async fn describe_delegation(
        &self,
        context: &DelegationContext,
    ) -> Result<DelegationDetail> {
        let granted = DelegationSkills::read(&self.content, &self.views, context).await?;
        let revoked_skill_names = granted.revoked_names();

        let mut conn = self.pool.acquire().await?;
        let delegation = store::delegations::get(&mut conn, &[context.id])
            .await?
            .pop()
            .ok_or_else(|| gone(context))?;
        let status_history = store::delegations::status_history(&mut conn, context.id).await?;
        Ok(DelegationDetail { delegation, status_history, revoked_skill_names })
    }
}

/// The status, which stays as it is until the transaction ends.
pub async fn lock_status(conn: &mut Connection, context: &DelegationContext) -> Result<Status> {
    store::delegations::lock_status(conn, context.id).await?.ok_or_else(|| gone(context))
}

pub(super) fn gone(context: &DelegationContext) -> Error {
    Error::not_found(ErrorCode::DelegationNotFound, &context.id.to_string())
}
