//! The revisions that a skill has had, and who had them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::ExperimentArm;
use crate::base::{Digest, Name, Prefix};
use crate::domain::delegation::Status;

/// A delegation that holds a revision.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Exposure {
    /// Its id.
    pub delegation: Uuid,
    pub loaded: bool,
    /// It went out in an archive.
    pub exported: bool,
    /// Its files were read one by one.
    pub read: bool,
    /// The delegation's skills that are the revision, or hold it as a nested skill.
    pub skills: Vec<String>,
    pub workspace: Name,
    pub run: String,
    pub label: String,
    pub agent: String,
    #[schema(value_type = String)]
    pub status: Status,
    /// The revision that it holds.
    pub revision: Option<Digest>,
    /// The person or the service that its work was for.
    pub on_behalf_of: Option<String>,
    /// When it was made.
    pub created_at: Option<DateTime<Utc>>,
    /// When its worker last loaded the skill. Null if it did not.
    pub last_loaded_at: Option<DateTime<Utc>>,
    /// A reader, a publisher or a curator fetched the skill under it. That is in `loaded`, `read`
    /// and `exported` too.
    #[serde(default)]
    #[schema(required)]
    pub looked: bool,
    /// Its arm in each experiment that covers it.
    #[serde(default)]
    #[schema(required)]
    pub experiments: Vec<ExperimentArm>,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct ExposureFilter {
    /// Only the delegations under which it was loaded.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub loaded: bool,
    /// Only those made at or after this time.
    #[serde(default, deserialize_with = "crate::base::time::optional")]
    pub created_after: Option<DateTime<Utc>>,
}

/// A revision that a name has had.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct HistoryEntry {
    pub revision: Digest,
    /// The pack, the version and the path at which it first came.
    pub pack: Name,
    pub version: String,
    pub path: String,
    /// When that version was uploaded.
    pub created_at: DateTime<Utc>,
    /// Whether it is what a grant of the bare name gives now.
    pub served: bool,
    pub revoked: bool,
}

#[derive(Debug, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RevisionFilter {
    /// The first 4 or more hex digits of the digest.
    #[param(value_type = String, pattern = "^[0-9a-fA-F]{4,64}$")]
    pub prefix: Prefix,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct MatchingRevisions {
    /// Ten at most, in order.
    pub revisions: Vec<Digest>,
}
