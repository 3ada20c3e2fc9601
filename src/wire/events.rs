//! Events and webhooks.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::base::Name;

#[derive(Clone, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(default)]
pub struct FeedFilter {
    /// Only events of this type. It may be repeated, or joined by commas.
    #[serde(rename = "type")]
    pub types: Vec<String>,
    /// Include the workspaces below this one.
    pub descendants: bool,
    /// Only events from this time on.
    pub since: Option<DateTime<Utc>>,
}

/// Something that happened in a workspace.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct WorkspaceEvent {
    /// Also the `webhook-id` of each delivery of it.
    pub id: Uuid,
    /// Such as `version.pending` or `skill.revoked`. New ones may appear.
    #[serde(rename = "type")]
    pub kind: String,
    pub at: DateTime<Utc>,
    pub workspace: String,
    pub actor: String,
    /// Its fields depend on `type`.
    #[schema(value_type = Object)]
    pub data: Value,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventPage {
    pub items: Vec<WorkspaceEvent>,
    /// Pass it as `cursor`, now or later, for the events that follow these.
    pub next_cursor: String,
}

/// It has no `Debug`, since the URL may be a secret.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WebhookRequest {
    /// Under a prefix that the operator allows.
    pub url: String,
    /// The types to send. The default is all, later ones too.
    pub events: Option<Vec<String>>,
    pub format: Option<WebhookFormat>,
}

/// `json`, the default, is the event itself. `slack` is a message for an incoming webhook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum WebhookFormat {
    #[default]
    Json,
    Slack,
}

impl WebhookFormat {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Slack => "slack",
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Webhook {
    pub id: Name,
    /// Only its origin, since the rest may be a secret.
    pub url: String,
    /// Null for all.
    pub events: Option<Vec<String>>,
    /// `json` or `slack`.
    pub format: String,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    /// The key that signs its deliveries. Only the reply that made it has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase", default)]
pub struct DeliveryOrder {
    /// Reverse the order.
    pub newest_first: bool,
}

/// One attempt to deliver an event.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    pub event_id: Uuid,
    /// The event's.
    #[serde(rename = "type")]
    pub kind: String,
    /// The first for an event is 1.
    pub attempt: i32,
    pub at: DateTime<Utc>,
    /// Whether the receiver answered with a 2xx status.
    pub ok: bool,
    /// Null if it did not answer.
    pub status: Option<i32>,
    pub error: Option<String>,
    /// Null if there will be none.
    pub next_attempt_at: Option<DateTime<Utc>>,
}
