//! The one way in which packs, grants, workspaces, tokens and revocations change: under the
//! installation's lock, checked against the agents below, audited, and stamped.

mod guard;

use std::sync::Arc;

use guard::{broken_agents, would_break};
use sqlx::{PgPool, Postgres, Transaction};

use crate::base::{Digest, ErrorCode, Limits};
use crate::cache::Views;
use crate::domain::library::Library;
use crate::service::access::WorkspaceContext;
use crate::service::common::blocking;
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::store::workspaces::Workspace;
use crate::store::{self, Connection};
use crate::wire::{BrokenAgent, ChangeOptions};

/// Begins changes.
#[derive(Clone)]
pub struct ChangeWriter {
    pub(super) pool: PgPool,
    pub(super) views: Arc<Views>,
    pub(super) limits: Limits,
}

/// A transaction that holds the installation's lock. Dropping it undoes everything.
pub struct Change<'a> {
    writer: &'a ChangeWriter,
    actor: &'a str,
    tx: Transaction<'static, Postgres>,
    /// As it stands now that the lock is granted.
    pub workspace: Workspace,
    /// The libraries here and below before the change, if its effect on agents is to be checked.
    guarded: Vec<(i64, Arc<Library>)>,
    /// Whether some event needs new stamps.
    needs_stamp: bool,
}

impl ChangeWriter {
    pub async fn begin<'a>(&'a self, context: &'a WorkspaceContext) -> Result<Change<'a>> {
        self.begin_in(self.pool.begin().await?, context).await
    }

    /// For a change whose slow part has been done in `tx` already, without the lock.
    pub async fn begin_in<'a>(
        &'a self,
        mut tx: Transaction<'static, Postgres>,
        context: &'a WorkspaceContext,
    ) -> Result<Change<'a>> {
        store::installation::lock(&mut tx).await?;
        let name = &context.workspace.name;
        let workspace = store::workspaces::by_name(&mut tx, name)
            .await?
            .filter(|workspace| context.principal.covers(workspace));
        let workspace =
            workspace.ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, name))?;
        Ok(Change {
            writer: self,
            actor: context.principal.actor(),
            tx,
            workspace,
            guarded: Vec::new(),
            needs_stamp: false,
        })
    }
}

impl Change<'_> {
    pub fn conn(&mut self) -> &mut Connection {
        &mut self.tx
    }

    /// The library before the change. Ask before writing anything.
    pub async fn before(&mut self) -> Result<Arc<Library>> {
        self.unchanged(&self.workspace.clone()).await
    }

    /// The library with what has been written so far.
    pub async fn after(&mut self) -> Result<Arc<Library>> {
        Ok(self.writer.views.load(&mut self.tx, self.workspace.id).await?.into())
    }

    /// Makes `finish` look for agents that the change breaks, and returns the library before it.
    pub async fn guard(&mut self) -> Result<Arc<Library>> {
        for workspace in store::workspaces::subtree(&mut self.tx, self.workspace.id).await? {
            let library = self.unchanged(&workspace).await?;
            self.guarded.push((workspace.id, library));
        }
        self.guarded
            .first()
            .map(|(_, library)| library.clone())
            .ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, &self.workspace.name))
    }

    /// The revisions that grants here and below pin. The change must be guarded.
    pub fn pinned_revisions(&self) -> Vec<Digest> {
        self.guarded.iter().flat_map(|(_, library)| library.pinned_revisions()).collect()
    }

    /// Says what has been written. Every write must, or other replicas would not learn of it.
    pub async fn emit(&mut self, event: ChangeEvent<'_>) -> Result<()> {
        if event.changes_nothing() {
            return Ok(());
        }
        self.needs_stamp |= event.needs_stamp();
        Ok(event.audit(&mut self.tx, &self.workspace, self.actor).await?)
    }

    /// Commits, unless this is a dry run or agents would break unasked.
    pub async fn finish(mut self, options: ChangeOptions) -> Result<Vec<BrokenAgent>> {
        let mut broken = Vec::new();
        for (id, before) in std::mem::take(&mut self.guarded) {
            let after = self.writer.views.load(&mut self.tx, id).await?;
            let limits = self.writer.limits;
            broken.extend(blocking(move || broken_agents(&before, &after, &limits)).await?);
        }
        if options.dry_run {
            self.tx.rollback().await?;
        } else if broken.is_empty() || options.force {
            self.commit().await?;
        } else {
            self.tx.rollback().await?;
            return Err(would_break(broken));
        }
        Ok(broken)
    }

    pub async fn commit(mut self) -> Result<()> {
        // A write that changed nothing leaves every replica's view valid.
        if self.needs_stamp {
            store::workspaces::restamp(&mut self.tx, self.workspace.id).await?;
        }
        Ok(self.tx.commit().await?)
    }

    async fn unchanged(&mut self, workspace: &Workspace) -> Result<Arc<Library>> {
        let views = &self.writer.views;
        match views.peek(workspace) {
            Some(view) => Ok(view.library.clone()),
            None => Ok(views.load(&mut self.tx, workspace.id).await?.into()),
        }
    }
}
