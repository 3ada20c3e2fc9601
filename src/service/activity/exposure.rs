//! Finds who had a skill, or one revision of it.

use super::ActivityService;
use crate::base::{Digest, ErrorCode, Name};
use crate::domain::delegation::label;
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::common::Window;
use crate::service::delegations::describe_arms;
use crate::service::error::{Error, Result};
use crate::store::exposure::{ExposureQuery, ExposureRow, Holders, Holding};
use crate::store::{self, PooledConnection};
use crate::wire::{Exposure, ExposureFilter, Page, Paging};

/// What is asked about, as the caller wrote it.
#[derive(Clone, Copy)]
pub enum Exposed<'a> {
    /// Every revision that the name has had, and any other that was held under it.
    Name(&'a str),
    Revision(&'a str),
}

impl ActivityService {
    /// What nobody here holds gives an empty list, whoever else may have it.
    pub async fn list_exposure(
        &self,
        scope: &InWorkspace<can::Oversee>,
        exposed: Exposed<'_>,
        filter: &ExposureFilter,
        paging: &Paging,
    ) -> Result<Page<Exposure>> {
        let window = Window::new(paging)?;
        let (mut tx, holders) = self.find_holders(scope, exposed).await?;
        let query = query_of(scope, filter);
        let found = store::exposure::list(&mut tx, &holders, &query, window.after, window.rows());
        let found = found.await?.into_iter();
        Ok(window.page(found.map(|(row, holding)| (row.id, describe(row, holding)))))
    }

    /// How many delegations `list_exposure` has on all of its pages.
    pub async fn count_exposure(
        &self,
        scope: &InWorkspace<can::Oversee>,
        exposed: Exposed<'_>,
        filter: &ExposureFilter,
    ) -> Result<usize> {
        let (mut tx, holders) = self.find_holders(scope, exposed).await?;
        Ok(store::exposure::count(&mut tx, &holders, &query_of(scope, filter)).await? as usize)
    }

    async fn find_holders(
        &self,
        context: &WorkspaceContext,
        exposed: Exposed<'_>,
    ) -> Result<(PooledConnection, Holders)> {
        let mut tx = self.database.begin(&context.share).await?;
        store::transaction::plan_each_time(&mut tx).await?;
        let (revisions, name): (Vec<Digest>, _) = match exposed {
            Exposed::Revision(revision) => {
                let not_found = |_| Error::not_found(ErrorCode::RevisionNotFound, revision);
                (vec![revision.parse().map_err(not_found)?], None)
            }
            Exposed::Name(name) => {
                let not_found = |_| Error::not_found(ErrorCode::SkillNotFound, name);
                name.parse::<Name>().map_err(not_found)?;
                let past = store::history::list(&mut tx, &context.workspace.chain, &[name]).await?;
                (past.iter().map(|past| past.revision).collect(), Some(name))
            }
        };
        let holders = store::exposure::holders(&mut tx, &revisions, name).await?;
        Ok((tx, holders))
    }
}

fn query_of(context: &WorkspaceContext, filter: &ExposureFilter) -> ExposureQuery {
    let within = context.workspace.id;
    ExposureQuery { within, is_loaded: filter.loaded, since: filter.created_after }
}

fn describe(row: ExposureRow, Holding { revision, skills }: Holding) -> Exposure {
    Exposure {
        delegation: row.id,
        workspace: row.workspace,
        run: row.run,
        label: label(row.number),
        agent: row.agent,
        status: row.status,
        skills,
        revision: Some(revision),
        on_behalf_of: row.on_behalf_of,
        created_at: Some(row.created_at),
        loaded: row.loaded,
        last_loaded_at: row.last_loaded_at,
        exported: row.exported,
        read: row.read,
        looked: row.looked,
        experiments: describe_arms(&row.experiments.unwrap_or_default()),
    }
}
