//! What a delegation holds, and which of it may be served now.

use std::sync::Arc;

use crate::base::{ErrorCode, Name, text};
use crate::cache::{Content, Views};
use crate::domain::delegation::{Invoker, ManifestSkill, Snapshot, Status, label};
use crate::domain::library::Revocations;
use crate::service::access::DelegationContext;
use crate::service::error::{Error, Result};
use crate::store::delegations::DelegationHeader;

pub struct DelegationSkills {
    pub header: Arc<DelegationHeader>,
    pub snapshot: Arc<Snapshot>,
    pub revocations: Arc<Revocations>,
}

impl DelegationSkills {
    pub async fn read(
        content: &Content,
        views: &Views,
        context: &DelegationContext,
    ) -> Result<Self> {
        let header = content.header(&context.share, context.id).await?;
        let snapshot = content.snapshot(&context.share, header.snapshot).await?;
        Ok(Self {
            header,
            snapshot,
            revocations: views.revocations(&context.share, &context.workspace).await?,
        })
    }

    /// `<prefix>:<name>` as the name that it stands for. A plain name costs nothing.
    pub async fn bare_name<'a>(
        &self,
        content: &Content,
        context: &DelegationContext,
        written: &'a str,
    ) -> Result<&'a str> {
        if !written.contains(':') {
            return Ok(written);
        }
        let frozen = Box::pin(content.frozen(&context.share, self.header.provenance)).await?;
        Ok(frozen.bare_name(written))
    }

    pub fn manifest(&self) -> String {
        let DelegationHeader { id, run, number, agent, .. } = &*self.header;
        self.snapshot.manifest(*id, run, &label(*number), agent)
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
            return Err(Error::new(ErrorCode::SkillNotGranted, detail));
        };
        self.revocations
            .check(name, &skill.revision)
            .map_err(|revoked| Error::of(vec![*revoked]))?;
        if invoker.is_some() || context.principal.is_worker() {
            Invoker::check(invoker, &skill.name, skill.invocation)
                .map_err(|closed| Error::of(vec![*closed]))?;
        }
        Ok(skill)
    }

    /// A client lists for its model whatever it installs, so it is given the catalog's skills
    /// alone.
    pub fn admit_listed(&self, context: &DelegationContext, name: &str) -> Result<&ManifestSkill> {
        let skill = self.admit(context, name, Some(Invoker::Model))?;
        if self.snapshot.on_demand.binary_search_by_key(&&skill.name, |skill| &skill.name).is_ok() {
            let detail = format!(
                "The skill `{name}` is on demand, so it is not installed. Load it by name."
            );
            return Err(Error::new(ErrorCode::SkillOnDemand, detail));
        }
        Ok(skill)
    }

    /// The catalog's skills.
    pub fn listed(&self, context: &DelegationContext) -> Vec<&ManifestSkill> {
        self.snapshot
            .listed()
            .filter_map(|skill| self.admit_listed(context, &skill.name).ok())
            .collect()
    }

    /// The names of the skills that are withheld, sorted.
    pub fn revoked_names(&self) -> Vec<Name> {
        let mut names: Vec<_> =
            self.snapshot.withheld(&self.revocations).map(|skill| skill.name.clone()).collect();
        names.sort();
        names
    }
}

pub fn require_live(status: Status) -> Result<()> {
    let advice = match status {
        Status::Starting | Status::Active => return Ok(()),
        Status::Completed | Status::Failed => "Set its status to `starting` to resume it",
        Status::Cancelled => "Make a new one",
    };
    Err(Error::new(ErrorCode::DelegationEnded, format!("The delegation is `{status}`. {advice}.")))
}
