//! The parts of a skill's page that are about its name: its use, its holders and its history.

use super::prelude::*;
use crate::base::{Digest, Name};
use crate::console::charts;
use crate::domain::activity::Usage;
use crate::domain::library::Revocations;
use crate::domain::pack::PastRevision;
use crate::service::{Holding, SkillCopy};
use crate::wire::{Reach, Skill};

const DAYS: u16 = 30;
const SHOWN: usize = 8;

pub async fn usage(visit: &Visit, name: &Name) -> Result<Markup> {
    let (scope, reach) = (visit.scope().await?, Reach { descendants: true });
    let all = visit.service().activity.recent_usage(&scope, DAYS, reach).await?;
    Ok(html! {
        section {
            h2 { "Use of this name in " (DAYS) " days" }
            @match all.iter().find(|row| row.skill.as_deref() == Some(name)) {
                Some(usage) => (use_in_words(usage)),
                None => p.muted { "No worker had it in that time, here or below." },
            }
        }
    })
}

fn use_in_words(usage: &Usage) -> Markup {
    let (loaded, outside) = (usage.loaded_within_grant(), usage.loaded_outside_grant());
    html! {
        (charts::bar(loaded, usage.granted, usage.granted))
        p {
            "Workers that loaded it: " strong { (number(loaded)) } " of " (number(usage.granted))
            " that were granted it, here and below."
            @if usage.unobserved > 0 { " " (number(usage.unobserved)) " more may have, unseen." }
            @if outside > 0 { " " (number(outside)) " loaded it with no grant." }
        }
    }
}

/// Who is granted this very revision.
pub async fn holders(visit: &Visit, name: &Name, revision: Digest) -> Result<Markup> {
    let all = visit.service().library.list_holdings(&visit.scope().await?, name).await?;
    let (these, others): (Vec<_>, Vec<_>) = all.iter().partition(|one| one.revision == revision);
    Ok(html! {
        section #holders {
            h2 { "Granted to" }
            @if these.is_empty() {
                p.muted {
                    "Nobody here or below gets this copy. Grant it on " (agents_link(visit)) "."
                }
            }
            (Folded::new(these, SHOWN).lines(|one| holder(visit, one)))
            @if !others.is_empty() {
                details.rest {
                    summary { (count(others.len(), "grant")) " of another copy or revision" }
                    (Folded::new(others, SHOWN).lines(|one| html! {
                        (holder(visit, one))
                        span { (revision_link(visit, one.revision)) }
                    }))
                }
            }
        }
    })
}

fn holder(visit: &Visit, Holding { workspace, agent, by, .. }: &Holding) -> Markup {
    html! {
        span {
            @if let Some(agent) = agent {
                a href=(address_in(workspace, format!("agents/{agent}"))) { (agent) }
            } @else {
                "Shared"
            }
            (elsewhere_mark(visit, workspace))
        }
        span.muted { (by.way()) }
    }
}

/// `shown` is the copy that the page shows, if it can show any.
pub async fn copies(
    visit: &Visit,
    name: &Name,
    shown: Option<&Skill>,
    withheld: &Revocations,
) -> Result<Markup> {
    let copies = visit.service().library.list_copies(&visit.scope().await?, name).await?;
    let page = visit.at(format!("skills/{name}"));
    let line = |SkillCopy { pack, path, revision }: &SkillCopy| {
        let is_shown = shown.is_some_and(|skill| {
            (&skill.pack, &skill.path, skill.revision) == (pack, path, *revision)
        });
        html! {
            a href=(with_query(&page, &[("pack", pack), ("path", path)])) { (pack) ": " (path) }
            span.muted {
                (revision_link(visit, *revision)) (revoked_mark(withheld, name, *revision))
                @if is_shown { " " (badge("info", "shown here")) }
            }
        }
    };
    Ok(html! {
        @if copies.len() > usize::from(shown.is_some()) {
            section { h2 { "Copies" } (Folded::new(copies, SHOWN).lines(line)) }
        }
    })
}

/// `history` is newest first.
pub fn revisions(visit: &Visit, history: &[PastRevision], withheld: &Revocations) -> Markup {
    let line = |&(position, past): &(usize, &PastRevision)| {
        let earlier = history[position + 1..].iter().find(|earlier| past.follows(earlier));
        html! {
            span {
                (revision_link(visit, past.revision))
                (revoked_mark(withheld, &past.name, past.revision))
                @if !past.was_active { " " (badge("info", "never active")) }
                @if let Some(earlier) = earlier {
                    @let diff = format!("revisions/{}?from={}", past.revision, earlier.revision);
                    " " a href=(visit.at(diff)) { "Diff" }
                }
            }
            span.muted {
                (past.pack) " " (past.version) @if !past.was_alone { ", at " (past.path) } ", "
                (time(past.at))
            }
        }
    };
    html! {
        section #revisions {
            h2 { "Revisions" }
            (Folded::new(history.iter().enumerate(), SHOWN).lines(line))
        }
    }
}
