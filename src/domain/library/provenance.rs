//! Why a worker has, or lacks, each thing.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::{Digest, Name};

/// Starts the step of a grant path that leads from a skill to one that it needs.
pub(super) const REQUIRED_BY: &str = "required-by:";
/// Starts the first step of a grant path that an experiment's candidate has made.
pub(super) const EXPERIMENT: &str = "experiment:";

/// A granted skill, and where it comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EffectiveSkill {
    pub name: Name,
    pub revision: Digest,
    pub pack: Name,
    pub pack_version: String,
    pub path: String,
    /// Frozen, but kept out of the catalog.
    pub on_demand: bool,
    pub granted_by: Vec<GrantedBy>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EffectiveMcpServer {
    pub id: String,
    pub required: bool,
    pub granted_by: Vec<GrantedBy>,
}

/// One layer that gives a thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct GrantedBy {
    /// `agent`, `global` or `stage`.
    #[schema(value_type = String)]
    pub layer: GrantLayer,
    /// The workspace that holds the grant.
    pub workspace: Name,
    /// A shortest way there, outermost first, such as `["agent:reviewer", "bundle:backend"]`. A
    /// skill that `withRequired` gave ends in `required-by:` and the skill that needs it.
    pub via: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GrantLayer {
    Agent,
    Global,
    Stage,
}

impl GrantedBy {
    /// The skill that needs this one, if that is why it was given.
    pub fn requirer(&self) -> Option<&str> {
        self.via.last()?.strip_prefix(REQUIRED_BY)
    }

    /// The experiment whose candidate gave the skill or took it away, if one did.
    pub fn experiment(&self) -> Option<&str> {
        self.via.first()?.strip_prefix(EXPERIMENT)
    }

    /// The grant path as text, such as `agent:coder > bundle:core`.
    pub fn way(&self) -> String {
        let layer = (self.layer == GrantLayer::Global).then_some("global");
        layer.into_iter().chain(self.via.iter().map(String::as_str)).collect::<Vec<_>>().join(" > ")
    }
}

/// A name that some grant reached, but that the worker does not get.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    pub name: String,
    pub verdict: Verdict,
    pub grants: Vec<GrantedBy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Revoked,
    Contested,
    Removed,
    Excepted,
}
