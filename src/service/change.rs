//! The one way in which packs, grants, workspaces and revocations change: locked, checked, audited, stamped.

use std::sync::Arc;

use serde::Serialize;
use sqlx::{Postgres, Transaction};

use super::access::Context;
use super::{Error, Result, Service, blocking};
use crate::base::{Diagnostic, Digest, ErrorCode, Limits, Name, text};
use crate::domain::grant::Agent;
use crate::domain::library::Library;
use crate::store::workspaces::Workspace;
use crate::store::{self, Connection};
use crate::wire::{BrokenAgent, ChangeOptions};

/// Dropping it undoes everything.
pub struct Change<'a> {
    service: &'a Service,
    actor: &'a str,
    tx: Transaction<'static, Postgres>,
    /// As it stands now that the lock is held.
    pub workspace: Workspace,
    /// The libraries here and below before the change, if its effect on agents is to be checked.
    guarded: Vec<(i64, Arc<Library>)>,
    /// Set by `audit`.
    needs_stamp: bool,
}

impl Service {
    pub(super) async fn change<'a>(&'a self, context: &'a Context) -> Result<Change<'a>> {
        self.change_in(self.pool.begin().await?, context).await
    }

    /// For a change whose slow part has been done in `tx` already, without the lock.
    pub(super) async fn change_in<'a>(
        &'a self,
        mut tx: Transaction<'static, Postgres>,
        context: &'a Context,
    ) -> Result<Change<'a>> {
        store::installation::lock(&mut tx).await?;
        let name = &context.workspace.name;
        let workspace = store::workspaces::by_name(&mut tx, name)
            .await?
            .filter(|workspace| context.caller.covers(workspace));
        let workspace =
            workspace.ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, name))?;
        Ok(Change {
            service: self,
            actor: &context.caller.actor,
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
        Ok(self.service.replica.views.load(&mut self.tx, self.workspace.id).await?.into())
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

    /// Records one thing that was done. `before` or `after` is `None` for what did not, or no longer, exists.
    /// Every write must show here as a difference, since that is what makes replicas load their views anew.
    pub async fn audit<T: Serialize>(
        &mut self,
        action: &str,
        target: &str,
        before: Option<T>,
        after: Option<T>,
    ) -> Result<()> {
        let record = store::audit::Record {
            actor: self.actor,
            action,
            target,
            before: text::json(&before),
            after: text::json(&after),
        };
        if record.before != record.after {
            self.needs_stamp = true;
            store::audit::insert(&mut self.tx, &self.workspace, record).await?;
        }
        Ok(())
    }

    /// Commits, unless this is a dry run or agents would break unasked.
    pub async fn finish(mut self, options: ChangeOptions) -> Result<Vec<BrokenAgent>> {
        let mut broken = Vec::new();
        for (id, before) in std::mem::take(&mut self.guarded) {
            let after = self.service.replica.views.load(&mut self.tx, id).await?;
            let limits = self.service.limits;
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
        self.commit_unstamped().await
    }

    /// For a change that no library depends on.
    pub async fn commit_unstamped(self) -> Result<()> {
        Ok(self.tx.commit().await?)
    }

    async fn unchanged(&mut self, workspace: &Workspace) -> Result<Arc<Library>> {
        let views = &self.service.replica.views;
        match views.peek(workspace) {
            Some(view) => Ok(view.library.clone()),
            None => Ok(views.load(&mut self.tx, workspace.id).await?.into()),
        }
    }
}

/// The agents that resolve in `before` and are still defined, but no longer resolve, in `after`.
fn broken_agents(before: &Library, after: &Library, limits: &Limits) -> Vec<BrokenAgent> {
    let stages: Vec<Option<&Name>> =
        std::iter::once(None).chain(after.stages().into_iter().map(Some)).collect();
    let mut broken = Vec::new();
    for agent in after.ids::<Agent>() {
        for stage in &stages {
            let resolve = |library: &Library| {
                library
                    .resolve(agent, stage.map(Name::as_str), limits)
                    .errors()
                    .cloned()
                    .collect::<Vec<_>>()
            };
            let diagnostics = resolve(after);
            let fails = !diagnostics.is_empty();
            if fails && resolve(before).is_empty() {
                broken.push(BrokenAgent {
                    workspace: after.workspace(0).clone(),
                    agent: agent.clone(),
                    stage: stage.cloned(),
                    diagnostics,
                });
            }
            // An agent that fails alone fails in every stage, and once is enough to say so.
            if fails && stage.is_none() {
                break;
            }
        }
    }
    broken
}

fn would_break(broken: Vec<BrokenAgent>) -> Error {
    let causes = broken.iter().flat_map(|broken| {
        let stage =
            broken.stage.as_ref().map(|stage| format!(", stage `{stage}`")).unwrap_or_default();
        broken.diagnostics.iter().map(move |cause| Diagnostic {
            message: format!(
                "Agent `{}` in `{}`{stage}: {}",
                broken.agent, broken.workspace, cause.message
            ),
            ..cause.clone()
        })
    });
    let mut agents: Vec<_> = broken.iter().map(|broken| &broken.agent).collect();
    agents.sort();
    agents.dedup();
    let detail = format!(
        "The change would break {}, so it was not made. Mend their grants first, or force it.",
        text::quote_all(agents)
    );
    Error::new(ErrorCode::WouldBreakAgents, detail)
        .with(causes.collect())
        .with_broken_agents(broken)
}
