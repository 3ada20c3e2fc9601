//! Finds skills, in a library or among a delegation's.

mod collections;
mod queries;

use std::sync::Arc;

use sqlx::PgPool;

use crate::cache::{Content, Index, Views};
use crate::service::parts::Parts;
use crate::service::recorder::Recorder;

pub struct SearchService {
    pool: PgPool,
    content: Arc<Content>,
    views: Arc<Views>,
    index: Index,
    recorder: Recorder,
}

impl SearchService {
    pub(super) fn new(parts: &Parts) -> Self {
        Self {
            pool: parts.pool.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            index: parts.index.clone(),
            recorder: parts.recorder.clone(),
        }
    }
}
