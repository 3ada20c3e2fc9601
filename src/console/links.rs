//! The pieces of pages that lead to other pages.

use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use uuid::Uuid;

use super::fields::with_query;
use super::glosses::Glosses;
use super::layout::address_in;
use super::list::{Folded, List};
use super::notes::diagnostics_with;
use super::paged::Paged;
use super::parts::{badge, digest};
use super::visit::Visit;
use crate::base::{Diagnostic, Digest, Name};
use crate::domain::library::{EffectiveSkill, Revocations};
use crate::wire::{ExperimentArm, Pack};

pub fn delegation_address(id: Uuid) -> String {
    format!("/console/delegations/{id}")
}

/// A run's name may be any text, so it goes in the query.
pub fn run_address(workspace: &str, run: &str) -> String {
    with_query(&address_in(workspace, "run"), &[("name", run)])
}

pub fn version_address(visit: &Visit, pack: &Pack, version: &str) -> String {
    visit.at(format!("packs/{}/versions/{version}", pack.name))
}

pub fn file_address(visit: &Visit, revision: Digest, path: &str) -> String {
    visit.at(format!("revisions/{revision}/files/{}", utf8_percent_encode(path, NON_ALPHANUMERIC)))
}

pub fn revision_link(visit: &Visit, revision: Digest) -> Markup {
    html! { a href=(visit.at(format!("revisions/{revision}"))) { (digest(revision)) } }
}

/// Goes wherever a revision is named.
pub fn revoked_mark(withheld: &Revocations, name: &str, revision: Digest) -> Markup {
    html! { @if withheld.withholds(name, &revision) { " " (badge("bad", "revoked")) } }
}

/// Says whether a page covers the teams below, and leads to the other choice.
pub fn reach_tabs(visit: &Visit) -> Markup {
    let choices = [("", true, "With the teams below"), ("no", false, "This workspace only")];
    html! {
        @if visit.has_teams_below() {
            nav.tabs aria-label="Workspaces covered" {
                @for (value, descendants, label) in choices {
                    @let current = (descendants == visit.reach().descendants).then_some("true");
                    @let address = visit.here(&[("below", value), ("cursor", "")]);
                    a href=(address) aria-current=[current] { (label) }
                }
            }
        }
    }
}

/// The workspaces that a page covers, as the end of a sentence.
pub fn in_reach(visit: &Visit) -> &'static str {
    match (visit.has_teams_below(), visit.reach().descendants) {
        (false, _) => "in this workspace",
        (true, true) => "here or in the teams below",
        (true, false) => "in this workspace, leaving out the teams below",
    }
}

/// Names a workspace, unless it is the one that is being looked at.
pub fn elsewhere_mark(visit: &Visit, workspace: &str) -> Markup {
    html! { @if workspace != visit.workspace { " " (badge("", format!("in {workspace}"))) } }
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

/// A delegation's arms. An experiment above what the token covers has no link.
pub fn arms(visit: &Visit, experiments: &[ExperimentArm]) -> Markup {
    let is_covered = |name: &&Name| visit.workspaces.iter().any(|known| known.name == **name);
    html! {
        @for ExperimentArm { id, arm, workspace } in experiments {
            div {
                @match workspace.as_ref().filter(is_covered) {
                    Some(place) => a href=(address_in(place, format!("experiments/{id}"))) { (id) },
                    None => (id),
                }
                " " (badge("info", arm.as_str()))
            }
        }
    }
}

/// Where agents are listed, as the end of a sentence that advises going there.
pub fn agents_link(visit: &Visit) -> Markup {
    html! { a href=(visit.at("agents")) { "an agent’s page" } }
}

/// Skills as a row of links, of which the first `shown` are in view.
pub fn chips<'a>(
    visit: &Visit,
    tone: &str,
    names: impl IntoIterator<Item = &'a String>,
    shown: usize,
) -> Markup {
    html! { div { (Folded::new(names, shown).chips(tone, |name| skill_link(visit, name))) } }
}

/// Diagnostics, each with a link to the skill that it is about.
pub fn linked_diagnostics(visit: &Visit, found: &[Diagnostic]) -> Markup {
    let linked = diagnostics_with(found, |skill| html! { (skill_link(visit, skill)) " · " });
    html! { @if !found.is_empty() { div { (linked) } } }
}

pub fn granted_skills(visit: &Visit, glosses: &Glosses, skills: &[EffectiveSkill]) -> Markup {
    let heads = ["Skill", "From", "Granted by"];
    Paged::of(visit, "skills", skills).table(heads, |skill| granted(visit, glosses, skill))
}

fn granted(visit: &Visit, glosses: &Glosses, skill: &EffectiveSkill) -> [Markup; 3] {
    let copy = with_query(&visit.at(format!("skills/{}", skill.name)), &[("pack", &skill.pack)]);
    [
        html! {
            a href=(copy) { (skill.name) }
            (glosses.beside(&skill.name))
            @if skill.on_demand { " " (badge("", "on demand")) }
        },
        html! {
            a.plain href=(visit.at(format!("revisions/{}", skill.revision))) {
                (skill.pack) span.muted { " " (skill.pack_version) }
            }
        },
        html! {
            @for by in &skill.granted_by {
                div.muted {
                    (by.way())
                    @if by.workspace.as_str() != visit.workspace { ", in " (by.workspace) }
                }
            }
        },
    ]
}
