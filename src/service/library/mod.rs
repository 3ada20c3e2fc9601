//! What a workspace holds: packs, skills, definitions, configuration and revocations.
//!
//! Each write is a `Change`. Each read of the library is from a view, as of the request's stamp.

mod browsing;
mod capabilities;
mod config;
mod custom_skills;
mod definitions;
mod following;
mod imports;
mod overview;
mod packs;
mod publishing;
mod revocations;
mod skills;
mod versions;

use std::sync::Arc;

pub use browsing::{LibraryRow, SkillContext, SkillState};
pub use following::ChangeFeed;
pub use revocations::Revoked;
use sqlx::PgPool;

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::service::change::ChangeWriter;
use crate::service::parts::Parts;
use crate::service::search::SearchService;
use crate::service::serving::Archives;
use crate::service::uploads::Uploads;

pub struct LibraryService {
    pool: PgPool,
    content: Arc<Content>,
    views: Arc<Views>,
    writer: ChangeWriter,
    uploads: Uploads,
    archives: Archives,
    search: Arc<SearchService>,
    limits: Limits,
}

impl LibraryService {
    pub(super) fn new(parts: &Parts, search: Arc<SearchService>) -> Self {
        Self {
            pool: parts.pool.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            writer: parts.writer.clone(),
            uploads: parts.uploads.clone(),
            archives: Archives::new(parts),
            search,
            limits: parts.limits,
        }
    }
}
