//! A git repository that the server follows for a pack.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ImportOptions;
use crate::base::text;

const DEFAULT_INTERVAL_SECONDS: u32 = 300;
const INTERVALS: RangeInclusive<u32> = 1..=30 * 24 * 60 * 60;
const LONGEST_REFERENCE: usize = 256;

/// A git repository that the server follows for a pack, and how it reads that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PackSource {
    /// Under a prefix that the operator allows, and with no credentials.
    pub url: String,
    /// A branch, a tag or a commit. The default is the repository's own.
    #[serde(rename = "ref", default, skip_serializing_if = "Option::is_none")]
    pub reference: Option<String>,
    /// `review`, the default, or `auto`, which activates a version that raises no concern.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>)]
    pub updates: Option<Updates>,
    /// The time between polls. The default is 300, and the longest 30 days.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(minimum = 1, maximum = 2_592_000)]
    pub interval_seconds: Option<u32>,
    #[serde(flatten)]
    pub options: ImportOptions,
}

/// What becomes of a source's new version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Updates {
    #[default]
    Review,
    Auto,
}

impl PackSource {
    pub fn is_automatic(&self) -> bool {
        self.updates == Some(Updates::Auto)
    }

    pub fn interval(&self) -> Duration {
        Duration::from_secs(self.interval_seconds.unwrap_or(DEFAULT_INTERVAL_SECONDS).into())
    }

    /// Whether a commit of one should descend from the other's last.
    pub fn has_history_of(&self, other: &Self) -> bool {
        (&self.url, &self.reference) == (&other.url, &other.reference)
    }

    /// The first field that is wrong, apart from the URL, and why.
    pub fn fault(&self) -> Option<(&'static str, String)> {
        if let Some(fault) = self.reference.as_deref().and_then(reference_fault) {
            return Some(("ref", format!("{fault}. Name one, as in `main`.")));
        }
        if self.interval_seconds.is_some_and(|seconds| !INTERVALS.contains(&seconds)) {
            return Some(("intervalSeconds", format!("Give 1 to {}.", INTERVALS.end())));
        }
        self.options.fault()
    }
}

/// Why git would take this for something else than one ref or commit.
pub fn reference_fault(reference: &str) -> Option<String> {
    let is_wrong = !(1..=LONGEST_REFERENCE).contains(&reference.len())
        || reference.starts_with(['-', '+'])
        || reference.contains([':', '*'])
        || reference.contains(char::is_control);
    is_wrong.then(|| format!("{} is not a branch, a tag or a commit", text::quote(reference)))
}
