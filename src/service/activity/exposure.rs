//! Finds who had a revision.

use super::ActivityService;
use crate::base::{Digest, ErrorCode};
use crate::domain::delegation::label;
use crate::service::access::{InWorkspace, can};
use crate::service::common::Window;
use crate::service::error::{Error, Result};
use crate::store;
use crate::store::exposure::ExposureRow;
use crate::wire::{Exposure, Page, Paging};

impl ActivityService {
    /// A revision that nobody here holds gives an empty list, whoever else may have it.
    pub async fn list_exposure(
        &self,
        scope: &InWorkspace<can::Read>,
        revision: &str,
        paging: &Paging,
    ) -> Result<Page<Exposure>> {
        let window = Window::new(paging)?;
        let revision: Digest = revision
            .parse()
            .map_err(|_| Error::not_found(ErrorCode::RevisionNotFound, revision))?;
        let mut tx = self.database.begin(&scope.share).await?;
        store::installation::plan_each_time(&mut tx).await?;
        let found = store::exposure::list(
            &mut tx,
            scope.workspace.id,
            revision,
            window.after,
            window.rows(),
        )
        .await?;
        Ok(window.page(found.into_iter().map(|row| (row.id, row.into()))))
    }

    /// How many delegations `list_exposure` has on all of its pages.
    pub async fn count_exposure(
        &self,
        scope: &InWorkspace<can::Read>,
        revision: Digest,
    ) -> Result<usize> {
        let mut tx = self.database.begin(&scope.share).await?;
        store::installation::plan_each_time(&mut tx).await?;
        Ok(store::exposure::count(&mut tx, scope.workspace.id, revision).await? as usize)
    }
}

impl From<ExposureRow> for Exposure {
    fn from(row: ExposureRow) -> Self {
        Self {
            delegation: row.id,
            workspace: row.workspace,
            run: row.run,
            label: label(row.number),
            agent: row.agent,
            status: row.status,
            skills: row.skills,
            loaded: row.loaded,
            exported: row.exported,
            read: row.read,
        }
    }
}
