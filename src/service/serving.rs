//! What a worker reads. Content leaves only after its record has been committed.

use std::sync::Arc;

use bytes::Bytes;
use uuid::Uuid;

use super::access::DelegationContext;
use super::delegations::require_live;
use super::loads::{batch_names, batch_reply, rendered};
use super::{Error, InDelegation, Kind, Result, Service, Tagged, can, now};
use crate::activity::{Call, Channel, EventKind, Touch};
use crate::base::text;
use crate::delegation::{self, Invoker, ManifestSkill, Snapshot, label};
use crate::library::Revocations;
use crate::skill::{FileInfo, SKILL_MD};
use crate::store::activity::Record;
use crate::store::delegations::Header;
use crate::wire::{Catalog, CatalogOptions, LoadOptions, LoadedSkill, LoadedSkills, RevisionFiles};

/// What a delegation holds, and what is withheld from it now.
pub(super) struct Held {
    pub header: Arc<Header>,
    pub snapshot: Arc<Snapshot>,
    pub revocations: Arc<Revocations>,
}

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

    pub async fn read_skill_file(
        &self,
        scope: &InDelegation<can::Consume>,
        name: &str,
        path: &str,
    ) -> Result<(FileInfo, Bytes)> {
        let kind = if path == SKILL_MD { EventKind::Load } else { EventKind::Read };
        let held = self.held(scope).await?;
        let read = async {
            if kind == EventKind::Load {
                require_live(scope.status)?;
            }
            let revision =
                self.replica.content.revision(held.admit(scope, name, None)?.revision).await?;
            self.read_file(&revision, path).await
        };
        let outcome = read.await;
        self.record(scope, kind, None, vec![touch(name, Some(path), &outcome)]).await?;
        outcome
    }

    pub(super) async fn held(&self, context: &DelegationContext) -> Result<Held> {
        let header = self.replica.content.header(context.id).await?;
        let snapshot = self.replica.content.snapshot(header.snapshot).await?;
        Ok(Held {
            header,
            snapshot,
            revocations: self.replica.views.revocations(&context.workspace).await?,
        })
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

impl Held {
    pub fn manifest(&self) -> String {
        let Header { id, run, number, agent, .. } = &*self.header;
        self.snapshot.manifest(&id.to_string(), run, &label(*number), agent)
    }

    /// The one check before any of a skill is served. `invoker` is `None` for its files.
    pub fn admit(
        &self,
        context: &DelegationContext,
        name: &str,
        invoker: Option<Invoker>,
    ) -> Result<&ManifestSkill> {
        let Some(skill) = self.snapshot.skill(name) else {
            let detail = format!(
                "This delegation was not granted a skill {}. Use a name from its catalog{}.",
                text::quote(name),
                if self.snapshot.on_demand.is_empty() { "" } else { ", or search for one" }
            );
            return Err(Error::new(Kind::NotFound, "skill_not_granted", detail));
        };
        self.revocations
            .check(name, &skill.revision)
            .map_err(|revoked| Error::of(Kind::Gone, vec![*revoked]))?;
        if invoker.is_some() || context.caller.is_worker() {
            Invoker::check(invoker, &skill.name, skill.invocation)
                .map_err(|closed| Error::of(Kind::Forbidden, vec![*closed]))?;
        }
        Ok(skill)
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
