//! Who may do what, and where. This is the one place that decides.

use std::marker::PhantomData;
use std::ops::Deref;

use uuid::Uuid;

use super::{Error, Result, Service, now, secrets};
use crate::base::{Digest, ErrorCode};
use crate::domain::delegation::Status;
use crate::domain::role::Role;
use crate::identity::{Identity, Rejection};
use crate::store::Connection;
use crate::store::auth::{AuthLookup, AuthState};
use crate::store::installation::READER_VERSION;
use crate::store::workspaces::{self, ROOT, Workspace};
use crate::wire::Delegation;

/// Something that a caller may be allowed to do. An admin may do all of them.
pub trait Permission: Send + Sync + 'static {
    const ROLES: &[Role];
    const WORKER: Worker;
    /// Completes "may not".
    const WHAT: &str;
}

/// When a worker token has a permission, in its own delegation.
#[derive(PartialEq, Eq)]
pub enum Worker {
    Never,
    WhileLive,
    UntilExpiry,
}

/// The table of permissions.
pub mod can {
    use super::{Permission, Role, Worker};

    macro_rules! permissions {
        ($($name:ident: [$($role:ident),*], $worker:ident, $what:literal;)*) => {$(
            pub struct $name;

            impl Permission for $name {
                const ROLES: &[Role] = &[$(Role::$role,)* Role::Admin];
                const WORKER: Worker = Worker::$worker;
                const WHAT: &str = $what;
            }
        )*};
    }

    permissions! {
        Read: [Reader, Publisher, Orchestrator, Curator], Never, "read this";
        Consume: [Reader, Publisher, Orchestrator, Curator], WhileLive, "read a delegation's skills";
        Load: [Orchestrator], WhileLive, "load skills";
        Report: [Orchestrator], UntilExpiry, "report activity";
        Delegate: [Orchestrator], Never, "delegate";
        Cancel: [Orchestrator, Curator], Never, "set a delegation's status";
        Publish: [Publisher, Curator], Never, "upload packs";
        Curate: [Curator], Never, "change the library";
        Administer: [], Never, "administer the service";
    }
}

#[derive(Clone, Debug)]
pub struct Caller {
    /// What activity and the audit list call it.
    pub(super) actor: String,
    /// `None` for a worker token.
    role: Option<Role>,
    /// The top of the subtree that it covers.
    pub(super) home: i64,
    /// What the rate limit counts its requests under.
    allowance: Digest,
}

/// A caller, and the workspace that its request is about as that stood when the request arrived.
#[derive(Clone, Debug)]
pub struct Context {
    pub(super) caller: Caller,
    pub(super) workspace: Workspace,
}

/// Proof that a caller has permission `P`, for a request that names no workspace.
pub struct Anywhere<P>(pub(super) Caller, PhantomData<P>);

/// Proof that a caller has permission `P` in a workspace.
pub struct InWorkspace<P>(Context, PhantomData<P>);

/// Proof that a caller has permission `P` for a delegation.
pub struct InDelegation<P>(DelegationContext, PhantomData<P>);

/// Whoever holds a token, as a reader of skills: a worker of its own, and anyone else of its workspace's.
pub enum Reader {
    Worker(InDelegation<can::Consume>, InDelegation<can::Load>),
    Member(InWorkspace<can::Read>),
}

#[derive(Clone, Debug)]
pub struct DelegationContext {
    context: Context,
    pub(super) id: Uuid,
    pub(super) status: Status,
    /// False if the reply will have no body, so that there is nothing to record.
    pub(super) takes_content: bool,
}

impl Service {
    /// Passes any valid token.
    pub async fn authenticate(&self, secret: Option<&str>) -> Result<()> {
        self.identify::<can::Read>(secret, None, None).await.map(drop)
    }

    pub async fn enter<P: Permission>(&self, secret: Option<&str>) -> Result<Anywhere<P>> {
        let (caller, ..) = self.identify::<P>(secret, None, None).await?;
        caller.require::<P>()?;
        Ok(Anywhere(caller, PhantomData))
    }

    pub async fn enter_workspace<P: Permission>(
        &self,
        secret: Option<&str>,
        name: &str,
    ) -> Result<InWorkspace<P>> {
        let (caller, state, _) = self.identify::<P>(secret, Some(name), None).await?;
        let workspace = state.workspace.filter(|workspace| caller.covers(workspace));
        let workspace =
            workspace.ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, name))?;
        caller.require::<P>()?;
        Ok(InWorkspace(Context { caller, workspace }, PhantomData))
    }

    pub async fn enter_delegation<P: Permission>(
        &self,
        secret: Option<&str>,
        id: &str,
    ) -> Result<InDelegation<P>> {
        let wanted = id.parse().ok();
        let (caller, state, own) = self.identify::<P>(secret, None, wanted).await?;
        let is_in_reach = |workspace: &Workspace| {
            if own.is_some() { own == wanted } else { caller.covers(workspace) }
        };
        let (Some(id), Some(workspace), Some(status)) =
            (wanted, state.workspace.filter(is_in_reach), state.status)
        else {
            return Err(Error::not_found(ErrorCode::DelegationNotFound, id));
        };
        caller.require::<P>()?;
        Ok(InDelegation(
            DelegationContext {
                context: Context { caller, workspace },
                id,
                status,
                takes_content: true,
            },
            PhantomData,
        ))
    }

    pub async fn enter_as_reader(&self, secret: Option<&str>) -> Result<Reader> {
        if let Some(id) = secret.and_then(secrets::claimed_delegation) {
            let load = self.enter_delegation::<can::Load>(secret, &id.to_string()).await?;
            load.caller.require::<can::Consume>()?;
            return Ok(Reader::Worker(InDelegation(load.0.clone(), PhantomData), load));
        }
        let Anywhere(caller, _) = self.enter::<can::Read>(secret).await?;
        let workspace = workspaces::by_id(&mut *self.conn().await?, caller.home).await?;
        Ok(Reader::Member(InWorkspace(Context { caller, workspace }, PhantomData)))
    }

    /// For work that the operator has told the server itself to do. No request leads here.
    pub async fn enter_as_server<P>(&self, actor: &str, workspace: &str) -> Result<InWorkspace<P>> {
        let found = workspaces::by_name(&mut *self.conn().await?, workspace).await?;
        let workspace =
            found.ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, workspace))?;
        Ok(InWorkspace(Context { caller: Caller::admin(actor), workspace }, PhantomData))
    }

    /// A workspace's stamp, while the token may still read it. It is no request, so it has no rate limit.
    pub(super) async fn stamp_for(&self, secret: &str, name: &str) -> Option<Uuid> {
        let (caller, state, _) =
            self.look_up::<can::Read>(Some(secret), Some(name), None).await.ok()?;
        let workspace = state.workspace.filter(|workspace| caller.covers(workspace))?;
        caller.may::<can::Read>().then_some(workspace.stamp)
    }

    async fn identify<P: Permission>(
        &self,
        secret: Option<&str>,
        workspace: Option<&str>,
        delegation: Option<Uuid>,
    ) -> Result<(Caller, AuthState, Option<Uuid>)> {
        let found = self.look_up::<P>(secret, workspace, delegation).await?;
        if !self.rates.admits(&found.0.allowance) {
            let detail = format!(
                "This token is over the limit of {} requests a second (--rate-limit). Wait, and try again.",
                self.tuning.rate_limit
            );
            return Err(Error::new(ErrorCode::RateLimited, detail));
        }
        Ok(found)
    }

    /// Reads the token and the place in one shared statement. A worker token is only ever asked
    /// about its own delegation, whose id is returned.
    async fn look_up<P: Permission>(
        &self,
        secret: Option<&str>,
        workspace: Option<&str>,
        delegation: Option<Uuid>,
    ) -> Result<(Caller, AuthState, Option<Uuid>)> {
        let refuse = |detail: &str| Error::new(ErrorCode::Unauthenticated, detail);
        let secret = secret.ok_or_else(|| {
            refuse("This needs a token. Send it as `Authorization: Bearer <token>`.")
        })?;
        let secret_hash = Digest::of(secret);
        let is_admin = self.admin_secret_hash == Some(secret_hash);
        let own = secrets::claimed_delegation(secret).filter(|_| !is_admin);
        let lookup = match own {
            Some(delegation) => AuthLookup::Worker { secret_hash, delegation },
            None => AuthLookup::Member {
                secret_hash,
                workspace: workspace.and_then(|name| name.parse().ok()),
                delegation,
            },
        };
        let mut state = self.auth_state(lookup).await?;

        let (caller, expires_at) = match (state.token.take(), state.worker_expires_at) {
            _ if is_admin => (Caller::admin("admin"), None),
            (Some(token), _) => (
                Caller {
                    actor: token.name,
                    role: Some(token.role),
                    home: token.workspace_id,
                    allowance: secret_hash,
                },
                token.expires_at,
            ),
            (None, Some(expires_at)) => (
                Caller { actor: "worker".to_owned(), role: None, home: 0, allowance: secret_hash },
                Some(expires_at),
            ),
            (None, None) => {
                let unknown = || {
                    refuse(
                        "The token is not known here. Check it for a typo, or ask for a new one.",
                    )
                };
                (Box::pin(self.identify_by_issuer(secret)).await?.ok_or_else(unknown)?, None)
            }
        };
        if expires_at.is_some_and(|expires_at| expires_at <= now()) {
            return Err(refuse("The token has expired. Ask for a new one."));
        }
        if caller.is_worker()
            && P::WORKER != Worker::UntilExpiry
            && !state.status.is_some_and(Status::is_live)
        {
            return Err(refuse(
                "This worker token's delegation has ended. Set its status to `starting` to resume it.",
            ));
        }

        Ok((caller, state, own))
    }

    /// In a rolling upgrade, a newer replica may raise the oldest reader while this one runs.
    pub(super) async fn auth_state(&self, lookup: AuthLookup) -> Result<AuthState> {
        let mut state = self.replica.auth.submit(lookup).await?;
        if state.min_reader > READER_VERSION {
            return Err(Error::outdated());
        }
        if let Some((id, stamp)) = state.home {
            state.workspace = Some(self.replica.views.workspace(id, stamp).await?);
        }
        Ok(state)
    }

    async fn identify_by_issuer(&self, secret: &str) -> Result<Option<Caller>> {
        let Some(issuer) = &self.issuer else { return Ok(None) };
        let Some(Identity { subject, role, workspace }) = issuer.identify(secret).await? else {
            return Ok(None);
        };
        let lookup = AuthLookup::nobody(Some(workspace));
        let home = self.auth_state(lookup).await?.workspace.ok_or(Rejection::NoRole)?;
        let actor = format!("oidc:{subject}");
        // An issuer gives out any number of tokens, so the limit is for their subject.
        Ok(Some(Caller { allowance: Digest::of(&actor), actor, role: Some(role), home: home.id }))
    }
}

impl Caller {
    fn admin(actor: &str) -> Self {
        Self {
            actor: actor.to_owned(),
            role: Some(Role::Admin),
            home: ROOT,
            allowance: Digest::of(actor),
        }
    }

    pub(super) fn is_worker(&self) -> bool {
        self.role.is_none()
    }

    pub(super) fn covers(&self, workspace: &Workspace) -> bool {
        !self.is_worker() && workspace.chain.contains(&self.home)
    }

    pub(super) fn may<P: Permission>(&self) -> bool {
        self.role.map_or(P::WORKER != Worker::Never, |role| P::ROLES.contains(&role))
    }

    pub(super) fn require<P: Permission>(&self) -> Result<()> {
        self.require_to::<P>(P::WHAT)
    }

    pub(super) fn require_root(&self, why: &str) -> Result<()> {
        if self.home == ROOT {
            return Ok(());
        }
        Err(Error::new(
            ErrorCode::Forbidden,
            format!("{why}. Use a token of the workspace `default`."),
        ))
    }

    /// For a part of a request that needs more than the request itself.
    pub(super) fn require_to<P: Permission>(&self, what: &str) -> Result<()> {
        if self.may::<P>() {
            return Ok(());
        }
        let roles: Vec<_> = P::ROLES.iter().map(|role| role.as_str()).collect();
        let role = self.role.map_or("worker", Role::as_str);
        let detail = format!(
            "The role `{role}` may not {what}. Use a token with the role {}.",
            roles.join(" or ")
        );
        Err(Error::new(ErrorCode::Forbidden, detail))
    }
}

impl Context {
    /// The workspaces that a list covers: this one, and perhaps those below it.
    pub(super) async fn workspace_ids(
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

impl<P> Anywhere<P> {
    pub fn actor(&self) -> &str {
        &self.0.actor
    }

    pub fn role(&self) -> &'static str {
        self.0.role.map_or("worker", Role::as_str)
    }

    /// For an interface that hides what would be refused. The refusal itself does not depend on it.
    pub fn may<Q: Permission>(&self) -> bool {
        self.0.may::<Q>()
    }
}

impl<P> InWorkspace<P> {
    /// The same permission, for a delegation that was read from this very workspace.
    pub(super) fn narrowed_to(&self, delegation: &Delegation) -> Option<InDelegation<P>> {
        let context = DelegationContext {
            context: self.0.clone(),
            id: delegation.id,
            status: delegation.status,
            takes_content: true,
        };
        (delegation.workspace == self.workspace.name).then_some(InDelegation(context, PhantomData))
    }
}

impl<P> InDelegation<P> {
    pub fn without_content(mut self) -> Self {
        self.0.takes_content = false;
        self
    }
}

impl<P> Deref for InWorkspace<P> {
    type Target = Context;

    fn deref(&self) -> &Context {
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
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}
