//! What is loaded, and what only costs catalog space.

use std::cmp::Reverse;

use super::prelude::*;
use crate::console::charts;
use crate::domain::activity::Usage;

const PERIODS: [u16; 4] = [7, 30, 90, 365];
const ROWS: usize = 20;

pub async fn show(visit: Visit) -> Page {
    let (activity, scope) = (&visit.service().activity, visit.scope().await?);
    let days =
        visit.query.get("days").parse().ok().filter(|days| PERIODS.contains(days)).unwrap_or(30);
    let loads = activity.recent_loads(&scope, days).await?;
    let mut skills = activity.recent_usage(&scope, days).await?;
    skills.retain(|skill| skill.granted > 0);
    skills.sort_by_key(|skill| Reverse((skill.loaded, skill.granted)));
    let advice = html! { "Choose a longer period, or delegate from " (agents_link(&visit)) "." };
    let content = html! {
        (heading("Usage", "Counted in workers, by the day on which each was made.", periods(days)))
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
                section { h2 { "Never loaded, by catalog cost" } (never_loaded(&visit, &skills)) }
            }
        }
    };
    Ok(visit.page("usage", "Usage", content))
}

fn periods(chosen: u16) -> Markup {
    html! {
        nav.tabs aria-label="Period" {
            @for period in PERIODS {
                @let current = (period == chosen).then_some("true");
                a href={ "?days=" (period) } aria-current=[current] { (period) " days" }
            }
        }
    }
}

fn most_loaded(visit: &Visit, skills: &[Usage]) -> Markup {
    let shown = skills.iter().take(ROWS);
    let most = shown.clone().map(|skill| skill.granted.max(skill.loaded)).max().unwrap_or_default();
    let rows = html! {
        @for skill in shown {
            tr {
                td { (skill_link(visit, skill.skill.as_deref().unwrap_or_default())) }
                td.chart { (charts::bar(skill.loaded, skill.granted, most)) }
                td.count { (number(skill.loaded)) span.muted { " of " (number(skill.granted)) } }
            }
        }
    };
    table(&["Skill", "", "Workers"], rows)
}

fn never_loaded(visit: &Visit, skills: &[Usage]) -> Markup {
    let mut idle: Vec<_> = skills.iter().filter(|skill| skill.is_never_loaded()).collect();
    idle.sort_by_key(|skill| Reverse(skill.catalog_chars));
    let Some(costliest) = idle.first() else {
        return empty("Nothing is wasted", "Every listed skill was loaded by some worker.");
    };
    let rows = html! {
        @for skill in idle.iter().take(ROWS) {
            tr {
                td { (skill_link(visit, skill.skill.as_deref().unwrap_or_default())) }
                td.chart.waste { (charts::bar(skill.catalog_chars, 0, costliest.catalog_chars)) }
                td.count { (number(skill.catalog_chars)) }
            }
        }
    };
    html! {
        (table(&["Skill", "", "Characters"], rows))
        p.muted {
            "One turn of every worker that listed the skill. Grant these on demand, or not at all."
        }
    }
}
