//! Single skills, kept as versions of the reserved pack `custom`.

use std::sync::Arc;

use super::LibraryService;
use super::publishing::{Publication, carry_over};
use super::skills::describe;
use crate::base::{ErrorCode, Name};
use crate::domain::library::{Effect, Library, Located};
use crate::domain::pack::{ArchiveError, CUSTOM, Draft, Entry, read_custom};
use crate::domain::skill::SKILL_MD;
use crate::service::access::{ForChange, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Precondition, Tagged, Written, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::uploads::IncomingBody;
use crate::wire::{SkillDetail, WithEffect};

impl LibraryService {
    pub async fn put_skill(
        &self,
        scope: &ForChange<can::Curate>,
        name: &str,
        precondition: &Precondition,
        body: impl IncomingBody,
    ) -> Result<Written<Tagged<WithEffect<SkillDetail>>>> {
        let name = parse_name(name)?;
        let (body, slot) = self.uploads.receive_archive(&scope.share, body).await?;
        let (folder, limits) = (name.clone(), self.limits);
        let upload = slot.run(move || read_custom(body, &folder, &limits)).await??;
        let mut upload = upload.map_err(Error::of)?;
        self.keep_stored_readings(scope, &mut upload).await?;
        let upload = Arc::new(upload);

        let work = async |mut change: Change| {
            let draft = upload.skills_only();
            let old = self.replace_custom(&mut change, scope, &name, draft, precondition).await?;
            let after = change.after().await?;
            Ok((old, after, change.finish(scope, OnBreak::Refuse).await?))
        };
        let (old, after, effect) = self.writer.import(scope, &upload, work).await?;
        let is_new = old.is_none() && !scope.is_dry_run();
        let unchanged = old.filter(|_| scope.is_dry_run()).as_ref().map(tag_of);
        let reply = describe_upload(&after, &name, &upload)?.with_effect(effect, unchanged);
        Ok(Written { is_new, reply })
    }

    pub async fn delete_skill(
        &self,
        scope: &ForChange<can::Curate>,
        name: &str,
        precondition: &Precondition,
    ) -> Result<Effect> {
        let work = async |mut change: Change| {
            if custom_skill(&*change.before().await?, name).is_none() {
                let detail = format!(
                    "This workspace has no custom skill {}. A pack's skills change with the pack.",
                    crate::base::text::quote(name)
                );
                return Err(Error::new(ErrorCode::SkillNotFound, detail));
            }
            self.replace_custom(&mut change, scope, name, Draft::default(), precondition).await?;
            change.finish(scope, OnBreak::Refuse).await
        };
        self.writer.change(scope, work).await
    }

    /// Activates a version with `draft`'s skill, if it has one, in the place of `name`. Returns
    /// what was there.
    async fn replace_custom(
        &self,
        change: &mut Change<'_>,
        scope: &ForChange<can::Curate>,
        name: &str,
        mut draft: Draft,
        precondition: &Precondition,
    ) -> Result<Option<Entry>> {
        let before = change.guard().await?;
        let old = custom_skill(&before, name).map(|skill| skill.entry.clone());
        let seen = old.as_ref().or(before.copies(name).next().map(|skill| skill.entry));
        precondition.check(seen.map(tag_of).as_ref())?;

        let new_revision = draft.entries.first().map(|entry| entry.revision);
        let versions = before.own_pack(CUSTOM).and_then(|pack| pack.active.as_deref());
        let others = versions
            .into_iter()
            .flat_map(|version| version.entries())
            .filter(|entry| entry.name.as_str() != name);
        carry_over(change.conn(), &mut draft, others.collect()).await?;

        let pack: Name = parse_name(CUSTOM)?;
        let version = Arc::new(draft.seal(&pack, None));
        let publication = Publication {
            pack: &pack,
            version: &version,
            is_labelled: false,
            draft: &draft,
            origin: None,
            rank: None,
            activate: true,
            rolling: true,
        };
        self.publish(change, scope, publication).await?;
        let before = old.as_ref().map(|entry| entry.revision);
        if let Some(after) = new_revision {
            change.emit(ChangeEvent::CustomSkillPut { name, before, after });
        } else if let Some(revision) = before {
            change.emit(ChangeEvent::CustomSkillDeleted { name, revision });
        }
        Ok(old)
    }
}

/// Reads the upload and not the database, where a dry run has left nothing.
fn describe_upload(library: &Library, name: &str, upload: &Draft) -> Result<Tagged<SkillDetail>> {
    let missing = || Error::internal("an uploaded custom skill is missing");
    let skill = custom_skill(library, name).ok_or_else(missing)?;
    let revision = upload.revisions.get(&skill.entry.revision).ok_or_else(missing)?;
    let file = revision.file(SKILL_MD).ok_or_else(missing)?;
    let bytes = upload.contents.get(&file.sha256).map_err(ArchiveError::Scratch)?;
    Ok(describe(library, skill, revision, revision.body_of(&bytes).ok_or_else(missing)?))
}

fn tag_of(entry: &Entry) -> Tagged<()> {
    Tagged { tag: entry.revision.to_string(), value: () }
}

/// The workspace's own custom skill, even while the pack is disabled.
fn custom_skill<'a>(library: &'a Library, name: &str) -> Option<Located<'a>> {
    let pack = library.own_pack(CUSTOM)?;
    let version = pack.active.as_deref()?;
    Some(Located { pack, version: &version.version, entry: version.copies(name).first()? })
}
