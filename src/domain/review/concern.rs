//! Why a source's version should wait for a person.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::domain::library::Effect;
use crate::domain::pack::{Changes, PackVersion};

/// A source whose `updates` are `auto` activates a version only if it raises none of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    BreaksAgent,
    RemovesSkill,
    ReplacesSkill,
    ChangesAgent,
    AddsRisk,
    LacksCheck,
    RepeatsRejected,
    HistoryRewritten,
    RolledBack,
    /// No agent uses the pack meanwhile, so its effect is unknown.
    PackDisabled,
    /// One that a newer release knows.
    #[serde(other)]
    Other,
}

impl Concern {
    /// Those that follow from what activating the version would do to agents.
    pub fn of_effect(effect: &Effect) -> Vec<Self> {
        let all = [
            (Self::BreaksAgent, !effect.broken_agents.is_empty()),
            (Self::RemovesSkill, effect.removes_skills),
            (Self::ReplacesSkill, effect.replacements().next().is_some()),
            (Self::ChangesAgent, effect.changes_settings),
        ];
        all.into_iter().filter_map(|(concern, holds)| holds.then_some(concern)).collect()
    }

    /// Whether a version keeps anything just as a rejected one changed it, as next commits do.
    pub fn is_repeat(
        active: Option<&PackVersion>,
        rejected: &PackVersion,
        version: &PackVersion,
    ) -> bool {
        let [refused, since] = [(active, rejected), (Some(rejected), version)].map(|(old, new)| {
            let Changes { added, changed, removed } = PackVersion::diff(old, Some(new));
            BTreeSet::from_iter([added, changed, removed].concat())
        });
        !refused.is_subset(&since)
    }

    /// Completes "It".
    pub fn describe(self) -> &'static str {
        match self {
            Self::BreaksAgent => "breaks an agent",
            Self::RemovesSkill => "removes a granted skill",
            Self::ReplacesSkill => "replaces a granted skill",
            Self::ChangesAgent => "changes an agent's prompt, servers or tools",
            Self::AddsRisk => "adds a risk finding",
            Self::LacksCheck => "lacks a required check",
            Self::RepeatsRejected => "repeats a rejected change",
            Self::HistoryRewritten => "comes after a force-push",
            Self::RolledBack => "came before a rollback",
            Self::PackDisabled => "cannot be judged while its pack is disabled",
            Self::Other => "raises another concern",
        }
    }

    /// Empty if there is none.
    pub fn sentence(concerns: &[Self]) -> String {
        let parts = Vec::from_iter(concerns.iter().map(|concern| concern.describe()));
        if parts.is_empty() { String::new() } else { format!("It {}.", parts.join("; it ")) }
    }
}
