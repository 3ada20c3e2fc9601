//! Search and recommendations, in a library or in a delegation's snapshot.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::access::DelegationContext;
use super::serving::touch;
use super::{Error, InDelegation, InWorkspace, Result, Service, blocking, can};
use crate::base::{ErrorCode, Name};
use crate::cache::{CollectionKey, CollectionPlan, Indexing, PlannedSkill};
use crate::domain::activity::EventKind;
use crate::domain::delegation::Frozen;
use crate::domain::library::{Library, Located};
use crate::domain::pack::{Draft, Entry, PackVersion};
use crate::domain::search::{Collection, Found, Listing, Recommendations, Signals};
use crate::domain::skill::SKILL_MD;
use crate::store::workspaces::{self, ROOT, Workspace};
use crate::wire::{RecommendationRequest, SearchOptions};

const LONGEST_QUERY: usize = 1000;
const MOST_RESULTS: usize = 40;
/// Up to this many skills times characters are scored on the spot; more would hold up other requests.
const SCORE_INLINE: usize = 1_000_000;
const UPKEEP: Duration = Duration::from_secs(30);

impl Service {
    pub async fn search_library(
        &self,
        scope: &InWorkspace<can::Read>,
        options: SearchOptions,
    ) -> Result<Found> {
        let pack = options.pack.clone();
        search(self.library_collection(&scope.workspace, pack.as_deref()), options).await
    }

    pub async fn recommend_from_library(
        &self,
        scope: &InWorkspace<can::Read>,
        request: RecommendationRequest,
    ) -> Result<Recommendations> {
        recommend(self.library_collection(&scope.workspace, None), request).await
    }

    pub async fn search_delegation(
        &self,
        scope: &InDelegation<can::Consume>,
        options: SearchOptions,
    ) -> Result<Found> {
        let pack = options.pack.clone();
        self.recorded(scope, search(self.frozen_collection(scope, pack.as_deref()), options).await)
            .await
    }

    pub async fn recommend_from_delegation(
        &self,
        scope: &InDelegation<can::Consume>,
        request: RecommendationRequest,
    ) -> Result<Recommendations> {
        self.recorded(scope, recommend(self.frozen_collection(scope, None), request).await).await
    }

    /// No result depends on it: it spares the first search after a start or a
    /// change its wait, and frees what has left a library.
    pub(super) async fn keep_index_current(&self) {
        let mut libraries = vec![(ROOT, Uuid::nil())];
        loop {
            for (id, stamp) in libraries {
                if let Err(error) = self.refresh_library(id, stamp).await {
                    tracing::warn!("cannot bring the search index up to date: {error}");
                }
            }
            self.replica.index.trim();
            tokio::time::sleep(UPKEEP).await;
            libraries = self.replica.index.libraries();
        }
    }

    pub(super) fn anticipate_search(
        &self,
        pack: &Name,
        version: &Arc<PackVersion>,
        draft: &Arc<Draft>,
    ) -> Indexing {
        let (pack, version, uploaded) = (pack.clone(), version.clone(), draft.clone());
        let plan = move || {
            // A revision that was carried over from an earlier version has no bytes in the upload.
            let is_at_hand = |entry: &&Entry| {
                uploaded.revisions[&entry.revision]
                    .file(SKILL_MD)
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
        self.replica.index.anticipate(draft.clone(), plan)
    }

    async fn refresh_library(&self, id: i64, indexed_at: Uuid) -> Result<()> {
        let chain = workspaces::chain(&mut *self.conn().await?, id).await?;
        match chain.first() {
            Some(workspace) if workspace.stamp == indexed_at => {}
            Some(workspace) => drop(self.library_collection(workspace, None).await?),
            None => {
                self.replica.index.forget(&CollectionKey::Library { workspace: id, pack: None })
            }
        }
        Ok(())
    }

    async fn recorded<T>(&self, context: &DelegationContext, outcome: Result<T>) -> Result<T> {
        self.record(context, EventKind::Search, None, vec![touch("", None, &outcome)]).await?;
        outcome
    }

    async fn library_collection(
        &self,
        workspace: &Workspace,
        pack: Option<&str>,
    ) -> Result<Arc<Collection>> {
        let absent = || Error::not_found(ErrorCode::PackNotFound, pack.unwrap_or_default());
        let pack: Option<Name> = pack.map(str::parse).transpose().map_err(|_| absent())?;
        let key = CollectionKey::Library { workspace: workspace.id, pack: pack.clone() };
        if let Some(collection) = self.replica.index.peek(&key, workspace.stamp) {
            return Ok(collection);
        }
        let library = self.replica.views.get(workspace).await?.library.clone();
        if pack.as_ref().is_some_and(|pack| library.pack(pack, 0).is_none()) {
            return Err(absent());
        }
        Ok(self
            .replica
            .index
            .build(key, workspace.stamp, move || library_plan(&library, pack.as_deref()))
            .await?)
    }

    async fn frozen_collection(
        &self,
        context: &DelegationContext,
        pack: Option<&str>,
    ) -> Result<Arc<Collection>> {
        let held = self.held(context).await?;
        // A worker is not told whether a pack that it has nothing from exists.
        let nothing = || Ok(Arc::new(Collection::new(Vec::new(), &[])));
        let Ok(pack) = pack.map(str::parse::<Name>).transpose() else { return nothing() };
        let withheld = held.revoked_names();
        let key = CollectionKey::Frozen {
            provenance: held.header.provenance,
            withheld: withheld.clone(),
            pack: pack.clone(),
        };
        if let Some(collection) = self.replica.index.peek(&key, Uuid::nil()) {
            return Ok(collection);
        }
        let frozen = self.replica.content.frozen(held.header.provenance).await?;
        if pack
            .as_ref()
            .is_some_and(|pack| frozen.provenance.skills.iter().all(|skill| skill.pack != *pack))
        {
            return nothing();
        }
        Ok(self
            .replica
            .index
            .build(key, Uuid::nil(), move || frozen_plan(&frozen, &withheld, pack.as_deref()))
            .await?)
    }
}

async fn search(
    collection: impl Future<Output = Result<Arc<Collection>>>,
    options: SearchOptions,
) -> Result<Found> {
    if options.q.trim().is_empty() {
        return Err(Error::invalid_field("q", "Give at least one keyword."));
    }
    if options.q.chars().count() > LONGEST_QUERY {
        return Err(Error::invalid_field(
            "q",
            format!(
                "Give {LONGEST_QUERY} characters at most. For a task in prose, ask for recommendations."
            ),
        ));
    }
    let (limit, signals) =
        (limit(options.limit, 12)?, signals(Signals::FOR_KEYWORDS, options.signals.as_deref())?);
    let mut found = score(collection.await?, options.q.len(), move |collection| {
        collection.search(
            &options.q,
            options.mode.unwrap_or_default(),
            limit,
            signals,
            options.explain,
        )
    })
    .await?;
    if options.names_only {
        found.hits.iter_mut().for_each(|hit| (hit.description, hit.when_to_use) = (None, None));
    }
    Ok(found)
}

async fn recommend(
    collection: impl Future<Output = Result<Arc<Collection>>>,
    request: RecommendationRequest,
) -> Result<Recommendations> {
    if request.task.trim().is_empty() {
        return Err(Error::invalid_field("task", "Say what is to be done."));
    }
    let diversity = request.diversity.unwrap_or_default();
    if !(0.0..=1.0).contains(&diversity) {
        return Err(Error::invalid_field("diversity", "Give a number from 0 to 1."));
    }
    let (limit, signals) =
        (limit(request.limit, 5)?, signals(Signals::FOR_TASKS, request.signals.as_deref())?);
    score(collection.await?, request.task.len(), move |collection| {
        collection.recommend(&request.task, limit, diversity, signals)
    })
    .await
}

async fn score<T: Send + 'static>(
    collection: Arc<Collection>,
    length: usize,
    work: impl FnOnce(&Collection) -> Result<T, crate::domain::search::IndexError> + Send + 'static,
) -> Result<T> {
    let is_quick = length <= LONGEST_QUERY && collection.skill_count() * length <= SCORE_INLINE;
    if is_quick { work(&collection) } else { blocking(move || work(&collection)).await? }
        .map_err(Error::internal)
}

fn limit(given: Option<usize>, default: usize) -> Result<usize> {
    Some(given.unwrap_or(default)).filter(|limit| (1..=MOST_RESULTS).contains(limit)).ok_or_else(
        || Error::invalid_field("limit", format!("Give a number from 1 to {MOST_RESULTS}.")),
    )
}

fn signals(default: Signals, changes: Option<&str>) -> Result<Signals> {
    default
        .changed(changes.unwrap_or_default())
        .map_err(|fault| Error::invalid_field("signals", fault))
}

fn library_plan(library: &Library, pack: Option<&str>) -> CollectionPlan {
    let skills = library
        .served(library.names(), pack)
        .filter(|skill| skill.entry.invocation.model_invocable);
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
