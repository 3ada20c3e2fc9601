//! Lists, refusals, and the options that several changes take.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::base::{Code, Diagnostic, Name};

/// One page of a list.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `cursor` for the next page. Null on the last.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The most items to return.
    #[param(minimum = 1, maximum = 1000, default = 100)]
    pub limit: Option<u32>,
    /// The `nextCursor` of the page before.
    pub cursor: Option<String>,
}

/// A refusal, as RFC 9457 has it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub title: String,
    pub status: u16,
    /// A stable identifier for programs. New ones may appear.
    #[schema(value_type = String)]
    pub code: Code,
    /// The cause and the way out, for people.
    pub detail: String,
    /// Also in the `X-Request-Id` header, and in the server's log.
    pub request_id: String,
    /// Every cause, where there may be several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Diagnostic>,
    /// With `would_break_agents`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken_agents: Vec<BrokenAgent>,
    /// With `log_gap`: the first event that is missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_seq: Option<u64>,
}

/// An agent whose skills resolve now, and would not after a change.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct BrokenAgent {
    /// Where delegating to it would fail.
    pub workspace: Name,
    pub agent: Name,
    /// Null if it breaks whatever the stage.
    pub stage: Option<Name>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase")]
pub struct ChangeOptions {
    /// Report what would happen, and change nothing.
    #[serde(default)]
    pub dry_run: bool,
    /// Go ahead even if agents would break.
    #[serde(default)]
    pub force: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Force {
    /// Go ahead even if agents would break.
    #[serde(default)]
    pub force: bool,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Health {
    /// `ok`.
    pub status: String,
    /// The server's version.
    pub version: String,
}
