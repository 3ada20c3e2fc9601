//! Workspaces, their configuration, their audit list and their revocations.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};

use super::PackPatch;
use crate::base::{Digest, Name};
use crate::domain::grant::{Agent, Bundle, Capabilities};
use crate::domain::library::{BrokenAgent, Effect, Finding};
use crate::domain::pack::Changes;

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WorkspaceRequest {
    /// A new workspace's default is `default`. Leaving it out never moves one.
    pub parent: Option<Name>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Workspace {
    pub name: Name,
    /// Null for the root.
    pub parent: Option<Name>,
    pub created_at: DateTime<Utc>,
    /// In the reply to a move: the agents that it broke.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken_agents: Vec<BrokenAgent>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Reach {
    /// Include the workspaces below this one.
    #[serde(default)]
    pub descendants: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct AuditFilter {
    /// Include the workspaces below this one.
    #[serde(default)]
    pub descendants: bool,
    /// Reverse the order.
    #[serde(default)]
    pub newest_first: bool,
}

/// One change.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AuditEntry {
    pub at: DateTime<Utc>,
    pub workspace: String,
    /// The name of the token that made it.
    pub actor: String,
    /// Such as `agent.put` or `pack.update`.
    pub action: String,
    pub target: String,
    /// Null if it did not exist.
    pub before: Value,
    /// Null if it no longer exists.
    pub after: Value,
    /// Present if the change was made only because it was forced.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forced: bool,
    /// The agents that the change broke, on the last of its entries. A revocation lists none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken_agents: Vec<BrokenAgent>,
}

/// A workspace's own configuration. In a `PUT`, a section that is present is replaced, and one that
/// is absent stays.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The workspace that it is meant for. Any other refuses it. A `GET` never gives this.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "not_empty")]
    #[schema(nullable = false)]
    pub workspace: Option<Name>,
    /// Only the packs that are named are updated. Each must exist, or have a `source`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub packs: Option<BTreeMap<Name, PackPatch>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bundles: Option<BTreeMap<Name, Bundle>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agents: Option<BTreeMap<Name, Agent>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub capabilities: Option<SharedConfig>,
    /// Lists of terms that mean the same, in any language.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub synonyms: Option<Vec<Vec<String>>>,
    /// Words or phrases of skills' names, each with its Chinese, which the console shows beside
    /// them. A `GET` leaves an empty one out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub glossary: Option<BTreeMap<String, String>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Strictness {
    /// Refuse if the workspace would have any error afterwards, old ones too.
    #[serde(default)]
    pub strict: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SharedConfig {
    #[serde(default)]
    pub global: Capabilities,
    #[serde(default)]
    pub stages: BTreeMap<Name, Capabilities>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AppliedConfig {
    pub changes: Changes,
    #[serde(flatten)]
    pub effect: Effect,
    /// All that is wrong in the workspace afterwards.
    pub diagnostics: Vec<Finding>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RevocationRequest {
    /// Shown to whoever is refused the skill.
    pub reason: String,
}

/// Withholds a name or a revision. The other of the two is null.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Revocation {
    pub name: Option<Name>,
    pub revision: Option<Digest>,
    pub reason: String,
    /// Where it was made, and can be lifted: here or in an ancestor.
    pub workspace: Name,
    /// When it was given this reason, and in `createdBy` by whom. The audit list has earlier ones.
    pub created_at: DateTime<Utc>,
    pub created_by: String,
}

/// A template's unset variable leaves `workspace:` empty, which must not turn the guard off.
fn not_empty<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Name>, D::Error> {
    let missing = || serde::de::Error::custom("`workspace` is empty; name one, or take it out");
    Option::deserialize(field)?.map(Some).ok_or_else(missing)
}
