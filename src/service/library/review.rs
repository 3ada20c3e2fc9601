//! What a reviewer of a version must read.

use std::collections::HashMap;

use super::LibraryService;
use super::packs::{find_version, nearest_pack};
use crate::base::{Digest, Name};
use crate::domain::library::Library;
use crate::domain::pack::{Entry, PackVersion};
use crate::service::access::{InWorkspace, can};
use crate::service::error::Result;
use crate::store;

/// One copy of a skill that a version has otherwise than the library has it now.
pub struct ChangedCopy {
    pub name: Name,
    /// Its path, if it is one that its own pack shadows.
    pub shadowed_at: Option<String>,
    /// The pack that has the earlier revision, if that is another.
    pub from_pack: Option<Name>,
    /// Before and after. A shadowed copy may lack either.
    pub revisions: [Option<Digest>; 2],
}

impl LibraryService {
    /// How many versions of each of the workspace's own packs have never been active.
    pub async fn count_unreviewed(
        &self,
        scope: &InWorkspace<can::Read>,
    ) -> Result<HashMap<Name, usize>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        Ok(store::versions::count_never_active(&mut conn, scope.workspace.id).await?)
    }

    /// Compares each skill with the active version's or, if that lacks it, with the library's.
    pub async fn list_changed_copies(
        &self,
        scope: &InWorkspace<can::Read>,
        pack: &str,
        version: &str,
    ) -> Result<Vec<ChangedCopy>> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let mut conn = self.database.acquire(&scope.share).await?;
        let pack = nearest_pack(&mut conn, &scope.workspace.chain, pack).await?;
        let id = find_version(&mut conn, &pack, version).await?.id;
        let new = self.views.version(&mut conn, id).await?;
        let old = match pack.active_version_id {
            Some(id) => Some(self.views.version(&mut conn, id).await?),
            None => None,
        };
        let compare = |winner| changed_copies(library, old.as_deref(), &new, winner);
        Ok(new.winners().flat_map(compare).collect())
    }
}

fn changed_copies(
    library: &Library,
    old: Option<&PackVersion>,
    new: &PackVersion,
    Entry { name, revision, .. }: &Entry,
) -> Vec<ChangedCopy> {
    let copy = |shadowed_at: Option<&str>, from_pack, revisions| ChangedCopy {
        name: name.clone(),
        shadowed_at: shadowed_at.map(str::to_owned),
        from_pack,
        revisions,
    };
    let mut copies = Vec::new();
    match old.and_then(|old| Some((old, old.copies(name).first()?))) {
        Some((old, winner)) => {
            copies.push(copy(None, None, [Some(winner.revision), Some(*revision)]));
            let mut paths = [old, new].map(|version| shadowed_paths(version, name)).concat();
            paths.sort_unstable();
            paths.dedup();
            for path in paths {
                let revisions = [old, new].map(|version| {
                    let mut all = version.copies(name).iter();
                    Some(all.find(|entry| version.inner_path(entry) == path)?.revision)
                });
                copies.push(copy(Some(path), None, revisions));
            }
        }
        None => copies.extend(library.lookup(name).found().map(|served| {
            let revisions = [Some(served.entry.revision), Some(*revision)];
            copy(None, Some(served.pack.name.clone()), revisions)
        })),
    }
    copies.retain(|copy| copy.revisions[0] != copy.revisions[1]);
    copies
}

fn shadowed_paths<'a>(version: &'a PackVersion, name: &str) -> Vec<&'a str> {
    version.shadowed(name).map(|entry| version.inner_path(entry)).collect()
}
