//! What a worker gave up for an experiment's candidate.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// What a worker would have had in the control arm, and lacks. A child that asks for one of these
/// goes without it and is not refused, since an experiment must cost no worker. It is frozen with
/// the rest, so it holds however the library changes and the experiment ends.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Forgone {
    /// Each way to write a skill's name, bare or after a prefix, that fits only in the control arm.
    pub(super) skills: BTreeSet<String>,
    pub(super) mcp_servers: BTreeSet<String>,
    /// Those that only the candidate denies.
    pub(super) tools: BTreeSet<String>,
}

impl Forgone {
    pub(super) fn is_empty(&self) -> bool {
        self.skills.is_empty() && self.mcp_servers.is_empty() && self.tools.is_empty()
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        Self {
            skills: &self.skills | &other.skills,
            mcp_servers: &self.mcp_servers | &other.mcp_servers,
            tools: &self.tools | &other.tools,
        }
    }
}
