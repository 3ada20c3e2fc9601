//! What is known of a skill once all of its pack has been read.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::{Digest, Name};
use crate::domain::skill::Requirements;

/// It follows from a version's files, so it can be worked out later for one that lacks it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Analysis {
    #[serde(skip_serializing_if = "Requirements::is_empty")]
    pub requires: Requirements,
    /// Names that its text calls for. Each is required only while the version has such a skill.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) mentioned: BTreeSet<Name>,
    /// The revisions that it means, for each required name that has several in its version.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub meant: BTreeMap<Name, BTreeSet<Digest>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) gaps: Vec<Gap>,
    /// The plugins that hold it, whose names a worker may put before its own.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub plugins: BTreeSet<Name>,
    /// The revision that it would have with LF for every CRLF, if that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) lf_revision: Option<Digest>,
}

/// A file that the skill needs and lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Gap {
    /// As the skill's text or its folder has it.
    pub path: String,
    /// The skill that the file belongs to, if it seems to. In a version that has that skill, this
    /// is a requirement instead.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub skill: Option<Name>,
}

impl Analysis {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether this skill of its own version is the one that it means by that skill's name.
    pub fn means(&self, name: &Name, revision: &Digest) -> bool {
        self.meant.get(name).is_none_or(|revisions| revisions.contains(revision))
    }

    /// The files that it points to or should hold, and that a worker will not have.
    pub fn missing_files(&self) -> impl Iterator<Item = &str> {
        let is_required = |name: &Name| self.requires.skills.contains(name);
        let gaps = self.gaps.iter().filter(move |gap| !gap.skill.as_ref().is_some_and(is_required));
        gaps.map(|gap| gap.path.as_str())
    }

    /// Makes each mentioned name a requirement, or not, for a version with these skills. A skill
    /// that is carried into a new version has other neighbours there.
    pub(super) fn settle(&mut self, names: &BTreeSet<Name>) {
        for name in &self.mentioned {
            match names.contains(name) {
                true => self.requires.skills.insert(name.clone()),
                false => self.requires.skills.remove(name),
            };
        }
    }
}
