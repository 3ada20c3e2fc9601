//! What a delegation's tallies come to. They outlive the timeline, so nothing here reads events.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::dsh::Progress;
use crate::domain::delegation::Snapshot;

/// The counts for one skill and one channel.
#[derive(Debug)]
pub struct Tally {
    pub is_served: bool,
    /// Empty for calls that named no skill.
    pub skill: String,
    pub loads: i64,
    pub failures: i64,
    pub exports: i64,
    /// A call counts under its first name only, so that these two add up over skills.
    pub calls: i64,
    pub failed_calls: i64,
    pub overflow: i64,
}

/// What a worker did with its skills.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Activity {
    /// Names with a successful load, of either origin.
    pub loaded_skill_names: Vec<String>,
    /// In the catalog, and not loaded.
    pub unused_skill_names: Vec<String>,
    /// Loaded but never granted: a leak in the host.
    pub outside_grant: Vec<String>,
    /// The skills went out in an archive, so loads may have happened unseen.
    pub exported: bool,
    pub served: ServedCalls,
    pub reported: ReportedCalls,
    /// The timeline has been dropped. These totals still hold.
    pub events_expired: bool,
    /// Events that came past the limits of 1,000 names from outside the grant and a million events,
    /// and are not in the timeline.
    #[serde(default)]
    #[schema(required)]
    pub overflow: i64,
    /// Names with a load that failed.
    #[serde(skip)]
    pub failed_skill_names: BTreeSet<String>,
    /// Why the record may lack loads, if it may.
    #[serde(skip)]
    pub gap: Option<RecordGap>,
}

/// What a delegation's harness has told of it.
pub struct Reports {
    /// Or telemetry from a harness that would have sent them.
    pub has_events: bool,
    pub has_losses: bool,
    pub log: Option<Progress>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordGap {
    /// The harness's log stops before the result of some skill call.
    LogCutShort,
    /// Some load has gone unreported, or was reported without its name.
    ReportsLost,
    /// The skills were exported, and the harness has said nothing. Usage counts such a delegation
    /// as `unobserved` by the same rule in SQL, and `tests/api/usage.rs` holds the two
    /// together.
    Unobserved,
}

impl Reports {
    fn is_complete(&self) -> Option<bool> {
        if self.has_losses { Some(false) } else { self.log.as_ref().map(Progress::is_complete) }
    }

    fn gap(&self, is_exported: bool) -> Option<RecordGap> {
        // A log's first line only names its session.
        let has_log_lines = self.log.as_ref().is_some_and(|log| log.next_seq > 0);
        if self.log.as_ref().is_some_and(|log| !log.is_complete()) {
            Some(RecordGap::LogCutShort)
        } else if self.has_losses {
            Some(RecordGap::ReportsLost)
        } else if is_exported && !self.has_events && !has_log_lines {
            Some(RecordGap::Unobserved)
        } else {
            None
        }
    }
}

/// Load calls that Skillhold answered. A call with several names counts once.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ServedCalls {
    pub calls: i64,
    /// Calls in which some name failed.
    pub failed: i64,
}

/// Load calls that the harness reported.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ReportedCalls {
    pub calls: i64,
    pub failed: i64,
    /// Whether every skill call in the harness's log has its result. False also if telemetry
    /// has hidden a skill's name, or reports were lost. Otherwise null without a log.
    pub complete: Option<bool>,
}

impl ReportedCalls {
    pub fn has_any(&self) -> bool {
        self.calls > 0 || self.complete.is_some()
    }
}

impl Activity {
    /// The loaded names that were granted.
    pub fn loaded_within_grant(&self) -> impl Iterator<Item = &String> {
        self.loaded_skill_names.iter().filter(|name| !self.outside_grant.contains(name))
    }

    pub fn new(
        snapshot: &Snapshot,
        tallies: &[Tally],
        reports: &Reports,
        events_expired: bool,
    ) -> Self {
        let loaded: BTreeSet<&str> = tallies
            .iter()
            .filter(|tally| tally.loads > 0 && !tally.skill.is_empty())
            .map(|tally| tally.skill.as_str())
            .collect();
        let listed = snapshot.listed().map(|skill| skill.name.as_str());
        let [served, reported] = [true, false].map(|is_served| {
            let tallies = tallies.iter().filter(|tally| tally.is_served == is_served);
            tallies.fold((0, 0), |(calls, failed), tally| {
                (calls + tally.calls, failed + tally.failed_calls)
            })
        });
        let exported = tallies.iter().any(|tally| tally.exports > 0);
        Self {
            gap: reports.gap(exported),
            failed_skill_names: tallies
                .iter()
                .filter(|tally| tally.failures > 0 && !tally.skill.is_empty())
                .map(|tally| tally.skill.clone())
                .collect(),
            loaded_skill_names: loaded.iter().copied().map(str::to_owned).collect(),
            unused_skill_names: listed
                .filter(|name| !loaded.contains(name))
                .map(str::to_owned)
                .collect(),
            outside_grant: loaded
                .iter()
                .copied()
                .filter(|name| snapshot.skill(name).is_none())
                .map(str::to_owned)
                .collect(),
            exported,
            served: ServedCalls { calls: served.0, failed: served.1 },
            reported: ReportedCalls {
                calls: reported.0,
                failed: reported.1,
                complete: reports.is_complete(),
            },
            events_expired,
            overflow: tallies.iter().map(|tally| tally.overflow).sum(),
        }
    }
}
