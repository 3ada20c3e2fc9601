//! One delegation: what it was given, why, and what it did.

use axum::response::{IntoResponse, Redirect};

use super::prelude::*;
use crate::domain::activity::{Activity, Event, RecordGap};
use crate::domain::delegation::{Drift, Status};
use crate::wire::{DelegationDetail, EventFilter, StatusRequest};

pub async fn show(mut visit: Visit, Path(id): Path<String>) -> Page {
    let scope = visit.delegation(&id).await?;
    let detail = visit.service().delegations.get_delegation(&scope).await?;
    visit.workspace = detail.delegation.workspace.to_string();
    let (service, delegation) = (visit.service(), &detail.delegation);
    let (activity, frozen) = (
        service.activity.get_activity(&scope).await?,
        service.delegations.get_frozen_capabilities(&scope).await?,
    );
    let events =
        service.activity.list_events(&scope, &EventFilter::default(), &visit.paging()).await?;
    let explanation = match visit.query.given("skill") {
        Some(skill) => Some(service.delegations.explain(&scope, &skill).await?),
        None => None,
    };

    let title = format!("{} {}", delegation.label, delegation.agent);
    let actions = html! {
        (status(delegation.status))
        @if delegation.status.is_live() && visit.caller.may::<can::Cancel>() { form method="post" { (visit.proof()) button data-confirm="Cancel it for good? Its tokens stop working." { "Cancel" } } }
    };
    let content = html! {
        (heading(&title, delegation.objective.as_deref().unwrap_or_default(), actions))
        .split {
            div {
                (record(&visit, &detail, &activity))
                section {
                    h2 { "Timeline" }
                    @if activity.events_expired { p.note { "Its older events have expired. The lists above still cover them." } }
                    @if events.items.is_empty() { (empty("No events", "Loads, reads and searches appear here as the worker makes them.")) } @else { (timeline(&visit, &events.items)) }
                    (next_page(&visit, events.next_cursor.as_ref()))
                }
                section { h2 { "Frozen skills" } (diagnostics(Some(&visit), &frozen.warnings)) @if frozen.skills.is_empty() { p.muted { "None." } } @else { (granted_skills(&visit, &frozen.skills)) } }
            }
            aside {
                (about(&visit, &detail))
                section #why {
                    h2 { "Why does it (not) have a skill?" }
                    form.filters action="#why" { input name="skill" value=(visit.query.get("skill")) aria-label="Skill" placeholder="Its name" required; button { "Ask" } }
                    @if let Some(why) = explanation { .note { (badge("info", why.verdict.replace('_', " "))) " " (prose(&why.detail)) @for by in &why.grants { div.muted { (by.way()) ", in " (by.workspace) } } } }
                }
                section { h2 { "Drift" } (drift(&visit, &service.delegations.drift(&scope).await?)) }
                section { h2 { "Status" } ul.list { @for change in &detail.status_history { li {
                    span { (change.status.as_str()) @if let Some(reason) = &change.reason { ": " (reason) } }
                    span.muted { (change.actor) ", " (time(change.at)) }
                } } } }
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
    Ok(Redirect::to(&format!("/console/delegations/{}", detail.delegation.id)).into_response())
}

pub fn doubt(activity: &Activity) -> Option<&'static str> {
    activity.gap.map(|gap| match gap {
RecordGap::LogCutShort => "The harness’s log stops short of some result, so there may be more loads.",
RecordGap::Unobserved => "The skills were exported and nothing was reported, so there may be loads that nobody saw.",
})
}

fn record(visit: &Visit, detail: &DelegationDetail, activity: &Activity) -> Markup {
    let doubt = doubt(activity);
    let is_final = doubt.is_none() && !detail.delegation.status.is_live();
    let granted = activity.loaded_within_grant();
    let revoked: Vec<_> = detail.revoked_skill_names.iter().map(ToString::to_string).collect();
    let groups: [(_, _, Vec<_>); 5] = [
        ("Loaded", "good", granted.collect()),
        ("Loaded outside its grant", "bad", activity.outside_grant.iter().collect()),
        ("Failed to load", "warn", activity.failed_skill_names.iter().collect()),
        (
            if is_final { "Unused" } else { "Not seen to be used" },
            "",
            activity.unused_skill_names.iter().collect(),
        ),
        ("Revoked", "bad", revoked.iter().collect()),
    ];
    html! {
        @if let Some(doubt) = doubt { p.note.warn { strong { "This record is incomplete. " } (doubt) } }
        @if groups.iter().any(|(.., names)| !names.is_empty()) { .card #record {
            @for (label, tone, names) in groups.into_iter().filter(|(.., names)| !names.is_empty()) { .group {
                h3 { (label) " " span.muted { (number(names.len())) @if !is_final { " so far" } } }
                (chips(visit, tone, names, 40))
            } }
        } }
    }
}

fn timeline(visit: &Visit, events: &[Event]) -> Markup {
    let rows = html! { @for event in events { tr {
        td { (time(event.at)) }
        td { (event.kind) @if event.invoker.as_deref() == Some("user") { span.muted { " by the user" } } }
        td { (skill_link(visit, event.skill.as_deref().unwrap_or_default())) " " span.muted { (event.path.as_deref().unwrap_or_default()) } }
        td { @if let Some(code) = &event.code { (badge("bad", code.replace('_', " "))) } @else { (badge("good", "ok")) } }
        td.muted title={ "By " (event.actor) } { (event.origin) }
    } } };
    table(&["Time", "Event", "Skill", "Result", "Origin"], rows)
}

fn about(visit: &Visit, DelegationDetail { delegation, .. }: &DelegationDetail) -> Markup {
    facts(&[
        (
            "Run",
            html! { a href=(super::runs::address(visit, &delegation.run)) { (delegation.run) } },
        ),
        (
            "Agent",
            html! { a href=(visit.at(format!("agents/{}", delegation.agent))) { (delegation.agent) } },
        ),
        ("Stage", html! { (delegation.stage.as_deref().unwrap_or_default()) }),
        ("Session", html! { code { (delegation.session_id) } }),
        (
            "Manifest",
            html! { a href={ "/console/delegations/" (delegation.id.to_string()) "/manifest" } { (digest(delegation.snapshot)) } },
        ),
        (
            "Metadata",
            html! { @if !delegation.metadata.is_empty() { code { (crate::base::text::json(&delegation.metadata)) } } },
        ),
    ])
}

fn drift(visit: &Visit, Drift { added, changed, removed, diagnostics: found }: &Drift) -> Markup {
    let groups = [
        ("Would gain", "good", added),
        ("Has changed", "warn", changed),
        ("Would lose", "bad", removed),
    ];
    html! {
        @if groups.iter().all(|(.., names)| names.is_empty()) { p.muted { "Frozen now, it would get the same skills." } }
        @for (label, tone, names) in groups.into_iter().filter(|(.., names)| !names.is_empty()) { .group { h3 { (label) } (chips(visit, tone, names, 20)) } }
        (diagnostics(None, found))
    }
}
