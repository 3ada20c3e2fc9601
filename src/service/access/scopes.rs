//! Scopes: proof that a principal has a permission in some place. Only this file can make one.

use std::marker::PhantomData;
use std::ops::Deref;

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::AccessService;
use super::authentication::{Credential, Resource};
use super::permissions::{Permission, WorkerAccess, can};
use super::principal::Principal;
use super::secrets::claimed_delegation;
use crate::base::ErrorCode;
use crate::capacity::{Lane, Share};
use crate::domain::delegation::Status;
use crate::service::error::{Error, Result};
use crate::store::workspaces::{self, Workspace};
use crate::store::{Connection, children};
use crate::wire::{ChangeOptions, Delegation};

/// Proof that a request has a valid token, be it a worker's.
pub struct AnyCaller {
    pub(super) principal: Principal,
    /// The top of the subtree that it covers, or a worker's workspace.
    pub(super) home: i64,
    pub(super) expires_at: Option<DateTime<Utc>>,
    /// Whose account its work goes on.
    pub share: Share,
    _made_here: (),
}

/// Proof that a caller has permission `P`, for a request that names no workspace.
pub struct Anywhere<P> {
    pub(in crate::service) principal: Principal,
    /// The top of the subtree that it covers.
    pub(in crate::service) home: i64,
    /// Whose account its work goes on.
    pub share: Share,
    permission: PhantomData<P>,
}

/// Proof that a caller has permission `P` in a workspace.
pub struct InWorkspace<P>(WorkspaceContext, PhantomData<P>);

/// Proof that a caller may change a workspace in the way that its options say: with permission `P`,
/// or in a dry run, which takes less.
pub struct ForChange<P>(WorkspaceContext, ChangeOptions, PhantomData<P>);

/// Proof that a caller has permission `P` for a delegation.
pub struct InDelegation<P>(DelegationContext, PhantomData<P>);

/// Whoever holds a token, as a reader of skills: a worker of its own, and anyone else of its
/// workspace's.
pub enum Reader {
    Worker(InDelegation<can::Consume>, Box<InDelegation<can::Load>>),
    Library(InWorkspace<can::Read>),
}

/// What an `InWorkspace` holds, for helpers that serve several permissions.
#[derive(Clone, Debug)]
pub struct WorkspaceContext {
    pub(in crate::service) principal: Principal,
    /// As it stood when the request arrived.
    pub(in crate::service) workspace: Workspace,
    /// Whose account its work goes on.
    pub share: Share,
}

/// What an `InDelegation` holds, for helpers that serve several permissions.
#[derive(Clone, Debug)]
pub struct DelegationContext {
    context: WorkspaceContext,
    pub(in crate::service) id: Uuid,
    pub(in crate::service) status: Status,
    /// False if the reply will have no body, so that there is nothing to record.
    pub(in crate::service) takes_content: bool,
}

impl AccessService {
    pub async fn enter_as_anyone(&self, secret: Option<&str>) -> Result<AnyCaller> {
        let (principal, state) = self.admit::<can::Read>(secret.into(), Resource::None).await?;
        let home = principal.home().or(state.home.map(|(workspace, _)| workspace));
        let home = home.ok_or_else(|| Error::internal("a worker has no workspace"))?;
        let share = principal.share_in(&[home]);
        Ok(AnyCaller { principal, home, expires_at: state.expires_at, share, _made_here: () })
    }

    pub async fn enter<P: Permission>(
        &self,
        credential: impl Into<Credential<'_>>,
    ) -> Result<Anywhere<P>> {
        let (principal, _) = self.admit::<P>(credential.into(), Resource::None).await?;
        let home = principal.home().filter(|_| principal.may::<P>());
        let home = home.ok_or_else(|| principal.forbidden::<P>(P::WHAT))?;
        let share = principal.share_in(&[home]);
        Ok(Anywhere { principal, home, share, permission: PhantomData })
    }

    pub async fn enter_workspace<P: Permission>(
        &self,
        credential: impl Into<Credential<'_>>,
        name: &str,
    ) -> Result<InWorkspace<P>> {
        let (principal, state) =
            self.admit::<P>(credential.into(), Resource::Workspace(name)).await?;
        InWorkspace::check(principal, state.workspace, name)
    }

    pub async fn enter_to_change<P: Permission>(
        &self,
        credential: impl Into<Credential<'_>>,
        name: &str,
        options: ChangeOptions,
    ) -> Result<ForChange<P>> {
        if options.dry_run {
            let scope = self.enter_workspace::<can::DryRun>(credential, name).await?;
            return Ok(ForChange(scope.0, options, PhantomData));
        }
        Ok(self.enter_workspace::<P>(credential, name).await?.for_change(options))
    }

    pub async fn enter_delegation<P: Permission>(
        &self,
        credential: impl Into<Credential<'_>>,
        id: &str,
    ) -> Result<InDelegation<P>> {
        let wanted = id.parse().ok();
        let resource = wanted.map_or(Resource::None, Resource::Delegation);
        let (principal, state) = self.admit::<P>(credential.into(), resource).await?;
        let not_found = || Error::not_found(ErrorCode::DelegationNotFound, id);
        let (id, workspace) = wanted.zip(state.workspace).ok_or_else(not_found)?;
        let context = WorkspaceContext::new::<P>(principal.under::<P>(state.owner), workspace);
        let status = match context.principal {
            Principal::Worker { delegation, .. } if P::WORKER == WorkerAccess::InChildren => {
                if id == delegation {
                    return Err(context.principal.forbidden::<P>(P::WHAT));
                }
                Box::pin(self.status_of_child(&context, delegation, id)).await?
            }
            _ => state
                .status
                .filter(|_| context.principal.reaches(id, &context.workspace, state.owner)),
        };
        let status = status.ok_or_else(not_found)?;
        context.principal.require::<P>()?;
        Ok(InDelegation::new(context, id, status))
    }

    async fn status_of_child(
        &self,
        context: &WorkspaceContext,
        parent: Uuid,
        child: Uuid,
    ) -> Result<Option<Status>> {
        let mut conn = self.database.acquire(&context.share.in_lane(Lane::Workers)).await?;
        Ok(children::status_of(&mut conn, child, parent).await?)
    }

    pub async fn enter_as_reader(&self, secret: Option<&str>) -> Result<Reader> {
        if let Some(id) = secret.and_then(claimed_delegation) {
            let load = self.enter_delegation::<can::Load>(secret, &id.to_string()).await?;
            load.principal.require::<can::Consume>()?;
            return Ok(Reader::Worker(InDelegation(load.0.clone(), PhantomData), load.into()));
        }
        let Anywhere { principal, home, share, .. } = self.enter::<can::Read>(secret).await?;
        let workspace = workspaces::by_id(&mut *self.database.acquire(&share).await?, home).await?;
        Ok(Reader::Library(InWorkspace(
            WorkspaceContext::new::<can::Read>(principal, workspace),
            PhantomData,
        )))
    }

    /// For work that the server does in its own name, such as following a source. It checks no
    /// token, so a request must have proved its own permission first.
    pub async fn enter_as_server<P: Permission>(
        &self,
        actor: &'static str,
        name: &str,
    ) -> Result<InWorkspace<P>> {
        let found =
            workspaces::by_name(&mut *self.database.acquire(&Share::SERVER).await?, name).await?;
        InWorkspace::check(Principal::Server { actor }, found, name)
    }

    /// A workspace's stamp, while the token may still read it. It is no request, so it has no rate
    /// limit.
    pub(in crate::service) async fn stamp_for(&self, secret: &str, name: &str) -> Option<Uuid> {
        let found =
            self.identify::<can::Read>(Some(secret).into(), Resource::Workspace(name)).await;
        let (principal, state) = found.ok()?;
        let scope = InWorkspace::<can::Read>::check(principal, state.workspace, name).ok()?;
        Some(scope.workspace.stamp)
    }
}

impl<P: Permission> Anywhere<P> {
    pub fn actor(&self) -> &str {
        self.principal.actor()
    }

    pub fn role(&self) -> &'static str {
        self.principal.role_name()
    }

    /// For an interface that hides what would be refused. The refusal itself does not depend on it.
    pub fn may<Q: Permission>(&self) -> bool {
        self.principal.may::<Q>()
    }

    /// The same permission in the workspace that was `found` under `name`, if the caller covers it.
    pub(in crate::service) fn narrowed_to(
        &self,
        found: Option<Workspace>,
        name: &str,
    ) -> Result<InWorkspace<P>> {
        InWorkspace::check(self.principal.clone(), found, name)
    }
}

impl<P: Permission> InWorkspace<P> {
    /// A workspace that is out of reach is answered as absent, so its name cannot be probed.
    fn check(principal: Principal, found: Option<Workspace>, name: &str) -> Result<Self> {
        let workspace = found.filter(|workspace| principal.covers(workspace));
        let workspace =
            workspace.ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, name))?;
        principal.require::<P>()?;
        Ok(Self(WorkspaceContext::new::<P>(principal, workspace), PhantomData))
    }

    pub fn for_change(self, options: ChangeOptions) -> ForChange<P> {
        ForChange(self.0, options, PhantomData)
    }

    /// The same permission, for a delegation that was read from this very workspace.
    pub(in crate::service) fn narrowed_to(
        &self,
        delegation: &Delegation,
    ) -> Option<InDelegation<P>> {
        let is_here = delegation.workspace == self.workspace.name;
        is_here.then(|| InDelegation::new(self.0.clone(), delegation.id, delegation.status))
    }
}

impl<P> ForChange<P> {
    pub fn options(&self) -> ChangeOptions {
        self.1
    }

    pub(in crate::service) fn is_dry_run(&self) -> bool {
        self.1.dry_run
    }
}

impl Reader {
    pub fn share(&self) -> &Share {
        match self {
            Self::Worker(scope, _) => &scope.share,
            Self::Library(scope) => &scope.share,
        }
    }
}

impl<P> InDelegation<P> {
    fn new(context: WorkspaceContext, id: Uuid, status: Status) -> Self {
        Self(DelegationContext { context, id, status, takes_content: true }, PhantomData)
    }

    /// For a `HEAD` request, which takes no content and so leaves no record.
    pub fn without_content(mut self) -> Self {
        self.0.takes_content = false;
        self
    }
}

impl WorkspaceContext {
    fn new<P: Permission>(principal: Principal, workspace: Workspace) -> Self {
        let share = principal.share_in(&workspace.chain).in_lane(P::LANE);
        Self { principal, workspace, share }
    }

    /// For the part of a worker's request that is too heavy for the lane that is kept for workers.
    pub(in crate::service) fn general_share(&self) -> Share {
        self.share.in_lane(Lane::General)
    }

    /// The workspaces that a list covers: this one, and perhaps those below it.
    pub(in crate::service) async fn workspace_ids(
        &self,
        conn: &mut Connection,
        descendants: bool,
    ) -> Result<Vec<i64>> {
        if !descendants {
            return Ok(vec![self.workspace.id]);
        }
        Ok(workspaces::subtree(conn, self.workspace.id)
            .await?
            .iter()
            .map(|workspace| workspace.id)
            .collect())
    }
}

impl DelegationContext {
    pub(in crate::service) fn move_to(&mut self, lane: Lane) {
        self.context.share.lane = lane;
    }

    /// For a delegation that was deleted after its request arrived.
    pub(in crate::service) fn gone(&self) -> Error {
        Error::not_found(ErrorCode::DelegationNotFound, &self.id.to_string())
    }
}

impl<P> Deref for InWorkspace<P> {
    type Target = WorkspaceContext;

    fn deref(&self) -> &WorkspaceContext {
        &self.0
    }
}

impl<P> Deref for ForChange<P> {
    type Target = WorkspaceContext;

    fn deref(&self) -> &WorkspaceContext {
        &self.0
    }
}

impl<P> Deref for InDelegation<P> {
    type Target = DelegationContext;

    fn deref(&self) -> &DelegationContext {
        &self.0
    }
}

impl Deref for DelegationContext {
    type Target = WorkspaceContext;

    fn deref(&self) -> &WorkspaceContext {
        &self.context
    }
}
