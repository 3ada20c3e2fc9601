//! The pieces of pages that lead to other pages.

use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use uuid::Uuid;

use super::fields::with_query;
use super::parts::{MOST_SHOWN, and_more, badge, diagnostics_with, number, table};
use super::visit::Visit;
use crate::base::{Diagnostic, Digest, Name};
use crate::domain::library::EffectiveSkill;

pub fn delegation_address(id: Uuid) -> String {
    format!("/console/delegations/{id}")
}

/// A run's name may be any text, so it goes in the query.
pub fn run_address(visit: &Visit, run: &str) -> String {
    with_query(&visit.at("run"), &[("name", run)])
}

pub fn file_address(visit: &Visit, revision: Digest, path: &str) -> String {
    visit.at(format!("revisions/{revision}/files/{}", utf8_percent_encode(path, NON_ALPHANUMERIC)))
}

pub fn next_page(visit: &Visit, cursor: Option<&String>) -> Markup {
    html! {
        @if let Some(cursor) = cursor {
            p.more { a.button href=(visit.query.with("cursor", cursor)) { "Next page" } }
        }
    }
}

/// A name that came from a harness may be no skill's, and is then not a link.
pub fn skill_link(visit: &Visit, name: &str) -> Markup {
    html! {
        @if name.parse::<Name>().is_ok() {
            a href=(visit.at(format!("skills/{name}"))) { (name) }
        } @else {
            (name)
        }
    }
}

/// Where agents are listed, as the end of a sentence that advises going there.
pub fn agents_link(visit: &Visit) -> Markup {
    html! { a href=(visit.at("agents")) { "an agent’s page" } }
}

/// The first `most` skills as a row of links, and how many more there are.
pub fn chips<'a>(
    visit: &Visit,
    tone: &str,
    names: impl IntoIterator<Item = &'a String>,
    most: usize,
) -> Markup {
    let names: Vec<_> = names.into_iter().collect();
    html! {
        ul.chips {
            @for name in names.iter().take(most) { li.chip.(tone) { (skill_link(visit, name)) } }
            @if names.len() > most { li.muted { "and " (number(names.len() - most)) " more" } }
        }
    }
}

/// Diagnostics, each with a link to the skill that it is about.
pub fn linked_diagnostics(visit: &Visit, found: &[Diagnostic]) -> Markup {
    diagnostics_with(&Diagnostic::sum_up(found), |skill| html! { (skill_link(visit, skill)) " · " })
}

pub fn granted_skills(visit: &Visit, skills: &[EffectiveSkill]) -> Markup {
    let rows = html! { @for skill in skills.iter().take(MOST_SHOWN) { (granted(visit, skill)) } };
    html! { (table(&["Skill", "From", "Granted by"], rows)) (and_more(skills.len())) }
}

fn granted(visit: &Visit, skill: &EffectiveSkill) -> Markup {
    html! {
        tr {
            td {
                (skill_link(visit, &skill.name))
                @if skill.on_demand { " " (badge("", "on demand")) }
            }
            td {
                a.plain href=(visit.at(format!("revisions/{}", skill.revision))) {
                    (skill.pack) span.muted { " " (skill.pack_version) }
                }
            }
            td.muted {
                @for by in &skill.granted_by {
                    div {
                        (by.way())
                        @if by.workspace.as_str() != visit.workspace { ", in " (by.workspace) }
                    }
                }
            }
        }
    }
}
