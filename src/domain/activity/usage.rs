//! Usage over many delegations.

use std::ops::AddAssign;

use chrono::{DateTime, NaiveDate, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::{Digest, Name};

/// To be said wherever outcomes stand beside loads.
pub const CORRELATION: &str = "Outcomes beside loads are a correlation, not an effect: models load \
                               more skills on hard tasks.";

/// One group. The keys that it is not grouped by are null, and the counts are of delegations.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Usage {
    pub workspace: Name,
    pub skill: Option<String>,
    pub revision: Option<Digest>,
    /// Null, too, for a skill that was never granted.
    pub pack: Option<String>,
    /// The pack's version.
    pub version: Option<String>,
    pub agent: Option<String>,
    pub stage: Option<String>,
    /// The delegations' `onBehalfOf`.
    pub person: Option<String>,
    /// The day in UTC on which the delegations were made.
    pub day: Option<NaiveDate>,
    pub granted: i64,
    /// With a successful load, of either origin.
    pub loaded: i64,
    /// With a load from outside the grant. These are among `loaded`.
    #[serde(default)]
    #[schema(required)]
    pub leaked: i64,
    /// Not loaded, but exported by a worker that reported nothing, so its use is unknown.
    pub unobserved: i64,
    /// Granted, and neither loaded nor unobserved.
    pub unused: i64,
    /// With a load that failed.
    pub failures: i64,
    #[serde(default)]
    #[schema(required)]
    pub outcomes: Outcomes,
    pub last_loaded_at: Option<DateTime<Utc>>,
    /// The characters of catalog that the skills cost on each turn, summed over the delegations.
    pub catalog_chars: i64,
}

/// How the work ended, beside what was loaded. It is a correlation, not an effect: models load more
/// skills on hard tasks. A delegation with no outcome, or whose use is unknown, is in neither part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Outcomes {
    pub loaded: OutcomeCounts,
    pub not_loaded: OutcomeCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OutcomeCounts {
    pub succeeded: i64,
    pub failed: i64,
}

impl OutcomeCounts {
    pub fn total(self) -> i64 {
        self.succeeded + self.failed
    }
}

impl AddAssign for OutcomeCounts {
    fn add_assign(&mut self, other: Self) {
        self.succeeded += other.succeeded;
        self.failed += other.failed;
    }
}

impl Usage {
    /// Whether the skill costs catalog space for nothing. The filter `neverLoaded` is the same rule
    /// in SQL, and `tests/api/usage/` holds the two together.
    pub fn is_never_loaded(&self) -> bool {
        self.loaded == 0 && self.unused > 0 && self.catalog_chars > 0
    }

    /// `loaded` also counts workers that got the skill from elsewhere, such as their host.
    pub fn loaded_within_grant(&self) -> i64 {
        self.granted - self.unused - self.unobserved
    }

    pub fn has_outcomes(&self) -> bool {
        self.outcomes != Outcomes::default()
    }
}
