//! Stores a draft's content, and adds it to a pack as a version. Uploads and custom skills both end here.

use std::collections::BTreeMap;
use std::sync::Arc;

use sqlx::{Postgres, Transaction};
use uuid::Uuid;

use super::access::Context;
use super::change::Change;
use super::packs::{Health, PackSettings};
use super::{Error, Result, Service, blocking, can};
use crate::base::{Digest, ErrorCode, Name};
use crate::cache::Content;
use crate::domain::pack::{ArchiveError, Draft, Entry, PackVersion};
use crate::store::versions::NewVersion;
use crate::store::{self, Connection};

const DEFAULT_RANK: i32 = 300;
/// Of the versions that watchers and custom skills make.
const ROLLING_VERSIONS_KEPT: i64 = 20;
const BLOBS_PER_STATEMENT: usize = 128;
const BYTES_PER_STATEMENT: u64 = 8 << 20;
const REVISIONS_PER_STATEMENT: usize = 500;

/// A version to add to a pack, which is created if need be.
pub(super) struct Publication<'a> {
    pub pack: &'a Name,
    pub version: &'a Arc<PackVersion>,
    pub draft: &'a Draft,
    pub origin: Option<&'a str>,
    pub rank: Option<i32>,
    pub activate: bool,
    pub rolling: bool,
}

impl Service {
    /// Begins an import's transaction with its slow part, which needs no lock.
    pub(super) async fn store_content(
        &self,
        draft: &Arc<Draft>,
    ) -> Result<Transaction<'static, Postgres>> {
        let mut tx = self.pool.begin().await?;
        store::installation::hold_content(&mut tx).await?;
        let known = store::content::known_revisions(
            &mut tx,
            &draft.revisions.keys().copied().collect::<Vec<_>>(),
        )
        .await?;
        let new: Vec<_> = draft
            .revisions
            .values()
            .filter(|revision| !known.contains(&revision.digest))
            .map(|revision| &**revision)
            .collect();
        let files = new.iter().flat_map(|revision| &revision.files).chain(&draft.loose_files);
        let sizes = files.map(|file| (file.sha256, file.size)).collect();
        store_blobs(&mut tx, draft, sizes).await?;
        for revisions in new.chunks(REVISIONS_PER_STATEMENT) {
            store::content::insert_revisions(&mut tx, revisions).await?;
        }
        Ok(tx)
    }

    /// Returns whether the version is new.
    pub(super) async fn publish(
        &self,
        change: &mut Change<'_>,
        context: &Context,
        publication: Publication<'_>,
    ) -> Result<bool> {
        let Publication { pack, version, draft, origin, rolling, .. } = publication;
        let workspace_id = change.workspace.id;
        let before = store::packs::nearest(change.conn(), &[workspace_id], pack).await?;
        let pack_id = match &before {
            Some(pack) => pack.id,
            None => {
                context.caller.require_to::<can::Curate>("create a pack")?;
                store::packs::insert(change.conn(), workspace_id, pack, DEFAULT_RANK).await?
            }
        };

        let existing = store::versions::find(change.conn(), pack_id, &version.version).await?;
        let id = match &existing {
            Some((id, existing)) if existing.digest == version.digest => *id,
            Some(_) => {
                let detail = format!(
                    "The pack `{pack}` has a version `{}` with other content. Upload under a new version.",
                    version.version
                );
                return Err(Error::new(ErrorCode::PackVersionExists, detail));
            }
            None => {
                let id = Uuid::now_v7();
                let created_by = &context.caller.actor;
                store::versions::insert(
                    change.conn(),
                    NewVersion { id, pack_id, version, draft, origin, rolling, created_by },
                )
                .await?;
                self.replica.views.share(id, version);
                let record = serde_json::json!({ "digest": version.digest, "origin": origin });
                change
                    .audit(
                        "version.upload",
                        &format!("{pack}@{}", version.version),
                        None,
                        Some(record),
                    )
                    .await?;
                id
            }
        };

        store::packs::update(change.conn(), pack_id, None, publication.rank).await?;
        if publication.activate {
            store::packs::activate(change.conn(), pack_id, id).await?;
            let troubles = if rolling { draft.troubles() } else { Vec::new() };
            store::packs::set_health(change.conn(), pack_id, None, Some(&troubles)).await?;
            let had = before
                .as_ref()
                .map(|pack| (pack.summary.watcher_failure.as_deref(), &pack.troubles[..]))
                .unwrap_or_default();
            change
                .audit("pack.watcher", pack, Health::of(had.0, had.1), Health::of(None, &troubles))
                .await?;
        }
        if rolling {
            let pinned = change.pinned_revisions();
            store::versions::prune(change.conn(), pack_id, ROLLING_VERSIONS_KEPT, &pinned).await?;
        }
        let after = store::packs::nearest(change.conn(), &[workspace_id], pack).await?;
        let action = if before.is_some() { "pack.update" } else { "pack.create" };
        change
            .audit(
                action,
                pack,
                before.as_ref().map(PackSettings::of),
                after.as_ref().map(PackSettings::of),
            )
            .await?;
        Ok(existing.is_none())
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

async fn store_blobs(
    conn: &mut Connection,
    draft: &Arc<Draft>,
    sizes: BTreeMap<Digest, u64>,
) -> Result<()> {
    let known =
        store::content::known_blobs(conn, &sizes.keys().copied().collect::<Vec<_>>()).await?;
    let mut missing = sizes.into_iter().filter(|(digest, _)| !known.contains(digest)).peekable();
    while missing.peek().is_some() {
        let (mut digests, mut bytes) = (Vec::new(), 0);
        while let Some((digest, size)) =
            missing.next_if(|_| digests.len() < BLOBS_PER_STATEMENT && bytes < BYTES_PER_STATEMENT)
        {
            digests.push(digest);
            bytes += size;
        }
        let draft = draft.clone();
        let read = move || {
            digests
                .into_iter()
                .map(|digest| Ok((digest, draft.contents.get(&digest)?)))
                .collect::<std::io::Result<Vec<_>>>()
        };
        store::content::insert_blobs(conn, &blocking(read).await?.map_err(ArchiveError::Scratch)?)
            .await?;
    }
    Ok(())
}
