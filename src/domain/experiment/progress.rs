//! What an experiment's counted runs add up to.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Arm;
use super::evidence::{Bet, Evidence, Wealth};
use super::interval::{Estimate, WealthCurve};
use super::sample_ratio::SampleRatio;
use crate::base::{Diagnostic, DiagnosticCode};

/// A checkpoint is kept each time that the runs have grown by one part in so many.
const CHECKPOINT_GROWTH: u64 = 16;
const MOST_FORECAST: f64 = 1e9;

/// One counted run.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub arm: Arm,
    pub share: f64,
    /// From 0 to 1.
    pub value: f64,
    pub has_missing: bool,
    pub at: DateTime<Utc>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    #[default]
    Undecided,
    Better,
    Worse,
}

/// The state of the test. Its size grows only with the logarithm of the number of runs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub test: SequentialTest,
    /// For the bets that the effect is higher, and that it is lower.
    curves: [WealthCurve; 2],
    /// The control's, and the candidate's.
    totals: [Totals; 2],
    sample_ratio: SampleRatio,
    checkpoints: Vec<Checkpoint>,
    last_at: DateTime<Utc>,
    /// Outcomes have been lacking at the verdict, or since.
    is_doubted: bool,
}

/// All that the verdict depends on.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SequentialTest {
    pub runs: u64,
    sum: f64,
    sum_of_psi: f64,
    /// Against "no effect", in both directions.
    wealth: [Wealth; 2],
    pub verdict: Verdict,
    pub decided_at_run: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Totals {
    runs: u64,
    sum: f64,
    sum_of_squares: f64,
    missing: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub struct Arms {
    pub control: ArmSummary,
    pub candidate: ArmSummary,
}

/// One arm's counted runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub struct ArmSummary {
    pub runs: u64,
    /// From 0 to 1, where higher is better. Null if there is no run.
    pub mean: Option<f64>,
    /// The runs in which some delegation had no outcome.
    pub missing: u64,
}

/// The effect as it stood after some number of runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub struct Checkpoint {
    pub runs: u64,
    /// When the last of those runs' windows closed.
    pub at: DateTime<Utc>,
    pub effect: Estimate,
}

impl SequentialTest {
    /// Returns the run's two bets.
    pub fn add(&mut self, arm: Arm, share: f64, value: f64) -> [Bet; 2] {
        let bets = Bet::both(arm == Arm::Candidate, share, value, self.centre());
        self.runs += 1;
        self.sum += value;
        self.sum_of_psi += bets[0].psi;
        for (side, verdict) in [Verdict::Better, Verdict::Worse].into_iter().enumerate() {
            self.wealth[side].settle(&[bets[side]], 0.0);
            if self.verdict == Verdict::Undecided && self.wealth[side].is_decisive() {
                (self.verdict, self.decided_at_run) = (verdict, Some(self.runs));
            }
        }
        bets
    }

    pub fn evidence(&self) -> Evidence {
        Evidence { better: self.wealth[0].mean(), worse: self.wealth[1].mean() }
    }

    fn centre(&self) -> f64 {
        (0.5 + self.sum) / (self.runs + 1) as f64
    }
}

impl Progress {
    pub fn add(&mut self, Sample { arm, share, value, has_missing, at }: Sample) {
        let bets = self.test.add(arm, share, value);
        self.curves.iter_mut().zip(bets).for_each(|(curve, bet)| curve.add(bet));
        self.sample_ratio.add(arm == Arm::Candidate, share);
        let totals = &mut self.totals[usize::from(arm == Arm::Candidate)];
        totals.runs += 1;
        totals.sum += value;
        totals.sum_of_squares += value * value;
        totals.missing += u64::from(has_missing);
        self.last_at = at;
        self.is_doubted |= self.test.verdict != Verdict::Undecided && self.lacks_outcomes();

        let (runs, last) = (self.test.runs, self.checkpoints.last().map_or(0, |last| last.runs));
        if runs > last + last / CHECKPOINT_GROWTH || self.test.decided_at_run == Some(runs) {
            self.checkpoints.push(self.checkpoint());
        }
    }

    pub fn arms(&self) -> Arms {
        let [control, candidate] = self.totals.map(|Totals { runs, sum, missing, .. }| {
            ArmSummary { runs, mean: (runs > 0).then(|| sum / runs as f64), missing }
        });
        Arms { control, candidate }
    }

    pub fn effect(&self) -> Estimate {
        let (low, high) = (self.curves[0].ruled_out_up_to(), -self.curves[1].ruled_out_up_to());
        let mean = self.test.sum_of_psi / self.test.runs.max(1) as f64;
        Estimate { estimate: mean.max(low).min(high), low, high }
    }

    /// It ends with the present.
    pub fn history(&self) -> Vec<Checkpoint> {
        let is_behind = self.checkpoints.last().is_some_and(|last| last.runs < self.test.runs);
        self.checkpoints.iter().copied().chain(is_behind.then(|| self.checkpoint())).collect()
    }

    /// Whether the verdict may be acted on. One that missing outcomes may have caused must still be
    /// borne out once they are few.
    pub fn is_verdict_sound(&self) -> bool {
        let side = usize::from(self.test.verdict == Verdict::Worse);
        !self.lacks_outcomes() && (!self.is_doubted || self.test.wealth[side].is_decisive())
    }

    /// A missing outcome counts as the worst, which would punish an arm that is only slower.
    fn lacks_outcomes(&self) -> bool {
        self.totals.iter().any(|totals| 10 * totals.missing > totals.runs)
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        let [control, candidate] = self.totals;
        let missing = self.lacks_outcomes().then(|| {
            let message = format!(
                "Runs that lack an outcome: {} of {} in the control, and {} of {} in the \
                 candidate. Those outcomes count as the worst, so nothing is stopped or promoted \
                 by itself. Report every outcome, or start again with a longer window.",
                control.missing, control.runs, candidate.missing, candidate.runs
            );
            Diagnostic::new(DiagnosticCode::OutcomesMissing, message)
        });
        let mismatch = self.sample_ratio.is_mismatched.then(|| {
            let message = "The arms' numbers of runs do not fit the share, so the comparison may \
                           be biased. Look for an orchestrator that drops the plans of one arm.";
            Diagnostic::new(DiagnosticCode::SampleRatioMismatch, message)
        });
        missing.into_iter().chain(mismatch).collect()
    }

    /// About how many more runs at `share` a verdict would take, if the true effect were `effect`.
    /// It follows the expected evidence, which about two experiments in three are ahead of.
    pub fn runs_needed(&self, effect: f64, share: f64) -> Option<u64> {
        let (centre, side) = (self.test.centre(), usize::from(effect < 0.0));
        // One imagined run of the widest spread keeps a few equal values from promising too much.
        let squares = 0.5 + self.totals.iter().map(|totals| totals.sum_of_squares).sum::<f64>();
        let variance = squares / (self.test.runs + 1) as f64 - centre * centre;
        let bound = Bet::both(true, share, centre, centre)[side].bound;
        let square = variance / (share * (1.0 - share)) / (bound * bound);
        let wealth = self.test.wealth[side];
        // A twentieth more each time, since the figure is rough anyway.
        let mut counts = std::iter::successors(Some(1.0), |runs: &f64| Some((runs * 1.05).ceil()))
            .take_while(|runs| *runs < MOST_FORECAST);
        let is_enough =
            |runs: &f64| wealth.forecast(*runs, effect.abs() / bound, square).is_decisive();
        counts.find(is_enough).map(|runs| runs as u64)
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { runs: self.test.runs, at: self.last_at, effect: self.effect() }
    }
}

impl Verdict {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Undecided => "undecided",
            Self::Better => "better",
            Self::Worse => "worse",
        }
    }
}
