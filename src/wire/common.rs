//! Lists, refusals, and the options that several changes take.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::base::{Code, Diagnostic, Digest};
use crate::domain::library::{AffectedAgent, BrokenAgent, Effect};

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
    /// With `would_break_agents` and `effect_changed`, as are the next three.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken_agents: Vec<BrokenAgent>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub affected_agents: Vec<AffectedAgent>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub affected_agent_count: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effect_digest: Option<Digest>,
    /// With `log_gap`: the first event that is missing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_seq: Option<u64>,
}

/// What a write stored, or in a dry run would store, and what that does to agents.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct WithEffect<T> {
    #[serde(flatten)]
    pub value: T,
    #[serde(flatten)]
    pub effect: Effect,
}

/// How to make a change. Every write to a library takes these.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase", default)]
pub struct ChangeOptions {
    /// Report what would happen, and change nothing. A publisher may ask for this.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
    /// Go ahead even if agents would break. Only writes to packs, custom skills and the
    /// configuration need it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub force: bool,
    /// Refuse if an agent would break, or a granted skill would come from another pack.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub fail_on_break: bool,
    /// An `effectDigest`. Refuse if the change would now break or replace anything else.
    #[param(value_type = Option<String>, pattern = "^[0-9a-f]{64}$")]
    pub if_effect: Option<Digest>,
    /// Have a `DELETE` answer 200 with its effect, in place of 204. Other writes always give it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub with_effect: bool,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Health {
    /// `ok`.
    pub status: String,
    /// The server's version.
    pub version: String,
}
