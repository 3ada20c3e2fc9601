//! Charts as SVG. Sizes are attributes, since the content security policy allows no inline style.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::parts::{number, time};
use crate::domain::experiment::{Checkpoint, Estimate};

/// A column for each day.
pub fn by_day(label: &str, days: &[(NaiveDate, i64)]) -> Markup {
    let most = days.iter().map(|(_, value)| *value).max().unwrap_or_default().max(1);
    let view_box = format!("0 0 {} 100", 10 * days.len());
    let ends = days.first().into_iter().chain(days.last());
    html! {
        figure.columns {
            span.muted { (number(most)) }
            svg role="img" aria-label=(label) viewBox=(view_box) preserveAspectRatio="none" {
                @for (position, (day, value)) in days.iter().enumerate() {
                    (column(position, *day, *value, most))
                }
            }
            figcaption.muted { @for (day, _) in ends { span { (day.to_string()) } } }
        }
    }
}

fn column(position: usize, day: NaiveDate, value: i64, most: i64) -> Markup {
    let least_visible = if value > 0 { 1.5 } else { 0.0 };
    let height = (100.0 * value as f64 / most as f64).max(least_visible);
    html! {
        rect.part x=(10 * position + 1) y=(100.0 - height) width="8" height=(height) {
            title { (day.to_string()) ": " (number(value)) }
        }
    }
}

/// `part` of `whole`, on a scale that ends at `most`.
pub fn bar(part: i64, whole: i64, most: i64) -> Markup {
    let percent =
        |value: i64| format!("{:.1}%", 100.0 * value.min(most) as f64 / most.max(1) as f64);
    html! {
        svg.bar aria-hidden="true" {
            rect.whole width=(percent(whole)) height="100%" rx="3" {}
            rect.part width=(percent(part)) height="100%" rx="3" {}
        }
    }
}

/// An experiment's estimate within its interval, as the runs grew. A line marks its verdict.
pub fn effect_by_runs(history: &[Checkpoint], decided_at: Option<u64>) -> Markup {
    let Some(last) = history.last() else { return html! {} };
    // The first intervals are always wide, so the scale goes by the last.
    let Estimate { low, high, .. } = last.effect;
    let reach = 2.0 * low.abs().max(high.abs());
    let reach =
        [0.02, 0.05, 0.1, 0.2, 0.3, 0.5].into_iter().find(|end| *end >= reach).unwrap_or(1.0_f64);
    let x = |runs: u64| 100.0 * (runs - 1) as f64 / (last.runs - 1).max(1) as f64;
    let points = |value: fn(&Estimate) -> f64| -> Vec<String> {
        let y = |effect: f64| 50.0 - 50.0 * (effect / reach).clamp(-1.0, 1.0);
        history.iter().map(|at| format!("{:.2},{:.2}", x(at.runs), y(value(&at.effect)))).collect()
    };
    let mut band = points(|effect| effect.high);
    band.extend(points(|effect| effect.low).into_iter().rev());
    let (label, end) = ("The effect and its interval, by runs", (reach * 100.0).round());
    html! {
        figure.trend {
            .scale.muted { span { "+" (end) } span { "0" } span { "−" (end) } }
            svg role="img" aria-label=(label) viewBox="0 0 100 100" preserveAspectRatio="none" {
                polygon.band points=(band.join(" ")) {}
                line.zero x1="0" y1="50" x2="100" y2="50" {}
                @if let Some(run) = decided_at {
                    line.verdict x1=(x(run)) y1="0" x2=(x(run)) y2="100" {
                        title { "The verdict, at run " (number(run)) }
                    }
                }
                polyline.estimate points=(points(|effect| effect.estimate).join(" ")) {}
            }
            figcaption.muted {
                @for Checkpoint { runs, at, .. } in history.first().into_iter().chain([last]) {
                    span { "Run " (number(runs)) br; (time(*at)) }
                }
            }
        }
    }
}
