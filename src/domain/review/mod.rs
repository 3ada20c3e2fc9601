//! What decides whether a version may be served: its review, its checks, and the concerns that it
//! raises.

mod check;
mod concern;
mod new_risks;
mod sarif;

pub use check::{CheckFinding, CheckResult, Level};
pub use concern::Concern;
pub use new_risks::{ChangedSkill, NewRisk};
pub use sarif::SarifLog;
use serde::{Deserialize, Serialize};

/// Where a version stands. One that has ever been active is `Approved`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReviewState {
    Pending,
    Approved,
    Rejected,
    /// Its source has given a newer one.
    Superseded,
}

impl ReviewState {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Approved => "approved",
            Self::Rejected => "rejected",
            Self::Superseded => "superseded",
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let all = [Self::Pending, Self::Approved, Self::Rejected, Self::Superseded];
        all.into_iter().find(|state| state.as_str() == text)
    }
}
