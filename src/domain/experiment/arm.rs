//! Which arm a run is in.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::base::{Digest, Name};
use crate::domain::library::RunningExperiment;

/// The candidate's share of runs. Nearer to an end, one arm would tell too little.
pub const SHARES: RangeInclusive<f64> = 0.01..=0.99;
/// The most experiments that cover one assignment. Every mix of their arms must be resolved.
pub const MOST_AT_ONCE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Arm {
    Control,
    Candidate,
}

/// A delegation's place in one experiment, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enrolment {
    pub key: Uuid,
    pub id: Name,
    /// The experiment's own.
    pub workspace: Name,
    pub arm: Arm,
    /// The candidate's share when the arm was drawn.
    pub share: f64,
}

impl Arm {
    /// The same on every replica, and unforeseeable without the experiment's salt.
    pub fn draw(salt: Uuid, workspace_id: i64, run: &str, share: f64) -> Self {
        let parts = [salt.as_bytes().as_slice(), &workspace_id.to_be_bytes(), run.as_bytes()];
        let digest = Digest::of(parts.concat());
        let number = digest.as_bytes().iter().take(6).fold(0, |sum, byte| sum << 8 | *byte as u64);
        if (number as f64) < share * (1_u64 << 48) as f64 { Self::Candidate } else { Self::Control }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Control => "control",
            Self::Candidate => "candidate",
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        [Self::Control, Self::Candidate].into_iter().find(|arm| arm.as_str() == text)
    }
}

impl Enrolment {
    pub fn new(experiment: &RunningExperiment, arm: Arm, share: f64) -> Self {
        let RunningExperiment { key, id, workspace, .. } = experiment;
        Self { key: *key, id: id.clone(), workspace: workspace.clone(), arm, share }
    }

    pub fn is_candidate(&self) -> bool {
        self.arm == Arm::Candidate
    }
}
