//! Preflight, dispatch and a delegation's life.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::FrozenCapabilities;
use crate::base::{Digest, Name};
use crate::domain::delegation::{Observed, Status};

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
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    pub plan_id: Uuid,
    pub expires_at: DateTime<Utc>,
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
    pub created_before: Option<DateTime<Utc>>,
    /// Include the workspaces below this one.
    #[serde(default)]
    pub descendants: bool,
    /// Reverse the order.
    #[serde(default)]
    pub newest_first: bool,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StatusRequest {
    pub status: Status,
    pub reason: Option<String>,
    pub observed: Option<Observed>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct WorkerTokenRequest {
    /// End the delegation's earlier tokens.
    #[serde(default)]
    pub revoke_others: bool,
    /// How long the token lasts. The default is a day.
    #[schema(minimum = 1, maximum = 604_800)]
    pub token_ttl_seconds: Option<u32>,
}

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkerToken {
    pub token: String,
    pub token_expires_at: DateTime<Utc>,
    /// The worker's reads, for clients that cannot send a header. It holds the token.
    pub url: String,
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
