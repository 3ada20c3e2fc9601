//! The use cases: authorise, load, call the rules, commit. Nothing here reads a request.
//!
//! Each feature has a type of its own, which holds only what it needs. Each public method names the
//! permission that it needs in the type of its scope, and only `access` can make a scope.
//! So an interface cannot skip a check, or ask for a weaker one.

// From the top. Each imports only those in the groups below it.
mod maintenance;

mod activity;
mod experiments;
mod sources;
mod webhooks;

mod library;

mod delegations;

mod serving;

mod admin;
mod revocations;
mod search;

mod parts;

mod change;
mod delegation_skills;
mod recorder;

mod uploads;

mod access;

mod feed;

mod events;
mod jobs;

mod common;

mod error;

use std::sync::Arc;
use std::time::Duration;

use access::AccessService;
pub use access::{
    AnyCaller, Anywhere, Callback, ForChange, InDelegation, InWorkspace, Issuer, IssuerSettings,
    Permission, Reader, SESSION_LIFE, Session, SignInAttempt, WORKER_PREFIX, can,
    claimed_delegation, new_token,
};
use activity::ActivityService;
pub use activity::Exposed;
use admin::AdminService;
use anyhow::Context;
pub use common::{Outbound, Precondition, Tagged, Written, parse_json};
use delegations::DelegationService;
pub use error::{Error, Result};
use experiments::ExperimentService;
use jobs::JobRunner;
pub use library::{Browsed, ChangedCopy, GrantChoices, Holding, LibraryRow, SkillCopy, SkillState};
use library::{ChangeFeed, LibraryService};
pub use maintenance::{MaintenanceService, Operator};
use parts::Parts;
use revocations::RevocationService;
pub use revocations::Revoked;
use search::SearchService;
pub use serving::Archive;
use serving::ServingService;
use sources::SourceService;
pub use sqlx::postgres::PgConnectOptions;
use tokio_util::sync::CancellationToken;
pub use uploads::{IncomingBody, SMALL_BODY};
use webhooks::WebhookService;

use crate::base::{Limits, Tuning};
use crate::capacity::{Quota, Share};
use crate::store::{self, Database};

/// The features, wired together.
pub struct Service {
    pub access: Arc<AccessService>,
    pub admin: AdminService,
    pub revocations: RevocationService,
    pub search: Arc<SearchService>,
    pub serving: ServingService,
    pub delegations: DelegationService,
    pub library: Arc<LibraryService>,
    pub change_feed: ChangeFeed,
    pub activity: Arc<ActivityService>,
    pub experiments: Arc<ExperimentService>,
    pub sources: Arc<SourceService>,
    pub webhooks: Arc<WebhookService>,
    pub maintenance: Arc<MaintenanceService>,
    /// For an interface that holds a large request, or a large reply, in memory.
    pub bodies: Quota,
    pub replies: Quota,
    pub limits: Limits,
    pub tuning: Tuning,
    /// How clients reach the service, with no closing `/`.
    pub public_url: String,
    jobs: JobRunner,
    database: Database,
    stopping: CancellationToken,
}

pub struct Settings {
    /// An admin of the root workspace, which is never stored.
    pub admin_token: Option<String>,
    pub public_url: String,
    pub seed_starter: bool,
    pub issuer: Option<Issuer>,
    pub outbound: Outbound,
    pub tuning: Tuning,
    pub limits: Limits,
}

impl Service {
    /// Brings the database up to date, and seeds a new one.
    pub async fn open(database: PgConnectOptions, settings: Settings) -> anyhow::Result<Self> {
        let installation = maintenance::migrate(&database).await?;
        let wants_starter = settings.seed_starter;
        let mut service = Self::wire(&database, settings)?;
        if !installation.seeded {
            if wants_starter {
                maintenance::seed_starter(&service.access, &service.library)
                    .await
                    .context("cannot seed the starter pack; pass --no-starter to go without")?;
            }
            let mut conn = service.database.acquire(&Share::SERVER).await?;
            store::installation::mark_seeded(&mut conn).await?;
        }
        service.add_jobs().await.context("cannot schedule the background jobs")?;
        Ok(service)
    }

    /// Registers each feature's kinds of job, and enqueues the first runs of those that repeat.
    async fn add_jobs(&mut self) -> anyhow::Result<()> {
        let mut conn = self.database.acquire(&Share::SERVER).await?;
        self.library.add_jobs(&mut self.jobs, &mut conn).await?;
        self.activity.add_jobs(&mut self.jobs, &mut conn).await?;
        self.experiments.add_jobs(&mut self.jobs, &mut conn).await?;
        self.search.add_jobs(&mut self.jobs, &mut conn).await?;
        self.sources.add_jobs(&mut self.jobs);
        self.webhooks.add_jobs(&mut self.jobs);
        Ok(self.maintenance.add_jobs(&mut self.jobs, &mut conn).await?)
    }

    /// The work that no request asks for. It runs until shutdown.
    pub async fn run_background_jobs(self: Arc<Self>) {
        // The search index is in this replica's memory, so its upkeep is no job for another.
        let (index, leases) = (self.search.keep_index_current(), self.delegations.expire_leases());
        let work = async { tokio::join!(self.jobs.run(), index, leases) };
        self.stopping.run_until_cancelled(work).await;
    }

    /// Ends the background jobs and the streams, which would otherwise hold up a shutdown.
    pub fn begin_shutdown(&self) {
        self.stopping.cancel();
    }

    /// Completes once shutdown has begun.
    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        self.stopping.clone().cancelled_owned()
    }

    pub async fn close(&self) {
        let _ = tokio::time::timeout(Duration::from_secs(2), self.database.close()).await;
    }

    /// Builds each feature, from the lowest up.
    fn wire(database: &PgConnectOptions, settings: Settings) -> anyhow::Result<Self> {
        let Settings { admin_token, issuer, outbound, tuning, limits, .. } = settings;
        let public_url = settings.public_url.trim_end_matches('/').to_owned();
        let parts = Parts::new(database, tuning, limits, outbound)?;

        let access = Arc::new(AccessService::new(
            parts.database.clone(),
            parts.auth_queue.clone(),
            parts.views.clone(),
            issuer,
            admin_token.as_deref(),
            tuning.rate_limit,
        ));
        let search = Arc::new(SearchService::new(&parts));
        let library = Arc::new(LibraryService::new(&parts, search.clone()));
        Ok(Self {
            admin: AdminService::new(&parts),
            revocations: RevocationService::new(&parts),
            serving: ServingService::new(&parts, search.clone()),
            delegations: DelegationService::new(&parts, search.clone(), public_url.clone()),
            change_feed: ChangeFeed::new(&parts, access.clone()),
            activity: ActivityService::new(&parts).into(),
            experiments: ExperimentService::new(&parts, access.clone()).into(),
            sources: SourceService::new(&parts, access.clone(), library.clone()).into(),
            webhooks: WebhookService::new(&parts, public_url.clone()).into(),
            maintenance: MaintenanceService::new(&parts).into(),
            access,
            library,
            search,
            limits,
            tuning,
            public_url,
            jobs: JobRunner::new(parts.database.clone()),
            bodies: parts.capacity.bodies,
            replies: parts.capacity.replies,
            database: parts.database,
            stopping: parts.stopping,
        })
    }
}
