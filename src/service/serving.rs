//! What a worker reads. Content leaves only after its record has been committed.

use bytes::Bytes;
use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;

use super::access::DelegationContext;
use super::held::{Held, require_live};
use super::loads::{batch_names, batch_reply, rendered};
use super::{InDelegation, Result, Service, Tagged, can, now};
use crate::domain::activity::{Call, Channel, EventKind, Touch};
use crate::domain::delegation::{self, Invoker, ManifestSkill};
use crate::domain::skill::{FileInfo, SKILL_MD};
use crate::store::activity::Record;
use crate::wire::{Catalog, CatalogOptions, LoadOptions, LoadedSkill, LoadedSkills, RevisionFiles};

impl Service {
    /// The manifest's JSON.
    pub async fn get_manifest(&self, scope: &InDelegation<can::Consume>) -> Result<Tagged<String>> {
        let held = self.held(scope).await?;
        Ok(Tagged { tag: scope.id.simple().to_string(), value: held.manifest() })
    }

    pub async fn get_catalog(
        &self,
        scope: &InDelegation<can::Consume>,
        options: &CatalogOptions,
    ) -> Result<Tagged<Catalog>> {
        let held = self.held(scope).await?;
        Ok(present_catalog(
            &self.replica.content.catalog(&held.snapshot, &held.revocations),
            options,
        ))
    }

    pub async fn load_skill(
        &self,
        scope: &InDelegation<can::Load>,
        name: &str,
        options: &LoadOptions,
    ) -> Result<LoadedSkill> {
        let invoker = options.invoker.unwrap_or_default();
        let held = self.held(scope).await?;
        let outcome = self.load(scope, &held, name, invoker).await;
        self.record(scope, EventKind::Load, Some(invoker), vec![touch(name, None, &outcome)])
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
        let held = self.held(scope).await?;
        let mut outcomes = Vec::new();
        for name in batch_names(names)? {
            outcomes.push((name, self.load(scope, &held, name, invoker).await));
        }
        let touches: Vec<_> =
            outcomes.iter().map(|(name, outcome)| touch(name, None, outcome)).collect();
        let reply = batch_reply(outcomes, options.render)?;
        self.record(scope, EventKind::Load, Some(invoker), touches).await?;
        require_live(scope.status).map(|()| reply)
    }

    pub async fn list_skill_files(
        &self,
        scope: &InDelegation<can::Consume>,
        name: &str,
    ) -> Result<RevisionFiles> {
        let admitted = self.held(scope).await?.admit(scope, name, None).map(|skill| skill.revision);
        // A list of paths is not content, so only its refusal is an event.
        if admitted.is_err() {
            self.record(scope, EventKind::Read, None, vec![touch(name, None, &admitted)]).await?;
        }
        let revision = self.replica.content.revision(admitted?).await?;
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
        let held = self.held(scope).await?;
        if !path.nfc().eq(SKILL_MD.chars()) {
            return self
                .serve_file(scope, EventKind::Read, name, held.admit(scope, name, None), path)
                .await;
        }
        let admitted = require_live(scope.status).and_then(|()| held.admit(scope, name, invoker));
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
            let revision = self.replica.content.revision(admitted?.revision).await?;
            self.read_file(&revision, path).await
        };
        let outcome = read.await;
        self.record(context, kind, None, vec![touch(name, Some(path), &outcome)]).await?;
        outcome
    }

    async fn load(
        &self,
        context: &DelegationContext,
        held: &Held,
        name: &str,
        invoker: Invoker,
    ) -> Result<LoadedSkill> {
        require_live(context.status)?;
        let skill = held.admit(context, name, Some(invoker))?;
        self.read_skill(&skill.name, skill.revision).await
    }

    pub(super) async fn record(
        &self,
        context: &DelegationContext,
        kind: EventKind,
        invoker: Option<Invoker>,
        touches: Vec<Touch>,
    ) -> Result<()> {
        if !context.takes_content {
            return Ok(());
        }
        let actor = context.caller.actor.clone();
        let call = Call {
            id: Uuid::now_v7().to_string(),
            at: now(),
            channel: Channel::Served,
            actor,
            kind,
            invoker,
            turn: None,
            touches,
        };
        self.replica.activity.submit(Record { delegation: context.id, call }).await?;
        if !context.status.is_live() {
            let expire = async {
                Result::<()>::Ok(
                    crate::store::activity::expire_again(&mut *self.conn().await?, context.id)
                        .await?,
                )
            };
            Box::pin(expire).await?;
        }
        Ok(())
    }
}

pub(super) fn present_catalog(
    catalog: &delegation::Catalog,
    options: &CatalogOptions,
) -> Tagged<Catalog> {
    let changed = options.since.map(|since| since != catalog.digest);
    let value = Catalog {
        digest: catalog.digest,
        entries: catalog.entries.clone(),
        on_demand_count: catalog.on_demand_count,
        complete: None,
        changed,
        rendered: options.render.then(|| catalog.render(changed.is_some())),
    };
    Tagged { tag: format!("{}-{}", catalog.digest, catalog.on_demand_count), value }
}

pub(super) fn touch<T>(name: &str, path: Option<&str>, outcome: &Result<T>) -> Touch {
    Touch::new(name, path, outcome.as_ref().err().map(|error| error.code.as_str()))
}
