//! Each workspace's library as of its stamp, with the resolutions already made from it.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, Weak};

use sqlx::PgPool;
use tokio::sync::OnceCell;
use uuid::Uuid;

use super::bounded::Cache;
use super::content::weigh_frozen;
use super::stamped::Stamped;
use super::{Result, lock};
use crate::base::{Diagnostic, DiagnosticCode, Digest, Limits};
use crate::domain::delegation::{Catalog, Frozen};
use crate::domain::library::{Finding, Library, Pack, Revocations};
use crate::domain::pack::PackVersion;
use crate::store::workspaces::Workspace;
use crate::store::{self, Connection};

const MOST_VIEWS: usize = 256;
const MOST_WORKSPACES: usize = 4096;
/// The bytes of resolutions that one view remembers.
const MEMO_SIZE: u64 = 64 << 20;

pub struct Views {
    pool: PgPool,
    workspaces: Stamped<Workspace>,
    views: Stamped<View>,
    /// Apart from the views, so that serving a worker never waits for a library to load.
    revocations: Stamped<Revocations>,
    /// The versions that some view holds. Views share them.
    versions: Mutex<HashMap<Uuid, Weak<PackVersion>>>,
}

pub struct View {
    pub library: Arc<Library>,
    memo: Cache<MemoKey, Arc<Frozen>>,
    catalog: OnceCell<Arc<Catalog>>,
    findings: OnceCell<Arc<Vec<Finding>>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum MemoKey {
    Resolve { agent: String, stage: Option<String>, allow_user_invocation: bool },
    WithoutServers(Digest, BTreeSet<String>),
}

impl Views {
    pub fn new(pool: PgPool) -> Self {
        Self {
            pool,
            workspaces: Stamped::new(MOST_WORKSPACES),
            views: Stamped::new(MOST_VIEWS),
            revocations: Stamped::new(MOST_WORKSPACES),
            versions: Mutex::default(),
        }
    }

    /// `stamp` is that of all workspaces together.
    pub async fn workspace(&self, id: i64, stamp: Uuid) -> Result<Workspace> {
        let load =
            || async { Ok(store::workspaces::by_id(&mut *self.pool.acquire().await?, id).await?) };
        Ok(Workspace::clone(&*self.workspaces.get(id, stamp, load).await?))
    }

    pub async fn get(&self, workspace: &Workspace) -> Result<Arc<View>> {
        let load = || async {
            let mut tx = self.pool.begin().await?;
            store::installation::read_one_moment(&mut tx).await?;
            let library = self.load(&mut tx, workspace.id).await?;
            tx.commit().await?;
            Ok(View {
                library: library.into(),
                memo: Cache::new(MEMO_SIZE, weigh_frozen),
                catalog: OnceCell::new(),
                findings: OnceCell::new(),
            })
        };
        self.views.get(workspace.id, workspace.stamp, load).await
    }

    pub fn peek(&self, workspace: &Workspace) -> Option<Arc<View>> {
        self.views.peek(workspace.id, workspace.stamp)
    }

    pub async fn revocations(&self, workspace: &Workspace) -> Result<Arc<Revocations>> {
        let load = || async {
            Ok(store::revocations::in_force(&mut *self.pool.acquire().await?, workspace.id).await?)
        };
        self.revocations.get(workspace.id, workspace.stamp, load).await
    }

    /// Reads a library as `conn` sees it. The caller makes sure that it holds still.
    pub async fn load(&self, conn: &mut Connection, workspace_id: i64) -> store::Result<Library> {
        let workspaces = store::workspaces::chain(conn, workspace_id).await?;
        let chain = &workspaces.first().ok_or(sqlx::Error::RowNotFound)?.chain;
        let layers = store::definitions::layers(conn, &workspaces).await?;
        let revocations = store::revocations::in_force(conn, workspace_id).await?;
        let mut packs = Vec::new();
        for pack in store::packs::list(conn, chain, None).await? {
            let active = match pack.active_version_id {
                Some(id) => Some(self.version(conn, id).await?),
                None => None,
            };

            let failure = pack.watcher_failure.map(|detail| {
                let message = format!(
                    "The watcher of `{}` cannot publish, so the last good version stays: {detail}",
                    pack.name
                );
                Diagnostic::new(DiagnosticCode::WatcherFailing, message)
            });
            let troubles = failure.into_iter().chain(pack.troubles.0).collect();
            packs.push(Pack {
                name: pack.name,
                depth: pack.depth as usize,
                rank: pack.rank,
                enabled: pack.enabled,
                active,
                troubles,
            });
        }

        let mut library = Library::new(layers, packs, revocations.into());
        let pinned: Vec<_> = library.pinned_revisions().into_iter().collect();
        if !pinned.is_empty() {
            library.pins = store::versions::pins(conn, chain, &pinned).await?;
        }
        Ok(library)
    }

    pub async fn version(
        &self,
        conn: &mut Connection,
        id: Uuid,
    ) -> store::Result<Arc<PackVersion>> {
        let held = lock(&self.versions).get(&id).and_then(Weak::upgrade);
        if let Some(version) = held {
            return Ok(version);
        }
        let version = Arc::new(store::versions::get(conn, id).await?);
        self.share(id, &version);
        Ok(version)
    }

    /// Saves reading a version back for as long as someone holds it.
    pub fn share(&self, id: Uuid, version: &Arc<PackVersion>) {
        let mut versions = lock(&self.versions);
        versions.retain(|_, version| version.strong_count() > 0);
        versions.insert(id, Arc::downgrade(version));
    }
}

impl View {
    pub async fn catalog(&self) -> Result<Arc<Catalog>> {
        self.once(&self.catalog, Catalog::live).await
    }

    pub async fn findings(&self, limits: Limits) -> Result<Arc<Vec<Finding>>> {
        self.once(&self.findings, move |library| library.findings(&limits)).await
    }

    async fn once<T: Send + Sync + 'static>(
        &self,
        cell: &OnceCell<Arc<T>>,
        work: impl FnOnce(&Library) -> T + Send + 'static,
    ) -> Result<Arc<T>> {
        let library = self.library.clone();
        Ok(cell
            .get_or_try_init(|| tokio::task::spawn_blocking(move || Arc::new(work(&library))))
            .await?
            .clone())
    }

    /// Resolves and freezes, once for this view. The result may hold errors.
    pub async fn freeze(
        &self,
        agent: &str,
        stage: Option<&str>,
        allow_user_invocation: bool,
        limits: Limits,
    ) -> Result<Arc<Frozen>> {
        let key = MemoKey::Resolve {
            agent: agent.to_owned(),
            stage: stage.map(str::to_owned),
            allow_user_invocation,
        };
        let freeze = || async {
            let (library, agent, stage) =
                (self.library.clone(), agent.to_owned(), stage.map(str::to_owned));
            let work = move || {
                Frozen::new(
                    library.resolve(&agent, stage.as_deref(), &limits),
                    allow_user_invocation,
                )
            };
            Ok(Arc::new(tokio::task::spawn_blocking(work).await?))
        };
        self.memo.get_or_fetch(&key, freeze).await
    }

    /// A freeze as it is on a host that offers the MCP servers `available`.
    pub async fn for_host(&self, frozen: Arc<Frozen>, available: &[String]) -> Result<Arc<Frozen>> {
        let missing = frozen.missing_servers(available);
        if missing.is_empty() {
            return Ok(frozen);
        }
        let key = MemoKey::WithoutServers(frozen.digest, missing.clone());
        let reduce = || async {
            Ok(tokio::task::spawn_blocking(move || Arc::new(frozen.without_servers(&missing)))
                .await?)
        };
        self.memo.get_or_fetch(&key, reduce).await
    }
}
