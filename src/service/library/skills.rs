//! Reading the library, and revisions.

use std::sync::Arc;

use bytes::Bytes;

use super::LibraryService;
use super::pack_rows::nearest_pack;
use crate::base::{ErrorCode, Name};
use crate::domain::library::{Library, Located};
use crate::domain::skill::{FileInfo, Revision};
use crate::service::access::{InWorkspace, can};
use crate::service::common::{Tagged, Window};
use crate::service::error::{Error, Result};
use crate::service::serving::choose;
use crate::wire::{Page, Paging, RevisionFiles, Skill, SkillChoice, SkillDetail, SkillFilter};

impl LibraryService {
    pub async fn list_skills(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: &SkillFilter,
        paging: &Paging,
    ) -> Result<Page<Skill>> {
        let window = Window::<Name>::new(paging)?;
        if let Some(pack) = &filter.pack {
            nearest_pack(
                &mut *self.database.acquire(&scope.share).await?,
                &scope.workspace.chain,
                pack,
            )
            .await?;
        }
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let names =
            &library.names()[library.names().partition_point(|name| !window.admits(name))..];
        let served = library.served(names, filter.pack.as_deref());
        Ok(window.page(served.map(|skill| (skill.entry.name.clone(), summarise(library, skill)))))
    }

    pub async fn get_skill(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &str,
        choice: &SkillChoice,
    ) -> Result<Tagged<SkillDetail>> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let skill = choose(library, name, choice)?;
        let revision = self.content.revision(&scope.share, skill.entry.revision).await?;
        let body = self.content.body(&scope.share, &revision).await?;
        Ok(describe(library, skill, &revision, body.to_string()))
    }

    pub async fn get_revision(
        &self,
        scope: &InWorkspace<can::Read>,
        revision: &str,
    ) -> Result<RevisionFiles> {
        let revision = self.readable_revision(scope, revision).await?;
        Ok(RevisionFiles { revision: revision.digest, files: revision.files.clone() })
    }

    pub async fn get_revision_file(
        &self,
        scope: &InWorkspace<can::Read>,
        revision: &str,
        path: &str,
    ) -> Result<(FileInfo, Bytes)> {
        self.downloads
            .file(&scope.share, &*self.readable_revision(scope, revision).await?, path)
            .await
    }

    /// Knowing a digest grants nothing: the workspace must hold the revision in some way.
    async fn readable_revision(
        &self,
        context: &InWorkspace<can::Read>,
        revision: &str,
    ) -> Result<Arc<Revision>> {
        let digest = revision
            .parse()
            .map_err(|_| Error::not_found(ErrorCode::RevisionNotFound, revision))?;
        let names = self.list_names_of(context, digest).await?;
        if names.is_empty() {
            return Err(Error::not_found(ErrorCode::RevisionNotFound, revision));
        }
        if !context.principal.may::<can::Curate>() {
            let revocations = self.views.revocations(&context.share, &context.workspace).await?;
            names
                .iter()
                .try_for_each(|name| revocations.check(name, &digest))
                .map_err(|revoked| Error::of(vec![*revoked]))?;
        }
        Ok(self.content.revision(&context.share, digest).await?)
    }
}

/// The tag starts with the revision, which is the part that a write to the skill is checked
/// against.
pub(super) fn describe(
    library: &Library,
    skill: Located,
    revision: &Revision,
    body: String,
) -> Tagged<SkillDetail> {
    let detail = Tagged::new(SkillDetail {
        skill: summarise(library, skill),
        content: body,
        frontmatter: revision.frontmatter.clone(),
        files: revision.files.clone(),
        requires: skill.entry.analysis.requires.clone(),
        risks: skill.entry.risks.clone(),
        diagnostics: skill.entry.diagnostics.clone(),
    });
    Tagged { tag: format!("{}.{}", revision.digest, detail.tag), value: detail.value }
}

fn summarise(library: &Library, Located { pack, entry, .. }: Located) -> Skill {
    Skill {
        name: entry.name.clone(),
        description: entry.description.clone(),
        when_to_use: entry.when_to_use.clone(),
        revision: entry.revision,
        pack: pack.name.clone(),
        workspace: library.workspace(pack.depth).clone(),
        path: entry.path.clone(),
        invocation: entry.invocation,
        portable: entry.portable,
        copies: library.copies(&entry.name).count(),
    }
}
