//! From a secret to a principal. Each request asks the database, so a deleted token ends at once.

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::AccessService;
use super::oidc::{Identity, Rejection};
use super::permissions::{Permission, WorkerAccess, can};
use super::principal::Principal;
use super::secrets::claimed_delegation;
use crate::base::{Digest, ErrorCode};
use crate::domain::delegation::Status;
use crate::service::common::now;
use crate::service::error::{Error, Result};
use crate::store::auth::{AuthLookup, AuthState, RoleToken};
use crate::store::installation::READER_VERSION;

/// What a request names. Its state is read in the same statement as the token.
#[derive(Clone, Copy)]
pub(super) enum Resource<'a> {
    None,
    Workspace(&'a str),
    Delegation(Uuid),
}

impl AccessService {
    /// Passes any valid token.
    pub async fn authenticate(&self, secret: Option<&str>) -> Result<()> {
        self.admit::<can::Read>(secret, Resource::None).await.map(drop)
    }

    /// Succeeds while requests can be answered. That takes writes, since a load is recorded.
    pub async fn check_ready(&self) -> Result<()> {
        if self.auth_state(AuthLookup::nobody(None)).await?.is_read_only {
            self.database.liveness().note_read_only();
            return Err(Error::read_only());
        }
        Ok(())
    }

    /// Identifies the caller, and counts the request against its rate limit.
    pub(super) async fn admit<P: Permission>(
        &self,
        secret: Option<&str>,
        resource: Resource<'_>,
    ) -> Result<(Principal, AuthState)> {
        let (principal, state) = self.identify::<P>(secret, resource).await?;
        self.rates.check(&principal)?;
        Ok((principal, state))
    }

    /// `P` decides whether a worker's token still counts once its delegation has ended.
    pub(super) async fn identify<P: Permission>(
        &self,
        secret: Option<&str>,
        resource: Resource<'_>,
    ) -> Result<(Principal, AuthState)> {
        let secret = secret.ok_or_else(|| {
            unauthenticated("This needs a token. Send it as `Authorization: Bearer <token>`.")
        })?;
        let secret_hash = Digest::of(secret);
        let is_admin = self.admin_secret_hash == Some(secret_hash);
        let claimed = claimed_delegation(secret).filter(|_| !is_admin);
        let mut state = self.auth_state(lookup(secret_hash, claimed, resource)).await?;

        let principal = if is_admin {
            Principal::RootAdmin
        } else if let Some(RoleToken { name, role, workspace_id, expires_at }) = state.token.take()
        {
            check_expiry(expires_at)?;
            Principal::RoleToken { name, role, home: workspace_id, secret_hash }
        } else if let Some(delegation) = claimed.filter(|_| state.worker_expires_at.is_some()) {
            check_expiry(state.worker_expires_at)?;
            check_live::<P>(state.status)?;
            Principal::Worker { delegation, secret_hash }
        } else {
            // Boxed, so that the usual request does not carry this large future.
            Box::pin(self.identify_by_issuer(secret)).await?.ok_or_else(|| {
                unauthenticated(
                    "The token is not known here. Check it for a typo, or ask for a new one.",
                )
            })?
        };
        Ok((principal, state))
    }

    async fn identify_by_issuer(&self, secret: &str) -> Result<Option<Principal>> {
        let Some(issuer) = &self.issuer else { return Ok(None) };
        let Some(Identity { subject, role, workspace }) = issuer.identify(secret).await? else {
            return Ok(None);
        };
        let state = self.auth_state(AuthLookup::nobody(Some(workspace))).await?;
        let home = state.workspace.ok_or(Rejection::NoRole)?.id;
        Ok(Some(Principal::Oidc { actor: format!("oidc:{subject}"), role, home }))
    }

    async fn auth_state(&self, lookup: AuthLookup) -> Result<AuthState> {
        let mut state = self.lookups.read(lookup).await?;
        // In a rolling upgrade, a newer replica may raise the oldest reader while this one runs.
        if state.min_reader > READER_VERSION {
            return Err(Error::outdated());
        }
        if let Some((id, stamp)) = state.home {
            state.workspace = Some(self.views.workspace(id, stamp).await?);
        }
        Ok(state)
    }
}

/// A secret that claims to be a worker's is looked up in that delegation alone, whatever the
/// request names.
fn lookup(secret_hash: Digest, claimed: Option<Uuid>, resource: Resource) -> AuthLookup {
    let (workspace, delegation) = match (claimed, resource) {
        (Some(delegation), _) => return AuthLookup::Worker { secret_hash, delegation },
        (None, Resource::None) => (None, None),
        (None, Resource::Workspace(name)) => (name.parse().ok(), None),
        (None, Resource::Delegation(id)) => (None, Some(id)),
    };
    AuthLookup::Member { secret_hash, workspace, delegation }
}

fn check_expiry(expires_at: Option<DateTime<Utc>>) -> Result<()> {
    if expires_at.is_some_and(|expires_at| expires_at <= now()) {
        return Err(unauthenticated("The token has expired. Ask for a new one."));
    }
    Ok(())
}

fn check_live<P: Permission>(status: Option<Status>) -> Result<()> {
    if P::WORKER == WorkerAccess::UntilExpiry || status.is_some_and(Status::is_live) {
        return Ok(());
    }
    Err(unauthenticated(
        "This worker token's delegation has ended. Set its status to `starting` to resume it.",
    ))
}

fn unauthenticated(detail: &str) -> Error {
    Error::new(ErrorCode::Unauthenticated, detail)
}
