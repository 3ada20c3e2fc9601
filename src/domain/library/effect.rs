//! What a change does to agents, over all the workspaces that see it.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::ExperimentFault;
use crate::base::{Diagnostic, DiagnosticCode, Digest, Name, text};

/// The most affected agents that an effect lists.
const MOST_LISTED: usize = 100;

/// What a change does to the workers that are made after it, here and below.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Effect {
    pub broken_agents: Vec<BrokenAgent>,
    // The next three have defaults, since a server of release 0.1.0 does not send them.
    /// At most 100, among which those with a replaced skill have the first claim. A stage or a
    /// workspace that changes just as the one above it does is not listed again.
    #[serde(default)]
    #[schema(required = true)]
    pub affected_agents: Vec<AffectedAgent>,
    /// How many there are, listed or not.
    #[serde(default)]
    #[schema(required = true)]
    pub affected_agent_count: usize,
    /// Stands for the broken agents and the replaced skills. Pass it as `ifEffect`.
    #[serde(default = "digest_of_no_effect")]
    #[schema(required = true)]
    pub effect_digest: Digest,
    /// Present if some workspaces below were left out, so as not to hold up a write that does not
    /// depend on its effect. A dry run leaves none out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub effect_incomplete: bool,
    /// The running experiments that the change stops. Absent if there is none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stopped_experiments: Vec<StoppedExperiment>,
    /// In a dry run: why the real change would be refused, forced or not, such as
    /// `checks_required`. Absent if there is none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<Diagnostic>,
    /// Whether some agent, listed or not and failing or not, loses a skill.
    #[serde(skip)]
    pub removes_skills: bool,
    /// Whether some agent that is not new gets another prompt, other servers or other tools.
    #[serde(skip)]
    pub changes_settings: bool,
}

fn digest_of_no_effect() -> Digest {
    Effect::none().effect_digest
}

/// An experiment that cannot go on after a change.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct StoppedExperiment {
    #[serde(skip)]
    pub key: Uuid,
    pub workspace: Name,
    pub id: Name,
    /// `active_version_changed` or `candidate_broken`.
    #[schema(value_type = String)]
    pub reason: ExperimentFault,
    /// The same, for people.
    pub detail: String,
}

/// An agent whose skills resolve now, and would not after a change.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct BrokenAgent {
    /// Where delegating to it would fail.
    pub workspace: Name,
    pub agent: Name,
    /// Null if it breaks whatever the stage.
    pub stage: Option<Name>,
    pub diagnostics: Vec<Diagnostic>,
}

/// An agent whose workers get something else after a change. A broken one is not among these.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct AffectedAgent {
    pub workspace: Name,
    pub agent: Name,
    /// Null for its workers that have no stage.
    pub stage: Option<Name>,
    pub added: Vec<Name>,
    /// Another revision from a pack of the same name, or a move into or out of the catalog.
    pub changed: Vec<Name>,
    pub removed: Vec<Name>,
    pub replaced: Vec<Replacement>,
    /// Those of `changed` whose text now comes from another workspace's pack of the same name, with
    /// the two workspaces' names. They count as replaced. Absent if there is none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub relocated: Vec<Replacement>,
    /// Which of `systemPrompt`, `mcpServers` and `tools` differ. Absent if none does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub settings: Vec<String>,
    /// `new`, `deleted`, or `mended` for one that did not resolve before. Otherwise absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
}

/// A name that comes from another pack than before.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Replacement {
    pub name: Name,
    pub from: Name,
    pub to: Name,
}

/// A fingerprint of how each agent changes, with no stage or in one.
pub(super) type Fingerprints = HashMap<(Name, Option<Name>), Digest>;

/// What a change does in one workspace.
#[derive(Default)]
pub struct LocalEffect {
    /// The workspace, then its ancestors, nearest first.
    pub(super) chain: Vec<Name>,
    pub broken: Vec<BrokenAgent>,
    /// Without the stages that change just as no stage does.
    pub(super) affected: Vec<AffectedAgent>,
    /// With those.
    pub(super) fingerprints: Fingerprints,
    /// As in `Effect`, for the agents that were failing.
    pub(super) removes_skills: bool,
    pub(super) changes_settings: bool,
    pub stopped_experiments: Vec<StoppedExperiment>,
}

/// Adds up the effects in workspaces, which must come parents first.
#[derive(Default)]
pub struct EffectBuilder {
    listed: Vec<AffectedAgent>,
    count: usize,
    /// A digest for each affected agent with a replaced skill, listed or not.
    replacements: Vec<Digest>,
    by_workspace: HashMap<Name, Fingerprints>,
    stopped_experiments: BTreeMap<Uuid, StoppedExperiment>,
    removes_skills: bool,
    changes_settings: bool,
}

impl Effect {
    /// Whether it is known to change and to break no agent.
    pub fn spares_every_agent(&self) -> bool {
        self.affected_agent_count == 0 && self.broken_agents.is_empty() && !self.effect_incomplete
    }

    /// That of a change which no agent notices.
    pub fn none() -> Self {
        EffectBuilder::default().finish(Vec::new())
    }

    pub fn replacements(&self) -> impl Iterator<Item = &Replacement> {
        self.affected_agents.iter().flat_map(AffectedAgent::replacements)
    }

    /// Whether it breaks an agent, or replaces a granted skill with another pack's.
    pub fn is_harmful(&self) -> bool {
        !self.broken_agents.is_empty() || self.replacements().next().is_some()
    }

    /// Whether a write that guards agents is refused unless it is forced. Removing a stage is not,
    /// since release 0.1.0 accepted that.
    pub fn needs_force(&self) -> bool {
        let mut causes = self.broken_agents.iter().flat_map(|broken| &broken.diagnostics);
        causes.any(|cause| cause.code != DiagnosticCode::StageNotFound)
    }
}

impl AffectedAgent {
    fn replacements(&self) -> impl Iterator<Item = &Replacement> {
        self.replaced.iter().chain(&self.relocated)
    }

    /// Equal for two that change in the same way. `None` if nothing changes.
    pub(super) fn fingerprint(&self) -> Option<Digest> {
        let Self { added, changed, removed, settings, .. } = self;
        let replaced = Vec::from_iter(self.replacements());
        let differences = added.len() + changed.len() + removed.len() + replaced.len();
        (differences + settings.len() > 0)
            .then(|| Digest::of(text::json(&(added, changed, removed, replaced, settings))))
    }
}

impl EffectBuilder {
    /// Returns the workspace's broken agents, which its descendants may share.
    pub fn add(&mut self, local: LocalEffect) -> Vec<BrokenAgent> {
        self.removes_skills |= local.removes_skills;
        self.changes_settings |= local.changes_settings;
        let LocalEffect { chain, broken, mut affected, fingerprints, stopped_experiments, .. } =
            local;
        for stopped in stopped_experiments {
            self.stopped_experiments.entry(stopped.key).or_insert(stopped);
        }
        if let Some(above) = chain.iter().find_map(|name| self.by_workspace.get(name)) {
            affected.retain(|agent| {
                let key = (agent.agent.clone(), agent.stage.clone());
                above.get(&key) != fingerprints.get(&key)
            });
        }
        affected.into_iter().for_each(|agent| self.list(agent));
        self.by_workspace.extend(chain.into_iter().next().map(|name| (name, fingerprints)));
        broken
    }

    pub fn finish(self, broken_agents: Vec<BrokenAgent>) -> Effect {
        let broken = broken_agents.iter().map(|one| (&one.workspace, &one.agent, &one.stage));
        Effect {
            effect_digest: Digest::of(text::json(&(Vec::from_iter(broken), &self.replacements))),
            broken_agents,
            affected_agents: self.listed,
            affected_agent_count: self.count,
            effect_incomplete: false,
            stopped_experiments: self.stopped_experiments.into_values().collect(),
            obstacles: Vec::new(),
            removes_skills: self.removes_skills,
            changes_settings: self.changes_settings,
        }
    }

    fn list(&mut self, agent: AffectedAgent) {
        self.count += 1;
        self.removes_skills |= !agent.removed.is_empty();
        self.changes_settings |=
            !agent.settings.is_empty() && !matches!(agent.state.as_deref(), Some("new" | "mended"));
        let replaced = Vec::from_iter(agent.replacements());
        if !replaced.is_empty() {
            let AffectedAgent { workspace, agent, stage, .. } = &agent;
            self.replacements.push(Digest::of(text::json(&(workspace, agent, stage, replaced))));
            if self.listed.len() == MOST_LISTED
                && let Some(last) =
                    self.listed.iter().rposition(|one| one.replacements().count() == 0)
            {
                self.listed.remove(last);
            }
        }
        if self.listed.len() < MOST_LISTED {
            self.listed.push(agent);
        }
    }
}
