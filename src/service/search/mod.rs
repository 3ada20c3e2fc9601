//! Finds skills, in a library or among a delegation's.

mod collections;
mod embedding;
mod meaning;
mod queries;

use std::sync::Arc;

use meaning::Meaning;

use crate::base::Diagnostic;
use crate::cache::{Content, Index, Views};
use crate::capacity::{Quota, Share};
use crate::service::error::Result;
use crate::service::jobs::JobRunner;
use crate::service::parts::Parts;
use crate::service::recorder::Recorder;
use crate::store::{self, Connection, Database};

pub struct SearchService {
    database: Database,
    content: Arc<Content>,
    views: Arc<Views>,
    index: Index,
    recorder: Recorder,
    compute: Quota,
    /// With an embeddings endpoint.
    meaning: Option<Arc<Meaning>>,
}

impl SearchService {
    pub(super) fn new(parts: &Parts) -> Self {
        Self {
            database: parts.database.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            index: parts.index.clone(),
            recorder: parts.recorder.clone(),
            compute: parts.capacity.compute.clone(),
            meaning: Meaning::new(parts).map(Arc::new),
        }
    }

    pub(super) async fn add_jobs(
        &self,
        runner: &mut JobRunner,
        conn: &mut Connection,
    ) -> store::Result<()> {
        let Some(meaning) = &self.meaning else { return Ok(()) };
        meaning.add_jobs(runner, conn).await
    }

    /// What is wrong with the embeddings endpoint, if there is one.
    pub(super) async fn trouble(&self, share: &Share) -> Result<Option<Diagnostic>> {
        let Some(meaning) = &self.meaning else { return Ok(None) };
        meaning.trouble(share).await
    }
}
