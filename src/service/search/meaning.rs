//! Gets what a search by meaning needs, or says why keywords must do.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use crate::base::{Diagnostic, DiagnosticCode};
use crate::cache::Index;
use crate::capacity::{Lane, Quota, Share};
use crate::domain::search::{Collection, EmbeddingText, QueryMeaning};
use crate::embeddings::Endpoint;
use crate::service::error::Result;
use crate::service::jobs::Job;
use crate::service::parts::Parts;
use crate::store::{Database, embeddings, jobs};

/// How many vectors are read at once. It also bounds what a search spends on finding some missing.
const READ_AT_ONCE: usize = 512;

pub struct Meaning {
    pub(super) endpoint: Arc<Endpoint>,
    pub(super) database: Database,
    index: Index,
    calls: Quota,
}

/// The job that empties the queue of texts.
#[derive(Serialize, Deserialize)]
pub struct EmbedSkills;

/// What a reply says of the signal. The default is nothing, for when it is off.
#[derive(Default)]
pub struct MeaningStatus {
    pub meaning: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
}

impl MeaningStatus {
    fn used() -> Self {
        Self { meaning: Some("used".to_owned()), diagnostics: Vec::new() }
    }

    fn unavailable(cause: Diagnostic) -> Self {
        Self { meaning: Some("unavailable".to_owned()), diagnostics: vec![cause] }
    }
}

impl Meaning {
    pub(super) fn new(parts: &Parts) -> Option<Self> {
        Some(Self {
            endpoint: parts.embeddings.clone()?,
            database: parts.database.clone(),
            index: parts.index.clone(),
            calls: parts.capacity.embeddings.clone(),
        })
    }

    pub(super) fn model(&self) -> &str {
        &self.endpoint.settings.model
    }

    pub(super) async fn of_query(
        &self,
        share: &Share,
        collection: &Collection,
        text: &str,
    ) -> Result<(Option<QueryMeaning>, MeaningStatus)> {
        let unavailable = |cause| Ok((None, MeaningStatus::unavailable(cause)));
        if !self.load_vectors(share, collection).await? {
            return unavailable(self.trouble(share).await?.unwrap_or_else(pending));
        }
        let text = EmbeddingText::of_query(text);
        if collection.skill_count() == 0 || text.as_str().is_empty() {
            return Ok((None, MeaningStatus::used()));
        }
        let settings = &self.endpoint.settings;
        let Ok(Ok(permit)) = timeout(settings.timeout, self.calls.acquire(share)).await else {
            return unavailable(failing("Too many searches wait for the embeddings endpoint."));
        };
        match self.endpoint.embed_query(text, collection.dimensions(), permit).await {
            Ok(vector) => {
                let min_similarity = settings.min_similarity;
                Ok((Some(QueryMeaning { vector, min_similarity }), MeaningStatus::used()))
            }
            Err(fault) => unavailable(failing(fault)),
        }
    }

    /// Gives a collection its stored vectors, and returns whether it has them all. What is missing
    /// is queued, since the job looks at active versions only and a snapshot may hold others.
    pub(super) async fn load_vectors(
        &self,
        share: &Share,
        collection: &Collection,
    ) -> Result<bool> {
        let mut wanted = collection.without_vectors(READ_AT_ONCE);
        if wanted.is_empty() {
            return Ok(true);
        }
        let (share, mut missing) = (share.in_lane(Lane::General), Vec::new());
        while !wanted.is_empty() && missing.is_empty() {
            let digests: Vec<_> = wanted.iter().map(|(_, text)| text.digest()).collect();
            let mut conn = self.database.acquire(&share).await?;
            let stored = embeddings::fetch(&mut conn, self.model(), &digests).await?;
            for ((member, text), digest) in wanted.into_iter().zip(digests) {
                match stored.get(&digest) {
                    Some(vector) => collection.set_vector(member, vector.clone()),
                    None => missing.push(text),
                }
            }
            if !missing.is_empty()
                && embeddings::enqueue(&mut conn, self.model(), &missing, missing.len()).await?
            {
                EmbedSkills.enqueue(&mut conn).await?;
            }
            wanted = collection.without_vectors(READ_AT_ONCE);
        }
        self.index.trim();
        Ok(missing.is_empty())
    }

    /// What went wrong at this replica's last call, or else at the job's, on whichever replica.
    pub(super) async fn trouble(&self, share: &Share) -> Result<Option<Diagnostic>> {
        if let Some(fault) = self.endpoint.fault() {
            return Ok(Some(failing(fault)));
        }
        let mut conn = self.database.acquire(&share.in_lane(Lane::General)).await?;
        Ok(jobs::last_error(&mut conn, EmbedSkills::KIND).await?.map(failing))
    }
}

fn failing(cause: impl std::fmt::Display) -> Diagnostic {
    let message = format!("{cause} Meanwhile, search goes by keywords alone.");
    Diagnostic::new(DiagnosticCode::EmbeddingFailing, message)
}

fn pending() -> Diagnostic {
    Diagnostic::new(
        DiagnosticCode::EmbeddingPending,
        "Some of these skills are still being embedded. Meanwhile, search goes by keywords alone.",
    )
}
