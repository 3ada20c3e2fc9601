//! The part of the Usage page that sets outcomes beside loads.

use std::cmp::Reverse;

use super::prelude::*;
use crate::console::outcomes;
use crate::domain::activity::Usage;
use crate::wire::UsageFilter;

const ROWS_A_PAGE: usize = 20;
/// Each key that it can be grouped by, and its label. The first is the default.
const KEYS: [(&str, &str); 5] = [
    ("skill", "Skill"),
    ("revision", "Revision"),
    ("version", "Pack version"),
    ("agent", "Agent"),
    ("person", "Person"),
];

/// `skills` is the same period's usage by skill.
pub async fn section(visit: &Visit, days: u16, skills: &[Usage]) -> Result<Markup> {
    let (key, label) =
        *KEYS.iter().find(|(key, _)| *key == visit.query.get("by")).unwrap_or(&KEYS[0]);
    let mut regrouped = None;
    if key != "skill" {
        let (group_by, descendants) = (Some(key.to_owned()), visit.reach().descendants);
        let filter = UsageFilter { group_by, descendants, ..UsageFilter::default() };
        let (activity, scope) = (&visit.service().activity, visit.scope().await?);
        regrouped = Some(activity.recent_usage(&scope, days, filter).await?);
    }
    let all = regrouped.as_deref().unwrap_or(skills).iter();
    let mut rows: Vec<_> = all.filter(|row| row.has_outcomes() && row.granted > 0).collect();
    rows.sort_by_key(|row| Reverse(row.outcomes.loaded.total()));
    let heads = [label, "Succeeded if loaded", "If not"];
    let advice = "A worker has one once it has completed or failed, or its outcome is sent.";
    Ok(html! {
        section.stack #by {
            .line { h2 { "Outcomes" } .end { (tabs(visit, key)) } }
            @if rows.is_empty() {
                (empty("No outcomes beside known use", advice))
            } @else {
                (Paged::sized(visit, "outcomes", rows, ROWS_A_PAGE).table(heads, |row| [
                    subject(visit, row),
                    outcomes::share(row.outcomes.loaded),
                    outcomes::share(row.outcomes.not_loaded),
                ]))
                (outcomes::caveat())
            }
        }
    })
}

fn tabs(visit: &Visit, chosen: &str) -> Markup {
    let is_allowed =
        |(key, _): &(&str, &str)| *key != "person" || visit.caller.may::<can::Oversee>();
    html! {
        nav.tabs aria-label="Outcomes by" {
            @for (key, label) in KEYS.into_iter().filter(is_allowed) {
                @let address = visit.here(&[("by", key), ("outcomes", "")]);
                a href={ (address) "#by" } aria-current=[(key == chosen).then_some("true")] {
                    (label)
                }
            }
        }
    }
}

fn subject(visit: &Visit, row: &Usage) -> Markup {
    html! {
        @if let Some(skill) = &row.skill {
            (skill_link(visit, skill))
            @if let Some(revision) = row.revision { " " (revision_link(visit, revision)) }
        } @else if let Some(pack) = &row.pack {
            (pack) " " span.muted { (row.version.as_deref().unwrap_or_default()) }
        } @else if let Some(name) = row.agent.as_ref().or(row.person.as_ref()) {
            (name)
        } @else {
            span.muted { "Nobody named" }
        }
    }
}
