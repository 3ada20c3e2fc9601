//! The revisions that a name has had, with their use and outcomes.

use super::prelude::*;
use super::skill_background::DAYS;
use crate::base::{Digest, Name};
use crate::console::outcomes;
use crate::domain::activity::Usage;
use crate::domain::library::Revocations;
use crate::domain::pack::PastRevision;

const SHOWN: usize = 3;

struct Row<'a> {
    revision: Digest,
    /// `None` for one that only workers still hold, or that is a team's below.
    past: Option<&'a PastRevision>,
    /// What it is a later form of.
    earlier: Option<Digest>,
    usage: Option<&'a Usage>,
}

/// `history` is newest first, and `usage` is by revision.
pub fn section(
    visit: &Visit,
    name: &Name,
    history: &[PastRevision],
    usage: &[Usage],
    withheld: &Revocations,
) -> Markup {
    let known = history.iter().enumerate().map(|(position, past)| Row {
        revision: past.revision,
        past: Some(past),
        earlier: history[position + 1..]
            .iter()
            .find(|one| past.follows(one))
            .map(|one| one.revision),
        usage: usage.iter().find(|row| row.revision == Some(past.revision)),
    });
    let others = usage.iter().filter_map(|row| {
        let revision = row.revision.filter(|it| history.iter().all(|past| past.revision != *it))?;
        Some(Row { revision, past: None, earlier: None, usage: Some(row) })
    });
    let heads = ["Revision", "Loaded, of granted", "Succeeded if loaded", "If not"];
    let rows = Folded::new(known.chain(others), SHOWN);
    html! {
        section.stack #revisions {
            .line {
                h2 { "Revisions" }
                span.muted { "with their use in " (DAYS) " days, here and below" }
                @if visit.caller.may::<can::Oversee>() {
                    a.end href=(visit.at(format!("skills/{name}/exposure"))) { "Who had it" }
                }
            }
            div { (rows.table(heads, |row| cells(visit, name, row, withheld))) }
            @if usage.iter().any(Usage::has_outcomes) { (outcomes::caveat()) }
        }
    }
}

fn cells(visit: &Visit, name: &Name, row: &Row, withheld: &Revocations) -> [Markup; 4] {
    let Row { revision, past, earlier, usage } = *row;
    let identity = html! {
        (revision_link(visit, revision)) (revoked_mark(withheld, name, revision))
        @if past.is_some_and(|past| !past.was_active) { " " (badge("info", "never active")) }
        @if let Some(earlier) = earlier {
            " " a href=(visit.at(format!("revisions/{revision}?from={earlier}"))) { "Diff" }
        }
        div.muted {
            @if let Some(past) = past {
                (past.pack) " " (past.version) @if !past.was_alone { ", at " (past.path) } ", "
                (time(past.at))
            } @else {
                "In no version here"
            }
        }
    };
    let Some(usage) = usage else {
        return [identity, html! { span.muted { "No worker had it" } }, html! {}, html! {}];
    };
    [
        identity,
        html! {
            (number(usage.loaded)) span.muted { " of " (number(usage.granted)) }
            @if usage.unobserved > 0 { div.muted { (number(usage.unobserved)) " unknown" } }
        },
        outcomes::share(usage.outcomes.loaded),
        outcomes::share(usage.outcomes.not_loaded),
    ]
}
