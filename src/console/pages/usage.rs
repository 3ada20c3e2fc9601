//! What is loaded, and what only costs catalog space.

use std::cmp::Reverse;

use super::prelude::*;
use super::usage_outcomes;
use crate::console::charts;
use crate::domain::activity::Usage;
use crate::wire::UsageFilter;

const PERIODS: [u16; 4] = [7, 30, 90, 365];
const ROWS_A_PAGE: usize = 20;

pub async fn show(visit: Visit) -> Page {
    let (activity, scope) = (&visit.service().activity, visit.scope().await?);
    let days =
        visit.query.get("days").parse().ok().filter(|days| PERIODS.contains(days)).unwrap_or(30);
    let loads = activity.recent_loads(&scope, days, visit.reach()).await?;
    let filter = UsageFilter { descendants: visit.reach().descendants, ..UsageFilter::default() };
    let mut skills = activity.recent_usage(&scope, days, filter).await?;
    skills.retain(|skill| skill.granted > 0 || skill.loaded > 0);
    let about = format!("Workers {}, by the day on which each was made.", in_reach(&visit));
    let advice = html! { "Choose a longer period, or delegate from " (agents_link(&visit)) "." };
    let content = html! {
        (heading("Usage", about, html! { (reach_tabs(&visit)) (periods(&visit, days)) }))
        @if skills.is_empty() {
            (empty("No worker had a skill in this time", advice))
        } @else {
            @if skills.iter().any(|skill| skill.unobserved > 0) {
                p.note.warn {
                    "Some workers exported their skills and reported nothing. "
                    "Their loads are not counted, so these totals are lower bounds."
                }
            }
            section {
                h2 { "Skills loaded each day" }
                .card { (charts::by_day("Skills loaded each day", &loads)) }
            }
            .halves {
                section { h2 { "Loaded, of granted" } (most_loaded(&visit, &skills)) }
                .stack {
                    (outside_grants(&visit, &skills))
                    section {
                        h2 { "Never loaded, by catalog cost" }
                        (never_loaded(&visit, &skills))
                    }
                }
            }
            (usage_outcomes::section(&visit, days, &skills).await?)
        }
    };
    Ok(visit.page("usage", "Usage", content))
}

fn periods(visit: &Visit, chosen: u16) -> Markup {
    html! {
        nav.tabs aria-label="Period" {
            @for period in PERIODS {
                @let current = (period == chosen).then_some("true");
                @let address = visit.here(&[("days", &period.to_string())]);
                a href=(address) aria-current=[current] { (period) " days" }
            }
        }
    }
}

fn most_loaded(visit: &Visit, skills: &[Usage]) -> Markup {
    let mut granted: Vec<_> = skills.iter().filter(|skill| skill.granted > 0).collect();
    granted.sort_by_key(|skill| Reverse((skill.loaded_within_grant(), skill.granted)));
    let Some(most) = granted.iter().map(|skill| skill.granted).max() else {
        return html! { p.muted { "No worker was granted a skill." } };
    };
    table(visit, "loaded", granted, "Workers", |skill| {
        let loaded = skill.loaded_within_grant();
        let figure = html! {
            (number(loaded)) span.muted { " of " (number(skill.granted)) }
            @if skill.unobserved > 0 { div.muted { (number(skill.unobserved)) " unknown" } }
        };
        (charts::bar(loaded, skill.granted, most), figure)
    })
}

fn outside_grants(visit: &Visit, skills: &[Usage]) -> Markup {
    let mut stray: Vec<_> = skills.iter().filter(|one| one.leaked > 0).collect();
    stray.sort_by_key(|skill| Reverse(skill.leaked));
    let Some(most) = stray.first().map(|skill| skill.leaked) else {
        return html! {};
    };
    let rows = table(visit, "outside", stray, "Workers", |skill| {
        let loaded = skill.leaked;
        (html! { .waste { (charts::bar(loaded, 0, most)) } }, html! { (number(loaded)) })
    });
    html! {
        section {
            h2 { "Loaded with no grant" }
            (rows)
            p.muted { "Their harnesses reported these, and had them from somewhere else." }
        }
    }
}

fn never_loaded(visit: &Visit, skills: &[Usage]) -> Markup {
    let mut idle: Vec<_> = skills.iter().filter(|skill| skill.is_never_loaded()).collect();
    idle.sort_by_key(|skill| Reverse(skill.catalog_chars));
    let Some(most) = idle.first().map(|skill| skill.catalog_chars) else {
        return no_waste(skills);
    };
    let is_partial = idle.iter().any(|skill| skill.unobserved > 0);
    let rows = table(visit, "idle", idle, "Characters", |skill| {
        let bar = html! { .waste { (charts::bar(skill.catalog_chars, 0, most)) } };
        (bar, html! { (number(skill.catalog_chars)) })
    });
    html! {
        (rows)
        p.muted {
            "One turn of every worker that listed the skill. Grant these on demand, or not at all."
            @if is_partial { " But some workers reported nothing, and may have used them." }
        }
    }
}

/// Why no skill is known to cost catalog space for nothing.
fn no_waste(skills: &[Usage]) -> Markup {
    let listed = skills.iter().filter(|skill| skill.catalog_chars > 0);
    match (listed.clone().count(), listed.filter(|skill| skill.loaded == 0).count()) {
        (0, _) => empty("Nothing is wasted", "No worker had a skill in its catalog."),
        (_, 0) => empty("Nothing is wasted", "Every listed skill was loaded by some worker."),
        (_, unknown) => {
            let skills = count(unknown, "listed skill");
            let why = format!("{skills} went only to workers that reported nothing.");
            empty("It is not known", why)
        }
    }
}

/// `measure` gives a skill's bar and its figure.
fn table(
    visit: &Visit,
    key: &str,
    skills: Vec<&Usage>,
    unit: &str,
    measure: impl Fn(&Usage) -> (Markup, Markup),
) -> Markup {
    Paged::sized(visit, key, skills, ROWS_A_PAGE).table(["Skill", "", unit], |skill| {
        let (bar, figure) = measure(skill);
        let name = skill_link(visit, skill.skill.as_deref().unwrap_or_default());
        [name, html! { .chart { (bar) } }, html! { .count { (figure) } }]
    })
}
