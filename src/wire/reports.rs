//! What a harness reports, and the questions that are asked of the record.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::domain::activity::EventKind;
use crate::domain::delegation::Invoker;
use crate::domain::experiment::Arm;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct EventReport {
    pub events: Vec<ReportedEvent>,
    /// Says that some events have been lost. It sets `reported.complete` to false, for good.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub incomplete: bool,
}

/// One call that the harness saw.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReportedEvent {
    /// Unique in the delegation. An id that is known is counted as a duplicate, and changes
    /// nothing.
    pub id: String,
    pub kind: EventKind,
    /// The names in the call, 64 at most. A search has none.
    #[serde(default)]
    pub skills: Vec<String>,
    pub ok: bool,
    /// The default, and the latest, is now.
    pub at: Option<DateTime<Utc>>,
    pub invoker: Option<Invoker>,
    pub turn: Option<i64>,
}

/// Counts of calls.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Receipt {
    pub accepted: usize,
    pub duplicates: usize,
}

/// Counts of skill calls. One that has no result yet is in neither.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LogReceipt {
    pub accepted: usize,
    pub duplicates: usize,
    /// The next part must start here, or earlier.
    pub next_seq: u64,
}

#[derive(Debug, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct SkillQuestion {
    /// The skill's name.
    pub skill: String,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct UsageFilter {
    /// Any of `skill`, `revision`, `pack`, `version`, `agent`, `stage`, `person` and `day`, joined
    /// by commas. `revision` brings `skill` with it, and `version` brings `pack`. The default is
    /// `skill`.
    pub group_by: Option<String>,
    /// Count this skill alone.
    pub skill: Option<String>,
    /// Count this agent's delegations alone.
    pub agent: Option<String>,
    /// Count the delegations that this experiment covered alone.
    pub experiment: Option<String>,
    /// With `experiment`: those in this arm alone.
    #[param(inline)]
    pub arm: Option<Arm>,
    /// Delegations made at or after this time, or from the start of this day.
    pub since: Option<String>,
    /// Delegations made before this time, or before the start of this day.
    pub until: Option<String>,
    /// Only what cost catalog space, went unused and was never loaded, the costliest first.
    #[serde(default)]
    pub never_loaded: bool,
    /// Include the workspaces below this one.
    #[serde(default)]
    pub descendants: bool,
    /// Give CSV the columns for leaks and outcomes, which it has anyway by `revision`, `version` or
    /// `person`. JSON always has them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outcomes: bool,
    /// The default follows `Accept`, and is JSON. CSV has every row, and no pages.
    #[param(inline)]
    pub format: Option<UsageFormat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum UsageFormat {
    Json,
    Csv,
}
