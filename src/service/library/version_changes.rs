//! What a reviewer of a version must read.

use std::sync::Arc;

use tokio::task::spawn_blocking;
use uuid::Uuid;

use super::LibraryService;
use super::pack_rows::{find_version, nearest_pack};
use crate::base::{Digest, Name};
use crate::cache::Content;
use crate::domain::library::Library;
use crate::domain::pack::{Entry, PackVersion};
use crate::domain::review::{ChangedSkill, NewRisk};
use crate::service::access::{InWorkspace, can};
use crate::service::error::Result;
use crate::store::packs::PackRow;
use crate::store::{self, Connection};

/// One copy of a skill that a version has otherwise than the library has it now.
pub struct ChangedCopy {
    pub name: Name,
    /// Its path, if it is one that its own pack shadows.
    pub shadowed_at: Option<String>,
    /// The pack that has the earlier revision, if that is another.
    pub from_pack: Option<Name>,
    /// Before and after. A new skill lacks the first, and a shadowed copy may lack either.
    pub revisions: [Option<Digest>; 2],
}

impl LibraryService {
    /// The risk findings of one of a pack's versions that its active one does not have.
    pub(in crate::service) async fn new_risks(
        &self,
        conn: &mut Connection,
        pack: &PackRow,
        version_id: Uuid,
    ) -> Result<Vec<NewRisk>> {
        let version = self.views.version(conn, version_id).await?;
        let active = self.active_version(conn, pack).await?;
        let (mut risks, limits) = (Vec::new(), self.limits);
        for skill in ChangedSkill::all(active.as_deref(), &version) {
            let Some(earlier) = skill.earlier_revision else {
                risks.extend(skill.all_risks());
                continue;
            };
            let revisions = Content::fetch_revisions(conn, &[earlier, skill.revision]).await?;
            let files =
                ChangedSkill::changed_files(&revisions[&earlier], &revisions[&skill.revision]);
            let digests = files.iter().flat_map(|(file, before)| [Some(file.sha256), *before]);
            let blobs = store::content::blobs(conn, &Vec::from_iter(digests.flatten())).await?;
            risks.extend(spawn_blocking(move || skill.new_risks(&files, &blobs, &limits)).await?);
        }
        Ok(risks)
    }

    pub(in crate::service) async fn active_version(
        &self,
        conn: &mut Connection,
        pack: &PackRow,
    ) -> Result<Option<Arc<PackVersion>>> {
        let Some(id) = pack.active_version_id else { return Ok(None) };
        Ok(Some(self.views.version(conn, id).await?))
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
        let old = self.active_version(&mut conn, &pack).await?;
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
        None => {
            let served = library.lookup(name).found();
            let revisions = [served.map(|served| served.entry.revision), Some(*revision)];
            // All of a first version is new, and its report leads to each skill.
            if served.is_some() || old.is_some() {
                copies.push(copy(None, served.map(|served| served.pack.name.clone()), revisions));
            }
        }
    }
    copies.retain(|copy| copy.revisions[0] != copy.revisions[1]);
    copies
}

fn shadowed_paths<'a>(version: &'a PackVersion, name: &str) -> Vec<&'a str> {
    version.shadowed(name).map(|entry| version.inner_path(entry)).collect()
}
