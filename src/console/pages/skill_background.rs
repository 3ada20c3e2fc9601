//! The parts of a skill's page that are about its name: its use, its holders and its copies.

use super::prelude::*;
use crate::base::{Digest, Name};
use crate::console::charts;
use crate::domain::activity::Usage;
use crate::domain::library::Revocations;
use crate::service::{Holding, SkillCopy};
use crate::wire::{Skill, UsageFilter};

pub const DAYS: u16 = 30;
const SHOWN: usize = 8;

/// The name's recent use here and below, by revision.
pub async fn read_usage(visit: &Visit, name: &Name) -> Result<Vec<Usage>> {
    let (group_by, skill) = (Some("revision".to_owned()), Some(name.to_string()));
    let filter = UsageFilter { group_by, skill, descendants: true, ..UsageFilter::default() };
    visit.service().activity.recent_usage(&visit.scope().await?, DAYS, filter).await
}

pub fn usage(revisions: &[Usage]) -> Markup {
    let sum = |count: fn(&Usage) -> i64| revisions.iter().map(count).sum::<i64>();
    let (loaded, granted) = (sum(Usage::loaded_within_grant), sum(|row| row.granted));
    let (unobserved, leaked) = (sum(|row| row.unobserved), sum(|row| row.leaked));
    html! {
        section {
            h2 { "Use of this name in " (DAYS) " days" }
            @if revisions.is_empty() {
                p.muted { "No worker had it in that time, here or below." }
            } @else {
                (charts::bar(loaded, granted, granted))
                p {
                    "Workers that loaded it: " strong { (number(loaded)) } " of " (number(granted))
                    " that were granted it, here and below."
                    @if unobserved > 0 { " " (number(unobserved)) " more may have, unseen." }
                    @if leaked > 0 { " " (number(leaked)) " loaded it with no grant." }
                }
            }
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
