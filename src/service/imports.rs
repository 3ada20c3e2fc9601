//! From an upload to a stored pack version, in one transaction.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use sqlx::{Postgres, Transaction};
use uuid::Uuid;

use super::access::Context;
use super::change::Change;
use super::error::{check_label, parse_name};
use super::packs::{Health, Settings};
use super::{Error, InWorkspace, Kind, Result, Service, Written, blocking, can, take_turn};
use crate::base::{Diagnostic, Digest, Name, text};
use crate::pack::{ArchiveError, CUSTOM, Draft, Layout, PackVersion, version_fault};
use crate::store::versions::NewVersion;
use crate::store::{self, Connection};
use crate::wire::{ChangeOptions, ImportReport, UploadOptions};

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
    pub async fn upload_version(
        &self,
        scope: &InWorkspace<can::Publish>,
        pack: &str,
        options: UploadOptions,
        body: impl Read + Send + 'static,
    ) -> Result<Written<ImportReport>> {
        let pack = parse_name(pack)?;
        let activate = self.check_upload(scope, &pack, &options).await?;
        let _turn = take_turn(&self.uploads).await?;
        let (name, limits) = (pack.clone(), self.limits);
        let layout = if options.shallow { Layout::Shallow } else { Layout::Deep };
        let mut draft = blocking(move || Draft::read(body, &name, layout, &limits)).await??;
        check_draft(&draft, &options)?;
        if options.keep_last_good {
            self.keep_last_good(scope, &pack, &mut draft).await?;
        }
        // A watched folder changes far more often than the version in its `pack.yaml`.
        let label = options
            .version
            .clone()
            .or(draft.declared_version.take().filter(|_| !options.keep_last_good));
        let name = pack.clone();
        let (version, draft) =
            blocking(move || (Arc::new(draft.seal(&name, label)), Arc::new(draft))).await?;

        let indexed =
            (activate && !options.dry_run).then(|| self.anticipate_search(&pack, &version, &draft));
        let mut change = self.change_in(self.store_content(&draft).await?, scope).await?;
        let before = if activate || options.rank.is_some() {
            change.guard().await?
        } else {
            change.before().await?
        };
        let was_active = before
            .pack(&pack, 0)
            .filter(|pack| pack.depth == 0)
            .and_then(|pack| pack.active.as_deref());
        let publication = Publication {
            pack: &pack,
            version: &version,
            draft: &draft,
            origin: options.origin.as_deref(),
            rank: options.rank,
            activate,
            rolling: options.keep_last_good && activate,
        };
        let is_new = self.publish(&mut change, scope, publication).await?;
        let broken_agents =
            change.finish(ChangeOptions { dry_run: options.dry_run, force: options.force }).await?;

        indexed.into_iter().for_each(|keep| keep());
        let report = ImportReport {
            pack,
            version: version.version.clone(),
            digest: version.digest,
            active: (activate && !options.dry_run)
                || was_active.is_some_and(|active| active.version == version.version),
            dry_run: options.dry_run,
            skills: version.report(&draft.rejected),
            diagnostics: draft
                .diagnostics
                .iter()
                .cloned()
                .chain(size_change(was_active, &version))
                .collect(),
            changes: PackVersion::diff(was_active, Some(&version)),
            broken_agents,
        };
        Ok(Written { is_new: is_new && !options.dry_run, reply: report })
    }

    /// Refuses what can be refused before the body is read. Returns whether to activate.
    async fn check_upload(
        &self,
        context: &Context,
        pack: &Name,
        options: &UploadOptions,
    ) -> Result<bool> {
        let caller = &context.caller;
        if options.activate == Some(true) || options.rank.is_some() {
            caller.require_to::<can::Curate>("activate a version or set a rank")?;
        }
        if pack.as_str() == CUSTOM {
            caller.require_to::<can::Curate>("change custom skills")?;
            let detail = "The pack `custom` holds single skills. Upload under another name, or `PUT` each skill.";
            return Err(Error::new(Kind::Invalid, "pack_reserved", detail));
        }
        if !caller.may::<can::Curate>()
            && store::packs::nearest(&mut *self.conn().await?, &[context.workspace.id], pack)
                .await?
                .is_none()
        {
            caller.require_to::<can::Curate>("create a pack")?;
        }
        if let Some(fault) = options.version.as_deref().and_then(version_fault) {
            return Err(Error::invalid_field("version", fault));
        }
        options.origin.iter().try_for_each(|origin| check_label("origin", origin, 2048))?;
        Ok(options.activate.unwrap_or(caller.may::<can::Curate>()))
    }

    async fn keep_last_good(
        &self,
        context: &Context,
        pack: &Name,
        draft: &mut Draft,
    ) -> Result<()> {
        let mut conn = self.conn().await?;
        let active = store::packs::nearest(&mut conn, &[context.workspace.id], pack)
            .await?
            .and_then(|pack| pack.active_version_id);
        let Some(active) = active else { return Ok(()) };
        let kept = draft.last_good(&*self.replica.views.version(&mut conn, active).await?);
        super::versions::carry_over(&mut conn, draft, kept.iter().collect()).await
    }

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
                return Err(Error::new(Kind::Conflict, "pack_version_exists", detail));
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
                before.as_ref().map(Settings::of),
                after.as_ref().map(Settings::of),
            )
            .await?;
        Ok(existing.is_none())
    }
}

fn check_draft(draft: &Draft, options: &UploadOptions) -> Result<()> {
    let rejections = || {
        draft
            .rejected
            .iter()
            .flat_map(|report| &report.diagnostics)
            .filter(|cause| cause.is_error())
            .cloned()
    };
    let faults: Vec<_> =
        draft.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
    if !faults.is_empty() {
        return Err(Error::summing(
            Kind::Invalid,
            "pack_invalid",
            "The pack's own definitions are wrong.",
            faults,
        ));
    }
    if draft.is_empty() && !options.keep_last_good {
        let summary = "The archive holds no usable skill. A skill is a folder with a SKILL.md.";
        let reasons = rejections().chain(draft.diagnostics.iter().cloned()).collect();
        return Err(Error::summing(Kind::Invalid, "no_skills_found", summary, reasons));
    }
    if options.strict && !draft.rejected.is_empty() {
        let summary = format!(
            "The upload is strict, and rejects {}.",
            text::quote_all(draft.rejected.iter().map(|report| &report.path))
        );
        return Err(Error::summing(
            Kind::Invalid,
            "pack_invalid",
            &summary,
            rejections().collect(),
        ));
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

fn size_change(before: Option<&PackVersion>, after: &PackVersion) -> Option<Diagnostic> {
    let (before, after) = (before?.winners().count(), after.winners().count());
    (before.abs_diff(after) * 10 > before).then(|| {
        let message = format!("The pack goes from {before} skills to {after}. Check that the right folder was uploaded.");
        Diagnostic::warning("pack_size_changed", message)
    })
}
