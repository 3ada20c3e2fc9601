//! Sources, reviews and checks.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::Name;
use crate::domain::pack::{ImportOptions, Updates};
use crate::domain::review::{CheckResult, Concern, ReviewState};

/// A pack's source, and how its last sync went.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StoredSource {
    pub url: String,
    /// Null for the repository's default.
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    /// `review` or `auto`.
    #[schema(value_type = String)]
    pub updates: Updates,
    pub interval_seconds: u32,
    #[serde(flatten)]
    pub options: ImportOptions,
    /// The last commit that could be read.
    pub commit: Option<String>,
    /// The version that it gave.
    pub version: Option<String>,
    /// When the last sync ended, well or not.
    pub last_sync_at: Option<DateTime<Utc>>,
    pub last_success_at: Option<DateTime<Utc>>,
    /// Why the last sync failed, or that the repository was force-pushed.
    pub failure: Option<String>,
}

/// What a sync came to.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Synced {
    pub commit: String,
    /// The version that has the commit's content.
    pub version: String,
    /// Whether that is another version than the source last gave.
    pub changed: bool,
    /// Whether it is the active one.
    pub active: bool,
    pub review: Review,
}

/// A version that awaits review.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PendingVersion {
    pub workspace: Name,
    pub pack: Name,
    pub version: String,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub origin: Option<String>,
    /// As in its `review`. Null for an upload, which is not judged.
    #[schema(value_type = Option<Vec<String>>)]
    pub concerns: Option<Vec<Concern>>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewRequest {
    pub decision: Decision,
    /// Why, in 2,000 characters at most.
    pub note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    Approve,
    Reject,
}

/// What has been decided about a version.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Review {
    /// `pending`, `approved` (it is or was active), `rejected`, or `superseded` by a newer version
    /// from its source.
    #[schema(value_type = String)]
    pub state: ReviewState,
    pub by: Option<String>,
    pub note: Option<String>,
    pub at: Option<DateTime<Utc>>,
    /// Why a source's pending version would not be activated by itself, as last judged:
    /// `breaks_agent`, `removes_skill`, `replaces_skill`, `changes_agent`, `adds_risk`,
    /// `lacks_check`, `repeats_rejected`, `history_rewritten`, `rolled_back` or `pack_disabled`.
    /// Absent if there is none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<String>)]
    pub concerns: Vec<Concern>,
}

/// Give `passed`, or `waived` and a `summary`.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckRequest {
    pub passed: Option<bool>,
    /// Let the version through without this check. Only a curator may.
    #[serde(default)]
    pub waived: bool,
    /// 2,000 characters at most.
    pub summary: Option<String>,
    /// Where its whole report is, by `http` or `https`.
    pub url: Option<String>,
}

/// One check of a version.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Check {
    pub name: Name,
    #[serde(flatten)]
    pub result: CheckResult,
    /// Who sent it last, and when.
    pub by: String,
    pub at: DateTime<Utc>,
}
