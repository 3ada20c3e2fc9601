//! What happens to a delegation after its dispatch.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::domain::delegation::{Observed, Status};
use crate::domain::grant::{McpServer, Tools};

/// What a worker is to be, as it was frozen.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Profile {
    pub agent: String,
    pub stage: Option<String>,
    pub objective: Option<String>,
    pub system_prompt: Option<String>,
    pub mcp_servers: Vec<McpServer>,
    pub tools: Tools,
    /// Text for the model that points to a skill. Null unless the delegation was given one.
    pub hint: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Heartbeat {
    /// Null if the delegation has no lease.
    pub lease_expires_at: Option<DateTime<Utc>>,
}

/// Children to make, all or none.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ChildrenRequest {
    /// How long their tokens last. The default is a day. None outlasts a worker's that asks for it.
    #[schema(minimum = 1, maximum = 604_800)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_ttl_seconds: Option<u32>,
    #[schema(min_items = 1, max_items = 100)]
    pub assignments: Vec<ChildAssignment>,
}

/// One child's job. With neither `skills` nor `agent`, it gets all that its parent has.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ChildAssignment {
    /// Some of the parent's skills.
    pub skills: Option<Vec<String>>,
    /// In place of `skills`: an agent, whose names, prompt, servers and tools it gets. A worker
    /// token may not send this.
    pub agent: Option<String>,
    pub objective: Option<String>,
    /// The child session's id. The default is a new UUID.
    pub session_id: Option<String>,
    /// Yours to use, up to 64 KiB. It is stored and returned.
    #[schema(value_type = Option<Object>)]
    #[serde(default, deserialize_with = "crate::base::text::small_json")]
    pub metadata: Option<Map<String, Value>>,
}

/// Which live delegations to cancel. Give at least one filter; all that are given must fit.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CancelRequest {
    pub run: Option<String>,
    pub agent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_behalf_of: Option<String>,
    #[serde(default, deserialize_with = "crate::base::time::optional")]
    pub created_before: Option<DateTime<Utc>>,
    /// Only those that have no lease, and whose tokens have all expired.
    #[serde(default)]
    pub abandoned: bool,
    /// Include the workspaces below this one. It does not count as a filter.
    #[serde(default)]
    pub descendants: bool,
    pub reason: Option<String>,
    /// Only count them.
    #[serde(default)]
    pub dry_run: bool,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Cancellation {
    /// Those that fitted, and their live descendants.
    pub cancelled: usize,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OutcomeRequest {
    /// Without it, `completed` is a success, `failed` a failure, and any other status neither.
    pub success: Option<bool>,
    /// Up to 16 finite numbers, under names of up to 64 characters.
    #[serde(default, deserialize_with = "crate::base::text::exact_numbers")]
    pub scores: Option<BTreeMap<String, f64>>,
    /// Up to 64 KiB.
    pub note: Option<String>,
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
