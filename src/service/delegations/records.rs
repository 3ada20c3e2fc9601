//! Reading delegations, and what was frozen for them.

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::DelegationService;
use super::arms::describe_arms;
use super::preflight::describe;
use crate::base::Prefix;
use crate::domain::delegation::{Drift, Explanation, LEASE_EXPIRED, PARENT_ENDED, label};
use crate::domain::grant::McpServer;
use crate::service::access::{DelegationContext, InDelegation, InWorkspace, WorkspaceContext, can};
use crate::service::common::Window;
use crate::service::delegation_skills::DelegationSkills;
use crate::service::error::Result;
use crate::store;
use crate::store::delegations::{DelegationQuery, DelegationRow};
use crate::store::runs::RunRow;
use crate::store::statuses::{StatusChangeRow, WithHistory};
use crate::wire::{
    Delegation, DelegationDetail, DelegationFilter, FrozenCapabilities, Page, Paging, Profile, Run,
    RunFilter, StatusChange,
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
        let (query, newest_first) = (query_of(scope, filter, &workspaces), filter.newest_first);
        let ids =
            store::delegations::find(&mut conn, &query, newest_first, window.after, window.rows());
        let ids = ids.await?;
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
        Ok(store::delegations::count(&mut conn, &query_of(scope, filter, &workspaces)).await?
            as usize)
    }

    pub async fn list_runs(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &RunFilter,
        paging: &Paging,
    ) -> Result<Page<Run>> {
        let window = Window::new(paging)?;
        let mut conn = self.database.begin(&scope.share).await?;
        store::transaction::plan_each_time(&mut conn).await?;
        let workspaces = scope.workspace_ids(&mut conn, filter.descendants).await?;
        let (owner, since) = (scope.principal.member_key(), filter.created_after);
        let runs =
            store::runs::list(&mut conn, &workspaces, owner, since, window.after, window.rows());
        Ok(window.page(runs.await?.into_iter().map(|run| (run.first, run.into()))))
    }

    pub async fn get_profile(&self, scope: &InDelegation<can::Consume>) -> Result<Profile> {
        let header = self.content.header(&scope.share, scope.id).await?;
        let frozen = &self.content.frozen(&scope.share, header.provenance).await?.provenance;
        let mut conn = self.database.acquire(&scope.share).await?;
        let row = store::delegations::get(&mut conn, &[scope.id]).await?.pop();
        let DelegationRow { agent, stage, objective, hint, .. } =
            row.ok_or_else(|| scope.gone())?;
        let servers = frozen.mcp_servers.iter();
        Ok(Profile {
            agent,
            stage,
            objective,
            system_prompt: frozen.system_prompt.clone(),
            mcp_servers: servers
                .map(|server| McpServer { id: server.id.clone(), required: server.required })
                .collect(),
            tools: frozen.tools.clone(),
            hint,
        })
    }

    pub async fn get_delegation(
        &self,
        scope: &InDelegation<can::Follow>,
    ) -> Result<DelegationDetail> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let record = store::statuses::with_history(&mut conn, &[scope.id]).await?.remove(&scope.id);
        let record = record.ok_or_else(|| scope.gone())?;
        let lease_expires_at = match record.row.lease_seconds {
            Some(_) => store::leases::expiry(&mut conn, scope.id).await?,
            None => None,
        };
        drop(conn);
        self.describe_delegation(scope, record, lease_expires_at).await
    }

    pub async fn get_frozen_capabilities(
        &self,
        scope: &InDelegation<can::Read>,
    ) -> Result<FrozenCapabilities> {
        let header = self.content.header(&scope.share, scope.id).await?;
        let frozen = self.content.frozen(&scope.share, header.provenance).await?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let row = store::delegations::get(&mut conn, &[scope.id]).await?.pop();
        let DelegationRow { agent, stage, enrolments, .. } = row.ok_or_else(|| scope.gone())?;
        Ok(describe(agent, stage, &frozen, describe_arms(&enrolments)))
    }

    pub async fn explain(
        &self,
        scope: &InDelegation<can::Read>,
        skill: &str,
    ) -> Result<Explanation> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let frozen = self.content.frozen(&scope.share, granted.header.provenance).await?;
        let explanation = frozen.explain(skill, &granted.revocations);
        Ok(if self.is_child(scope).await? { explanation.of_child() } else { explanation })
    }

    pub async fn drift(&self, scope: &InDelegation<can::Read>) -> Result<Drift> {
        let header = self.content.header(&scope.share, scope.id).await?;
        let view = self.views.get(&scope.share, &scope.workspace).await?;
        let candidates = self.tree_candidates(scope).await?;
        let (agent, stage) = (header.agent.as_str(), header.stage.as_deref());
        let frozen = self.content.frozen(&scope.share, header.provenance).await?;
        if !self.is_child(scope).await? {
            return Ok(frozen.drift(&*self.freeze_in_arms(&candidates, &view, agent, stage).await?));
        }
        // A child has its parent's revisions, even if no candidate covers its own agent.
        let in_arms = view.freeze_with(&candidates, agent, stage, false, self.limits).await?;
        Ok(frozen.drift_of_child(&in_arms, &*view.freeze(agent, stage, false, self.limits).await?))
    }

    async fn is_child(&self, context: &DelegationContext) -> Result<bool> {
        let mut conn = self.database.acquire(&context.share).await?;
        let lineage = store::children::lineage(&mut conn, context.id).await?;
        Ok(lineage.is_some_and(|lineage| lineage.depth > 0))
    }

    pub(super) async fn describe_delegation(
        &self,
        context: &DelegationContext,
        WithHistory { row, mut history }: WithHistory,
        lease_expires_at: Option<DateTime<Utc>>,
    ) -> Result<DelegationDetail> {
        let granted = DelegationSkills::read(&self.content, &self.views, context).await?;
        let revoked_skill_names = granted.revoked_names();
        let lease_expires_at = lease_expires_at.filter(|_| row.status.is_live());
        let mut delegation = Delegation::from(row);
        redact(context, &mut delegation);
        if context.principal.is_worker() {
            history.iter_mut().for_each(redact_reason);
        }
        Ok(DelegationDetail {
            delegation,
            status_history: history.into_iter().map(StatusChange::from).collect(),
            revoked_skill_names,
            lease_expires_at,
        })
    }
}

/// A worker is not shown how its child was judged, which may name skills that it was not granted.
pub(super) fn redact(context: &DelegationContext, child: &mut Delegation) {
    if context.principal.is_worker() {
        child.outcome = None;
        child.succeeded = None;
    }
}

/// Hides from a worker a reason that an orchestrator or a curator gave.
fn redact_reason(change: &mut StatusChangeRow) {
    if !change.by_worker {
        change.reason.take_if(|reason| ![LEASE_EXPIRED, PARENT_ENDED].contains(&reason.as_str()));
    }
}

fn query_of<'a>(
    context: &WorkspaceContext,
    filter: &'a DelegationFilter,
    workspaces: &'a [i64],
) -> DelegationQuery<'a> {
    DelegationQuery {
        workspaces,
        run: filter.run.as_deref(),
        session_id: filter.session_id.as_deref(),
        agent: filter.agent.as_deref(),
        stage: filter.stage.as_deref(),
        status: filter.status,
        on_behalf_of: filter.on_behalf_of.as_deref(),
        parent_id: filter.parent_id,
        creator: filter.mine.then(|| context.principal.key()),
        // Every sync has an owner, whose index finds it.
        owner: (context.principal.member_key())
            .or_else(|| (filter.mine && filter.sync).then(|| context.principal.key())),
        ids: filter.id_prefix.as_ref().map_or(Uuid::nil()..=Uuid::max(), Prefix::ids),
        created_after: filter.created_after,
        created_before: filter.created_before,
        is_abandoned: filter.abandoned,
        is_sync: filter.sync,
    }
}

impl From<RunRow> for Run {
    fn from(row: RunRow) -> Self {
        let RunRow { workspace, name, created_at, delegations, live, succeeded, failed, .. } = row;
        Self { workspace, name, created_at, delegations, live, succeeded, failed }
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
            on_behalf_of: row.on_behalf_of,
            parent_id: row.parent_id,
            max_children: row.max_children,
            lease_seconds: row.lease_seconds,
            succeeded: row.succeeded,
            outcome: row.outcome,
            experiments: describe_arms(&row.enrolments),
            sync: row.is_sync,
        }
    }
}

impl From<StatusChangeRow> for StatusChange {
    fn from(StatusChangeRow { status, reason, at, actor, .. }: StatusChangeRow) -> Self {
        Self { status, reason, at, actor }
    }
}
