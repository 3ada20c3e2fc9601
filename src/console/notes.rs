//! Diagnostics and refusals.

use maud::{Markup, html};

use super::list::{Folded, List};
use super::parts::{count, prose};
use crate::base::Diagnostic;
use crate::service::Error;

const SHOWN: usize = 3;

pub fn diagnostics<'a>(found: impl IntoIterator<Item = &'a Diagnostic>) -> Markup {
    diagnostics_with(found, |_| html! {})
}

/// Errors first. Many warnings are folded away, so that they do not bury what the page is for.
/// `name_skill` says which skill a diagnostic is about.
pub fn diagnostics_with<'a>(
    found: impl IntoIterator<Item = &'a Diagnostic>,
    name_skill: impl Fn(&str) -> Markup,
) -> Markup {
    let (errors, warnings): (Vec<_>, Vec<_>) = found.into_iter().partition(|one| one.is_error());
    let draw = |some: &[&Diagnostic]| html! { @for one in some { (note(one, &name_skill)) } };
    html! {
        (Folded::new(errors, SHOWN).render(draw))
        @if warnings.len() > SHOWN {
            details.note.warn {
                summary { (count(warnings.len(), "warning")) }
                @for alike in warnings.chunk_by(|a, b| a.code == b.code) {
                    (Folded::new(alike.iter().copied(), 2).render(draw))
                }
            }
        } @else {
            (draw(&warnings))
        }
    }
}

pub fn refusal(error: &Error) -> Markup {
    let is_in_detail = matches!(&error.errors[..], [only] if error.detail.contains(&only.message));
    html! {
        div role="alert" {
            p.note.bad { (prose(&error.detail)) }
            @if !is_in_detail { (diagnostics(&error.errors)) }
        }
    }
}

pub fn field_error(error: Option<&Error>) -> Markup {
    html! { @if let Some(error) = error { span.error role="alert" { (prose(&error.detail)) } } }
}

fn note(diagnostic: &Diagnostic, name_skill: impl Fn(&str) -> Markup) -> Markup {
    html! {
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
}
