//! What a curator sets when an experiment starts, and how one ends.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Metric, Verdict};
use crate::base::{Diagnostic, DiagnosticCode, Name};
use crate::domain::library::{ExperimentCandidate, ExperimentFault};

const LONGEST_WINDOW: u32 = 365 * 24 * 60 * 60;

/// All of an experiment that cannot change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Design {
    pub candidate: ExperimentCandidate,
    /// The agents that it covers. Null for all.
    pub agents: Option<Vec<Name>>,
    /// How long after its first covered dispatch a run is counted.
    pub window_seconds: u32,
    pub metric: Metric,
    pub on_worse: OnWorse,
    pub on_better: OnBetter,
}

/// What the verdict `worse` leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum OnWorse {
    #[default]
    Stop,
    Hold,
}

/// What the verdict `better` leads to. `promote` is for a candidate of `packs` alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum OnBetter {
    #[default]
    Hold,
    Promote,
}

/// What an experiment does by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Stop,
    Promote,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExperimentState {
    Running,
    Stopped,
    Promoted,
}

/// Why an experiment has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Requested,
    Verdict(Verdict),
    Fault(ExperimentFault),
}

impl Design {
    /// What is wrong with it, whatever the library holds.
    pub fn faults(&self) -> Vec<Diagnostic> {
        let window = format!("Give 1 to {LONGEST_WINDOW} seconds, which is a year.");
        let checks = [
            (
                "candidate",
                (self.candidate == ExperimentCandidate::default())
                    .then_some("Give `packs`, `add`, `remove` or `hint`."),
            ),
            (
                "agents",
                self.agents
                    .as_ref()
                    .filter(|agents| agents.is_empty())
                    .map(|_| "Name at least one, or leave the field out to cover all."),
            ),
            (
                "windowSeconds",
                (!(1..=LONGEST_WINDOW).contains(&self.window_seconds)).then_some(window.as_str()),
            ),
            ("metric", self.metric.fault()),
            (
                "onBetter",
                (self.on_better == OnBetter::Promote && !self.candidate.is_promotable())
                    .then_some("Only a candidate of `packs` alone can be promoted. Use `hold`."),
            ),
        ];
        let faults = checks.into_iter().filter_map(|(field, advice)| {
            let message = format!("`{field}`: {}", advice?);
            Some(Diagnostic::new(DiagnosticCode::FieldInvalid, message).path(field))
        });
        faults.chain(self.candidate.faults()).collect()
    }

    /// When a run is counted.
    pub fn window_in_words(&self) -> String {
        let window = humantime::format_duration(Duration::from_secs(self.window_seconds.into()));
        format!("{window} after the first dispatch")
    }

    pub fn action_on(&self, verdict: Verdict) -> Option<Action> {
        match verdict {
            Verdict::Worse if self.on_worse == OnWorse::Stop => Some(Action::Stop),
            Verdict::Better if self.on_better == OnBetter::Promote => Some(Action::Promote),
            _ => None,
        }
    }
}

impl ExperimentState {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Stopped => "stopped",
            Self::Promoted => "promoted",
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        [Self::Running, Self::Stopped, Self::Promoted].into_iter().find(|it| it.as_str() == text)
    }
}

impl StopReason {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Requested => "requested",
            Self::Verdict(verdict) => verdict.as_str(),
            Self::Fault(fault) => fault.as_str(),
        }
    }
}
