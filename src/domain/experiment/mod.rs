//! Randomised comparisons of a candidate with the library as it is. docs/experiment-statistics.md
//! has the mathematics.

mod arm;
mod design;
mod evidence;
mod interval;
mod metric;
mod progress;
mod sample_ratio;
#[cfg(test)]
mod tests;
mod words;

pub use arm::{Arm, Enrolment, MOST_AT_ONCE, SHARES};
pub use design::{Action, Design, ExperimentState, OnBetter, OnWorse, StopReason};
pub use evidence::Evidence;
pub use interval::Estimate;
pub use metric::{Metric, Observation};
pub use progress::{ArmSummary, Arms, Checkpoint, Progress, Sample, SequentialTest, Verdict};
pub use words::{parse_share, percent};
