//! Reading the library, and revisions.

use std::sync::Arc;

use bytes::Bytes;

use super::LibraryService;
use super::packs::nearest_pack;
use crate::base::{ErrorCode, Name};
use crate::capacity::Share;
use crate::domain::library::{Library, Located};
use crate::domain::skill::{FileInfo, Revision};
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::common::{Tagged, Window};
use crate::service::error::{Error, Result};
use crate::service::serving::choose;
use crate::store;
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
        self.describe_skill(&scope.share, library, choose(library, name, choice)?).await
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

    /// The tag starts with the revision, which is the part that a write to the skill is checked
    /// against.
    pub(super) async fn describe_skill(
        &self,
        share: &Share,
        library: &Library,
        skill: Located<'_>,
    ) -> Result<Tagged<SkillDetail>> {
        let revision = self.content.revision(share, skill.entry.revision).await?;
        let detail = Tagged::new(SkillDetail {
            skill: summarise(library, skill),
            content: self.content.body(share, &revision).await?.to_string(),
            frontmatter: revision.frontmatter.clone(),
            files: revision.files.clone(),
            requires: skill.entry.analysis.requires.clone(),
            risks: skill.entry.risks.clone(),
            diagnostics: skill.entry.diagnostics.clone(),
        });
        Ok(Tagged { tag: format!("{}.{}", revision.digest, detail.tag), value: detail.value })
    }

    /// Knowing a digest grants nothing: the workspace must hold the revision in some way.
    async fn readable_revision(
        &self,
        context: &WorkspaceContext,
        revision: &str,
    ) -> Result<Arc<Revision>> {
        let digest = revision
            .parse()
            .map_err(|_| Error::not_found(ErrorCode::RevisionNotFound, revision))?;
        let names = store::content::names_of_revision(
            &mut *self.database.acquire(&context.share).await?,
            &context.workspace.chain,
            digest,
        )
        .await?;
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
