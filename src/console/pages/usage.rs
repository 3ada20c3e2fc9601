//! What is loaded, and what only costs catalog space.

use std::cmp::Reverse;

use super::prelude::*;
use crate::console::charts;

const PERIODS: [u16; 4] = [7, 30, 90, 365];
const ROWS: usize = 20;

pub async fn show(visit: Visit) -> Page {
    let scope = visit.scope().await?;
    let days =
        visit.query.get("days").parse().ok().filter(|days| PERIODS.contains(days)).unwrap_or(30);
    let (loads, mut skills) = (
        visit.service().activity.recent_loads(&scope, days).await?,
        visit.service().activity.recent_usage(&scope, days).await?,
    );
    skills.retain(|skill| skill.granted > 0);
    skills.sort_by_key(|skill| Reverse((skill.loaded, skill.granted)));
    let mut idle: Vec<_> = skills.iter().filter(|skill| skill.is_never_loaded()).collect();
    idle.sort_by_key(|skill| Reverse(skill.catalog_chars));
    let most = skills
        .iter()
        .take(ROWS)
        .map(|skill| skill.granted.max(skill.loaded))
        .max()
        .unwrap_or_default();
    let link = |skill: &Option<String>| skill_link(&visit, skill.as_deref().unwrap_or_default());

    let periods = html! { nav.tabs aria-label="Period" { @for period in PERIODS { a href={ "?days=" (period) } aria-current=[(period == days).then_some("true")] { (period) " days" } } } };
    let content = html! {
        (heading("Usage", "Counted in workers, by the day on which each was made.", periods))
        @if skills.is_empty() { (empty("No worker had a skill in this time", html! { "Choose a longer period, or delegate from " a href=(visit.at("agents")) { "an agent’s page" } "." })) } @else {
            @if skills.iter().any(|skill| skill.unobserved > 0) { p.note.warn { "Some workers exported their skills and reported nothing. Their loads are not counted, so these totals are lower bounds." } }
            section { h2 { "Skills loaded each day" } .card { (charts::by_day("Skills loaded each day", &loads)) } }
            .halves {
                section { h2 { "Loaded, of granted" } (table(&["Skill", "", "Workers"], html! { @for skill in skills.iter().take(ROWS) { tr {
                    td { (link(&skill.skill)) }
                    td.chart { (charts::bar(skill.loaded, skill.granted, most)) }
                    td.count { (number(skill.loaded)) span.muted { " of " (number(skill.granted)) } }
                } } })) }
                section {
                    h2 { "Never loaded, by catalog cost" }
                    @if let Some(first) = idle.first() {
                        (table(&["Skill", "", "Characters"], html! { @for skill in idle.iter().take(ROWS) { tr {
                            td { (link(&skill.skill)) }
                            td.chart.waste { (charts::bar(skill.catalog_chars, 0, first.catalog_chars)) }
                            td.count { (number(skill.catalog_chars)) }
                        } } }))
                        p.muted { "One turn of every worker that listed the skill. Grant these on demand, or not at all." }
                    } @else { (empty("Nothing is wasted", "Every listed skill was loaded by some worker.")) }
                }
            }
        }
    };
    Ok(visit.page("usage", "Usage", content))
}
