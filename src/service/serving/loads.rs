//! What a worker reads. Content leaves only after its record has been committed.

use bytes::Bytes;
use unicode_normalization::UnicodeNormalization;

use super::ServingService;
use super::content::{batch_names, batch_reply, present_catalog, read_skill, rendered};
use crate::domain::activity::EventKind;
use crate::domain::delegation::{Invoker, ManifestSkill};
use crate::domain::skill::{FileInfo, SKILL_MD};
use crate::service::access::{DelegationContext, InDelegation, can};
use crate::service::common::Tagged;
use crate::service::delegation_skills::{DelegationSkills, require_live};
use crate::service::error::Result;
use crate::service::recorder::touch;
use crate::wire::{Catalog, CatalogOptions, LoadOptions, LoadedSkill, LoadedSkills, RevisionFiles};

impl ServingService {
    /// The manifest's JSON.
    pub async fn get_manifest(&self, scope: &InDelegation<can::Consume>) -> Result<Tagged<String>> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        Ok(Tagged { tag: scope.id.simple().to_string(), value: granted.manifest() })
    }

    pub async fn get_catalog(
        &self,
        scope: &InDelegation<can::Consume>,
        options: &CatalogOptions,
    ) -> Result<Tagged<Catalog>> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        Ok(present_catalog(&self.content.catalog(&granted.snapshot, &granted.revocations), options))
    }

    pub async fn load_skill(
        &self,
        scope: &InDelegation<can::Load>,
        name: &str,
        options: &LoadOptions,
    ) -> Result<LoadedSkill> {
        let invoker = options.invoker.unwrap_or_default();
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let name = granted.bare_name(&self.content, scope, name).await?;
        let outcome = self.load(scope, &granted, name, invoker).await;
        self.recorder
            .record(scope, EventKind::Load, Some(invoker), vec![touch(name, None, &outcome)])
            .await?;
        Ok(rendered(outcome?, options.render))
    }

    pub async fn load_skills(
        &self,
        scope: &InDelegation<can::Load>,
        names: &[String],
        options: &LoadOptions,
    ) -> Result<LoadedSkills> {
        let invoker = options.invoker.unwrap_or_default();
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let mut outcomes = Vec::new();
        for name in batch_names(names)? {
            let name = granted.bare_name(&self.content, scope, name).await?;
            if outcomes.iter().all(|(earlier, _)| *earlier != name) {
                outcomes.push((name, self.load(scope, &granted, name, invoker).await));
            }
        }
        let touches: Vec<_> =
            outcomes.iter().map(|(name, outcome)| touch(name, None, outcome)).collect();
        let reply = batch_reply(outcomes, options.render)?;
        self.recorder.record(scope, EventKind::Load, Some(invoker), touches).await?;
        require_live(scope.status).map(|()| reply)
    }

    pub async fn list_skill_files(
        &self,
        scope: &InDelegation<can::Consume>,
        name: &str,
    ) -> Result<RevisionFiles> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let name = granted.bare_name(&self.content, scope, name).await?;
        let admitted = granted.admit(scope, name, None).map(|skill| skill.revision);
        // A list of paths is not content, so only its refusal is an event.
        if admitted.is_err() {
            self.recorder
                .record(scope, EventKind::Read, None, vec![touch(name, None, &admitted)])
                .await?;
        }
        let revision = self.content.revision(&scope.share, admitted?).await?;
        Ok(RevisionFiles { revision: revision.digest, files: revision.files.clone() })
    }

    /// Reading `SKILL.md` is a load, which `invoker`, if it is known, must be allowed.
    pub async fn read_skill_file(
        &self,
        scope: &InDelegation<can::Consume>,
        name: &str,
        path: &str,
        invoker: Option<Invoker>,
    ) -> Result<(FileInfo, Bytes)> {
        let granted = DelegationSkills::read(&self.content, &self.views, scope).await?;
        let name = granted.bare_name(&self.content, scope, name).await?;
        if !path.nfc().eq(SKILL_MD.chars()) {
            return self
                .serve_file(scope, EventKind::Read, name, granted.admit(scope, name, None), path)
                .await;
        }
        let admitted =
            require_live(scope.status).and_then(|()| granted.admit(scope, name, invoker));
        self.serve_file(scope, EventKind::Load, name, admitted, path).await
    }

    /// Reads a file of a skill that was `admitted`, and records that or the refusal.
    pub(super) async fn serve_file(
        &self,
        context: &DelegationContext,
        kind: EventKind,
        name: &str,
        admitted: Result<&ManifestSkill>,
        path: &str,
    ) -> Result<(FileInfo, Bytes)> {
        let read = async {
            let revision = self.content.revision(&context.share, admitted?.revision).await?;
            self.downloads.file(&context.share, &revision, path).await
        };
        let outcome = read.await;
        self.recorder.record(context, kind, None, vec![touch(name, Some(path), &outcome)]).await?;
        outcome
    }

    async fn load(
        &self,
        context: &DelegationContext,
        granted: &DelegationSkills,
        name: &str,
        invoker: Invoker,
    ) -> Result<LoadedSkill> {
        require_live(context.status)?;
        let skill = granted.admit(context, name, Some(invoker))?;
        read_skill(&self.content, &context.share, &skill.name, skill.revision).await
    }
}
