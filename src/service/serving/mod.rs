//! What a worker reads: its manifest, catalog, skills, files and archives.
//!
//! A skill is admitted by `DelegationSkills`, and leaves only after `Recorder` has committed that.

mod archives;
mod choice;
mod content;
mod exports;
mod loads;
mod readers;

use std::sync::Arc;

pub use archives::{Archive, ArchiveEntry, Archives};
pub use choice::choose;
pub use content::{present_catalog, read_file};
use sqlx::PgPool;

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::service::parts::Parts;
use crate::service::recorder::Recorder;
use crate::service::search::SearchService;

pub struct ServingService {
    pool: PgPool,
    content: Arc<Content>,
    views: Arc<Views>,
    recorder: Recorder,
    archives: Archives,
    search: Arc<SearchService>,
    limits: Limits,
}

impl ServingService {
    pub(super) fn new(parts: &Parts, search: Arc<SearchService>) -> Self {
        Self {
            pool: parts.pool.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            recorder: parts.recorder.clone(),
            archives: Archives::new(parts),
            search,
            limits: parts.limits,
        }
    }
}
