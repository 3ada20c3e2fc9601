//! Whether the arms' counts fit the share, by Lindon and Malek's sequential test.

use serde::{Deserialize, Serialize};

/// How many runs' worth of belief the prior puts in the share.
const PRIOR_RUNS: f64 = 100.0;
const THRESHOLD: f64 = 1000.0;

/// The runs since the share last changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SampleRatio {
    share: f64,
    /// In the control, and in the candidate.
    counts: [u64; 2],
    /// The logarithm of the Bayes factor against the share.
    pub(super) log_factor: f64,
    pub is_mismatched: bool,
}

impl SampleRatio {
    pub fn add(&mut self, is_candidate: bool, share: f64) {
        if share != self.share {
            *self = Self { share, ..Self::default() };
        }
        let expected = if is_candidate { share } else { 1.0 - share };
        let all = self.counts.iter().sum::<u64>() as f64;
        let own = &mut self.counts[usize::from(is_candidate)];
        let predicted = (PRIOR_RUNS * expected + *own as f64) / (PRIOR_RUNS + all);
        *own += 1;
        self.log_factor += (predicted / expected).ln();
        self.is_mismatched |= self.log_factor >= THRESHOLD.ln();
    }
}
