//! From an upload to a stored pack version, in one transaction.

use std::sync::Arc;

use super::LibraryService;
use super::publishing::{Publication, carry_over};
use crate::base::{Diagnostic, DiagnosticCode, ErrorCode, Name, text};
use crate::domain::pack::{CUSTOM, Depth, Draft, PackVersion, version_fault};
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::change::Change;
use crate::service::common::{Written, check_label, parse_name};
use crate::service::error::{Error, Result};
use crate::service::uploads::IncomingBody;
use crate::store::{self};
use crate::wire::{ChangeOptions, ImportReport, UploadOptions};

impl LibraryService {
    pub async fn upload_version(
        &self,
        scope: &InWorkspace<can::Publish>,
        pack: &str,
        options: UploadOptions,
        body: impl IncomingBody,
    ) -> Result<Written<ImportReport>> {
        let pack = parse_name(pack)?;
        let activate = self.check_upload(scope, &pack, &options).await?;
        let (body, slot) = self.uploads.receive_archive(&scope.share, body).await?;
        let (name, limits) = (pack.clone(), self.limits);
        let depth = if options.shallow { Depth::Top } else { Depth::Any };
        let mut draft = slot.run(move || Draft::read(body, &name, depth, &limits)).await??;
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
            slot.run(move || (Arc::new(draft.seal(&name, label)), Arc::new(draft))).await?;

        let indexing = (activate && !options.dry_run)
            .then(|| self.search.anticipate_search(&scope.share, &slot, &pack, &version, &draft));
        let publication = Publication {
            pack: &pack,
            version: &version,
            draft: &draft,
            origin: options.origin.as_deref(),
            rank: options.rank,
            activate,
            rolling: options.keep_last_good && activate,
        };
        let work = async |mut change: Change| {
            let is_guarded = activate || options.rank.is_some();
            let before = if is_guarded { change.guard().await? } else { change.before().await? };
            let is_new = self.publish(&mut change, scope, publication).await?;
            let options = ChangeOptions { dry_run: options.dry_run, force: options.force };
            Ok((before, is_new, change.finish(options).await?))
        };
        let (before, is_new, broken_agents) = self.writer.import(scope, &draft, work).await?;

        let was_active = before.own_pack(&pack).and_then(|pack| pack.active.as_deref());
        let has_switched = was_active.is_none_or(|active| active.version != version.version);
        if let Some(indexing) = indexing.filter(|_| has_switched) {
            self.search.keep_anticipated(scope.workspace.id, indexing);
        }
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
        context: &WorkspaceContext,
        pack: &Name,
        options: &UploadOptions,
    ) -> Result<bool> {
        let caller = &context.principal;
        if options.activate == Some(true) || options.rank.is_some() {
            caller.require_to::<can::Curate>("activate a version or set a rank")?;
        }
        if pack.as_str() == CUSTOM {
            caller.require_to::<can::Curate>("change custom skills")?;
            let detail = "The pack `custom` holds single skills. Upload under another name, or \
                          `PUT` each skill.";
            return Err(Error::new(ErrorCode::PackReserved, detail));
        }
        if !caller.may::<can::Curate>()
            && store::packs::nearest(
                &mut *self.database.acquire(&context.share).await?,
                &[context.workspace.id],
                pack,
            )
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
        context: &WorkspaceContext,
        pack: &Name,
        draft: &mut Draft,
    ) -> Result<()> {
        let mut conn = self.database.acquire(&context.share).await?;
        let active = store::packs::nearest(&mut conn, &[context.workspace.id], pack)
            .await?
            .and_then(|pack| pack.active_version_id);
        let Some(active) = active else { return Ok(()) };
        let kept = draft.last_good(&*self.views.version(&mut conn, active).await?);
        carry_over(&mut conn, draft, kept.iter().collect()).await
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
            ErrorCode::PackInvalid,
            "The pack's own definitions are wrong.",
            faults,
        ));
    }
    if draft.is_empty() && !options.keep_last_good {
        let summary = "The archive holds no usable skill. A skill is a folder with a SKILL.md.";
        let reasons = rejections().chain(draft.diagnostics.iter().cloned()).collect();
        return Err(Error::summing(ErrorCode::NoSkillsFound, summary, reasons));
    }
    if options.strict && !draft.rejected.is_empty() {
        let summary = format!(
            "The upload is strict, and rejects {}.",
            text::quote_all(draft.rejected.iter().map(|report| &report.path))
        );
        return Err(Error::summing(ErrorCode::PackInvalid, &summary, rejections().collect()));
    }
    Ok(())
}

fn size_change(before: Option<&PackVersion>, after: &PackVersion) -> Option<Diagnostic> {
    let (before, after) = (before?.winners().count(), after.winners().count());
    (before.abs_diff(after) * 10 > before).then(|| {
        let message = format!(
            "The pack goes from {before} skills to {after}. Check that the right folder was \
             uploaded."
        );
        Diagnostic::new(DiagnosticCode::PackSizeChanged, message)
    })
}
