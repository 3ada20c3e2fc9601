//! Tokens and roles.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::base::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Reads the library, configuration, delegations and activity
    Reader,
    /// Also uploads inactive versions to packs that exist
    Publisher,
    /// Also preflights, delegates, sets statuses and loads
    Orchestrator,
    /// Also changes packs, skills and grants, revokes, and cancels delegations
    Curator,
    /// Does everything, with tokens and workspaces
    Admin,
}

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
    /// `reader`, `publisher`, `orchestrator`, `curator` or `admin`.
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

impl Role {
    pub fn parse(text: &str) -> Option<Self> {
        <Self as clap::ValueEnum>::value_variants()
            .iter()
            .copied()
            .find(|known| known.as_str() == text)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Reader => "reader",
            Self::Publisher => "publisher",
            Self::Orchestrator => "orchestrator",
            Self::Curator => "curator",
            Self::Admin => "admin",
        }
    }
}
