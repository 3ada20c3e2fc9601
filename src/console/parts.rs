//! The pieces that pages are made of.

use chrono::{DateTime, Utc};
use maud::{Markup, Render, html};

use super::wording::with_options_labelled;
use crate::base::{Digest, Name, text};
use crate::domain::activity::RecordGap;
use crate::domain::delegation::Status;

pub fn heading(title: impl Render, about: impl Render, actions: Markup) -> Markup {
    html! { header.heading { div { h1 { (title) } p.muted { (about) } } .actions { (actions) } } }
}

pub fn empty(title: &str, advice: impl Render) -> Markup {
    html! { .empty { strong { (title) } p { (advice) } } }
}

/// `tone` is `good`, `warn`, `bad`, `info` or nothing.
pub fn badge(tone: &str, label: impl Render) -> Markup {
    html! { span.badge.(tone) { (label) } }
}

pub fn status(status: Status) -> Markup {
    let tone = match status {
        Status::Starting | Status::Active => "info",
        Status::Completed => "good",
        Status::Failed => "bad",
        Status::Cancelled => "",
    };
    badge(tone, status.as_str())
}

pub fn time(at: DateTime<Utc>) -> Markup {
    let exact = at.to_rfc3339_opts(chrono::SecondsFormat::Secs, true);
    html! { time datetime=(exact) title=(exact) { (exact[..16].replace('T', " ")) " UTC" } }
}

pub fn digest(digest: Digest) -> Markup {
    html! { code title=(digest) { (digest.short()) } }
}

pub fn number(value: impl ToString) -> String {
    let digits = value.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A number with its noun, which takes an `s` in the plural.
pub fn count(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value), if value == 1 { "" } else { "s" })
}

pub fn hidden(name: &str, value: impl Render) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

/// Labels and their values. One with an empty value is left out.
pub fn facts(facts: &[(&str, Markup)]) -> Markup {
    html! {
        dl.facts {
            @for (label, value) in facts.iter().filter(|(_, value)| !value.0.is_empty()) {
                div { dt { (label) } dd { (value) } }
            }
        }
    }
}

/// The first lines of a long text.
pub fn excerpt(long: &str, most: usize) -> Markup {
    html! { p.clamp { (text::clean(&text::one_line(long), most)) } }
}

/// Why a delegation's record may lack loads.
pub fn gap_in_words(gap: RecordGap) -> &'static str {
    match gap {
        RecordGap::LogCutShort => {
            "The harness’s log stops short of some result, so there may be more loads."
        }
        RecordGap::ReportsLost => {
            "Some of the harness’s reports were lost, or did not name their skill. Claude Code \
             names them only with OTEL_LOG_TOOL_DETAILS=1."
        }
        RecordGap::Unobserved => {
            "The skills were exported and nothing was reported, so there may be loads that nobody \
             saw."
        }
    }
}

/// A message, with what it has in backticks set as code.
pub fn prose(message: &str) -> Markup {
    html! {
        @for (position, part) in with_options_labelled(message).split('`').enumerate() {
            @if position % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// The options of a `select`. `none` labels the first, which chooses nothing.
pub fn options<'a>(none: &str, values: impl IntoIterator<Item = &'a str>, chosen: &str) -> Markup {
    html! {
        option value="" { (none) }
        @for value in values { option selected[value == chosen] { (value) } }
    }
}

macro_rules! render_as_text {
    ($($kind:ty),*) => {$(
        impl Render for $kind {
            fn render_to(&self, buffer: &mut String) {
                self.to_string().render_to(buffer);
            }
        }
    )*};
}

render_as_text!(Name, Digest);
