//! How work ended, for one delegation and for many.

use maud::{Markup, html};

use super::charts;
use super::parts::{badge, number};
use crate::domain::activity::{CORRELATION, OutcomeCounts};
use crate::wire::Delegation;

/// What its outcome says beyond its status.
pub fn verdict(delegation: &Delegation) -> Markup {
    html! {
        @match delegation.outcome.as_ref().and_then(|outcome| outcome.success) {
            Some(true) => (badge("good", "success")),
            Some(false) => (badge("bad", "failure")),
            None => {}
        }
    }
}

pub fn scores(delegation: &Delegation) -> Markup {
    html! {
        @if let Some(outcome) = delegation.outcome.as_ref().filter(|one| !one.scores.is_empty()) {
            ul.chips {
                @for (name, score) in &outcome.scores {
                    li.chip { (name) " " strong { (format!("{score:?}").trim_end_matches(".0")) } }
                }
            }
        }
    }
}

/// The share that succeeded. A page that shows this must show `caveat` too.
pub fn share(counts: OutcomeCounts) -> Markup {
    let total = counts.total();
    html! {
        @if total == 0 {
            span.muted { "No outcomes" }
        } @else {
            .share {
                (charts::bar(counts.succeeded, total, total))
                span { (number(counts.succeeded)) span.muted { " of " (number(total)) } }
            }
        }
    }
}

pub fn caveat() -> Markup {
    html! { p.muted { (CORRELATION) } }
}
