//! Single skills, kept as versions of the reserved pack `custom`.

use std::sync::Arc;

use super::LibraryService;
use super::publishing::{Publication, carry_over};
use crate::base::{ErrorCode, Name};
use crate::domain::library::{Library, Located};
use crate::domain::pack::{CUSTOM, Draft, Entry, read_custom};
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::change::Change;
use crate::service::common::{Precondition, Tagged, Written, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::uploads::IncomingBody;
use crate::wire::{ChangeOptions, Force, SkillDetail};

impl LibraryService {
    pub async fn put_skill(
        &self,
        scope: &InWorkspace<can::Curate>,
        name: &str,
        force: Force,
        precondition: &Precondition,
        body: impl IncomingBody,
    ) -> Result<Written<Tagged<SkillDetail>>> {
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
            change.finish(ChangeOptions { dry_run: false, force: force.force }).await?;
            Ok((old.is_none(), after))
        };
        let (is_new, after) = self.writer.import(scope, &upload, work).await?;
        let skill = custom_skill(&after, &name)
            .ok_or_else(|| Error::internal("a stored custom skill is missing"))?;
        Ok(Written { is_new, reply: self.describe_skill(&scope.share, &after, skill).await? })
    }

    pub async fn delete_skill(
        &self,
        scope: &InWorkspace<can::Curate>,
        name: &str,
        force: Force,
        precondition: &Precondition,
    ) -> Result<()> {
        let work = async |mut change: Change| {
            if custom_skill(&*change.before().await?, name).is_none() {
                let detail = format!(
                    "This workspace has no custom skill {}. A pack's skills change with the pack.",
                    crate::base::text::quote(name)
                );
                return Err(Error::new(ErrorCode::SkillNotFound, detail));
            }
            self.replace_custom(&mut change, scope, name, Draft::default(), precondition).await?;
            change.finish(ChangeOptions { dry_run: false, force: force.force }).await.map(drop)
        };
        self.writer.change(scope, work).await
    }

    /// Activates a version with `draft`'s skill, if it has one, in the place of `name`. Returns
    /// what was there.
    async fn replace_custom(
        &self,
        change: &mut Change<'_>,
        context: &WorkspaceContext,
        name: &str,
        mut draft: Draft,
        precondition: &Precondition,
    ) -> Result<Option<Entry>> {
        let before = change.guard().await?;
        let old = custom_skill(&before, name).map(|skill| skill.entry.clone());
        let seen = old.as_ref().or(before.copies(name).next().map(|skill| skill.entry));
        precondition.check(
            seen.map(|entry| Tagged { tag: entry.revision.to_string(), value: () }).as_ref(),
        )?;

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
        self.publish(change, context, publication).await?;
        let before = old.as_ref().map(|entry| entry.revision);
        if let Some(after) = new_revision {
            change.emit(ChangeEvent::CustomSkillPut { name, before, after });
        } else if let Some(revision) = before {
            change.emit(ChangeEvent::CustomSkillDeleted { name, revision });
        }
        Ok(old)
    }
}

/// The workspace's own custom skill, even while the pack is disabled.
fn custom_skill<'a>(library: &'a Library, name: &str) -> Option<Located<'a>> {
    let pack = library.own_pack(CUSTOM)?;
    let version = pack.active.as_deref()?;
    Some(Located { pack, version: &version.version, entry: version.copies(name).first()? })
}
