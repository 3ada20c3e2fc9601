//! Adds a draft to a pack as a version. Uploads and custom skills both end here.

use std::sync::Arc;

use uuid::Uuid;

use super::LibraryService;
use super::labels::Placement;
use super::packs::{health_of, own_pack, settings_of};
use crate::base::Name;
use crate::cache::Content;
use crate::domain::pack::{ArchiveError, CUSTOM, Draft, Entry, PackVersion};
use crate::service::access::{WorkspaceContext, can};
use crate::service::change::Change;
use crate::service::error::Result;
use crate::service::events::{ChangeEvent, WatcherHealth};
use crate::store::versions::NewVersion;
use crate::store::{self, Connection};

const DEFAULT_RANK: i32 = 300;
/// Of the versions that watchers and custom skills make.
const ROLLING_VERSIONS_KEPT: i64 = 20;

/// A version to add to a pack, which is created if need be.
#[derive(Clone, Copy)]
pub(super) struct Publication<'a> {
    pub pack: &'a Name,
    pub version: &'a Arc<PackVersion>,
    /// Whether someone chose its label, which is otherwise made of its digest.
    pub is_labelled: bool,
    pub draft: &'a Draft,
    pub origin: Option<&'a str>,
    pub rank: Option<i32>,
    pub activate: bool,
    pub rolling: bool,
}

impl LibraryService {
    pub(super) async fn publish(
        &self,
        change: &mut Change<'_>,
        context: &WorkspaceContext,
        publication: Publication<'_>,
    ) -> Result<Placement> {
        let Publication { pack, version, is_labelled, draft, origin, rolling, .. } = publication;
        let workspace_id = change.workspace.id;
        let before = store::packs::nearest(change.conn(), &[workspace_id], pack).await?;
        let pack_id = match &before {
            Some(pack) => pack.id,
            None => {
                // Whoever has come this far with a custom skill is a curator, or in a dry run.
                if pack.as_str() != CUSTOM {
                    context.principal.require_to::<can::Curate>("create a pack")?;
                }
                store::packs::insert(change.conn(), workspace_id, pack, DEFAULT_RANK).await?
            }
        };

        let placement = match &before {
            Some(pack) => self.place(change, pack, version, draft, is_labelled).await?,
            None => Placement::new(version.clone()),
        };
        let version = &placement.version;
        let id = match placement.id {
            Some(id) => id,
            None => {
                let id = Uuid::now_v7();
                let created_by = context.principal.actor();
                store::versions::insert(
                    change.conn(),
                    NewVersion { id, pack_id, version, draft, origin, rolling, created_by },
                )
                .await?;
                self.views.keep(id, version);
                change.emit(ChangeEvent::VersionUploaded { pack, version, origin });
                id
            }
        };

        store::packs::update(change.conn(), pack_id, None, publication.rank).await?;
        if publication.activate {
            store::packs::activate(change.conn(), pack_id, id).await?;
            let troubles = if rolling { draft.troubles() } else { Vec::new() };
            store::packs::set_health(change.conn(), pack_id, None, Some(&troubles)).await?;
            let before = before.as_ref().map(health_of).unwrap_or_default();
            let after = WatcherHealth { failure: None, troubles: &troubles };
            change.emit(ChangeEvent::WatcherReported { pack, before, after });
        }
        if rolling {
            let pinned = change.pinned_revisions();
            store::versions::prune(change.conn(), pack_id, ROLLING_VERSIONS_KEPT, &pinned).await?;
        }
        let stored = own_pack(change, pack).await?;
        let after = settings_of(&stored);
        let event = match before.as_ref().map(settings_of) {
            Some(before) => ChangeEvent::PackUpdated { name: pack, before, after },
            None => ChangeEvent::PackCreated { name: pack, settings: after },
        };
        change.emit(event);
        Ok(placement)
    }

    /// Has a draft read each file that is stored already as it was read then.
    pub(super) async fn keep_stored_readings(
        &self,
        context: &WorkspaceContext,
        draft: &mut Draft,
    ) -> Result<()> {
        let guessed = draft.guessed_revisions();
        if guessed.is_empty() {
            return Ok(());
        }
        let mut conn = self.database.acquire(&context.share).await?;
        let stored = store::content::revisions(&mut conn, &guessed).await?;
        drop(conn);
        for revision in stored.into_values() {
            draft.keep_stored_reading(revision, &self.limits).map_err(ArchiveError::Scratch)?;
        }
        Ok(())
    }
}

/// Adds entries of a stored version to a draft.
pub(super) async fn carry_over(
    conn: &mut Connection,
    draft: &mut Draft,
    entries: Vec<&Entry>,
) -> Result<()> {
    let digests: Vec<_> = entries.iter().map(|entry| entry.revision).collect();
    let revisions = Content::fetch_revisions(conn, &digests).await?;
    for entry in entries {
        draft.add(entry.clone(), Arc::clone(&revisions[&entry.revision]));
    }
    Ok(())
}
