//! From an upload to a stored pack version, in one transaction.

use std::collections::HashSet;
use std::sync::Arc;

use super::LibraryService;
use super::labels::Placement;
use super::publishing::{Publication, Published, carry_over};
use crate::base::{Diagnostic, DiagnosticCode, ErrorCode, Name, text};
use crate::capacity::{Permit, beside_requests};
use crate::domain::pack::{
    BaseVersion, CUSTOM, Draft, ImportOptions, PackVersion, SkillReport, version_fault,
};
use crate::service::access::{ForChange, WorkspaceContext, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Written, check_label, parse_name};
use crate::service::error::{Error, Result};
use crate::service::uploads::IncomingBody;
use crate::store::{self};
use crate::wire::{ImportReport, UploadOptions};

/// An archive that has been read, and is yet to be stored.
pub(in crate::service) struct ReadArchive {
    pub version: Arc<PackVersion>,
    /// Whether someone chose its label.
    is_labelled: bool,
    pub draft: Arc<Draft>,
    /// For as long as the draft is in memory.
    slot: Arc<Permit>,
}

impl LibraryService {
    pub async fn upload_version(
        &self,
        scope: &ForChange<can::Publish>,
        pack: &str,
        options: UploadOptions,
        reading: ImportOptions,
        body: impl IncomingBody,
    ) -> Result<Written<ImportReport>> {
        self.upload(scope, pack, options, reading, None, body).await
    }

    pub(super) async fn upload(
        &self,
        scope: &ForChange<can::Publish>,
        pack: &str,
        options: UploadOptions,
        reading: ImportOptions,
        base: Option<BaseVersion>,
        body: impl IncomingBody,
    ) -> Result<Written<ImportReport>> {
        let (pack, dry_run) = (parse_name(pack)?, scope.is_dry_run());
        let activate = self.check_upload(scope, &pack, &options).await?;
        let ReadArchive { version, is_labelled, draft, slot } =
            self.read_archive(scope, &pack, &options, reading, base, body).await?;

        let indexing = (activate && !dry_run)
            .then(|| self.search.anticipate_search(&scope.share, &slot, &pack, &version, &draft));
        let publication = Publication {
            pack: &pack,
            version: &version,
            is_labelled,
            draft: &draft,
            origin: options.origin.as_deref(),
            rank: options.rank,
            activate,
            rolling: options.keep_last_good && activate,
        };
        let work = async |mut change: Change| {
            let is_guarded = activate || options.rank.is_some();
            let before = if is_guarded { change.guard().await? } else { change.before().await? };
            let Published { placement, obstacle } =
                self.publish(&mut change, scope, publication).await?;
            if let Some(refusal) = obstacle {
                return change.commit().await.and(Err(refusal));
            }
            Ok((before, placement, change.finish(scope, OnBreak::Refuse).await?))
        };
        let (before, placement, effect) = self.writer.import(scope, &draft, work).await?;
        let (skills, mut diagnostics) = findings(&placement, &draft);
        let version = &placement.version;

        let was_active = before.own_pack(&pack).and_then(|pack| pack.active.as_deref());
        let has_switched = was_active.is_none_or(|active| active.version != version.version);
        let is_ours = placement.other_reading.is_none();
        if let Some(indexing) = indexing.filter(|_| has_switched && is_ours) {
            self.search.keep_anticipated(scope.workspace.id, indexing);
        }
        diagnostics.extend(size_change(was_active, version));
        let report = ImportReport {
            pack,
            version: version.version.clone(),
            digest: version.digest,
            active: (activate && !dry_run)
                || was_active.is_some_and(|active| active.version == version.version),
            dry_run,
            skills,
            diagnostics,
            changes: PackVersion::diff(was_active, Some(version)),
            effect,
        };
        Ok(Written { is_new: placement.id.is_none() && !dry_run, reply: report })
    }

    pub(in crate::service) async fn read_archive(
        &self,
        context: &WorkspaceContext,
        pack: &Name,
        options: &UploadOptions,
        reading: ImportOptions,
        base: Option<BaseVersion>,
        body: impl IncomingBody,
    ) -> Result<ReadArchive> {
        if let Some((option, fault)) = reading.fault() {
            return Err(Error::invalid_field(option, fault));
        }
        let (body, slot) = self.uploads.receive_archive(&context.share, body).await?;
        let (name, limits) = (pack.clone(), self.limits);
        let read = move || Draft::read_on(base.as_ref(), body, &name, &reading, &limits);
        let mut draft = slot.run(|| beside_requests(read)).await??;
        check_draft(&draft, options)?;
        self.keep_stored_readings(context, &mut draft).await?;
        if options.keep_last_good {
            self.keep_last_good(context, pack, &mut draft).await?;
        }
        // A watched folder changes far more often than the version in its `pack.yaml`.
        let label = options
            .version
            .clone()
            .or(draft.declared_version.take().filter(|_| !options.keep_last_good));
        let (name, is_labelled) = (pack.clone(), label.is_some());
        let (version, draft) =
            slot.run(move || (Arc::new(draft.seal(&name, label)), Arc::new(draft))).await?;
        Ok(ReadArchive { version, is_labelled, draft, slot })
    }

    /// Refuses what can be refused before the body is read. Returns whether to activate.
    async fn check_upload(
        &self,
        context: &ForChange<can::Publish>,
        pack: &Name,
        options: &UploadOptions,
    ) -> Result<bool> {
        let caller = &context.principal;
        // A publisher's dry run shows what a curator's approval would do.
        let may_activate = caller.may::<can::Curate>() || context.is_dry_run();
        if !may_activate && (options.activate == Some(true) || options.rank.is_some()) {
            caller.require_to::<can::Curate>("activate a version or set a rank")?;
        }
        if pack.as_str() == CUSTOM {
            caller.require_to::<can::Curate>("change custom skills")?;
            let detail = "The pack `custom` holds single skills. Upload under another name, or \
                          `PUT` each skill.";
            return Err(Error::new(ErrorCode::PackReserved, detail));
        }
        if !may_activate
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
        Ok(options.activate.unwrap_or(may_activate))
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

/// The report's skills and diagnostics, which describe what is stored.
fn findings(placement: &Placement, draft: &Draft) -> (Vec<SkillReport>, Vec<Diagnostic>) {
    let Placement { version, other_reading, .. } = placement;
    let Some(first) = other_reading else {
        return (version.report(&draft.rejected), draft.diagnostics.clone());
    };
    let mut skills = version.report(&first.rejected);
    // A skill that is new and rejected changes no digest, and must still be told of.
    let known: HashSet<_> = skills.iter().map(|skill| skill.path_in(&version.wrapper)).collect();
    let is_new = |skill: &&SkillReport| !known.contains(skill.path_in(&draft.wrapper));
    let new: Vec<_> = draft.rejected.iter().filter(is_new).cloned().collect();
    skills.extend(new);
    let message = format!(
        "The version `{}` has these files already, read with other options or by another release. \
         It stays as it is, and this report describes it. To store the new reading, give another \
         version.",
        version.version
    );
    let warning = Diagnostic::new(DiagnosticCode::PackReadDifferently, message);
    (skills, std::iter::once(warning).chain(first.diagnostics.iter().cloned()).collect())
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
