//! What a delegation in an experiment's candidate arm would have held in the control arm.
//!
//! An experiment must cost no worker, so a child is refused only if both arms refuse it. The
//! counterpart is frozen with the rest, and holds however the library changes.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::holdings::{HeldSkill, Holdings};
use crate::base::Name;

/// The control's holdings, as their difference from the delegation's own. It is empty outside a
/// candidate arm.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Counterpart {
    /// The experiments that make the difference.
    pub(super) experiments: BTreeSet<Name>,
    /// The control's names that the candidate has as aliases, each with its new name.
    pub(super) renamed: BTreeMap<String, Name>,
    /// `None` for a skill that the control lacks.
    skills: BTreeMap<Name, Option<HeldSkill>>,
    /// Those that one arm has, and the other does not.
    pub(super) mcp_servers: BTreeSet<String>,
    /// Likewise.
    denied_tools: BTreeSet<String>,
}

impl Counterpart {
    pub(super) fn between(own: &Holdings, control: &Holdings, experiments: BTreeSet<Name>) -> Self {
        if own == control {
            return Self::default();
        }
        let names = own.skills.keys().chain(control.skills.keys());
        let differing = names.filter(|name| own.skills.get(*name) != control.skills.get(*name));
        let skills = differing.map(|name| (name.clone(), control.skills.get(name).cloned()));
        Self {
            experiments,
            renamed: own.renamed.clone(),
            skills: skills.collect(),
            mcp_servers: &own.mcp_servers ^ &control.mcp_servers,
            denied_tools: &own.denied_tools ^ &control.denied_tools,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The control's holdings, given the delegation's own.
    pub(super) fn holdings(&self, own: &Holdings) -> Holdings {
        let mut skills = own.skills.clone();
        for (name, held) in &self.skills {
            match held {
                Some(held) => skills.insert(name.clone(), held.clone()),
                None => skills.remove(name),
            };
        }
        Holdings {
            skills,
            renamed: BTreeMap::new(),
            mcp_servers: &own.mcp_servers ^ &self.mcp_servers,
            denied_tools: &own.denied_tools ^ &self.denied_tools,
        }
    }

    /// A skill of the control's that the delegation lacks, or has in another form.
    pub(super) fn skill(&self, name: &str) -> Option<&HeldSkill> {
        self.skills.get(name)?.as_ref()
    }

    pub(super) fn differs_in(&self, skill: &str) -> bool {
        self.skills.contains_key(skill)
    }

    /// How many skills the delegation has that the control lacks.
    pub fn added_skills(&self) -> usize {
        self.skills.values().filter(|held| held.is_none()).count()
    }
}

/// Names the candidates of these experiments, in the middle of a sentence.
pub(super) fn candidate_of(experiments: &BTreeSet<Name>) -> String {
    let ids = Vec::from_iter(experiments.iter().map(|id| format!("`{id}`")));
    match ids.as_slice() {
        [] => "an experiment's candidate".to_owned(),
        ids => format!("the candidate of the experiment {}", ids.join(" or ")),
    }
}
