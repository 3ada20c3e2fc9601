//! The pieces that pages are made of.

use chrono::{DateTime, Utc};
use maud::{Markup, Render, html};

use crate::base::{Diagnostic, Digest, Name, text};
use crate::domain::activity::RecordGap;
use crate::domain::delegation::Status;
use crate::service::Error;
use crate::wire::Paging;

/// Rows on one page.
pub const PAGE: u32 = 50;
/// Where a list has no pages, so many of its items are shown.
pub const MOST_SHOWN: usize = 200;

/// For lists that are short by nature.
pub fn all() -> Paging {
    Paging { limit: Some(1000), cursor: None }
}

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

pub fn table(heads: &[&str], rows: Markup) -> Markup {
    html! {
        .table tabindex="0" {
            table {
                thead { tr { @for head in heads { th scope="col" { (head) } } } }
                tbody { (rows) }
            }
        }
    }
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
        RecordGap::Unobserved => {
            "The skills were exported and nothing was reported, so there may be loads that nobody \
             saw."
        }
    }
}

pub fn and_more(count: usize) -> Markup {
    html! { @if count > MOST_SHOWN { p.muted { "And " (number(count - MOST_SHOWN)) " more." } } }
}

pub fn diagnostics<'a>(found: impl IntoIterator<Item = &'a Diagnostic>) -> Markup {
    diagnostics_with(found, |_| html! {})
}

/// `name_skill` says which skill a diagnostic is about.
pub fn diagnostics_with<'a>(
    found: impl IntoIterator<Item = &'a Diagnostic>,
    name_skill: impl Fn(&str) -> Markup,
) -> Markup {
    let found: Vec<_> = found.into_iter().collect();
    html! {
        @for diagnostic in found.iter().take(MOST_SHOWN) {
            p.note.(if diagnostic.is_error() { "bad" } else { "warn" }) {
                (prose(&diagnostic.message)) " "
                span.muted {
                    @if let Some(skill) = &diagnostic.skill { (name_skill(skill)) }
                    @if let Some(path) = &diagnostic.path {
                        (path) @if let Some(line) = diagnostic.line { ":" (line) } " · "
                    }
                    (diagnostic.code.as_str())
                }
            }
        }
        (and_more(found.len()))
    }
}

pub fn refusal(error: &Error) -> Markup {
    html! {
        div role="alert" {
            @if error.errors.is_empty() {
                p.note.bad { (prose(&error.detail)) }
            } @else {
                (diagnostics(&error.errors))
            }
        }
    }
}

pub fn field_error(error: Option<&Error>) -> Markup {
    html! { @if let Some(error) = error { span.error role="alert" { (prose(&error.detail)) } } }
}

/// A message, with what it has in backticks set as code.
pub fn prose(message: &str) -> Markup {
    html! {
        @for (position, part) in message.split('`').enumerate() {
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
