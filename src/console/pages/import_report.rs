//! The part of a version's page that says what became of each skill in its upload.

use super::prelude::*;
use crate::domain::pack::{Outcome, SkillReport};
use crate::wire::VersionDetail;

/// Each outcome's label and tone.
const OUTCOMES: [(Outcome, &str, &str); 4] = [
    (Outcome::Imported, "imported", "good"),
    (Outcome::Copy, "copy", ""),
    (Outcome::Shadowed, "shadowed", "warn"),
    (Outcome::Rejected, "rejected", "bad"),
];
const RISKS_SHOWN: usize = 3;

pub fn report(
    visit: &Visit,
    VersionDetail { skills, diagnostics: notes, .. }: &VersionDetail,
) -> Markup {
    html! {
        section {
            h2 { "Import report" }
            @if !notes.is_empty() {
                details open[notes.len() <= 3] {
                    summary { "Notes on the pack as a whole: " (notes.len()) }
                    (diagnostics(notes))
                }
            }
            (totals(skills))
            (outcomes(visit, skills))
        }
    }
}

fn totals(skills: &[SkillReport]) -> Markup {
    html! {
        .figures {
            @for (outcome, label, _) in OUTCOMES {
                @let count = skills.iter().filter(|skill| skill.outcome == outcome).count();
                div { strong { (number(count)) } span.muted { (label) } }
            }
        }
    }
}

/// What needs a look comes first.
fn outcomes(visit: &Visit, skills: &[SkillReport]) -> Markup {
    let mut sorted: Vec<_> = skills.iter().collect();
    sorted.sort_by_key(|skill| {
        (skill.outcome != Outcome::Rejected, skill.risks.is_empty(), skill.diagnostics.is_empty())
    });
    let skipped = visit.query.get("cursor").parse().unwrap_or(0_usize);
    let end = skipped.saturating_add(PAGE as usize);
    let shown = sorted.into_iter().take(end).skip(skipped);
    let rows = html! { @for skill in shown { (row(visit, skill)) } };
    html! {
        (table(&["Skill", "Outcome", "Notes"], rows))
        (next_page(visit, (end < skills.len()).then(|| end.to_string()).as_ref()))
    }
}

fn row(visit: &Visit, skill: &SkillReport) -> Markup {
    let outcome = OUTCOMES.iter().find(|(outcome, ..)| *outcome == skill.outcome);
    html! {
        tr {
            td {
                @if let Some((name, revision)) = skill.name.as_ref().zip(skill.revision) {
                    a.name href=(file_address(visit, revision, "SKILL.md")) { (name) }
                }
                div.muted { (skill.path) }
            }
            td { @if let Some((_, label, tone)) = outcome { (badge(tone, label)) } }
            td { (notes(skill)) }
        }
    }
}

fn notes(SkillReport { diagnostics: found, risks, .. }: &SkillReport) -> Markup {
    html! {
        @for found in found { div { (prose(&found.message)) } }
        @for risk in risks.iter().take(RISKS_SHOWN) {
            div {
                (badge("warn", risk.rule.replace('_', " "))) " "
                span.muted { (risk.path) ":" (risk.line) }
            }
        }
        @if risks.len() > RISKS_SHOWN {
            div.muted { "and " (risks.len() - RISKS_SHOWN) " more findings" }
        }
    }
}
