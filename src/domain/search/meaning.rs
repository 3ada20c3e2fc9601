//! The signal `meaning`: how near each skill's vector is to the query's.

use super::collection::Collection;
use super::scoring::best;
use super::vector::Vector;

/// What a skill gains for each standard deviation by which it is nearer than the mean.
const WEIGHT: f32 = 0.5;
/// A mean and a deviation say nothing about fewer skills.
const FEWEST_COMPARED: usize = 5;
/// Some skill is always nearest, so only so many are hits by their meaning alone.
const MOST_FOUND: usize = 10;
/// A search has no tier to warn with, so it leaves out what is under this share of the least
/// similarity. Right answers often lie a little under the whole of it.
const FAR: f32 = 2.0 / 3.0;
/// How many hits by keyword stay ahead of those by meaning alone, when there is only one keyword.
const KEPT_AHEAD: usize = 3;
/// What keywords find stays a hit, however few of them are covered.
const LEAST_COVERAGE: f32 = 0.02;

pub struct QueryMeaning {
    pub vector: Vector,
    /// The cosine under which a task may count as fitting no skill.
    pub min_similarity: Option<f32>,
}

/// Each member's cosine with one query.
pub(super) struct Similarities {
    pub cosines: Vec<f32>,
    /// The members that their meaning alone makes hits, the nearest first.
    pub nearest: Vec<usize>,
    /// What meaning adds to each member's score, if it is a hit.
    pub gains: Vec<f32>,
    /// Whether even the best cosine is under the least that was set.
    pub fits_nothing: bool,
}

impl Collection {
    pub(super) fn similarities(&self, meaning: &QueryMeaning) -> Similarities {
        let (query, mut cosines) = (meaning.vector.widen(), vec![0.0; self.skill_count()]);
        self.vectors().for_each(|(member, vector)| cosines[member] = query.cosine(vector));
        let is_near = |cosine: f32| meaning.min_similarity.map(|least| cosine >= least);

        let are_compared = cosines.len() >= FEWEST_COMPARED;
        let gains: Vec<_> = if are_compared {
            standard_scores(&cosines).map(|z| WEIGHT * z.max(0.0)).collect()
        } else {
            let gain = |cosine: &f32| WEIGHT * f32::from(is_near(*cosine) == Some(true)) * cosine;
            cosines.iter().map(gain).collect()
        };
        let mut nearest = best(&gains, MOST_FOUND, |_| true);
        if let Some(&first) = nearest.first().filter(|_| are_compared) {
            // One deviation above the mean, or as near as any.
            nearest.retain(|member| gains[*member] >= WEIGHT.min(gains[first]));
        }
        let highest = cosines.iter().copied().fold(-1.0, f32::max);
        Similarities { cosines, nearest, gains, fits_nothing: is_near(highest) == Some(false) }
    }
}

impl Similarities {
    pub fn drop_far(&mut self, meaning: &QueryMeaning) {
        let least = meaning.min_similarity.map_or(-1.0, |least| least.min(FAR * least));
        self.nearest.retain(|member| self.cosines[*member] >= least);
    }

    /// The vector of one rare or half-typed word is mostly noise, so the skills that have the word
    /// come before those that are only near it.
    pub fn yield_to_keywords(&mut self, by_keyword: &[f32]) {
        let score = |member: usize| by_keyword[member] + self.gains[member];
        let ahead = best(by_keyword, KEPT_AHEAD, |_| true).into_iter().map(score);
        let (Some(lowest), Some(&first)) = (ahead.reduce(f32::min), self.nearest.first()) else {
            return;
        };
        let scale = (0.99 * lowest / self.gains[first]).min(1.0);
        for &member in self.nearest.iter().filter(|member| by_keyword[**member] == 0.0) {
            self.gains[member] *= scale;
        }
    }

    /// Adds meaning to scores by keyword. Where few of a query's words describe any skill, as in
    /// another language, those that do are chance matches, so `coverage` discounts them.
    pub fn blend(&self, by_keyword: &[f32], coverage: f32) -> Vec<f32> {
        let weight = keyword_weight(coverage);
        let blend = |(score, gain): (&f32, &f32)| weight * score + f32::from(*score > 0.0) * gain;
        let mut scores: Vec<_> = by_keyword.iter().zip(&self.gains).map(blend).collect();
        for &member in self.nearest.iter().filter(|member| by_keyword[**member] == 0.0) {
            scores[member] = self.gains[member];
        }
        scores
    }
}

pub(super) fn keyword_weight(coverage: f32) -> f32 {
    coverage.max(LEAST_COVERAGE)
}

/// By how many standard deviations each value is above the mean. Zero if all are equal.
fn standard_scores(values: &[f32]) -> impl Iterator<Item = f32> {
    let (sum, squares) = values
        .iter()
        .map(|value| f64::from(*value))
        .fold((0.0, 0.0), |(sum, squares), value| (sum + value, squares + value * value));
    let count = values.len() as f64;
    let mean = sum / count;
    let deviation = (squares / count - mean * mean).sqrt();
    let scale = if deviation > 1e-5 { deviation.recip() as f32 } else { 0.0 };
    values.iter().map(move |value| (value - mean as f32) * scale)
}
