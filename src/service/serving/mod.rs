//! What a worker reads: its manifest, catalog, skills, files and archives.
//!
//! A skill is admitted by `DelegationSkills`, and leaves only after `Recorder` has committed that.

mod choice;
mod content;
mod downloads;
mod exports;
mod loads;
mod readers;

use std::sync::Arc;

pub use choice::choose;
pub use content::present_catalog;
pub use downloads::{Archive, ArchiveEntry, Downloads};

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::capacity::Quota;
use crate::service::parts::Parts;
use crate::service::recorder::Recorder;
use crate::service::search::SearchService;
use crate::store::Database;

pub struct ServingService {
    database: Database,
    content: Arc<Content>,
    views: Arc<Views>,
    recorder: Recorder,
    downloads: Downloads,
    search: Arc<SearchService>,
    compute: Quota,
    limits: Limits,
}

impl ServingService {
    pub(super) fn new(parts: &Parts, search: Arc<SearchService>) -> Self {
        Self {
            database: parts.database.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            recorder: parts.recorder.clone(),
            downloads: Downloads::new(parts),
            search,
            compute: parts.capacity.compute.clone(),
            limits: parts.limits,
        }
    }
}
