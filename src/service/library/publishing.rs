//! Adds a draft to a pack as a version. Uploads and custom skills both end here.

use std::sync::Arc;

use uuid::Uuid;

use super::LibraryService;
use super::activation::{obstacle, switch_to};
use super::labels::Placement;
use super::pack_rows::{DEFAULT_RANK, find_version, health_of, own_pack, settings_of};
use crate::base::Name;
use crate::cache::Content;
use crate::domain::event::EventData;
use crate::domain::pack::{ArchiveError, Draft, Entry, PackVersion};
use crate::service::access::{ForChange, WorkspaceContext, can};
use crate::service::change::Change;
use crate::service::error::{Error, Result};
use crate::service::events::{ChangeEvent, WatcherHealth};
use crate::store::packs::PackRow;
use crate::store::version_patches::VersionPatch;
use crate::store::versions::NewVersion;
use crate::store::{self, Connection};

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

/// A version that its pack does not have yet. Its content must be stored.
pub(in crate::service) struct Addition<'a> {
    pub version: &'a Arc<PackVersion>,
    pub draft: &'a Draft,
    pub origin: Option<&'a str>,
    pub rolling: bool,
}

pub(super) struct Published {
    pub placement: Placement,
    /// Why it was only stored for review, although it was to be activated.
    pub obstacle: Option<Error>,
}

impl LibraryService {
    pub(super) async fn publish<P>(
        &self,
        change: &mut Change<'_>,
        scope: &ForChange<P>,
        publication: Publication<'_>,
    ) -> Result<Published> {
        let Publication { pack, version, is_labelled, draft, origin, rolling, .. } = publication;
        let workspace_id = change.workspace.id;
        let before = store::packs::nearest(change.conn(), &[workspace_id], pack).await?;
        if before.is_none() {
            if !scope.is_dry_run() {
                scope.principal.require_to::<can::Curate>("create a pack")?;
            }
            store::packs::insert(change.conn(), workspace_id, pack, DEFAULT_RANK).await?;
        }
        let stored = own_pack(change, pack).await?;
        let pack_id = stored.id;

        let placement = match &before {
            Some(pack) => self.place(change, pack, version, draft, is_labelled).await?,
            None => Placement::new(version.clone()),
        };
        let version = &placement.version;
        if placement.id.is_none() {
            let addition = Addition { version, draft, origin, rolling };
            self.add_version(change, scope, &stored, addition).await?;
        }
        let row = find_version(change.conn(), &stored, &version.version).await?;
        let obstacle = match publication.activate && !scope.is_dry_run() {
            true => obstacle(change.conn(), &stored, &row).await?,
            false => None,
        };
        let activate = publication.activate && obstacle.is_none();
        if !activate && placement.id.is_none() {
            change.announce(EventData::VersionPending {
                pack: pack.to_string(),
                version: version.version.clone(),
                origin: origin.map(str::to_owned),
                concerns: Vec::new(),
            });
        }

        let rank = publication.rank.filter(|_| obstacle.is_none());
        store::packs::update(change.conn(), pack_id, None, rank).await?;
        if activate {
            switch_to(change, &stored, &row).await?;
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
        Ok(Published { placement, obstacle })
    }

    pub(in crate::service) async fn add_version(
        &self,
        change: &mut Change<'_>,
        context: &WorkspaceContext,
        pack: &PackRow,
        Addition { version, draft, origin, rolling }: Addition<'_>,
    ) -> Result<Uuid> {
        let (id, pack_id) = (Uuid::now_v7(), pack.id);
        let (created_by, creator) = (context.principal.actor(), context.principal.key());
        let patch = self.patch_for(change.conn(), pack, version, draft).await?;
        let patch = patch.as_ref();
        let new =
            NewVersion { id, pack_id, version, draft, origin, rolling, created_by, creator, patch };
        store::versions::insert(change.conn(), new).await?;
        self.views.keep(id, version);
        change.emit(ChangeEvent::VersionUploaded {
            pack: &pack.name,
            version,
            origin,
            is_patch: patch.is_some(),
        });
        Ok(id)
    }

    async fn patch_for(
        &self,
        conn: &mut Connection,
        pack: &PackRow,
        version: &PackVersion,
        draft: &Draft,
    ) -> Result<Option<VersionPatch>> {
        if !store::patches::are_wanted(conn, version.entries().len() + draft.loose_files.len())
            .await?
        {
            return Ok(None);
        }
        let Some(last) = store::bases::find(conn, pack.id, None).await? else { return Ok(None) };
        let old = self.views.version(conn, last.id).await?;
        let old = (&*old, &store::versions::loose_files(conn, last.id).await?[..]);
        Ok(store::version_patches::after(conn, last.id, old, (version, &draft.loose_files)).await?)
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
