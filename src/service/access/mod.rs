//! Who is asking, and what they may do. Every other feature takes a scope that is made here.

mod authentication;
mod oidc;
mod people;
mod permissions;
mod principal;
mod rate_limit;
mod scopes;
mod secrets;
mod sessions;

use std::sync::Arc;

pub use oidc::{Callback, Issuer, IssuerSettings, SignInAttempt};
pub use permissions::{Permission, can};
pub(super) use principal::Principal;
use rate_limit::RateLimiter;
pub use scopes::{
    AnyCaller, Anywhere, DelegationContext, ForChange, InDelegation, InWorkspace, Reader,
    WorkspaceContext,
};
pub use secrets::{WORKER_PREFIX, claimed_delegation, new_key, new_token, new_worker_token};
pub use sessions::{SESSION_LIFE, Session};

use crate::base::Digest;
use crate::cache::Views;
use crate::store::Database;
use crate::store::auth::AuthLookup;
use crate::store::batch::Queue;

pub struct AccessService {
    database: Database,
    lookups: Queue<AuthLookup>,
    views: Arc<Views>,
    issuer: Option<Issuer>,
    rates: RateLimiter,
    admin_secret_hash: Option<Digest>,
}

impl AccessService {
    pub(super) fn new(
        database: Database,
        lookups: Queue<AuthLookup>,
        views: Arc<Views>,
        issuer: Option<Issuer>,
        admin_token: Option<&str>,
        requests_per_second: u32,
    ) -> Self {
        Self {
            database,
            lookups,
            views,
            issuer,
            rates: RateLimiter::new(requests_per_second),
            admin_secret_hash: admin_token.map(Digest::of),
        }
    }
}
