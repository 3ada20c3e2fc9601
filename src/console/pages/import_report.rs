//! The part of a version's page that says what became of each skill in its upload.

use super::prelude::*;
use crate::domain::library::Revocations;
use crate::domain::pack::{Outcome, SkillReport};
use crate::wire::VersionDetail;

/// Each outcome's label and tone.
const OUTCOMES: [(Outcome, &str, &str); 4] = [
    (Outcome::Imported, "imported", "good"),
    (Outcome::Copy, "copy", ""),
    (Outcome::Shadowed, "shadowed", "warn"),
    (Outcome::Rejected, "rejected", "bad"),
];
const NOTES_SHOWN: usize = 3;

pub fn report(visit: &Visit, version: &VersionDetail, withheld: &Revocations) -> Markup {
    let VersionDetail { skills, diagnostics: notes, .. } = version;
    html! {
        section {
            h2 { "Import report" }
            (diagnostics(notes))
            (totals(skills))
            (outcomes(visit, skills, withheld))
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
fn outcomes(visit: &Visit, skills: &[SkillReport], withheld: &Revocations) -> Markup {
    let is_revoked = |skill: &SkillReport| {
        let both = skill.name.as_ref().zip(skill.revision);
        both.is_some_and(|(name, revision)| withheld.withholds(name, &revision))
    };
    let mut sorted: Vec<_> = skills.iter().collect();
    sorted.sort_by_key(|skill| {
        let is_usable = skill.outcome != Outcome::Rejected && !is_revoked(skill);
        (is_usable, skill.risks.is_empty(), skill.diagnostics.is_empty())
    });
    Paged::of(visit, "report", sorted).table(["Skill", "Outcome", "Notes"], |skill| {
        let outcome = OUTCOMES.iter().find(|(outcome, ..)| *outcome == skill.outcome);
        let outcome = html! {
            @if let Some((_, label, tone)) = outcome { (badge(tone, label)) }
            @if is_revoked(skill) { " " (badge("bad", "revoked")) }
        };
        [name(visit, skill), outcome, notes(skill)]
    })
}

fn name(visit: &Visit, skill: &SkillReport) -> Markup {
    html! {
        @if let Some((name, revision)) = skill.name.as_ref().zip(skill.revision) {
            a.name href=(file_address(visit, revision, "SKILL.md")) { (name) }
        }
        div.muted { (skill.path) }
    }
}

fn notes(SkillReport { diagnostics: found, risks, .. }: &SkillReport) -> Markup {
    html! {
        (Folded::new(found, NOTES_SHOWN).lines(|found| html! { div { (prose(&found.message)) } }))
        (Folded::new(risks, NOTES_SHOWN).lines(|risk| html! {
            div {
                (badge("warn", risk.rule.replace('_', " "))) " "
                span.muted { (risk.path) ":" (risk.line) }
            }
        }))
    }
}
