//! What an experiment measures, and the value that this gives a run.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

const SUCCESS: &str = "success";
const LOADED: &str = "loaded";
const LONGEST_NAME: usize = 64;

/// `success`, `loaded` (the worker loaded any skill), or a score of the outcome's, with its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Metric {
    pub name: String,
    /// For a score. A value outside the range counts as its nearer end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// For a score such as a cost.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lower_is_better: bool,
}

/// What is known of one delegation.
#[derive(Debug, Default, Deserialize)]
pub struct Observation {
    pub succeeded: Option<bool>,
    /// `None` if its use went unobserved.
    pub loaded: Option<bool>,
    pub scores: Option<BTreeMap<String, f64>>,
}

impl Default for Metric {
    fn default() -> Self {
        Self { name: SUCCESS.to_owned(), min: None, max: None, lower_is_better: false }
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let better = if self.lower_is_better { "lower" } else { "higher" };
        match self.min.zip(self.max) {
            Some((min, max)) => write!(f, "{} ({min} to {max}, {better} is better)", self.name),
            None => f.write_str(&self.name),
        }
    }
}

impl Metric {
    /// The mean over a run's delegations, and how many of them lack a value. Those count as 0.
    pub fn value_of_run(&self, delegations: &[Observation]) -> (f64, usize) {
        let values: Vec<_> = delegations.iter().filter_map(|one| self.value_of(one)).collect();
        let sum = values.iter().fold(0.0, |sum, value| sum + value);
        (sum / delegations.len().max(1) as f64, delegations.len() - values.len())
    }

    pub fn counts_loads(&self) -> bool {
        self.name == LOADED && self.min.is_none()
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let length = self.name.chars().count();
        match (self.min, self.max) {
            _ if !(1..=LONGEST_NAME).contains(&length) || self.name.contains(char::is_control) => {
                Some("Give a `name` of 1 to 64 characters, none of them a control character.")
            }
            (None, None) if [SUCCESS, LOADED].contains(&&*self.name) => {
                self.lower_is_better.then_some("`lowerIsBetter` is for a score. Remove it.")
            }
            (Some(min), Some(max)) if min < max && (max - min).is_finite() => None,
            (Some(_), Some(_)) => Some("The range has no width. Give a `min` under its `max`."),
            _ => Some("It is not `success` or `loaded`. For a score, give its `min` and `max`."),
        }
    }

    /// From 0 to 1, where higher is better.
    fn value_of(&self, delegation: &Observation) -> Option<f64> {
        let Some((min, max)) = self.min.zip(self.max) else {
            let fact = if self.counts_loads() { delegation.loaded } else { delegation.succeeded };
            return fact.map(f64::from);
        };
        let score = delegation.scores.as_ref()?.get(&self.name)?;
        let scaled = (score.max(min).min(max) - min) / (max - min);
        Some(if self.lower_is_better { 1.0 - scaled } else { scaled })
    }
}
