//! What a workspace holds: packs, reviews, skills, definitions and configuration.
//!
//! Each write is a `Change`. Each read of the library is from a view, as of the request's stamp.

mod activation;
mod backfill;
mod bases;
mod browsing;
mod capabilities;
mod change_feed;
mod checks;
mod config;
mod custom_skills;
mod definitions;
mod history;
mod imports;
mod labels;
mod overview;
mod pack_rows;
mod pack_settings;
mod pack_sources;
mod packs;
mod publishing;
mod reviews;
mod skill_holders;
mod skills;
mod version_changes;
mod versions;

use std::sync::Arc;

pub(super) use activation::find_servable_version;
pub use browsing::{Browsed, GrantChoices, LibraryRow, SkillState};
pub use change_feed::ChangeFeed;
pub(super) use imports::ReadArchive;
pub(super) use pack_rows::{find_version, own_pack, owned_pack};
pub(super) use pack_settings::activate_version;
pub(super) use pack_sources::find_source;
pub(super) use publishing::Addition;
pub use skill_holders::{Holding, SkillCopy};
pub use version_changes::ChangedCopy;

use crate::base::Limits;
use crate::cache::{Content, Views};
use crate::capacity::Quota;
use crate::service::change::ChangeWriter;
use crate::service::common::Outbound;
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
    outbound: Arc<Outbound>,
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
            outbound: parts.outbound.clone(),
            compute: parts.capacity.compute.clone(),
            limits: parts.limits,
        }
    }
}
