//! The effects that have not been ruled out, in constant time and space.
//!
//! The interval needs the wealth against every effect `d`, which is a sum over all runs. But as a
//! function of `ln(1 + d)`, each run's term is analytic within π of the real axis. So it is enough
//! to keep the sum at a few Chebyshev points: between them, interpolation is right to nine digits.

use std::f64::consts::PI;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::evidence::{Bet, MOST_BETS_AT_ONCE, Wealth};

const POINTS: usize = 72;
/// The lowest `1 + d` that is told apart from 0.
const NEAREST: f64 = 1e-7;
const BISECTIONS: usize = 48;

/// The values of `ln(1 + d)` at which the wealth is kept, from that of `d` = 1 down.
static NODES: LazyLock<[f64; POINTS]> = LazyLock::new(|| {
    let (low, high) = (NEAREST.ln(), 2_f64.ln());
    std::array::from_fn(|point| {
        let cosine = (PI * point as f64 / (POINTS - 1) as f64).cos();
        (low + high + cosine * (high - low)) / 2.0
    })
});
static EFFECTS: LazyLock<[f64; POINTS]> = LazyLock::new(|| NODES.map(f64::exp_m1));

/// The candidate's mean less the control's, with a 95% interval that holds at all times at once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Estimate {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// The wealth from betting that the effect is above `d`, for every `d`. It is stored, so its points
/// can never change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WealthCurve {
    points: Vec<Wealth>,
    /// Not yet in `points`. Several bets take one logarithm, which is most of the work.
    open_bets: Vec<Bet>,
}

impl Default for WealthCurve {
    fn default() -> Self {
        Self { points: vec![Wealth::default(); POINTS], open_bets: Vec::new() }
    }
}

impl WealthCurve {
    pub fn add(&mut self, bet: Bet) {
        self.open_bets.push(bet);
        if self.open_bets.len() == MOST_BETS_AT_ONCE {
            self.settle();
        }
    }

    /// The effect up to which all are ruled out, or -1. The wealth falls as the effect rises.
    pub fn ruled_out_up_to(&self) -> f64 {
        let mut curve = self.clone();
        curve.settle();
        let (mut ruled_out, mut open) = (NODES[POINTS - 1], NODES[0]);
        if !curve.at(ruled_out).is_decisive() {
            return -1.0;
        }
        for _ in 0..BISECTIONS {
            let middle = (ruled_out + open) / 2.0;
            *(if curve.at(middle).is_decisive() { &mut ruled_out } else { &mut open }) = middle;
        }
        ruled_out.exp_m1()
    }

    fn settle(&mut self) {
        for (wealth, effect) in self.points.iter_mut().zip(&*EFFECTS) {
            wealth.settle(&self.open_bets, *effect);
        }
        self.open_bets.clear();
    }

    /// By the barycentric formula.
    fn at(&self, place: f64) -> Wealth {
        let (mut sums, mut total) = (Wealth::default(), 0.0);
        for (point, (node, wealth)) in NODES.iter().zip(&self.points).enumerate() {
            if place == *node {
                return *wealth;
            }
            let sign = if point % 2 == 0 { 1.0 } else { -1.0 };
            let size = if point == 0 || point == POINTS - 1 { 0.5 } else { 1.0 };
            let weight = sign * size / (place - node);
            sums.0.iter_mut().zip(wealth.0).for_each(|(sum, log)| *sum += weight * log);
            total += weight;
        }
        Wealth(sums.0.map(|sum| sum / total))
    }
}
