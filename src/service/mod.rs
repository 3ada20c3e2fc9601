//! The use cases: authorise, load, call the rules, commit. Nothing here knows HTTP.
//!
//! Each method names the permission that it needs in the type of its scope, and only `access` can
//! make a scope. So an interface cannot skip a check, or ask for a weaker one.

mod access;
mod activity;
mod archives;
mod backup;
mod browsing;
mod change;
mod config;
mod custom_skills;
mod definitions;
mod delegation_imports;
mod delegations;
mod dispatch;
mod error;
mod exports;
mod fields;
mod garbage;
mod held;
mod imports;
mod lifecycle;
mod loads;
mod metrics;
mod operator;
mod overview;
mod packs;
mod paging;
mod preflight;
mod publishing;
mod reading;
mod reports;
mod retention;
mod revocations;
mod search;
mod secrets;
mod serving;
mod sessions;
mod shared;
mod skills;
mod startup;
mod tag;
mod tokens;
mod usage;
mod verify;
mod versions;
mod workspaces;

use std::time::Duration;

pub use access::{Anywhere, InDelegation, InWorkspace, Permission, Reader, can};
pub use archives::Archive;
pub use browsing::{Background, LibraryRow, SkillState};
pub use error::{Error, Result};
pub use garbage::Garbage;
use metrics::Metrics;
pub use operator::Operator;
pub use revocations::Revoked;
pub use secrets::{WORKER_PREFIX, claimed_delegation, new_token};
pub use sessions::SESSION_LIFE;
use sqlx::PgPool;
use sqlx::pool::PoolConnection;
pub use sqlx::postgres::PgConnectOptions;
pub use tag::{Precondition, Tagged};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::sync::CancellationToken;

use crate::base::{Digest, Limits, Tuning};
use crate::cache::{RateLimiter, Replica};
use crate::identity::Issuer;

/// How many archives are unpacked at once, how many are built, and how many logs are read. Each may
/// hold tens of megabytes.
const HEAVY_JOBS: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub struct Service {
    pool: PgPool,
    replica: Replica,
    limits: Limits,
    tuning: Tuning,
    issuer: Option<Issuer>,
    rates: RateLimiter,
    metrics: Metrics,
    admin_secret_hash: Option<Digest>,
    public_url: String,
    /// Apart from the exports, since an upload holds its turn for as long as its client takes.
    uploads: Semaphore,
    exports: Semaphore,
    logs: Semaphore,
    stopping: CancellationToken,
}

pub struct Settings {
    /// An admin of the root workspace, which is never stored.
    pub admin_token: Option<String>,
    pub public_url: String,
    pub seed_starter: bool,
    pub issuer: Option<Issuer>,
    pub tuning: Tuning,
    pub limits: Limits,
}

/// The reply to a write, and whether the write made something new.
pub struct Written<T> {
    pub is_new: bool,
    pub reply: T,
}

impl Service {
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub fn public_url(&self) -> &str {
        &self.public_url
    }

    async fn conn(&self) -> Result<PoolConnection<sqlx::Postgres>> {
        Ok(self.pool.acquire().await?)
    }
}

async fn take_turn(jobs: &Semaphore) -> Result<SemaphorePermit<'_>> {
    tokio::time::timeout(LONGEST_WAIT, jobs.acquire())
        .await
        .map_err(|_| Error::overloaded())?
        .map_err(Error::internal)
}

/// Runs hashing, unpacking or resolving off the async threads.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}

/// The time, as precisely as PostgreSQL keeps it, so that a reply equals what is read back later.
fn now() -> chrono::DateTime<chrono::Utc> {
    chrono::SubsecRound::trunc_subsecs(chrono::Utc::now(), 6)
}
