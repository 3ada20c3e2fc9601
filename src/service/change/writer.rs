//! The two ways to begin a change, and the locks that each takes.

use std::sync::Arc;

use super::Change;
use super::survey::{Guarded, read_guarded};
use crate::base::{ErrorCode, Limits};
use crate::cache::Views;
use crate::capacity::{Capacity, Lane, Permit, Quota, Share};
use crate::domain::pack::Draft;
use crate::service::access::WorkspaceContext;
use crate::service::error::Result;
use crate::service::uploads::store_content;
use crate::store::{self, Connection, Database, PooledConnection};

#[derive(Clone)]
pub struct ChangeWriter {
    pub(super) database: Database,
    pub(super) views: Arc<Views>,
    /// Few, since a change may wait for a lock with its connection in hand.
    slots: Quota,
    pub(super) compute: Quota,
    pub(super) limits: Limits,
}

/// A transaction that holds the installation's lock, for a change that has yet to find its
/// workspace.
pub struct Locked {
    conn: PooledConnection,
    slot: Option<Arc<Permit>>,
    guarded: Vec<Guarded>,
}

/// A workspace that is about to get another parent.
pub struct Move {
    pub workspace_id: i64,
    /// The chain of a workspace that holds both parents.
    pub branch: Vec<i64>,
}

impl ChangeWriter {
    pub(in crate::service) fn new(
        database: Database,
        views: Arc<Views>,
        capacity: &Capacity,
        limits: Limits,
    ) -> Self {
        let (slots, compute) = (capacity.changes.clone(), capacity.compute.clone());
        Self { database, views, slots, compute, limits }
    }

    /// Makes a change to a library, which may take long. It holds off only the changes in its own
    /// branch of workspaces, and takes the installation's lock just to commit.
    ///
    /// If it collides with another write, as it may with one of an older release, `work` runs again
    /// with that lock held throughout.
    pub async fn change<'a, T, F: Future<Output = Result<T>>>(
        &'a self,
        context: &'a WorkspaceContext,
        work: impl Fn(Change<'a>) -> F,
    ) -> Result<T> {
        self.attempt_twice(context, None, work).await
    }

    /// The same, after storing an upload's content in its transaction, with no lock.
    pub async fn import<'a, T, F: Future<Output = Result<T>>>(
        &'a self,
        context: &'a WorkspaceContext,
        draft: &Arc<Draft>,
        work: impl Fn(Change<'a>) -> F,
    ) -> Result<T> {
        self.attempt_twice(context, Some(draft), work).await
    }

    /// Begins a change of a few rows, under the installation's lock. In the lane of revocations,
    /// it waits for no library's change but one that is committing.
    pub async fn begin_brief<'a>(
        &'a self,
        context: &'a WorkspaceContext,
        lane: Lane,
    ) -> Result<Change<'a>> {
        let locked = self.lock(&context.share.in_lane(lane), None).await?;
        self.begin_in(locked, context).await
    }

    /// For a move, it first holds off the changes in the branch, and reads the libraries to guard.
    pub async fn lock(&self, share: &Share, moving: Option<Move>) -> Result<Locked> {
        // That lane has one connection, which is as good as a slot.
        let slot = match share.lane {
            Lane::Revocations => None,
            Lane::General | Lane::Workers => Some(self.slots.acquire(share).await?.into()),
        };
        let mut conn = self.database.begin(share).await?;
        let mut guarded = Vec::new();
        if let Some(Move { workspace_id, branch }) = moving {
            store::workspaces::lock_branch(&mut conn, &branch).await?;
            guarded = read_guarded(&self.views, &mut conn, workspace_id).await?;
        }
        store::installation::lock(&mut conn).await?;
        Ok(Locked { conn, slot, guarded })
    }

    pub async fn begin_in<'a>(
        &'a self,
        Locked { conn, slot, guarded }: Locked,
        context: &'a WorkspaceContext,
    ) -> Result<Change<'a>> {
        Ok(Change { guarded, ..Change::new(self, context, conn, slot, true).await? })
    }

    async fn attempt_twice<'a, T, F: Future<Output = Result<T>>>(
        &'a self,
        context: &'a WorkspaceContext,
        draft: Option<&Arc<Draft>>,
        work: impl Fn(Change<'a>) -> F,
    ) -> Result<T> {
        let slot = Arc::new(self.slots.acquire(&context.share).await?);
        let mut is_locked = false;
        loop {
            let mut conn = self.database.begin(&context.share).await?;
            if let Some(draft) = draft {
                store_content(&mut conn, draft).await?;
            }
            store::workspaces::lock_branch(&mut conn, &context.workspace.chain).await?;
            if is_locked {
                store::installation::lock(&mut conn).await?;
            }
            let change = Change::new(self, context, conn, Some(slot.clone()), is_locked).await?;
            match Box::pin(work(change)).await {
                Err(error) if error.code == ErrorCode::ConcurrentChange && !is_locked => {
                    is_locked = true;
                }
                outcome => return outcome,
            }
        }
    }
}

impl Locked {
    pub fn conn(&mut self) -> &mut Connection {
        &mut self.conn
    }
}
