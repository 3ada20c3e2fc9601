//! Preflight, dispatch, and the delegations that they make.

use std::ops::Not;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::{ExperimentArm, FrozenCapabilities};
use crate::base::{Digest, Name, Prefix};
use crate::domain::delegation::{Outcome, Status};

/// Workers to make, all or none.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Batch {
    /// Groups the delegations, and counts their labels. The default is a new run.
    pub run: Option<String>,
    /// The MCP servers that the workers' host offers. The default is none.
    pub available_mcp_servers: Option<Vec<String>>,
    /// Codes of warnings that are to fail the preflight.
    pub fail_on: Option<Vec<String>>,
    /// How long the worker tokens last. The default is a day.
    #[schema(minimum = 1, maximum = 604_800)]
    pub token_ttl_seconds: Option<u32>,
    /// A delegation fails if it gets no heartbeat and no status for so long. The default is never.
    #[schema(minimum = 1, maximum = 86_400)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lease_seconds: Option<u32>,
    /// With `false`, no experiment covers it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub experiments: Option<bool>,
    #[schema(min_items = 1, max_items = 100)]
    pub assignments: Vec<Assignment>,
}

/// One worker's job.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Assignment {
    /// Required, unless `replayOf` is given.
    pub agent: Option<String>,
    pub stage: Option<String>,
    /// In place of `agent` and `stage`: a delegation in this workspace, whose frozen capabilities
    /// are reused.
    pub replay_of: Option<Uuid>,
    pub objective: Option<String>,
    /// The child session's id. The default is a new UUID.
    pub session_id: Option<String>,
    /// Yours to use, up to 64 KiB. It is stored and returned.
    #[schema(value_type = Option<Object>)]
    #[serde(default, deserialize_with = "crate::base::text::small_json")]
    pub metadata: Option<Map<String, Value>>,
    /// Replaces the batch's.
    pub available_mcp_servers: Option<Vec<String>>,
    /// Let users invoke the skills whose authors allow that.
    #[serde(default)]
    pub allow_user_invocation: bool,
    /// The person or the service that the work is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<String>,
    /// How many descendants workers may make below it, in all. The default is none.
    #[schema(maximum = 1000)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_children: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub plan_id: Uuid,
    pub expires_at: DateTime<Utc>,
    /// The run that it will join. Null if that is a new one, and no experiment covers it.
    pub run: Option<String>,
    pub assignments: Vec<FrozenCapabilities>,
}

/// Either `planId` alone, or the fields of a preflight.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct DispatchRequest {
    pub plan_id: Option<Uuid>,
    pub run: Option<String>,
    pub available_mcp_servers: Option<Vec<String>>,
    pub fail_on: Option<Vec<String>>,
    #[schema(minimum = 1, maximum = 604_800)]
    pub token_ttl_seconds: Option<u32>,
    #[schema(minimum = 1, maximum = 86_400)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lease_seconds: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub experiments: Option<bool>,
    #[schema(min_items = 1, max_items = 100)]
    pub assignments: Option<Vec<Assignment>>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Dispatch {
    /// In the assignments' order.
    pub delegations: Vec<DispatchedDelegation>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Delegation {
    pub id: Uuid,
    pub workspace: Name,
    pub run: String,
    /// `D-001` and onward, in each run.
    pub label: String,
    pub session_id: String,
    pub agent: String,
    pub stage: Option<String>,
    pub objective: Option<String>,
    #[schema(value_type = Object)]
    pub metadata: Map<String, Value>,
    /// `starting`, `active`, `completed`, `failed` or `cancelled`.
    #[schema(value_type = String)]
    pub status: Status,
    pub snapshot: Digest,
    pub skill_count: i32,
    pub warning_count: i32,
    pub created_at: DateTime<Utc>,
    /// The person or the service that the work is for.
    pub on_behalf_of: Option<String>,
    /// Null unless it is a child.
    pub parent_id: Option<Uuid>,
    /// 0 for a child, which shares the budget of its tree's root.
    #[serde(default)]
    #[schema(required)]
    pub max_children: i32,
    pub lease_seconds: Option<i32>,
    /// As its outcome says; else true if it is `completed`, false if it is `failed`, or null. This
    /// and `outcome` are null for a worker token.
    pub succeeded: Option<bool>,
    pub outcome: Option<Outcome>,
    /// Its arm in each experiment that covers it.
    #[serde(default)]
    #[schema(required)]
    pub experiments: Vec<ExperimentArm>,
    /// It stands for a folder on someone's machine, and not for a worker. `succeeded` stays null.
    #[serde(default)]
    #[schema(required)]
    pub sync: bool,
}

/// A delegation with a worker token, which is null once it has ended.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DispatchedDelegation {
    #[serde(flatten)]
    pub delegation: Delegation,
    pub token: Option<String>,
    pub token_expires_at: Option<DateTime<Utc>>,
    /// The worker's reads, for clients that cannot send a header. It holds the token.
    pub url: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DelegationDetail {
    #[serde(flatten)]
    pub delegation: Delegation,
    /// Oldest first.
    pub status_history: Vec<StatusChange>,
    /// Frozen, but withheld now.
    pub revoked_skill_names: Vec<Name>,
    /// Null unless it is live and has a lease.
    pub lease_expires_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct StatusChange {
    #[schema(value_type = String)]
    pub status: Status,
    pub reason: Option<String>,
    pub at: DateTime<Utc>,
    pub actor: String,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct DelegationFilter {
    pub run: Option<String>,
    pub session_id: Option<String>,
    pub agent: Option<String>,
    pub stage: Option<String>,
    #[param(inline)]
    pub status: Option<Status>,
    pub on_behalf_of: Option<String>,
    /// Only this delegation's own children.
    pub parent_id: Option<Uuid>,
    /// The first 4 or more hex digits of the id.
    #[param(value_type = Option<String>, pattern = "^[0-9a-fA-F]{4}[0-9a-fA-F-]{0,32}$")]
    pub id_prefix: Option<Prefix>,
    /// Made at or after this time.
    #[serde(default, deserialize_with = "crate::base::time::optional")]
    pub created_after: Option<DateTime<Utc>>,
    pub created_before: Option<DateTime<Utc>>,
    /// Only those that the caller's own token made.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub mine: bool,
    /// Only the live ones that have no lease, and whose tokens have all expired.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub abandoned: bool,
    /// Only those that stand for synced folders.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub sync: bool,
    /// Include the workspaces below this one.
    #[serde(default)]
    pub descendants: bool,
    /// Reverse the order.
    #[serde(default)]
    pub newest_first: bool,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct RunFilter {
    /// Only those that began at or after this time.
    #[serde(default, deserialize_with = "crate::base::time::optional")]
    pub created_after: Option<DateTime<Utc>>,
    /// Include the workspaces below this one.
    #[serde(default)]
    pub descendants: bool,
}

/// A run, with counts of its delegations, children too.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub workspace: Name,
    pub name: String,
    /// When its first delegation was made.
    pub created_at: DateTime<Utc>,
    pub delegations: i64,
    /// `starting` or `active`.
    pub live: i64,
    /// By their outcomes or, without one, their statuses.
    pub succeeded: i64,
    pub failed: i64,
}

#[derive(Debug, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct DelegationImportOptions {
    /// The agent that it was frozen for. It need not be defined here.
    pub agent: String,
    /// The default is a new run.
    pub run: Option<String>,
    /// The default is a new UUID.
    pub session_id: Option<String>,
}
