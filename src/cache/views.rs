//! Each workspace's library as of its stamp.
//!
//! A library is cached in pieces: an outline for each workspace, and each pack version once. So the
//! budget counts a version once however many teams see it, and nothing keeps an evicted one alive.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use uuid::Uuid;

use super::bounded::{Cache, Cached, Key};
use super::resolutions::{Resolutions, View};
use super::versions::fetch_version;
use super::{Result, lock, weights};
use crate::base::{Diagnostic, DiagnosticCode, Digest};
use crate::capacity::{Lane, Quota, Share};
use crate::domain::library::{Layer, Library, Pack, Pin, Revocations};
use crate::domain::pack::PackVersion;
use crate::store::packs::PackRow;
use crate::store::workspaces::Workspace;
use crate::store::{self, Connection, PooledConnection};

pub struct Views {
    cache: Arc<Cache>,
    resolutions: Resolutions,
    /// The versions that some request holds, so that one which was evicted is not read twice.
    in_use: Mutex<HashMap<Uuid, Weak<PackVersion>>>,
}

/// Workspaces' own definitions, by id. Libraries that are read with the same one share them, so
/// it must not outlive a write.
pub type KnownLayers = HashMap<i64, Arc<Layer>>;

/// The ids of a pack's active version and of its candidate.
type VersionIds = [Option<Uuid>; 2];

/// A library without its packs' versions.
struct Outline {
    bare: Library,
    /// Those versions, in the order of the packs.
    version_ids: Vec<VersionIds>,
    skill_count: usize,
    /// See `View::origin`.
    origin: Uuid,
}

impl Views {
    pub fn new(cache: Arc<Cache>, compute: Quota) -> Self {
        let resolutions = Resolutions { cache: cache.clone(), compute };
        Self { cache, resolutions, in_use: Mutex::default() }
    }

    /// A worker's workspace. `stamp` is that of all workspaces together.
    pub async fn workspace(&self, id: i64, stamp: Uuid) -> Result<Workspace> {
        // Neither the caller nor the workspace's ancestors are known yet.
        let share = Share::new(&[id], id as u128).in_lane(Lane::Workers);
        let fetch = async |mut conn: PooledConnection| {
            Ok(Arc::new(store::workspaces::by_id(&mut conn, id).await?))
        };
        let found = self.cache.get_or_fetch(&share, Key::Stamped(id, stamp), fetch).await?;
        Ok(Workspace::clone(&found))
    }

    /// What is read for a stamp is read after it, and so is at least that new.
    pub async fn get<'a>(&'a self, share: &'a Share, workspace: &Workspace) -> Result<View<'a>> {
        // Holds the versions that were just read, which a small cache may not.
        let read = Mutex::new(None);
        let fetch = async |mut conn: PooledConnection| {
            conn.begin().await?;
            store::transaction::read_one_moment(&mut conn).await?;
            let (library, version_ids, chain) =
                self.read(&mut conn, workspace.id, &mut KnownLayers::new()).await?;
            let origin = store::workspaces::defining_stamp(&mut conn, &chain).await?;
            conn.commit().await?;
            let outline = Outline::of(&library, version_ids, origin.unwrap_or_default());
            *lock(&read) = Some(library);
            Ok(Arc::new(outline))
        };
        let outline = self.cache.get_or_fetch(share, key_of(workspace), fetch).await?;
        let mut library = outline.bare.clone();
        for (slot, id) in outline.gaps_in(&mut library) {
            let fetch = async |mut conn: PooledConnection| Ok(self.version(&mut conn, id).await?);
            *slot = match self.held_version(id) {
                Some(version) => Some(version),
                None => Some(self.cache.get_or_fetch(share, id, fetch).await?),
            };
        }
        Ok(self.resolutions.view(share, library.into(), outline.origin))
    }

    /// The library, if all of it is at hand.
    pub fn peek(&self, workspace: &Workspace) -> Option<Library> {
        let outline = self.cache.get::<Outline>(key_of(workspace))?;
        let mut library = outline.bare.clone();
        for (slot, id) in outline.gaps_in(&mut library) {
            *slot = Some(self.held_version(id)?);
        }
        Some(library)
    }

    /// Apart from the libraries, so that serving a worker never waits for one to load.
    pub async fn revocations(
        &self,
        share: &Share,
        workspace: &Workspace,
    ) -> Result<Arc<Revocations>> {
        let fetch = async |mut conn: PooledConnection| {
            Ok(Arc::new(store::revocations::in_force(&mut conn, workspace.id).await?))
        };
        self.cache.get_or_fetch(share, key_of(workspace), fetch).await
    }

    /// Reads a library as `conn` sees it. The caller makes sure that it holds still.
    pub async fn load(
        &self,
        conn: &mut Connection,
        workspace_id: i64,
        known: &mut KnownLayers,
    ) -> store::Result<Library> {
        Ok(self.read(conn, workspace_id, known).await?.0)
    }

    pub async fn version(
        &self,
        conn: &mut Connection,
        id: Uuid,
    ) -> store::Result<Arc<PackVersion>> {
        if let Some(version) = self.held_version(id) {
            return Ok(version);
        }
        let version = Arc::new(Box::pin(fetch_version(conn, id)).await?);
        self.keep(id, &version);
        Ok(version)
    }

    /// Saves reading a version back.
    pub fn keep(&self, id: Uuid, version: &Arc<PackVersion>) {
        self.cache.insert::<PackVersion>(id, version.clone());
        let mut in_use = lock(&self.in_use);
        in_use.retain(|_, version| version.strong_count() > 0);
        in_use.insert(id, Arc::downgrade(version));
    }

    fn held_version(&self, id: Uuid) -> Option<Arc<PackVersion>> {
        self.cache.get(id).or_else(|| {
            let version = lock(&self.in_use).get(&id)?.upgrade()?;
            Some(self.cache.insert(id, version))
        })
    }

    /// A library, the ids of its packs' versions, and its workspace's chain.
    async fn read(
        &self,
        conn: &mut Connection,
        workspace_id: i64,
        known: &mut KnownLayers,
    ) -> store::Result<(Library, Vec<VersionIds>, Vec<i64>)> {
        let mut workspaces = store::workspaces::chain(conn, workspace_id).await?;
        let chain = workspaces.first().ok_or(sqlx::Error::RowNotFound)?.chain.clone();
        workspaces.retain(|workspace| !known.contains_key(&workspace.id));
        let new = store::definitions::layers(conn, &workspaces).await?;
        known.extend(
            workspaces.iter().zip(new).map(|(workspace, layer)| (workspace.id, layer.into())),
        );
        let layers: Vec<_> = chain.iter().filter_map(|id| known.get(id).cloned()).collect();
        let revocations = store::revocations::in_force(conn, workspace_id).await?;
        let (mut packs, mut ids) = (Vec::new(), HashMap::new());
        for row in store::packs::list(conn, &chain, None).await? {
            let own_ids = [row.active_version_id, row.candidate_version_id];
            let mut pack = pack_of(row);
            for (slot, id) in [&mut pack.active, &mut pack.candidate].into_iter().zip(own_ids) {
                let Some(id) = id else { continue };
                *slot = Some(self.version(conn, id).await?);
            }
            ids.insert((pack.name.clone(), pack.depth), own_ids);
            packs.push(pack);
        }

        let mut library = Library::new(layers, packs, revocations.into());
        let pinned: Vec<_> = library.pinned_revisions().into_iter().collect();
        if !pinned.is_empty() {
            library.pins = self.pins(conn, &chain, &pinned).await?.into();
        }
        let id_of = |pack: &Pack| ids[&(pack.name.clone(), pack.depth)];
        let version_ids = library.packs.iter().map(id_of).collect();
        Ok((library, version_ids, chain))
    }

    async fn pins(
        &self,
        conn: &mut Connection,
        chain: &[i64],
        revisions: &[Digest],
    ) -> store::Result<Vec<Pin>> {
        let mut pins = Vec::new();
        for (mut pin, unanalysed) in store::versions::pins(conn, chain, revisions).await? {
            if let Some(id) = unanalysed {
                let version = self.version(conn, id).await?;
                let mut copies = version.copies(&pin.entry.name).iter();
                pin.entry =
                    copies.find(|copy| copy.path == pin.entry.path).cloned().unwrap_or(pin.entry);
            }
            pins.push(pin);
        }
        Ok(pins)
    }
}

fn key_of(workspace: &Workspace) -> Key {
    Key::Stamped(workspace.id, workspace.stamp)
}

/// Without its versions.
fn pack_of(row: PackRow) -> Pack {
    let PackRow { name, depth, rank, enabled, watcher_failure, source_failure, troubles, .. } = row;
    let failure = watcher_failure.map(|detail| {
        let message = format!(
            "The watcher of `{name}` cannot publish, so the last good version stays: {detail}"
        );
        Diagnostic::new(DiagnosticCode::WatcherFailing, message)
    });
    let unsynced = source_failure.map(|detail| {
        let message = format!("The source of `{name}` is failing, so nothing new comes. {detail}");
        Diagnostic::new(DiagnosticCode::SourceFailing, message)
    });
    let troubles = failure.into_iter().chain(unsynced).chain(troubles.0).collect();
    Pack { name, depth: depth as usize, rank, enabled, active: None, candidate: None, troubles }
}

impl Outline {
    fn of(library: &Library, version_ids: Vec<VersionIds>, origin: Uuid) -> Self {
        let skill_count = library.offering().map(|(_, version)| version.entries().len()).sum();
        let mut bare = library.clone();
        bare.packs.iter_mut().for_each(|pack| (pack.active, pack.candidate) = (None, None));
        Self { bare, version_ids, skill_count, origin }
    }

    /// The places in a copy of `bare` that lack a version, each with that version's id.
    fn gaps_in<'a>(
        &self,
        library: &'a mut Library,
    ) -> Vec<(&'a mut Option<Arc<PackVersion>>, Uuid)> {
        let slots =
            library.packs.iter_mut().flat_map(|pack| [&mut pack.active, &mut pack.candidate]);
        let ids = self.version_ids.iter().flatten();
        slots.zip(ids).filter_map(|(slot, id)| Some((slot, (*id)?))).collect()
    }
}

impl Cached for Outline {
    fn bytes(&self) -> usize {
        let Library { layers, packs, pins, revocations, .. } = &self.bare;
        let troubles = packs.iter().flat_map(|pack| &pack.troubles);
        layers.iter().map(|layer| weights::of_layer(layer)).sum::<usize>()
            + 200 * packs.len()
            + troubles.map(weights::of_diagnostic).sum::<usize>()
            + pins.iter().map(|pin| weights::of_entry(&pin.entry)).sum::<usize>()
            + revocations.bytes()
            // The sorted list of names, which is made when it is first needed.
            + 16 * self.skill_count
    }
}
