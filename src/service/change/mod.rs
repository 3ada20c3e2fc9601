//! The one way in which packs, grants, workspaces, tokens and revocations change: in a transaction
//! that is checked against the agents below, audited, and stamped under the installation's lock.

mod candidates;
mod rehearsal;
mod revoking;
mod survey;
mod verdict;
mod writer;

use std::sync::Arc;

use survey::{Guarded, Survey, read_guarded};
use tokio::task::spawn_blocking;
use uuid::Uuid;
pub use verdict::{OnBreak, causes, is_decisive, judge};
pub use writer::{ChangeWriter, Move};

use crate::base::{Digest, ErrorCode};
use crate::cache::KnownLayers;
use crate::capacity::Permit;
use crate::domain::event::EventData;
use crate::domain::library::{Edits, Effect, Library, LocalEffect, StoppedExperiment};
use crate::service::access::{ForChange, WorkspaceContext};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::feed;
use crate::store::audit::AuditRecord;
use crate::store::feed::NewEvent;
use crate::store::workspaces::{self, Renewal, Workspace};
use crate::store::{self, Connection, PooledConnection};

/// A transaction in which one workspace changes. Dropping it undoes everything.
pub struct Change<'a> {
    writer: &'a ChangeWriter,
    actor: &'a str,
    conn: PooledConnection,
    slot: Option<Arc<Permit>>,
    /// As it stood when the change's turn came.
    pub workspace: Workspace,
    /// Whether it holds the installation's lock.
    is_locked: bool,
    /// The libraries here and below before the change, if its effect on agents is to be checked.
    guarded: Vec<Guarded>,
    /// These wait for the lock, so that the audit list is in the order of commits.
    unwritten: Vec<AuditRecord>,
    announcements: Vec<NewEvent>,
    /// Why it may not be committed.
    obstacles: Vec<Error>,
    stopped: Vec<StoppedExperiment>,
    edits: Edits,
    renewal: Option<Renewal>,
    min_reader: Option<i32>,
}

impl<'a> Change<'a> {
    async fn new(
        writer: &'a ChangeWriter,
        context: &'a WorkspaceContext,
        mut conn: PooledConnection,
        slot: Option<Arc<Permit>>,
        is_locked: bool,
    ) -> Result<Self> {
        let name = &context.workspace.name;
        let workspace = workspaces::by_name(&mut conn, name)
            .await?
            .filter(|workspace| context.principal.covers(workspace))
            .ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, name))?;
        let (actor, guarded, unwritten) = (context.principal.actor(), Vec::new(), Vec::new());
        Ok(Self {
            writer,
            actor,
            conn,
            slot,
            workspace,
            is_locked,
            guarded,
            unwritten,
            announcements: Vec::new(),
            obstacles: Vec::new(),
            stopped: Vec::new(),
            edits: Edits::default(),
            renewal: None,
            min_reader: None,
        })
    }

    pub fn conn(&mut self) -> &mut Connection {
        &mut self.conn
    }

    pub fn actor(&self) -> &'a str {
        self.actor
    }

    /// The library before the change. Ask before writing anything.
    pub async fn before(&mut self) -> Result<Arc<Library>> {
        match self.writer.views.peek(&self.workspace) {
            Some(library) => Ok(library.into()),
            None => self.after().await,
        }
    }

    /// The library with what has been written so far.
    pub async fn after(&mut self) -> Result<Arc<Library>> {
        let (views, mut known) = (&self.writer.views, KnownLayers::new());
        Ok(views.load(&mut self.conn, self.workspace.id, &mut known).await?.into())
    }

    /// Makes `finish` work out what the change does to agents, and returns the library before it.
    pub async fn guard(&mut self) -> Result<Arc<Library>> {
        if self.guarded.is_empty() {
            self.guarded =
                read_guarded(&self.writer.views, &mut self.conn, self.workspace.id).await?;
        }
        let here = self.guarded.first().ok_or_else(Error::concurrent_change)?;
        Ok(here.before.clone())
    }

    /// The libraries here and below, before the change. It must be guarded.
    pub fn guarded_libraries(&self) -> impl Iterator<Item = &Library> {
        self.guarded.iter().map(|guarded| &*guarded.before)
    }

    /// The revisions that grants here and below pin. The change must be guarded.
    pub fn pinned_revisions(&self) -> Vec<Digest> {
        self.guarded_libraries().flat_map(Library::pinned_revisions).collect()
    }

    /// Runs `work` off the async threads, on the account of the change's slot.
    pub async fn compute<T: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        Ok(match &self.slot {
            Some(slot) => slot.run(work).await?,
            None => spawn_blocking(work).await?,
        })
    }

    /// Says what has been written. Every write must, or other replicas would not learn of it.
    pub fn emit(&mut self, event: ChangeEvent) {
        if !event.changes_nothing() {
            self.renewal = self.renewal.max(event.renewal());
            self.min_reader = self.min_reader.max(event.min_reader());
            event.add_to(&mut self.edits);
            self.unwritten.push(event.audit_record());
            event.announcement().into_iter().for_each(|data| self.announce(data));
        }
    }

    /// Tells readers of events, and webhooks, if the change commits.
    pub fn announce(&mut self, data: EventData) {
        let (workspace_id, actor) = (self.workspace.id, self.actor.to_owned());
        self.announcements.push(NewEvent { workspace_id, actor, data });
    }

    /// Has the change refused, forced or not. A dry run goes on, and tells of it beside the effect.
    pub fn obstruct(&mut self, refusal: Error) {
        self.obstacles.push(refusal);
    }

    /// Takes the installation's lock. Committing does so too, so call it only for a write that
    /// every revocation must wait for anyway.
    pub async fn lock(&mut self) -> Result<()> {
        if !self.is_locked {
            // Release 0.1.0 takes this lock first, and may now be waiting for a row of ours.
            if !store::installation::lock_unless_needed_by_holder(&mut self.conn).await? {
                return Err(Error::concurrent_change());
            }
            self.check_stamps().await?;
            self.is_locked = true;
        }
        Ok(())
    }

    /// Adds what has been emitted to the audit list, and returns the ids of those rows. Committing
    /// does so too.
    pub async fn audit(&mut self) -> Result<Vec<Uuid>> {
        self.lock().await?;
        let records = std::mem::take(&mut self.unwritten);
        if records.is_empty() {
            return Ok(Vec::new());
        }
        Ok(store::audit::insert(&mut self.conn, &self.workspace, self.actor, &records).await?)
    }

    /// Works out the effect, and commits unless that is refused or this is a dry run.
    pub async fn finish<P>(mut self, scope: &ForChange<P>, on_break: OnBreak) -> Result<Effect> {
        let options = scope.options();
        if !options.dry_run {
            self.check_obstacles()?;
        }
        let mut effect = self.effect(is_decisive(options, on_break)).await?;
        effect.stopped_experiments.extend(self.stopped.iter().cloned());
        effect.obstacles = self.obstacles.iter().map(Error::as_diagnostic).collect();
        match judge(effect, options, on_break) {
            Ok(effect) if !options.dry_run => {
                let broken = &effect.broken_agents;
                if !broken.is_empty() || effect.effect_incomplete {
                    let was_forced = on_break == OnBreak::Refuse && options.force;
                    let rows = self.audit().await?;
                    store::audit::note_breakage(&mut self.conn, &rows, was_forced, broken).await?;
                }
                self.stop_own(&effect.stopped_experiments).await?;
                self.write_out().await.map(|()| effect)
            }
            outcome => {
                self.conn.rollback().await?;
                if !self.is_locked {
                    self.check_stamps().await?;
                }
                outcome
            }
        }
    }

    /// For a change that holds the installation's lock, which must not wait for the effect.
    pub async fn commit_then_report(mut self) -> Result<Effect> {
        self.write_out().await?;
        self.effect(true).await
    }

    pub async fn commit(mut self) -> Result<()> {
        self.write_out().await
    }

    fn check_obstacles(&self) -> Result<()> {
        self.obstacles.first().cloned().map_or(Ok(()), Err)
    }

    async fn write_out(&mut self) -> Result<()> {
        self.check_obstacles()?;
        self.audit().await?;
        if let Some(version) = self.min_reader {
            store::installation::raise_min_reader(&mut self.conn, version).await?;
        }
        // A write that changed nothing leaves every replica's view valid.
        if let Some(renewal) = self.renewal {
            workspaces::restamp(&mut self.conn, self.workspace.id, renewal).await?;
        }
        feed::publish(&mut self.conn, &self.announcements).await?;
        Ok(self.conn.commit().await?)
    }

    async fn effect(&mut self, is_decisive: bool) -> Result<Effect> {
        if self.edits == Edits::default() {
            return Ok(Effect::none());
        }
        let (mut survey, mut known) = (Survey::new(is_decisive), KnownLayers::new());
        let (edits, limits) = (Arc::new(self.edits.clone()), self.writer.limits);
        for Guarded { workspace, before, .. } in self.guarded.clone() {
            if survey.passes_over(&workspace) {
                continue;
            }
            let after = match self.writer.views.load(&mut self.conn, workspace.id, &mut known).await
            {
                // It has been deleted since this change committed.
                Err(sqlx::Error::RowNotFound) if self.is_locked => continue,
                loaded => loaded?,
            };
            let (mut before, edits) = (Library::clone(&before), edits.clone());
            // What a revocation has broken meanwhile is not this change's doing.
            if !self.is_locked {
                before.revocations = after.revocations.clone();
            }
            let compare = move || LocalEffect::of_change(&before, &after, &edits, &limits);
            survey.add(&workspace, self.compute(compare).await?);
        }
        survey.finish(&mut self.conn, self.workspace.id).await
    }

    /// Fails if a library that the change has read was changed by another. Revocations do not
    /// count: none is ever refused, so each may be taken to have come before or after.
    async fn check_stamps(&mut self) -> Result<()> {
        let (id, began_at) = (self.workspace.id, self.workspace.library_stamp());
        let is_current = if self.guarded.is_empty() {
            workspaces::by_id(&mut self.conn, id).await?.library_stamp() == began_at
        } else {
            let now = workspaces::defining_subtree(&mut self.conn, id).await?;
            let stamp_below = |workspace: &Workspace, has_library: bool| {
                (has_library && workspace.id != id).then(|| workspace.library_stamp())
            };
            let seen = self.guarded.iter();
            let seen = seen.filter_map(|one| stamp_below(&one.workspace, one.has_library));
            now.first().is_some_and(|(here, _)| here.library_stamp() == began_at)
                && now.iter().filter_map(|(one, has)| stamp_below(one, *has)).eq(seen)
        };
        if is_current { Ok(()) } else { Err(Error::concurrent_change()) }
    }
}
