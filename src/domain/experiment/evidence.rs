//! The test: a gambler bets against "the effect is `d`", and its wealth is the evidence.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The shares of its wealth that each of six gamblers stakes. Small ones find small effects.
pub const STAKES: [f64; 6] = [0.02, 0.04, 0.08, 0.16, 0.32, 0.64];
/// A wealth that is ever reached with a chance of 2.5% at most, if the bet has no edge.
pub const THRESHOLD: f64 = 40.0;
/// One bet multiplies a wealth by 1e9 at most, so the product of these cannot overflow.
pub const MOST_BETS_AT_ONCE: usize = 16;
const LARGEST_REPORTED: f64 = 1e12;

/// How strongly the runs speak against "no effect". The first to reach 40 gives the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Evidence {
    pub better: f64,
    pub worse: f64,
}

/// One run, for a bet that the effect is above some value.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bet {
    /// The run's own estimate of the effect, which is right on average.
    pub psi: f64,
    /// `psi` could not have been under minus this. It is 1 or more.
    pub bound: f64,
}

/// The logarithm of each gambler's wealth.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Wealth(pub [f64; STAKES.len()]);

impl Bet {
    /// The bet that the effect is higher, and the one that it is lower, which is the same bet with
    /// every sign turned. `centre` is a guess at `value` from earlier runs alone.
    pub fn both(is_candidate: bool, share: f64, value: f64, centre: f64) -> [Self; 2] {
        let weight = if is_candidate { 1.0 / share } else { -1.0 / (1.0 - share) };
        let psi = weight * (value - centre);
        [
            Self { psi, bound: (centre / share).max((1.0 - centre) / (1.0 - share)) },
            Self { psi: -psi, bound: ((1.0 - centre) / share).max(centre / (1.0 - share)) },
        ]
    }
}

impl Wealth {
    /// Settles bets that the effect is above `effect`. Give no more than [`MOST_BETS_AT_ONCE`].
    pub fn settle(&mut self, bets: &[Bet], effect: f64) {
        let mut gains = [1.0; STAKES.len()];
        for Bet { psi, bound } in bets {
            let odds = (psi - effect) / (bound + effect);
            gains.iter_mut().zip(STAKES).for_each(|(gain, stake)| *gain *= 1.0 + stake * odds);
        }
        self.0.iter_mut().zip(gains).for_each(|(log, gain)| *log += gain.ln());
    }

    /// The gamblers' mean, as it is reported.
    pub fn mean(self) -> f64 {
        let sum: f64 = self.0.iter().map(|log| log.exp()).sum();
        (sum / STAKES.len() as f64).min(LARGEST_REPORTED)
    }

    pub fn is_decisive(self) -> bool {
        self.mean() >= THRESHOLD
    }

    /// What it is expected to be after `runs` more, in which the odds have this mean and this mean
    /// square. It takes `ln(1 + x)` for `x - x²/2`.
    pub fn forecast(mut self, runs: f64, mean: f64, square: f64) -> Self {
        for (log, stake) in self.0.iter_mut().zip(STAKES) {
            *log += runs * (stake * mean - stake * stake * square / 2.0);
        }
        self
    }
}
