//! Search and recommendations, in a library or in a delegation's snapshot.

use std::sync::Arc;

use super::SearchService;
use crate::base::{Name, text};
use crate::capacity::{Quota, Share};
use crate::domain::activity::EventKind;
use crate::domain::delegation::Frozen;
use crate::domain::search::{Collection, Found, Recommendations, Signals};
use crate::service::access::{DelegationContext, InDelegation, InWorkspace, can};
use crate::service::common::blocking;
use crate::service::error::{Error, Result};
use crate::service::recorder::touch;
use crate::wire::{RecommendationRequest, SearchOptions};

const LONGEST_QUERY: usize = 1000;
const MOST_RESULTS: usize = 40;
/// Up to this many skills times characters are scored on the spot; more would hold up other
/// requests.
const SCORE_INLINE: usize = 1_000_000;

/// Where scoring runs, and on whose account, if it is too much to do on the spot.
struct Scorer<'a> {
    compute: &'a Quota,
    share: &'a Share,
}

impl SearchService {
    pub async fn search_library(
        &self,
        scope: &InWorkspace<can::Read>,
        options: SearchOptions,
    ) -> Result<Found> {
        let pack = options.pack.clone();
        let collection = self.library_collection(&scope.share, &scope.workspace, pack.as_deref());
        search(self.scorer(&scope.share), collection, options).await
    }

    /// The name of every hit, the best first, with contested, revoked and users' own skills too.
    pub(in crate::service) async fn rank_for_browsing(
        &self,
        scope: &InWorkspace<can::Read>,
        text: &str,
        pack: Option<&str>,
    ) -> Result<Vec<Name>> {
        let collection = self.browsed_collection(&scope.share, &scope.workspace, pack).await?;
        let text = text::clean(text, LONGEST_QUERY);
        score(self.scorer(&scope.share), collection, text.len(), move |all| all.rank(&text)).await
    }

    pub async fn recommend_from_library(
        &self,
        scope: &InWorkspace<can::Read>,
        request: RecommendationRequest,
    ) -> Result<Recommendations> {
        let collection = self.library_collection(&scope.share, &scope.workspace, None);
        recommend(self.scorer(&scope.share), collection, request).await
    }

    pub async fn search_delegation(
        &self,
        scope: &InDelegation<can::Consume>,
        options: SearchOptions,
    ) -> Result<Found> {
        let pack = options.pack.clone();
        let collection = self.frozen_collection(scope, pack.as_deref());
        self.recorded(scope, search(self.scorer(&scope.share), collection, options).await).await
    }

    pub async fn recommend_from_delegation(
        &self,
        scope: &InDelegation<can::Consume>,
        request: RecommendationRequest,
    ) -> Result<Recommendations> {
        let collection = self.frozen_collection(scope, None);
        self.recorded(scope, recommend(self.scorer(&scope.share), collection, request).await).await
    }

    /// The line that points a worker with these skills to one, if its task gets a `HIGH`
    /// recommendation by keywords.
    pub(in crate::service) async fn hint(
        &self,
        share: &Share,
        frozen: &Arc<Frozen>,
        task: &str,
    ) -> Result<Option<String>> {
        if task.trim().is_empty() {
            return Ok(None);
        }
        let request = RecommendationRequest { task: task.to_owned(), ..Default::default() };
        let collection = self.fresh_collection(share, frozen.clone());
        Ok(recommend(self.scorer(share), collection, request).await?.hint)
    }

    fn scorer<'a>(&'a self, share: &'a Share) -> Scorer<'a> {
        Scorer { compute: &self.compute, share }
    }

    async fn recorded<T>(&self, context: &DelegationContext, outcome: Result<T>) -> Result<T> {
        self.recorder
            .record(context, EventKind::Search, None, vec![touch("", None, &outcome)])
            .await?;
        outcome
    }
}

async fn search(
    scorer: Scorer<'_>,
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
                "Give {LONGEST_QUERY} characters at most. For a task in prose, ask for \
                 recommendations."
            ),
        ));
    }
    let (limit, signals) =
        (limit(options.limit, 12)?, signals(Signals::FOR_KEYWORDS, options.signals.as_deref())?);
    let mut found = score(scorer, collection.await?, options.q.len(), move |collection| {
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
    scorer: Scorer<'_>,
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
    score(scorer, collection.await?, request.task.len(), move |collection| {
        collection.recommend(&request.task, limit, diversity, signals)
    })
    .await
}

async fn score<T: Send + 'static>(
    Scorer { compute, share }: Scorer<'_>,
    collection: Arc<Collection>,
    length: usize,
    work: impl FnOnce(&Collection) -> Result<T, crate::domain::search::IndexError> + Send + 'static,
) -> Result<T> {
    let is_quick = length <= LONGEST_QUERY && collection.skill_count() * length <= SCORE_INLINE;
    let scored = match is_quick {
        true => work(&collection),
        false => blocking(compute, share, move || work(&collection)).await?,
    };
    scored.map_err(Error::internal)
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
