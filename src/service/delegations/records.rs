//! Reading delegations, and what was frozen for them.

use super::DelegationService;
use super::preflight::describe;
use crate::domain::delegation::{Drift, Explanation, label};
use crate::service::access::{DelegationContext, InDelegation, InWorkspace, can};
use crate::service::common::Window;
use crate::service::delegation_skills::DelegationSkills;
use crate::service::error::Result;
use crate::store;
use crate::store::delegations::{DelegationQuery, DelegationRow, StatusChangeRow};
use crate::wire::{
    Delegation, DelegationDetail, DelegationFilter, FrozenCapabilities, Page, Paging, StatusChange,
};

impl DelegationService {
    pub async fn list_delegations(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &DelegationFilter,
        paging: &Paging,
    ) -> Result<Page<Delegation>> {
        let window = Window::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let workspaces = scope.workspace_ids(&mut conn, filter.descendants).await?;
        let query = DelegationQuery { after: window.after, ..query_of(filter, &workspaces) };
        let ids = store::delegations::find(&mut conn, query, window.rows()).await?;
        let delegations = store::delegations::get(&mut conn, &ids).await?;
        Ok(window
            .page(delegations.into_iter().map(|delegation| (delegation.id, delegation.into()))))
    }

    /// How many delegations `list_delegations` has on all of its pages.
    pub async fn count_delegations(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &DelegationFilter,
    ) -> Result<usize> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let workspaces = scope.workspace_ids(&mut conn, filter.descendants).await?;
        Ok(store::delegations::count(&mut conn, query_of(filter, &workspaces)).await? as usize)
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
        let header = self.content.header(&scope.share, scope.id).await?;
        let frozen = self.content.frozen(&scope.share, header.provenance).await?;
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
            .frozen(&scope.share, granted.header.provenance)
            .await?
            .explain(skill, &granted.revocations))
    }

    pub async fn drift(&self, scope: &InDelegation<can::Read>) -> Result<Drift> {
        let header = self.content.header(&scope.share, scope.id).await?;
        let view = self.views.get(&scope.share, &scope.workspace).await?;
        let now = view.freeze(&header.agent, header.stage.as_deref(), false, self.limits).await?;
        Ok(self.content.frozen(&scope.share, header.provenance).await?.drift(&now))
    }

    pub(super) async fn describe_delegation(
        &self,
        context: &DelegationContext,
    ) -> Result<DelegationDetail> {
        let granted = DelegationSkills::read(&self.content, &self.views, context).await?;
        let revoked_skill_names = granted.revoked_names();

        let mut conn = self.database.acquire(&context.share).await?;
        let delegation = store::delegations::get(&mut conn, &[context.id])
            .await?
            .pop()
            .ok_or_else(|| context.gone())?;
        let history = store::delegations::status_history(&mut conn, context.id).await?;
        Ok(DelegationDetail {
            delegation: delegation.into(),
            status_history: history.into_iter().map(StatusChange::from).collect(),
            revoked_skill_names,
        })
    }
}

fn query_of<'a>(filter: &'a DelegationFilter, workspaces: &'a [i64]) -> DelegationQuery<'a> {
    DelegationQuery {
        workspaces,
        run: filter.run.as_deref(),
        session_id: filter.session_id.as_deref(),
        agent: filter.agent.as_deref(),
        stage: filter.stage.as_deref(),
        status: filter.status,
        created_before: filter.created_before,
        newest_first: filter.newest_first,
        after: None,
    }
}

impl From<DelegationRow> for Delegation {
    fn from(row: DelegationRow) -> Self {
        Self {
            id: row.id,
            workspace: row.workspace,
            run: row.run,
            label: label(row.number),
            session_id: row.session_id,
            agent: row.agent,
            stage: row.stage,
            objective: row.objective,
            metadata: row.metadata.0,
            status: row.status,
            snapshot: row.snapshot,
            skill_count: row.skill_count,
            warning_count: row.warning_count,
            created_at: row.created_at,
        }
    }
}

impl From<StatusChangeRow> for StatusChange {
    fn from(StatusChangeRow { status, reason, at, actor }: StatusChangeRow) -> Self {
        Self { status, reason, at, actor }
    }
}
