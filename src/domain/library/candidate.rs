//! An experiment's candidate, as a library holds it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::base::{Diagnostic, Name};
use crate::domain::grant::{Grant, grant_faults};

/// What the candidate arm gets that the control does not. Give at least one field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExperimentCandidate {
    /// For packs of the experiment's own workspace, a version in place of the active one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub packs: BTreeMap<Name, String>,
    /// Further grants.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub add: Vec<Grant>,
    /// Skills to take away, whichever grant gives them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remove: Vec<Name>,
    /// Give the worker a `hint`, if its objective gets a `HIGH` recommendation.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hint: bool,
}

/// What a dispatch needs of an experiment.
#[derive(Clone, Debug)]
pub struct RunningExperiment {
    pub key: Uuid,
    pub id: Name,
    pub workspace: Name,
    pub candidate: ExperimentCandidate,
    /// `None` for all.
    pub agents: Option<Vec<Name>>,
    pub share: f64,
    pub salt: Uuid,
    /// A pack whose active version is no longer the one that the control arm began with.
    pub outdated_pack: Option<Name>,
}

/// Why an experiment cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExperimentFault {
    ActiveVersionChanged,
    CandidateBroken,
}

impl ExperimentCandidate {
    pub fn of_version(pack: Name, version: String) -> Self {
        Self { packs: [(pack, version)].into(), ..Self::default() }
    }

    /// An id for the first experiment with a version, such as `team-1-2`, or for a later one.
    pub fn id_for_version(pack: &Name, version: &str, attempt: u32) -> String {
        // Short enough to leave room for the attempt in a name.
        let whole: String = format!("{pack}-{version}").to_lowercase().chars().take(50).collect();
        let words = whole.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let id = Vec::from_iter(words).join("-");
        if attempt == 1 { id } else { format!("{id}-try-{attempt}") }
    }

    pub fn is_promotable(&self) -> bool {
        *self == Self { packs: self.packs.clone(), ..Self::default() }
    }

    pub fn faults(&self) -> impl Iterator<Item = Diagnostic> {
        grant_faults("candidate.add", &self.add)
    }

    /// Its parts in words, such as `team@2` and `without debugging`.
    pub fn parts(&self) -> Vec<String> {
        let packs = self.packs.iter().map(|(pack, version)| format!("{pack}@{version}"));
        let added = self.add.iter().map(|grant| format!("with {grant}").replace(" skill:", " "));
        let removed = self.remove.iter().map(|name| format!("without {name}"));
        packs.chain(added).chain(removed).chain(self.hint.then(|| "with a hint".into())).collect()
    }
}

impl RunningExperiment {
    pub fn covers(&self, agent: &str) -> bool {
        let is_named = |agents: &Vec<Name>| agents.iter().any(|name| name.as_str() == agent);
        self.outdated_pack.is_none() && self.agents.as_ref().is_none_or(is_named)
    }
}

impl ExperimentFault {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::ActiveVersionChanged => "active_version_changed",
            Self::CandidateBroken => "candidate_broken",
        }
    }
}
