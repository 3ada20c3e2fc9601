//! The roles that a token or a person can have. `service/access/permissions.rs` says what each may
//! do.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Member,
    Reader,
    Publisher,
    Orchestrator,
    Curator,
    Admin,
}

impl Role {
    pub const ALL: [Self; 6] = [
        Self::Reader,
        Self::Member,
        Self::Publisher,
        Self::Orchestrator,
        Self::Curator,
        Self::Admin,
    ];

    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|known| known.as_str() == text)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Reader => "reader",
            Self::Member => "member",
            Self::Publisher => "publisher",
            Self::Orchestrator => "orchestrator",
            Self::Curator => "curator",
            Self::Admin => "admin",
        }
    }
}
