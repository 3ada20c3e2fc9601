//! Charts as SVG. Sizes are attributes, since the content security policy allows no inline style.

use chrono::NaiveDate;
use maud::{Markup, html};

use super::parts::number;

/// A column for each day.
pub fn by_day(label: &str, days: &[(NaiveDate, i64)]) -> Markup {
    let most = days.iter().map(|(_, value)| *value).max().unwrap_or_default().max(1);
    html! { figure.columns {
        span.muted { (number(most)) }
        svg role="img" aria-label=(label) viewBox={ "0 0 " (10 * days.len()) " 100" } preserveAspectRatio="none" {
            @for (position, (day, value)) in days.iter().enumerate() {
                @let height = (100.0 * *value as f64 / most as f64).max(if *value > 0 { 1.5 } else { 0.0 });
                rect.part x=(10 * position + 1) y=(100.0 - height) width="8" height=(height) { title { (day.to_string()) ": " (number(value)) } }
            }
        }
        figcaption.muted { @for (day, _) in days.first().into_iter().chain(days.last()) { span { (day.to_string()) } } }
    } }
}

/// `part` of `whole`, on a scale that ends at `most`.
pub fn bar(part: i64, whole: i64, most: i64) -> Markup {
    let percent =
        |value: i64| format!("{:.1}%", 100.0 * value.min(most) as f64 / most.max(1) as f64);
    html! { svg.bar aria-hidden="true" { rect.whole width=(percent(whole)) height="100%" rx="3" {} rect.part width=(percent(part)) height="100%" rx="3" {} } }
}
