//! What is worked out from a library, once for all the workspaces that see the same.

use std::sync::Arc;

use uuid::Uuid;

use super::Result;
use super::bounded::{Cache, Cached};
use crate::base::{Digest, Limits, text};
use crate::capacity::{Quota, Share};
use crate::domain::delegation::{Catalog, Frozen};
use crate::domain::library::{Edits, Finding, Library, StoppedExperiment};

pub(super) struct Resolutions {
    pub cache: Arc<Cache>,
    pub compute: Quota,
}

/// One request's hold on a library.
pub struct View<'a> {
    pub library: Arc<Library>,
    /// The stamp of the nearest workspace that defines or revokes something. Libraries with the
    /// same origin differ in their own workspace's name alone.
    origin: Uuid,
    share: &'a Share,
    cache: &'a Cache,
    compute: &'a Quota,
}

/// The digest of the freeze that is cached under some key. Equal freezes are thus cached once.
struct FreezeDigest(Digest);

impl Resolutions {
    pub fn view<'a>(&'a self, share: &'a Share, library: Arc<Library>, origin: Uuid) -> View<'a> {
        View { library, origin, share, cache: &self.cache, compute: &self.compute }
    }
}

impl View<'_> {
    pub async fn catalog(&self) -> Result<Arc<Catalog>> {
        self.once(Catalog::live).await
    }

    /// They may name another workspace of the same origin, so set their `workspace`.
    pub async fn findings(&self, limits: Limits) -> Result<Arc<Vec<Finding>>> {
        self.once(move |library| library.findings(&limits)).await
    }

    pub async fn failing_experiments(&self, limits: Limits) -> Result<Arc<Vec<StoppedExperiment>>> {
        self.once(move |library| library.failing_experiments(&Edits::anything(), &limits)).await
    }

    /// Resolves and freezes. The result may hold errors.
    pub async fn freeze(
        &self,
        agent: &str,
        stage: Option<&str>,
        allow_user_invocation: bool,
        limits: Limits,
    ) -> Result<Arc<Frozen>> {
        let key = self.key_of(&[], agent, stage, allow_user_invocation);
        if let Some(frozen) = self.recall(key) {
            return Ok(frozen);
        }
        let work = freezing(self.library.clone(), agent, stage, allow_user_invocation, limits);
        Box::pin(self.compute_once(key, work)).await
    }

    /// The same, with the candidates of the experiments that have these keys.
    pub async fn freeze_with(
        &self,
        candidates: &[Uuid],
        agent: &str,
        stage: Option<&str>,
        allow_user_invocation: bool,
        limits: Limits,
    ) -> Result<Arc<Frozen>> {
        let control = self.freeze(agent, stage, allow_user_invocation, limits);
        if candidates.is_empty() {
            return control.await;
        }
        let key = self.key_of(candidates, agent, stage, allow_user_invocation);
        if let Some(frozen) = self.recall(key) {
            return Ok(frozen);
        }
        let control = control.await?;
        let library = Arc::new(self.library.with_candidates(candidates));
        let work = freezing(library.clone(), agent, stage, allow_user_invocation, limits);
        Box::pin(self.compute_once(key, move || work().in_place_of(&control, &library))).await
    }

    /// A freeze as it is on a host that offers the MCP servers `available`.
    pub async fn for_host(&self, frozen: Arc<Frozen>, available: &[String]) -> Result<Arc<Frozen>> {
        let missing = frozen.missing_servers(available);
        if missing.is_empty() {
            return Ok(frozen);
        }
        let key = Digest::of(text::json(&(frozen.digest, &missing)));
        match self.recall(key) {
            Some(reduced) => Ok(reduced),
            None => {
                Box::pin(self.compute_once(key, move || frozen.without_servers(&missing))).await
            }
        }
    }

    async fn once<T: Cached>(
        &self,
        work: impl FnOnce(&Library) -> T + Send + 'static,
    ) -> Result<Arc<T>> {
        if let Some(value) = self.cache.get(self.origin) {
            return Ok(value);
        }
        let permit = Arc::new(self.compute.acquire(self.share).await?);
        let _alone = self.cache.make_alone::<T>(self.origin).await;
        if let Some(value) = self.cache.get(self.origin) {
            return Ok(value);
        }
        let library = self.library.clone();
        Ok(self.cache.insert(self.origin, permit.run(move || work(&library)).await?))
    }

    fn key_of(
        &self,
        candidates: &[Uuid],
        agent: &str,
        stage: Option<&str>,
        allow_user_invocation: bool,
    ) -> Digest {
        Digest::of(text::json(&(self.origin, candidates, agent, stage, allow_user_invocation)))
    }

    fn recall(&self, key: Digest) -> Option<Arc<Frozen>> {
        self.cache.get(self.cache.get::<FreezeDigest>(key)?.0)
    }

    async fn compute_once(
        &self,
        key: Digest,
        work: impl FnOnce() -> Frozen + Send + 'static,
    ) -> Result<Arc<Frozen>> {
        let permit = Arc::new(self.compute.acquire(self.share).await?);
        let _alone = self.cache.make_alone::<FreezeDigest>(key).await;
        if let Some(frozen) = self.recall(key) {
            return Ok(frozen);
        }
        let mut frozen = permit.run(work).await?;
        self.cache.insert(key, FreezeDigest(frozen.digest));
        if let Some(equal) = self.cache.get(frozen.digest) {
            return Ok(equal);
        }
        // Agents that differ in their prompts or their grants often have the same skills.
        let snapshot = frozen.snapshot.digest;
        let first = || self.cache.insert(snapshot, frozen.snapshot.clone());
        frozen.snapshot = self.cache.get(snapshot).unwrap_or_else(first);
        Ok(self.cache.insert(frozen.digest, frozen))
    }
}

impl Cached for Vec<StoppedExperiment> {
    fn bytes(&self) -> usize {
        self.iter().map(|stopped| size_of::<StoppedExperiment>() + stopped.detail.len()).sum()
    }
}

impl Cached for FreezeDigest {
    fn bytes(&self) -> usize {
        size_of::<Self>()
    }
}

/// The work of one freeze, which owns all that it needs, so that another thread can do it.
fn freezing(
    library: Arc<Library>,
    agent: &str,
    stage: Option<&str>,
    allow_user_invocation: bool,
    limits: Limits,
) -> impl FnOnce() -> Frozen + use<> {
    let (agent, stage) = (agent.to_owned(), stage.map(str::to_owned));
    move || Frozen::new(library.resolve(&agent, stage.as_deref(), &limits), allow_user_invocation)
}
