//! Charts as SVG. Sizes are attributes, since the content security policy allows no inline style.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::parts::number;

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
