//! Tokens and roles.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::base::Name;
use crate::domain::role::Role;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewToken {
    /// Stands as the actor in activity and in the audit list.
    pub name: String,
    pub role: Role,
    /// The token covers this workspace and those below it.
    pub workspace: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Token {
    pub id: Uuid,
    pub name: String,
    /// `reader`, `member`, `publisher`, `orchestrator`, `curator` or `admin`.
    #[schema(value_type = String)]
    pub role: Role,
    pub workspace: Name,
    pub created_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct IssuedToken {
    #[serde(flatten)]
    pub details: Token,
    /// The secret. It is shown this once, and stored hashed.
    pub token: String,
}
