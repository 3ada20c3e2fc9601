//! From a secret to a principal. Each request asks the database, so a deleted token ends at once.

use chrono::{DateTime, Utc};
use serde_json::Value;
use uuid::Uuid;

use super::AccessService;
use super::oidc::{Identity, Issuer};
use super::permissions::{Permission, WorkerAccess, can};
use super::principal::Principal;
use super::secrets::claimed_delegation;
use crate::base::{Digest, ErrorCode};
use crate::domain::delegation::Status;
use crate::service::common::now;
use crate::service::error::{Error, Result};
use crate::store::auth::{AuthLookup, AuthState, RoleToken};
use crate::store::installation::READER_VERSION;

/// What a request shows to say who sends it.
#[derive(Clone, Copy)]
pub struct Credential<'a> {
    secret: Option<&'a str>,
    /// The claims that a session holds in place of a secret.
    person: Option<&'a Value>,
}

impl<'a> Credential<'a> {
    pub(super) fn of_person(claims: &'a Value) -> Self {
        Self { secret: None, person: Some(claims) }
    }
}

impl<'a> From<Option<&'a str>> for Credential<'a> {
    fn from(secret: Option<&'a str>) -> Self {
        Self { secret, person: None }
    }
}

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
        self.admit::<can::Read>(secret.into(), Resource::None).await.map(drop)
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
        credential: Credential<'_>,
        resource: Resource<'_>,
    ) -> Result<(Principal, AuthState)> {
        let (principal, state) = self.identify::<P>(credential, resource).await?;
        self.rates.check(&principal)?;
        Ok((principal, state))
    }

    /// `P` decides whether a worker's token still counts once its delegation has ended.
    pub(super) async fn identify<P: Permission>(
        &self,
        credential: Credential<'_>,
        resource: Resource<'_>,
    ) -> Result<(Principal, AuthState)> {
        if let Some(claims) = credential.person {
            return Box::pin(self.identify_person(claims, resource)).await;
        }
        let secret = credential.secret.ok_or_else(|| {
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
            state.expires_at = expires_at;
            Principal::RoleToken { name, role, home: workspace_id, secret_hash }
        } else if let Some(delegation) = claimed.filter(|_| state.expires_at.is_some()) {
            check_expiry(state.expires_at)?;
            check_live::<P>(state.status)?;
            Principal::Worker { delegation, secret_hash }
        } else {
            // Boxed, so that the usual request does not carry this large future.
            Box::pin(self.identify_by_issuer(secret, &mut state)).await?.ok_or_else(|| {
                unauthenticated(
                    "The token is not known here. Check it for a typo, or ask for a new one.",
                )
            })?
        };
        Ok((principal, state))
    }

    async fn identify_by_issuer(
        &self,
        secret: &str,
        state: &mut AuthState,
    ) -> Result<Option<Principal>> {
        let Some(issuer) = &self.issuer else { return Ok(None) };
        let Some(identity) = issuer.identify(secret).await? else { return Ok(None) };
        state.expires_at = identity.expires_at;
        self.principal_of(issuer, identity).await.map(Some)
    }

    /// The claims' own `exp` does not count: their session says how long they hold.
    async fn identify_person(
        &self,
        claims: &Value,
        resource: Resource<'_>,
    ) -> Result<(Principal, AuthState)> {
        let ended = || unauthenticated("The session has ended. Sign in again.");
        let issuer = self.issuer.as_ref().ok_or_else(ended)?;
        let identity = issuer.identify_person(claims)?.ok_or_else(ended)?;
        let state = self.auth_state(lookup(Digest::of(""), None, resource)).await?;
        Ok((self.principal_of(issuer, identity).await?, state))
    }

    async fn principal_of(&self, issuer: &Issuer, identity: Identity) -> Result<Principal> {
        let Identity { subject, actor, role, workspace, .. } = identity;
        match self.auth_state(AuthLookup::nobody(Some(workspace))).await?.workspace {
            Some(home) => Ok(Principal::Oidc { actor, role, home: home.id, subject }),
            None => Err(issuer.no_role(actor).into()),
        }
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
    AuthLookup::Role { secret_hash, workspace, delegation }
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
