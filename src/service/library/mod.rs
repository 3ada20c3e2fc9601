//! What a workspace holds: packs, skills, definitions, configuration and revocations.
//!
//! Each write is a `Change`. Each read of the library is from a view, as of the request's stamp.

mod backfill;
mod background;
mod browsing;
mod capabilities;
mod config;
mod custom_skills;
mod definitions;
mod following;
mod history;
mod imports;
mod labels;
mod overview;
mod packs;
mod publishing;
mod review;
mod revocations;
mod skills;
mod versions;

use std::sync::Arc;

pub use background::{Holding, SkillCopy};
pub use browsing::{GrantChoices, LibraryRow, SkillState};
pub use following::ChangeFeed;
pub(super) use packs::{activate_version, find_own_version};
pub use review::ChangedCopy;
pub use revocations::Revoked;

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::capacity::Quota;
use crate::service::change::ChangeWriter;
use crate::service::parts::Parts;
use crate::service::search::SearchService;
use crate::service::serving::Downloads;
use crate::service::uploads::Uploads;
use crate::store::Database;

pub struct LibraryService {
    database: Database,
    content: Arc<Content>,
    views: Arc<Views>,
    writer: ChangeWriter,
    uploads: Uploads,
    downloads: Downloads,
    search: Arc<SearchService>,
    compute: Quota,
    limits: Limits,
}

impl LibraryService {
    pub(super) fn new(parts: &Parts, search: Arc<SearchService>) -> Self {
        Self {
            database: parts.database.clone(),
            content: parts.content.clone(),
            views: parts.views.clone(),
            writer: parts.writer.clone(),
            uploads: parts.uploads.clone(),
            downloads: Downloads::new(parts),
            search,
            compute: parts.capacity.compute.clone(),
            limits: parts.limits,
        }
    }
}
