//! The pieces that pages are made of.

use chrono::{DateTime, Utc};
use maud::{Markup, Render, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::visit::Visit;
use crate::base::{Diagnostic, Digest, Name};
use crate::domain::delegation::Status;
use crate::domain::library::EffectiveSkill;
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

pub fn with_query(path: &str, fields: &[(&str, &str)]) -> String {
    format!(
        "{path}?{}",
        form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish()
    )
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
    html! { .table tabindex="0" { table { thead { tr { @for head in heads { th scope="col" { (head) } } } } tbody { (rows) } } } }
}

pub fn facts(facts: &[(&str, Markup)]) -> Markup {
    html! { dl.facts { @for (label, value) in facts.iter().filter(|(_, value)| !value.0.is_empty()) { div { dt { (label) } dd { (value) } } } } }
}

pub fn next_page(visit: &Visit, cursor: Option<&String>) -> Markup {
    html! { @if let Some(cursor) = cursor { p.more { a.button href=(visit.query.with("cursor", cursor)) { "Next page" } } } }
}

pub fn and_more(count: usize) -> Markup {
    html! { @if count > MOST_SHOWN { p.muted { "And " (number(count - MOST_SHOWN)) " more." } } }
}

/// A name that came from a harness may be no skill's, and is then not a link.
pub fn skill_link(visit: &Visit, name: &str) -> Markup {
    html! { @if name.parse::<Name>().is_ok() { a href=(visit.at(format!("skills/{name}"))) { (name) } } @else { (name) } }
}

pub fn chips<'a>(
    visit: &Visit,
    tone: &str,
    names: impl IntoIterator<Item = &'a String>,
    most: usize,
) -> Markup {
    let names: Vec<_> = names.into_iter().collect();
    html! { ul.chips {
        @for name in names.iter().take(most) { li.chip.(tone) { (skill_link(visit, name)) } }
        @if names.len() > most { li.muted { "and " (number(names.len() - most)) " more" } }
    } }
}

pub fn file_link(visit: &Visit, revision: Digest, path: &str) -> String {
    visit.at(format!("revisions/{revision}/files/{}", utf8_percent_encode(path, NON_ALPHANUMERIC)))
}

pub fn diagnostics<'a>(
    visit: Option<&Visit>,
    found: impl IntoIterator<Item = &'a Diagnostic>,
) -> Markup {
    let found: Vec<_> = found.into_iter().collect();
    html! {
        @for diagnostic in found.iter().take(MOST_SHOWN) {
            p.note.(if diagnostic.is_error() { "bad" } else { "warn" }) {
                (prose(&diagnostic.message)) " "
                span.muted {
                    @if let (Some(visit), Some(skill)) = (visit, &diagnostic.skill) { (skill_link(visit, skill)) " · " }
                    @if let Some(path) = &diagnostic.path { (path) @if let Some(line) = diagnostic.line { ":" (line) } " · " }
                    (diagnostic.code.as_str())
                }
            }
        }
        (and_more(found.len()))
    }
}

pub fn refusal(error: &Error) -> Markup {
    html! { div role="alert" {
        @if error.errors.is_empty() { p.note.bad { (prose(&error.detail)) } } @else { (diagnostics(None, &error.errors)) }
    } }
}

pub fn field_error(error: Option<&Error>) -> Markup {
    html! { @if let Some(error) = error { span.error role="alert" { (prose(&error.detail)) } } }
}

/// A message, with what it has in backticks set as code.
pub fn prose(message: &str) -> Markup {
    html! { @for (position, part) in message.split('`').enumerate() { @if position % 2 == 1 { code { (part) } } @else { (part) } } }
}

pub fn options<'a>(none: &str, values: impl IntoIterator<Item = &'a str>, chosen: &str) -> Markup {
    html! { option value="" { (none) } @for value in values { option selected[value == chosen] { (value) } } }
}

pub fn granted_skills(visit: &Visit, skills: &[EffectiveSkill]) -> Markup {
    let rows = html! { @for skill in skills.iter().take(MOST_SHOWN) { tr {
        td { (skill_link(visit, &skill.name)) @if skill.on_demand { " " (badge("", "on demand")) } }
        td { a.plain href=(visit.at(format!("revisions/{}", skill.revision))) { (skill.pack) span.muted { " " (skill.pack_version) } } }
        td.muted { @for by in &skill.granted_by { div { (by.way()) @if by.workspace.as_str() != visit.workspace { ", in " (by.workspace) } } } }
    } } };
    html! { (table(&["Skill", "From", "Granted by"], rows)) (and_more(skills.len())) }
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
