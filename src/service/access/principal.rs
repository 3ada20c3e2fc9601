//! Who is asking.

use uuid::Uuid;

use super::permissions::{Permission, WorkerAccess};
use crate::base::{Digest, ErrorCode};
use crate::capacity::Share;
use crate::domain::role::Role;
use crate::service::error::{Error, Result};
use crate::store::workspaces::{ROOT, Workspace};

/// A caller whose token has been checked. A `home` is the id of the workspace at the top of the
/// subtree that it covers.
#[derive(Clone, Debug)]
pub enum Principal {
    /// The holder of the admin token in the server's settings, which is never stored.
    RootAdmin,
    /// The server itself, at work that its operator has asked for, such as watching a folder.
    Server { actor: &'static str },
    /// The holder of a token that an admin made.
    RoleToken { name: String, role: Role, home: i64, secret_hash: Digest },
    /// Someone whom the OpenID Connect issuer vouches for.
    Oidc { actor: String, role: Role, home: i64, subject: Digest },
    /// A worker. It has no role and covers no workspace: it reaches its own delegation alone.
    Worker { delegation: Uuid, secret_hash: Digest },
}

impl Principal {
    /// What activity and the audit list call it.
    pub fn actor(&self) -> &str {
        match self {
            Self::RootAdmin => "admin",
            Self::Server { actor } => actor,
            Self::RoleToken { name: actor, .. } | Self::Oidc { actor, .. } => actor,
            Self::Worker { .. } => "worker",
        }
    }

    pub fn is_worker(&self) -> bool {
        matches!(self, Self::Worker { .. })
    }

    pub fn role_name(&self) -> &'static str {
        self.role().map_or("worker", Role::as_str)
    }

    pub fn home(&self) -> Option<i64> {
        match self {
            Self::RootAdmin | Self::Server { .. } => Some(ROOT),
            Self::RoleToken { home, .. } | Self::Oidc { home, .. } => Some(*home),
            Self::Worker { .. } => None,
        }
    }

    /// Tells it from every other caller, which its name may not.
    pub fn key(&self) -> Uuid {
        let key = |digest: Digest| {
            let bytes = digest.as_bytes().iter();
            Uuid::from_u128(bytes.fold(0, |key, byte| key << 8 | u128::from(*byte)))
        };
        match self {
            // A worker's tokens count as one, and so do an OpenID Connect subject's.
            Self::Worker { delegation, .. } => *delegation,
            Self::RoleToken { secret_hash: digest, .. } | Self::Oidc { subject: digest, .. } => {
                key(*digest)
            }
            Self::RootAdmin | Self::Server { .. } => key(Digest::of(self.actor())),
        }
    }

    /// Its key, if it is a member, and so sees no delegations but its own.
    pub fn member_key(&self) -> Option<Uuid> {
        (self.role() == Some(Role::Member)).then(|| self.key())
    }

    /// What it is under a delegation that `owner` owns. A curator cannot report or load for
    /// workers, but may do all that a member may under a sync of its own.
    pub(super) fn under<P: Permission>(mut self, owner: Option<Uuid>) -> Self {
        let is_own = owner.is_some_and(|owner| owner == self.key());
        if let Self::RoleToken { role, .. } | Self::Oidc { role, .. } = &mut self
            && is_own
            && *role == Role::Curator
            && P::ROLES.contains(&Role::Member)
        {
            *role = Role::Member;
        }
        self
    }

    /// Its account in the workspace whose `chain` this is.
    pub(super) fn share_in(&self, chain: &[i64]) -> Share {
        // The server's work for one workspace must not use up its token's cap for all others.
        let token = match (self, chain.first()) {
            (Self::Server { .. }, Some(workspace)) => {
                Uuid::from_u64_pair(self.key().as_u64_pair().0, workspace.cast_unsigned())
            }
            _ => self.key(),
        };
        Share::new(chain, token.as_u128())
    }

    pub fn covers(&self, workspace: &Workspace) -> bool {
        self.home().is_some_and(|home| workspace.chain.contains(&home))
    }

    /// Whether it reaches the delegation `id`, which lies in `workspace` and is `owner`'s own.
    pub fn reaches(&self, id: Uuid, workspace: &Workspace, owner: Option<Uuid>) -> bool {
        match self {
            Self::Worker { delegation, .. } => *delegation == id,
            _ => self.covers(workspace) && self.member_key().is_none_or(|key| owner == Some(key)),
        }
    }

    pub fn may<P: Permission>(&self) -> bool {
        self.role().map_or(P::WORKER != WorkerAccess::Never, |role| P::ROLES.contains(&role))
    }

    pub fn require<P: Permission>(&self) -> Result<()> {
        self.require_to::<P>(P::WHAT)
    }

    /// For a part of a request that needs more than the request itself. `what` completes "may not".
    pub fn require_to<P: Permission>(&self, what: &str) -> Result<()> {
        if self.may::<P>() { Ok(()) } else { Err(self.forbidden::<P>(what)) }
    }

    pub fn require_root(&self, why: &str) -> Result<()> {
        if self.home() == Some(ROOT) {
            return Ok(());
        }
        let detail = format!("{why}. Use a token of the workspace `default`.");
        Err(Error::new(ErrorCode::Forbidden, detail))
    }

    pub(super) fn forbidden<P: Permission>(&self, what: &str) -> Error {
        let roles: Vec<_> = P::ROLES.iter().map(|role| role.as_str()).collect();
        let roles = match roles.split_last() {
            Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
            _ => roles.concat(),
        };
        let role = self.role_name();
        let detail =
            format!("The role `{role}` may not {what}. Use a token with the role {roles}.");
        Error::new(ErrorCode::Forbidden, detail)
    }

    fn role(&self) -> Option<Role> {
        match self {
            Self::RootAdmin | Self::Server { .. } => Some(Role::Admin),
            Self::RoleToken { role, .. } | Self::Oidc { role, .. } => Some(*role),
            Self::Worker { .. } => None,
        }
    }
}
