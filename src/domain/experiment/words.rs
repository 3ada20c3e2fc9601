//! An experiment's result in words. A point is a hundredth of the metric's range.

use super::{Estimate, Progress, SHARES, Verdict};

/// The effects to forecast for if none is asked for. The largest that is still possible is taken.
const USUAL_EFFECTS: [f64; 4] = [0.1, 0.05, 0.02, 0.01];

impl Progress {
    /// What is known, and what is ruled out. If there is no verdict and more runs may come, at
    /// `share`, it adds how many an effect would need: `asked`, or else a likely one.
    pub fn summary(&self, share: Option<f64>, asked: Option<f64>) -> String {
        let (runs, effect) = (self.test.runs, self.effect());
        let counted = format!("{runs} run{}", if runs == 1 { "" } else { "s" });
        let range = range(effect);
        let known = match self.test.verdict {
            _ if runs == 0 => "No run has been counted, so no effect is ruled out.".to_owned(),
            Verdict::Undecided => format!("Undecided after {counted}: {range}."),
            verdict => format!(
                "The candidate was found {} at run {}. After {counted} it looks {}: {range}.",
                verdict.as_str(),
                self.test.decided_at_run.unwrap_or(runs),
                difference((effect.estimate * 100.0).round()),
            ),
        };
        let share = share.filter(|_| self.test.verdict == Verdict::Undecided);
        match share.and_then(|share| self.forecast(effect, share, asked)) {
            Some(forecast) => format!("{known} {forecast}"),
            None => known,
        }
    }

    fn forecast(&self, known: Estimate, share: f64, asked: Option<f64>) -> Option<String> {
        let is_possible = |effect: &f64| (known.low..=known.high).contains(effect);
        let mut usual = USUAL_EFFECTS.map(|size| size.copysign(known.estimate)).into_iter();
        let effect = asked.or_else(|| usual.find(is_possible))?;
        let supposed = difference((effect * 1000.0).round() / 10.0);
        let runs = match self.runs_needed(effect, share) {
            _ if !is_possible(&effect) => return Some(format!("So it is not {supposed}.")),
            Some(runs) if self.test.runs == 0 => format!("about {} runs", rough(runs)),
            Some(runs) => format!("about {} more runs", rough(runs)),
            None => "hardly any number of runs".to_owned(),
        };
        Some(format!("If the candidate is really {supposed}, {runs} would show that."))
    }
}

/// The ends are rounded outward, so that the words never claim more than the figures do.
fn range(Estimate { low, high, .. }: Estimate) -> String {
    let (low, high) = ((low * 100.0).floor(), (high * 100.0).ceil());
    if low <= -100.0 && high >= 100.0 {
        return "no effect is ruled out".to_owned();
    }
    let (low, high) = (difference(low), difference(high));
    format!("the effect is between {low} and {high}, and anything else is ruled out")
}

fn difference(points: f64) -> String {
    let (size, direction) = (points.abs(), if points < 0.0 { "worse" } else { "better" });
    format!("{size} point{} {direction}", if size == 1.0 { "" } else { "s" })
}

/// To two digits.
fn rough(count: u64) -> u64 {
    let unit = 10_u64.pow(count.max(1).ilog10().saturating_sub(1));
    (count + unit / 2) / unit * unit
}

/// A share or a mean as people read it, such as `12.5%`.
pub fn percent(fraction: f64) -> String {
    format!("{}%", (fraction * 1000.0).round() / 10.0)
}

/// Reads `10%` or `0.1`. `None` unless it is a share that an experiment can have.
pub fn parse_share(text: &str) -> Option<f64> {
    let share = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse::<f64>().ok()? / 100.0,
        None => text.trim().parse().ok()?,
    };
    SHARES.contains(&share).then_some(share)
}
