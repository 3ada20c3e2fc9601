//! One delegation: what it was given, why, and what it did.

use super::outcome;
use super::prelude::*;
use crate::base::text;
use crate::console::outcomes;
use crate::domain::activity::{Activity, Event, RecordGap};
use crate::domain::delegation::{Drift, Explanation, Status};
use crate::wire::{
    Delegation, DelegationDetail, DelegationFilter, EventFilter, StatusChange, StatusRequest,
};

pub async fn show(mut visit: Visit, Path(id): Path<String>) -> Page {
    let scope = visit.delegation(&id).await?;
    let detail = visit.service().delegations.get_delegation(&visit.delegation(&id).await?).await?;
    visit.workspace = detail.delegation.workspace.to_string();
    let (service, delegation) = (visit.service(), &detail.delegation);
    let activity = service.activity.get_activity(&scope).await?;
    let frozen = service.delegations.get_frozen_capabilities(&scope).await?;
    let page =
        service.activity.list_events(&scope, &EventFilter::default(), &paging(&visit)).await?;
    let total = service.activity.count_events(&scope).await?;
    let events = Paged::from_service(&visit, "events", page, total);
    let explanation = match visit.query.given("skill") {
        Some(skill) => Some(service.delegations.explain(&scope, &skill).await?),
        None => None,
    };
    let differences = service.delegations.drift(&scope).await?;
    let title = format!("{} {}", delegation.label, delegation.agent);
    let objective = delegation.objective.as_deref().unwrap_or_default();
    let content = html! {
        (heading(&title, objective, actions(&visit, delegation)))
        .split {
            div {
                (record(&visit, &detail, &activity))
                section {
                    h2 { "Timeline" }
                    @if activity.events_expired {
                        p.note {
                            "Its older events have expired. The lists above still cover them."
                        }
                    }
                    @if activity.overflow > 0 {
                        p.note {
                            "Events past the record's limits, which were only counted: "
                            (number(activity.overflow)) "."
                        }
                    }
                    (timeline(&visit, &events))
                }
                section.stack {
                    h2 { "Frozen skills" }
                    (linked_diagnostics(&visit, &frozen.warnings))
                    @if frozen.skills.is_empty() {
                        p.muted { "None." }
                    } @else {
                        (granted_skills(&visit, &visit.glosses().await?, &frozen.skills))
                    }
                }
            }
            aside {
                (about(&visit, &detail))
                @if !delegation.sync { (outcome::section(&visit, delegation)) }
                (children(&visit, delegation).await?)
                (why(&visit, explanation))
                section { h2 { "Drift" } (drift(&visit, &differences)) }
                section { h2 { "Status" } (history(&detail.status_history)) }
            }
        }
    };
    Ok(visit.page("runs", &title, content))
}

pub async fn show_manifest(visit: Visit, Path(id): Path<String>) -> Page {
    let manifest = visit.service().serving.get_manifest(&visit.delegation(&id).await?).await?.value;
    Ok(([(axum::http::header::CONTENT_TYPE, "application/json")], manifest).into_response())
}

pub async fn cancel(Path(id): Path<String>, Submission(visit, _): Submission) -> Page {
    let request = StatusRequest { status: Status::Cancelled, reason: None, observed: None };
    let detail =
        visit.service().delegations.set_status(&visit.delegation(&id).await?, request).await?;
    Ok(Redirect::to(&delegation_address(detail.delegation.id)).into_response())
}

fn actions(visit: &Visit, delegation: &Delegation) -> Markup {
    let question = "Cancel it for good, with any descendants? Their tokens stop working.";
    html! {
        @if delegation.sync { (badge("info", "synced folder")) }
        (status(delegation.status)) (outcomes::verdict(delegation))
        @if delegation.status.is_live() && visit.caller.may::<can::Cancel>() {
            (Form::new(visit, "cancel").class("inline").render(html! {
                button data-confirm=(question) { "Cancel" }
            }))
        }
    }
}

fn record(visit: &Visit, detail: &DelegationDetail, activity: &Activity) -> Markup {
    let is_final = activity.gap.is_none() && !detail.delegation.status.is_live();
    let unused = if is_final { "Unused" } else { "Not seen to be used" };
    let revoked: Vec<_> = detail.revoked_skill_names.iter().map(ToString::to_string).collect();
    let mut groups: Vec<(_, _, Vec<_>)> = vec![
        ("Loaded", "good", activity.loaded_within_grant().collect()),
        ("Loaded outside its grant", "bad", activity.outside_grant.iter().collect()),
        ("Failed to load", "warn", activity.failed_skill_names.iter().collect()),
        (unused, "", activity.unused_skill_names.iter().collect()),
        ("Revoked", "bad", revoked.iter().collect()),
    ];
    groups.retain(|(.., names)| !names.is_empty());
    html! {
        @if detail.delegation.sync && activity.gap == Some(RecordGap::Unobserved) {
            p.note { "No load has been reported. " code { "sync --hook" } " turns reports on." }
        } @else if let Some(gap) = activity.gap {
            p.note.warn { strong { "This record is incomplete. " } (gap_in_words(gap)) }
        }
        @if !groups.is_empty() {
            .card #record {
                @for (label, tone, names) in groups {
                    .group {
                        h3 {
                            (label) " "
                            span.muted { (number(names.len())) @if !is_final { " so far" } }
                        }
                        (chips(visit, tone, names, 40))
                    }
                }
            }
        }
    }
}

fn timeline(visit: &Visit, events: &Paged<Event>) -> Markup {
    if events.is_empty() {
        let advice = "Loads, reads and searches appear here as the worker makes them.";
        return empty("No events to show", advice);
    }
    events.table(["Time", "Event", "Skill", "Result", "Origin"], |event| cells(visit, event))
}

fn cells(visit: &Visit, event: &Event) -> [Markup; 5] {
    [
        time(event.at),
        html! {
            (event.kind)
            @if event.invoker.as_deref() == Some("user") { span.muted { " by the user" } }
        },
        html! {
            (skill_link(visit, event.skill.as_deref().unwrap_or_default()))
            @if let Some(path) = &event.path { " " span.muted { (path) } }
        },
        match &event.code {
            Some(code) => badge("bad", code.replace('_', " ")),
            None => badge("good", "ok"),
        },
        html! {
            span.muted { (event.origin) @if event.actor != "worker" { ", by " (event.actor) } }
        },
    ]
}

async fn children(visit: &Visit, parent: &Delegation) -> Result<Markup> {
    let (delegations, scope) = (&visit.service().delegations, &visit.scope().await?);
    let filter = &DelegationFilter { parent_id: Some(parent.id), ..DelegationFilter::default() };
    let all =
        read_all(async |page| delegations.list_delegations(scope, filter, &page).await).await?;
    let line = |child: &&Delegation| {
        html! {
            a href=(delegation_address(child.id)) { (child.label) " " (child.agent) }
            span { (status(child.status)) " " (outcomes::verdict(child)) }
        }
    };
    Ok(html! {
        @if !all.is_empty() {
            section #children { h2 { "Children" } (Folded::new(&all, 8).lines(line)) }
        }
    })
}

fn about(visit: &Visit, detail: &DelegationDetail) -> Markup {
    let delegation = &detail.delegation;
    let parent = html! {
        @if let Some(parent) = delegation.parent_id {
            a href=(delegation_address(parent)) { code { (parent) } }
        }
    };
    let lease = html! {
        @if let Some(seconds) = delegation.lease_seconds {
            (count(seconds as usize, "second"))
            @if let Some(end) = detail.lease_expires_at { ", until " (time(end)) }
        }
    };
    let budget = delegation.max_children;
    let Delegation { id, run, agent, stage, session_id, snapshot, metadata, .. } = delegation;
    let manifest = format!("{}/manifest", delegation_address(*id));
    facts(&[
        ("Run", html! { a href=(run_address(&visit.workspace, run)) { (run) } }),
        ("Parent", parent),
        ("For", html! { (delegation.on_behalf_of.as_deref().unwrap_or_default()) }),
        ("Agent", html! { a href=(visit.at(format!("agents/{agent}"))) { (agent) } }),
        ("Stage", html! { (stage.as_deref().unwrap_or_default()) }),
        ("Experiments", arms(visit, &delegation.experiments)),
        ("Lease", lease),
        ("May make", html! { @if budget > 0 { (count(budget as usize, "descendant")) } }),
        ("Session", html! { code { (session_id) } }),
        ("Manifest", html! { a href=(manifest) { (digest(*snapshot)) } }),
        ("Metadata", html! { @if !metadata.is_empty() { code { (text::json(metadata)) } } }),
    ])
}

fn why(visit: &Visit, explanation: Option<Explanation>) -> Markup {
    html! {
        section #why {
            h2 { "Why does it (not) have a skill?" }
            form.filters action="#why" {
                input name="skill" value=(visit.query.get("skill")) aria-label="Skill"
                    placeholder="Its name" required;
                button { "Ask" }
            }
            @if let Some(why) = explanation {
                .note {
                    (badge("info", why.verdict.replace('_', " "))) " " (prose(&why.detail))
                    @for by in &why.grants { div.muted { (by.way()) ", in " (by.workspace) } }
                }
            }
        }
    }
}

fn drift(visit: &Visit, Drift { added, changed, removed, diagnostics: found }: &Drift) -> Markup {
    let groups = [
        ("Would gain", "good", added),
        ("Has changed", "warn", changed),
        ("Would lose", "bad", removed),
    ];
    html! {
        @if !found.is_empty() {
            p { "It could not be frozen now." }
        } @else if groups.iter().all(|(.., names)| names.is_empty()) {
            p.muted { "Frozen now, it would get the same skills." }
        }
        @for (label, tone, names) in groups.into_iter().filter(|(.., names)| !names.is_empty()) {
            .group {
                h3 { (label) " " span.muted { (number(names.len())) } }
                (chips(visit, tone, names, 20))
            }
        }
        (diagnostics(found))
    }
}

fn history(changes: &[StatusChange]) -> Markup {
    Folded::new(changes, 10).lines(|change| {
        html! {
            span {
                (change.status.as_str())
                @if let Some(reason) = &change.reason { ": " (reason) }
            }
            span.muted { (change.actor) ", " (time(change.at)) }
        }
    })
}
