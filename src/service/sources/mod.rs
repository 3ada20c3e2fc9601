//! Follows the git repositories of packs. `library/` sets each pack's source, and reviews what
//! comes of it.

mod fetching;
mod judging;
mod storing;
mod syncing;

use std::sync::Arc;

use crate::base::Limits;
use crate::cache::Views;
use crate::capacity::Quota;
use crate::service::access::{AccessService, ForChange, can};
use crate::service::change::ChangeWriter;
use crate::service::common::Outbound;
use crate::service::error::Result;
use crate::service::jobs::{JobRunner, JudgeVersion, PollSource};
use crate::service::library::LibraryService;
use crate::service::parts::Parts;
use crate::store::Database;
use crate::store::sources::SourceRow;
use crate::wire::ChangeOptions;

/// Who a source's versions are by, whoever asked for the sync.
const ACTOR: &str = "source";

pub struct SourceService {
    database: Database,
    views: Arc<Views>,
    writer: ChangeWriter,
    access: Arc<AccessService>,
    library: Arc<LibraryService>,
    outbound: Arc<Outbound>,
    calls: Quota,
    limits: Limits,
}

impl SourceService {
    pub(super) fn new(
        parts: &Parts,
        access: Arc<AccessService>,
        library: Arc<LibraryService>,
    ) -> Self {
        Self {
            database: parts.database.clone(),
            views: parts.views.clone(),
            writer: parts.writer.clone(),
            access,
            library,
            outbound: parts.outbound.clone(),
            calls: parts.capacity.calls.clone(),
            limits: parts.limits,
        }
    }

    pub(super) fn add_jobs(self: &Arc<Self>, runner: &mut JobRunner) {
        runner.register::<PollSource>(self.clone());
        runner.register::<JudgeVersion>(self.clone());
    }

    async fn scope_for(
        &self,
        source: &SourceRow,
        options: ChangeOptions,
    ) -> Result<ForChange<can::Curate>> {
        let scope = self.access.enter_as_server(ACTOR, &source.workspace).await?;
        Ok(scope.for_change(options))
    }
}
