//! What a delegation can pass on to a child.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::{Digest, Name};

/// As much of a delegation as decides which children it can have.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Holdings {
    pub skills: BTreeMap<Name, HeldSkill>,
    /// Former names that stand for some of `skills`.
    pub renamed: BTreeMap<String, Name>,
    pub mcp_servers: BTreeSet<String>,
    pub denied_tools: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct HeldSkill {
    pub revision: Digest,
    /// Its pack and its plugins, whose names may be put before its own.
    pub prefixes: BTreeSet<Name>,
}

impl Holdings {
    /// A skill by its name, or by a former one.
    pub fn skill(&self, name: &str) -> Option<(&Name, &HeldSkill)> {
        let renamed = || self.skills.get_key_value(self.renamed.get(name)?);
        self.skills.get_key_value(name).or_else(renamed)
    }
}
