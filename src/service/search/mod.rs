//! Finds skills, in a library or among a delegation's.

mod collections;
mod queries;

use std::sync::Arc;

use crate::cache::{Content, Index, Views};
use crate::capacity::Quota;
use crate::service::parts::Parts;
use crate::service::recorder::Recorder;
use crate::store::Database;

pub struct SearchService {
    database: Database,
    content: Arc<Content>,
    views: Arc<Views>,
    index: Index,
    recorder: Recorder,
    compute: Quota,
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
        }
    }
}
