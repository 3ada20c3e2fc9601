//! Search and recommendations, in a library or in a delegation's snapshot.

use std::sync::Arc;

use super::SearchService;
use super::meaning::MeaningStatus;
use crate::base::{Name, text};
use crate::capacity::Share;
use crate::domain::activity::EventKind;
use crate::domain::delegation::Frozen;
use crate::domain::search::{
    Collection, Found, KeywordSearch, QueryMeaning, Recommendations, Signal, Signals,
};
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
/// Comparing so many dimensions takes about as long as looking up one character.
const DIMENSIONS_PER_CHARACTER: usize = 8;

impl SearchService {
    pub async fn search_library(
        &self,
        scope: &InWorkspace<can::Read>,
        options: SearchOptions,
    ) -> Result<Found> {
        let pack = options.pack.clone();
        let collection = self.library_collection(&scope.share, &scope.workspace, pack.as_deref());
        self.search(&scope.share, collection, options).await
    }

    /// The name of every hit, the best first, with contested, revoked and users' own skills too.
    pub(in crate::service) async fn rank_for_browsing(
        &self,
        scope: &InWorkspace<can::Read>,
        text: &str,
        pack: Option<&str>,
    ) -> Result<(Vec<Name>, MeaningStatus)> {
        let collection = self.browsed_collection(&scope.share, &scope.workspace, pack).await?;
        let text = text::clean(text, LONGEST_QUERY);
        self.score(&scope.share, collection, text, Signals::FOR_KEYWORDS, Collection::rank).await
    }

    pub async fn recommend_from_library(
        &self,
        scope: &InWorkspace<can::Read>,
        request: RecommendationRequest,
    ) -> Result<Recommendations> {
        let collection = self.library_collection(&scope.share, &scope.workspace, None);
        self.recommend(&scope.share, collection, request).await
    }

    pub async fn search_delegation(
        &self,
        scope: &InDelegation<can::Consume>,
        options: SearchOptions,
    ) -> Result<Found> {
        let pack = options.pack.clone();
        let collection = self.frozen_collection(scope, pack.as_deref());
        self.recorded(scope, self.search(&scope.share, collection, options).await).await
    }

    pub async fn recommend_from_delegation(
        &self,
        scope: &InDelegation<can::Consume>,
        request: RecommendationRequest,
    ) -> Result<Recommendations> {
        let collection = self.frozen_collection(scope, None);
        self.recorded(scope, self.recommend(&scope.share, collection, request).await).await
    }

    /// The line that points a worker with these skills to one, if its task gets a `HIGH`
    /// recommendation by keywords. A dispatch waits for it, so meaning has no part.
    pub(in crate::service) async fn hint(
        &self,
        share: &Share,
        frozen: &Arc<Frozen>,
        task: &str,
    ) -> Result<Option<String>> {
        if task.trim().is_empty() {
            return Ok(None);
        }
        let (task, signals) = (task.to_owned(), Some("-meaning".to_owned()));
        let request = RecommendationRequest { task, signals, ..Default::default() };
        let collection = self.fresh_collection(share, frozen.clone());
        Ok(self.recommend(share, collection, request).await?.hint)
    }

    async fn recorded<T>(&self, context: &DelegationContext, outcome: Result<T>) -> Result<T> {
        self.recorder
            .record(context, EventKind::Search, None, vec![touch("", None, &outcome)])
            .await?;
        outcome
    }

    async fn search(
        &self,
        share: &Share,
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
        let (limit, signals) = (
            limit(options.limit, 12)?,
            signals(Signals::FOR_KEYWORDS, options.signals.as_deref())?,
        );
        let (mode, explain) = (options.mode.unwrap_or_default(), options.explain);
        let search = KeywordSearch { mode, limit, signals, explain };
        let work = move |all: &Collection, text: &str, meaning: Option<&QueryMeaning>| {
            all.search(text, search, meaning)
        };
        let (mut found, MeaningStatus { meaning, diagnostics }) =
            self.score(share, collection.await?, options.q, signals, work).await?;
        if options.names_only {
            found.hits.iter_mut().for_each(|hit| (hit.description, hit.when_to_use) = (None, None));
        }
        Ok(Found { meaning, diagnostics, ..found })
    }

    async fn recommend(
        &self,
        share: &Share,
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
        let work = move |all: &Collection, task: &str, meaning: Option<&QueryMeaning>| {
            all.recommend(task, limit, diversity, signals, meaning)
        };
        let (found, MeaningStatus { meaning, diagnostics }) =
            self.score(share, collection.await?, request.task, signals, work).await?;
        Ok(Recommendations { meaning, diagnostics, ..found })
    }

    /// Gets the text's meaning if that is wanted, and does the `work` where it holds nothing up.
    async fn score<T: Send + 'static>(
        &self,
        share: &Share,
        collection: Arc<Collection>,
        text: String,
        signals: Signals,
        work: impl FnOnce(&Collection, &str, Option<&QueryMeaning>) -> T + Send + 'static,
    ) -> Result<(T, MeaningStatus)> {
        let (meaning, status) = match self.meaning.as_ref().filter(|_| signals.has(Signal::Meaning))
        {
            Some(meaning) => meaning.of_query(share, &collection, &text).await?,
            None => Default::default(),
        };
        let dimensions = meaning.as_ref().map_or(0, |meaning| meaning.vector.dimensions());
        let cost = collection.skill_count() * (text.len() + dimensions / DIMENSIONS_PER_CHARACTER);
        let is_quick = text.len() <= LONGEST_QUERY && cost <= SCORE_INLINE;
        let work = move || work(&collection, &text, meaning.as_ref());
        let scored = if is_quick { work() } else { blocking(&self.compute, share, work).await? };
        Ok((scored, status))
    }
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
