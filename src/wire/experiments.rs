//! Experiments, and their runs.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::Version;
use crate::base::{Diagnostic, Name};
use crate::domain::experiment::{
    Arm, Arms, Checkpoint, Design, Estimate, Evidence, ExperimentState, Metric, OnBetter, OnWorse,
    Verdict,
};
use crate::domain::library::ExperimentCandidate;

/// An experiment to start. Only its share can be changed later.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ExperimentRequest {
    pub candidate: ExperimentCandidate,
    /// The agents that it covers. The default is all.
    pub agents: Option<Vec<Name>>,
    /// The candidate's share of runs. The default is 0.5, or the share that it has.
    #[schema(minimum = 0.01, maximum = 0.99)]
    pub share: Option<f64>,
    /// How long after its first covered dispatch a run is counted. The default is an hour.
    #[schema(minimum = 1, maximum = 31_536_000)]
    pub window_seconds: Option<u32>,
    /// The default is `success`.
    pub metric: Option<Metric>,
    /// The default is `stop`.
    pub on_worse: Option<OnWorse>,
    /// The default is `hold`.
    pub on_better: Option<OnBetter>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ExperimentPatch {
    /// For runs that have no arm yet.
    #[schema(minimum = 0.01, maximum = 0.99)]
    pub share: f64,
}

/// A comparison of a candidate with the library as it is, on a random share of runs.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Experiment {
    pub id: Name,
    pub workspace: Name,
    #[serde(flatten)]
    pub design: Design,
    pub share: f64,
    /// `running`, `stopped` or `promoted`.
    #[schema(value_type = String)]
    pub state: ExperimentState,
    /// Why it has ended: `requested`, `worse`, `better`, `active_version_changed` or
    /// `candidate_broken`.
    pub reason: Option<String>,
    /// The same, for people.
    pub reason_detail: Option<String>,
    /// `undecided`, `better` or `worse`. The first decision stays.
    #[schema(value_type = String)]
    pub verdict: Verdict,
    pub decided_at_run: Option<u64>,
    /// The runs that are enrolled, and not yet counted.
    pub pending: u64,
    pub arms: Arms,
    pub effect: Estimate,
    pub evidence: Evidence,
    pub warnings: Vec<Diagnostic>,
    /// What is known and what is ruled out, and how many more runs it may take, in words.
    pub summary: String,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub ended_at: Option<DateTime<Utc>>,
}

impl Experiment {
    /// Whether its candidate has this version, and not a deleted one of the same label.
    pub fn is_about(&self, pack: &str, version: &Version) -> bool {
        self.design.candidate.packs.get(pack) == Some(&version.version)
            && version.created_at <= self.created_at
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExperimentQuestion {
    /// Have `summary` say how many more runs this effect would need. A negative one is for worse.
    #[param(minimum = -1, maximum = 1)]
    pub effect: Option<f64>,
}

/// A delegation's arm in an experiment that covers it.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ExperimentArm {
    pub id: Name,
    pub arm: Arm,
    /// The experiment's own, for the console's links.
    #[serde(skip)]
    pub workspace: Option<Name>,
}

/// A run with the value that it was counted at.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CountedRun {
    pub run: String,
    pub arm: Arm,
    /// The candidate's share when its arm was drawn.
    pub share: f64,
    /// The mean over its delegations, from 0 to 1.
    pub value: f64,
    /// Those that the experiment covered, within the window.
    pub delegations: i32,
    /// How many of them had no outcome.
    pub missing: i32,
    /// Null if it has been deleted.
    pub workspace: Option<Name>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ExperimentHistory {
    /// Oldest first: after each of the first runs, then more and more seldom, and now.
    pub checkpoints: Vec<Checkpoint>,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ListFormat {
    /// The default follows `Accept`, and is JSON. CSV has every row, and no pages.
    #[param(inline)]
    pub format: Option<super::UsageFormat>,
}
