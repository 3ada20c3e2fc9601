//! Which skills each search covers, and keeping their index current.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::SearchService;
use crate::base::{ErrorCode, Name};
use crate::cache::{CollectionKey, CollectionPlan, Indexing, PlannedSkill};
use crate::capacity::{Permit, Share};
use crate::domain::delegation::Frozen;
use crate::domain::library::{Library, Located};
use crate::domain::pack::{Draft, Entry, PackVersion};
use crate::domain::search::{Collection, Listing};
use crate::domain::skill::SKILL_MD;
use crate::service::access::DelegationContext;
use crate::service::delegation_skills::DelegationSkills;
use crate::service::error::{Error, Result};
use crate::store::workspaces::{self, ROOT, Workspace};

const UPKEEP: Duration = Duration::from_secs(30);

impl SearchService {
    pub(super) async fn library_collection(
        &self,
        share: &Share,
        workspace: &Workspace,
        pack: Option<&str>,
    ) -> Result<Arc<Collection>> {
        let key = |pack| CollectionKey::Library { workspace: workspace.id, pack };
        self.live_collection(share, workspace, pack, key, library_plan).await
    }

    pub(super) async fn browsed_collection(
        &self,
        share: &Share,
        workspace: &Workspace,
        pack: Option<&str>,
    ) -> Result<Arc<Collection>> {
        let key = |pack| CollectionKey::Browsed { workspace: workspace.id, pack };
        self.live_collection(share, workspace, pack, key, browsed_plan).await
    }

    async fn live_collection(
        &self,
        share: &Share,
        workspace: &Workspace,
        pack: Option<&str>,
        key: impl FnOnce(Option<Name>) -> CollectionKey,
        plan: fn(&Library, Option<&str>) -> CollectionPlan,
    ) -> Result<Arc<Collection>> {
        let absent = || Error::not_found(ErrorCode::PackNotFound, pack.unwrap_or_default());
        let pack: Option<Name> = pack.map(str::parse).transpose().map_err(|_| absent())?;
        let key = key(pack.clone());
        if let Some(collection) = self.index.peek(&key, workspace.stamp) {
            return Ok(collection);
        }
        let library = self.views.get(share, workspace).await?.library.clone();
        if pack.as_ref().is_some_and(|pack| library.pack(pack, 0).is_none()) {
            return Err(absent());
        }
        let plan = move || plan(&library, pack.as_deref());
        Ok(self.index.build(share, key, workspace.stamp, plan).await?)
    }

    pub(super) async fn frozen_collection(
        &self,
        context: &DelegationContext,
        pack: Option<&str>,
    ) -> Result<Arc<Collection>> {
        let granted = DelegationSkills::read(&self.content, &self.views, context).await?;
        // A worker is not told whether a pack that it has nothing from exists.
        let nothing = || Ok(Arc::new(Collection::new(Vec::new(), &[])));
        let Ok(pack) = pack.map(str::parse::<Name>).transpose() else { return nothing() };
        let withheld = granted.revoked_names();
        let key = CollectionKey::Frozen {
            provenance: granted.header.provenance,
            withheld: withheld.clone(),
            pack: pack.clone(),
        };
        if let Some(collection) = self.index.peek(&key, Uuid::nil()) {
            return Ok(collection);
        }
        let frozen = self.content.frozen(&context.share, granted.header.provenance).await?;
        if pack
            .as_ref()
            .is_some_and(|pack| frozen.provenance.skills.iter().all(|skill| skill.pack != *pack))
        {
            return nothing();
        }
        Ok(self
            .index
            .build(&context.share, key, Uuid::nil(), move || {
                frozen_plan(&frozen, &withheld, pack.as_deref())
            })
            .await?)
    }

    /// The skills of a freeze that no delegation holds yet, and of which none is revoked.
    pub(super) async fn fresh_collection(
        &self,
        share: &Share,
        frozen: Arc<Frozen>,
    ) -> Result<Arc<Collection>> {
        let (provenance, withheld) = (frozen.digest, Vec::new());
        let key = CollectionKey::Frozen { provenance, withheld, pack: None };
        if let Some(collection) = self.index.peek(&key, Uuid::nil()) {
            return Ok(collection);
        }
        let plan = move || frozen_plan(&frozen, &[], None);
        Ok(self.index.build(share, key, Uuid::nil(), plan).await?)
    }

    /// No result depends on it: it spares the first search after a start or a
    /// change its wait, and frees what has left a library.
    pub(in crate::service) async fn keep_index_current(&self) {
        let mut libraries = vec![(ROOT, Uuid::nil())];
        loop {
            for (id, stamp) in libraries {
                if let Err(error) = self.refresh_library(id, stamp).await {
                    tracing::warn!("cannot bring the search index up to date: {error}");
                }
            }
            self.index.trim();
            tokio::time::sleep(UPKEEP).await;
            libraries = self.index.libraries();
        }
    }

    /// Starts to index an upload while it is being stored.
    pub(in crate::service) fn anticipate_search(
        &self,
        share: &Share,
        slot: &Arc<Permit>,
        pack: &Name,
        version: &Arc<PackVersion>,
        draft: &Arc<Draft>,
    ) -> Indexing {
        let (pack, version, uploaded) = (pack.clone(), version.clone(), draft.clone());
        let plan = move || {
            // A revision that was carried over from an earlier version has no bytes in the upload.
            let is_at_hand = |entry: &&Entry| {
                let revision = uploaded.revisions.get(&entry.revision);
                revision
                    .and_then(|revision| revision.file(SKILL_MD))
                    .is_some_and(|file| uploaded.contents.has(&file.sha256))
            };
            let skills = version
                .winners()
                .filter(|entry| entry.invocation.model_invocable)
                .filter(is_at_hand);
            CollectionPlan {
                skills: skills.map(|entry| planned(entry, &pack, 1)).collect(),
                synonyms: Vec::new(),
            }
        };
        self.index.anticipate(share, slot.clone(), draft.clone(), plan)
    }

    /// Keeps what `anticipate_search` made, once its version is the workspace's active one.
    pub(in crate::service) fn keep_anticipated(&self, workspace_id: i64, indexing: Indexing) {
        self.index.expect(workspace_id, indexing);
    }

    async fn refresh_library(&self, id: i64, indexed_at: Uuid) -> Result<()> {
        let share = &Share::SERVER;
        let chain = workspaces::chain(&mut *self.database.acquire(share).await?, id).await?;
        match chain.first() {
            Some(workspace) if workspace.stamp == indexed_at => {}
            Some(workspace) => {
                let collection = self.library_collection(share, workspace, None).await?;
                if let Some(meaning) = &self.meaning {
                    meaning.load_vectors(share, &collection).await?;
                }
            }
            None => self.index.forget(&CollectionKey::Library { workspace: id, pack: None }),
        }
        Ok(())
    }
}

fn library_plan(library: &Library, pack: Option<&str>) -> CollectionPlan {
    let skills = library
        .served(library.names(), pack)
        .filter(|skill| skill.entry.invocation.model_invocable);
    plan_of(library, skills)
}

fn browsed_plan(library: &Library, pack: Option<&str>) -> CollectionPlan {
    let names = library.names().iter();
    plan_of(library, names.filter_map(|name| library.lookup_at(name, pack, None).first()))
}

fn plan_of<'a>(library: &Library, skills: impl Iterator<Item = Located<'a>>) -> CollectionPlan {
    let skills = skills.map(|Located { pack, entry, .. }| {
        planned(entry, &pack.name, library.copies(&entry.name).count())
    });
    CollectionPlan { skills: skills.collect(), synonyms: library.synonyms() }
}

fn planned(entry: &Entry, pack: &Name, copies: usize) -> PlannedSkill {
    let listing = Listing {
        name: entry.name.clone(),
        description: entry.description.clone(),
        when_to_use: entry.when_to_use.clone(),
        path: entry.path.clone(),
        revision: entry.revision,
    };
    PlannedSkill { listing, pack: pack.clone(), copies }
}

fn frozen_plan(
    Frozen { snapshot, provenance, .. }: &Frozen,
    withheld: &[Name],
    pack: Option<&str>,
) -> CollectionPlan {
    let planned = provenance.skills.iter().filter(|skill| {
        pack.is_none_or(|pack| skill.pack.as_str() == pack) && !withheld.contains(&skill.name)
    });
    let skills = planned.filter_map(|skill| {
        let frozen =
            snapshot.skill(&skill.name).filter(|frozen| frozen.invocation.model_invocable)?;
        let listing = Listing {
            name: skill.name.clone(),
            description: frozen.description.clone(),
            when_to_use: provenance.when_to_use.get(&skill.name).cloned(),
            path: skill.path.clone(),
            revision: skill.revision,
        };
        Some(PlannedSkill { listing, pack: skill.pack.clone(), copies: 1 })
    });
    CollectionPlan { skills: skills.collect(), synonyms: provenance.synonyms.clone() }
}
