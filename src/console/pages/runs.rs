//! The latest delegations, and a picture of one run.

use super::delegation::doubt;
use super::prelude::*;
use crate::base::{ErrorCode, text};
use crate::domain::activity::Activity;
use crate::domain::delegation::Status;
use crate::wire::{Delegation, DelegationFilter};

const CHIPS_SHOWN: usize = 12;

pub async fn list(visit: Visit) -> Page {
    let query = &visit.query;
    let filter = DelegationFilter {
        agent: query.given("agent"),
        status: Status::parse(query.get("status")),
        newest_first: true,
        ..DelegationFilter::default()
    };
    let found = visit
        .service()
        .delegations
        .list_delegations(&visit.scope().await?, &filter, &visit.paging())
        .await?;
    let mut runs: Vec<Vec<&Delegation>> = Vec::new();
    for delegation in &found.items {
        match runs.iter_mut().find(|run| run[0].run == delegation.run) {
            Some(run) => run.push(delegation),
            None => runs.push(vec![delegation]),
        }
    }
    let content = html! {
        (heading("Runs", "The latest workers, by run.", html! {}))
        form.filters data-live="results" {
            input type="search" name="agent" value=(query.get("agent")) placeholder="An agent’s exact name" aria-label="Agent";
            select name="status" aria-label="Status" { (options("Any status", Status::ALL.iter().map(|status| status.as_str()), query.get("status"))) }
            noscript { button { "Filter" } }
        }
        #results {
            @if runs.is_empty() { (empty("No delegations here", html! { "Delegate from " a href=(visit.at("agents")) { "an agent’s page" } ", or run " code { "skillhold delegate AGENT" } "." })) }
            @else { ul.rows { @for run in runs { li {
                .line { a.name href=(address(&visit, &run[0].run)) { (run[0].run) } span.muted.end { (time(run[0].created_at)) } }
                ul.chips { @for worker in run.iter().rev() { li.chip { a href={ "/console/delegations/" (worker.id.to_string()) } { (worker.label) " " (worker.agent) } (status(worker.status)) } } }
            } } } }
            (next_page(&visit, found.next_cursor.as_ref()))
        }
    };
    Ok(visit.page("runs", "Runs", content))
}

pub async fn show(visit: Visit) -> Page {
    let run = visit.query.get("name");
    let workers =
        visit.service().activity.list_run(&visit.scope().await?, run, &visit.paging()).await?;
    if workers.items.is_empty() {
        return Err(Error::not_found(ErrorCode::RunNotFound, run).into());
    }
    let content = html! {
        (heading(run, "Each worker, in the order of dispatch, with the skills that it loaded.", html! {}))
        ol.run { @for stage in workers.items.chunk_by(|(a, _), (b, _)| a.stage == b.stage) { li {
            h2 { (stage[0].0.stage.as_deref().unwrap_or("No stage")) }
            .workers { @for (delegation, activity) in stage { (worker(&visit, delegation, activity)) } }
        } } }
        (next_page(&visit, workers.next_cursor.as_ref()))
    };
    Ok(visit.page("runs", run, content))
}

/// A run's name may be any text, so it goes in the query.
pub fn address(visit: &Visit, run: &str) -> String {
    with_query(&visit.at("run"), &[("name", run)])
}

fn worker(visit: &Visit, delegation: &Delegation, activity: &Activity) -> Markup {
    let granted: Vec<_> = activity.loaded_within_grant().collect();
    html! { article.card.worker {
        .line { a.name href={ "/console/delegations/" (delegation.id.to_string()) } { (delegation.label) " " (delegation.agent) } span.end { (status(delegation.status)) } }
        @if let Some(objective) = &delegation.objective { p.clamp { (text::clean(&text::one_line(objective), 300)) } }
        @if granted.is_empty() { p.muted { "No granted skill was seen to be loaded." } } @else { (chips(visit, "good", granted, CHIPS_SHOWN)) }
        @if !activity.failed_skill_names.is_empty() { .line { span.muted { "Failed" } (chips(visit, "warn", &activity.failed_skill_names, CHIPS_SHOWN)) } }
        @if !activity.outside_grant.is_empty() { .line { span.muted { "Outside its grant" } (chips(visit, "bad", &activity.outside_grant, CHIPS_SHOWN)) } }
        @if let Some(doubt) = doubt(activity) { p title=(doubt) { (badge("warn", "incomplete record")) } }
    } }
}
