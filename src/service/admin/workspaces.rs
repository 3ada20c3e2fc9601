//! Creating, moving and deleting workspaces.

use super::AdminService;
use crate::base::{ErrorCode, Name};
use crate::capacity::DEEPEST;
use crate::service::access::{Anywhere, InWorkspace, can};
use crate::service::change::{Change, Move};
use crate::service::common::{Precondition, Tagged, Window, Written, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::store::definitions::{GLOBAL, GLOSSARY, SYNONYMS};
use crate::store::workspaces::{self, ROOT, WorkspaceContents, WorkspaceRow};
use crate::store::{Connection, experiments};
use crate::wire::{Page, Paging, Workspace, WorkspaceRequest};

impl AdminService {
    pub async fn list_workspaces(
        &self,
        scope: &Anywhere<can::Read>,
        paging: &Paging,
    ) -> Result<Page<Workspace>> {
        let window = Window::<Name>::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let found =
            workspaces::list(&mut conn, scope.home, None, window.after.as_deref(), window.rows())
                .await?;
        Ok(window
            .page(found.into_iter().map(|workspace| (workspace.name.clone(), workspace.into()))))
    }

    pub async fn get_workspace(&self, scope: &InWorkspace<can::Read>) -> Result<Tagged<Workspace>> {
        describe(&mut *self.database.acquire(&scope.share).await?, &scope.workspace.name).await
    }

    pub async fn put_workspace(
        &self,
        scope: &Anywhere<can::Administer>,
        name: &str,
        request: WorkspaceRequest,
        precondition: &Precondition,
    ) -> Result<Written<Tagged<Workspace>>> {
        let (name, caller) = (parse_name(name)?, &scope.principal);
        let moving = self.find_move(scope, &name, &request).await?;
        let mut locked = self.writer.lock(&scope.share, moving).await?;
        let existing = workspaces::by_name(locked.conn(), &name).await?;
        let covered = existing.clone().filter(|workspace| caller.covers(workspace));
        let before =
            if covered.is_some() { Some(describe(locked.conn(), &name).await?) } else { None };
        precondition.check(before.as_ref())?;
        let old_parent = before.as_ref().and_then(|before| before.value.parent.clone());
        if let Some(reply) =
            before.filter(|_| request.parent.is_none() || request.parent == old_parent)
        {
            return Ok(Written { is_new: false, reply });
        }

        let parent_name = request.parent.as_deref().unwrap_or("default");
        let parent = workspaces::by_name(locked.conn(), parent_name)
            .await?
            .filter(|parent| caller.covers(parent));
        let parent =
            parent.ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, parent_name))?;
        let workspace = match covered {
            Some(workspace) => workspace,
            None if existing.is_some() => {
                return Err(Error::not_found(ErrorCode::WorkspaceNotFound, &name));
            }
            None => workspaces::insert(locked.conn(), &name, &parent).await?,
        };
        check_place(locked.conn(), &workspace, &parent).await?;

        let scope = scope.narrowed_to(Some(workspace), &name)?;
        let mut change = self.writer.begin_in(locked, &scope).await?;
        if existing.is_some() {
            change.guard().await?;
            workspaces::set_parent(change.conn(), &scope.workspace, &parent).await?;
            check_experiments(change.conn(), scope.workspace.id).await?;
        }
        let event = match &old_parent {
            Some(from) => ChangeEvent::WorkspaceMoved { name: &name, from, to: &parent.name },
            None => ChangeEvent::WorkspaceCreated { name: &name, parent: &parent.name },
        };
        change.emit(event);
        let mut reply = describe(change.conn(), &name).await?;
        reply.value.broken_agents = change.commit_then_report().await?.broken_agents;
        Ok(Written { is_new: existing.is_none(), reply })
    }

    /// Its tokens go with it, and its audit list moves to its parent.
    pub async fn delete_workspace(
        &self,
        scope: &InWorkspace<can::Administer>,
        precondition: &Precondition,
    ) -> Result<()> {
        let work = async |mut change: Change| {
            // Locked at once, since it must stay empty, and its row is one that revocations write.
            change.lock().await?;
            let workspace = change.workspace.clone();
            let before = describe(change.conn(), &workspace.name).await?;
            precondition.check(Some(&before))?;
            if workspace.id == ROOT {
                return Err(Error::new(
                    ErrorCode::WorkspaceIsRoot,
                    "The workspace `default` is the root, and stays.",
                ));
            }
            let contents = in_words(workspaces::contents(change.conn(), workspace.id).await?);
            if !contents.is_empty() {
                let detail = format!(
                    "The workspace `{}` still has {}. Delete those first.",
                    workspace.name,
                    contents.join(", ")
                );
                return Err(Error::new(ErrorCode::WorkspaceNotEmpty, detail));
            }
            let (name, parent) = (&workspace.name, before.value.parent.as_ref());
            let event = ChangeEvent::WorkspaceDeleted { name, parent };
            change.emit(event);
            change.audit().await?;
            workspaces::delete(change.conn(), workspace.id).await?;
            change.commit().await
        };
        self.writer.change(scope, work).await
    }

    /// `None` for a request that moves nothing, and so need wait for no change to a library.
    async fn find_move(
        &self,
        scope: &Anywhere<can::Administer>,
        name: &Name,
        request: &WorkspaceRequest,
    ) -> Result<Option<Move>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let existing = workspaces::list(&mut conn, scope.home, Some(name), None, 1).await?.pop();
        if request.parent.is_none() || existing.is_none_or(|row| row.parent == request.parent) {
            return Ok(None);
        }
        let branch = workspaces::by_id(&mut conn, scope.home).await?.chain;
        let moved = workspaces::by_name(&mut conn, name).await?;
        Ok(moved.map(|moved| Move { workspace_id: moved.id, branch }))
    }
}

/// A caller who covers the new parent and is not moving it below itself also covers the old one.
async fn check_place(
    conn: &mut Connection,
    workspace: &workspaces::Workspace,
    parent: &workspaces::Workspace,
) -> Result<()> {
    if parent.chain.contains(&workspace.id) {
        let detail = format!(
            "`{}` lies in `{}`, so it cannot be its parent. Choose another.",
            parent.name, workspace.name
        );
        return Err(Error::new(ErrorCode::WorkspaceCycle, detail));
    }
    let deepest = workspaces::subtree(conn, workspace.id)
        .await?
        .iter()
        .map(|below| below.chain.len())
        .max()
        .unwrap_or_default();
    if parent.chain.len() + 1 + deepest.saturating_sub(workspace.chain.len()) > DEEPEST {
        let detail = format!(
            "Workspaces nest {DEEPEST} deep at most, `default` included. Choose a parent nearer \
             the root."
        );
        return Err(Error::new(ErrorCode::WorkspaceTooDeep, detail));
    }
    Ok(())
}

async fn describe(conn: &mut Connection, name: &Name) -> Result<Tagged<Workspace>> {
    let found = workspaces::list(conn, ROOT, Some(name), None, 1).await?.pop();
    found
        .map(|row| Tagged::new(row.into()))
        .ok_or_else(|| Error::not_found(ErrorCode::WorkspaceNotFound, name))
}

/// The kinds of thing that a workspace holds, in the order of the alphabet.
fn in_words(contents: WorkspaceContents) -> Vec<String> {
    let held = [
        (contents.has_workspaces, "workspaces"),
        (contents.has_packs, "packs"),
        (contents.has_revocations, "revocations"),
        (contents.has_delegations, "delegations"),
    ];
    let held = held.into_iter().filter(|(has, _)| *has).map(|(_, words)| words.to_owned());
    let defined = contents.definitions.into_iter().map(|kind| match kind.as_str() {
        GLOBAL => "global capabilities".to_owned(),
        SYNONYMS => kind,
        GLOSSARY => "a glossary".to_owned(),
        _ => format!("{kind}s"),
    });
    let mut words: Vec<_> = held.chain(defined).collect();
    words.sort();
    words
}

impl From<WorkspaceRow> for Workspace {
    fn from(WorkspaceRow { name, parent, created_at }: WorkspaceRow) -> Self {
        Self { name, parent, created_at, broken_agents: Vec::new() }
    }
}

/// A move must not bring experiments that overlap into one chain.
async fn check_experiments(conn: &mut Connection, moved: i64) -> Result<()> {
    let Some(overlap) = experiments::overlap(conn, moved, None).await? else { return Ok(()) };
    let (below, above) = (overlap.name, overlap.other);
    let detail = format!(
        "The experiment `{below}` would come under `{above}`, which has the same id or skill, or a \
         hint too. Stop one of them first."
    );
    Err(Error::new(ErrorCode::ExperimentOverlaps, detail))
}
