//! The latest delegations, and a picture of one run.

use super::prelude::*;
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
    let advice = html! {
        "Delegate from " (agents_link(&visit)) ", or run " code { "skillhold delegate AGENT" } "."
    };
    let content = html! {
        (heading("Runs", "The latest workers, by run.", html! {}))
        (filters(query))
        #results {
            @if runs.is_empty() {
                (empty("No delegations here", advice))
            } @else {
                ul.rows { @for run in runs { (run_row(&visit, &run)) } }
            }
            (next_page(&visit, found.next_cursor.as_ref()))
        }
    };
    Ok(visit.page("runs", "Runs", content))
}

pub async fn show(visit: Visit) -> Page {
    let (run, scope) = (visit.query.get("name"), visit.scope().await?);
    let filter = DelegationFilter { run: Some(run.to_owned()), ..DelegationFilter::default() };
    let page =
        visit.service().delegations.list_delegations(&scope, &filter, &visit.paging()).await?;
    let workers = visit.service().activity.with_activity(&scope, page).await?;
    if workers.items.is_empty() {
        return Err(Error::not_found(ErrorCode::RunNotFound, run).into());
    }
    let about = "Each worker, in the order of dispatch, with the skills that it loaded.";
    let content = html! {
        (heading(run, about, html! {}))
        ol.run {
            @for stage in workers.items.chunk_by(|(a, _), (b, _)| a.stage == b.stage) {
                li {
                    h2 { (stage[0].0.stage.as_deref().unwrap_or("No stage")) }
                    .workers {
                        @for (delegation, activity) in stage {
                            (worker(&visit, delegation, activity))
                        }
                    }
                }
            }
        }
        (next_page(&visit, workers.next_cursor.as_ref()))
    };
    Ok(visit.page("runs", run, content))
}

fn filters(query: &Fields) -> Markup {
    html! {
        form.filters data-live="results" {
            input type="search" name="agent" value=(query.get("agent"))
                placeholder="An agent’s exact name" aria-label="Agent";
            select name="status" aria-label="Status" {
                (options("Any status", Status::ALL.map(Status::as_str), query.get("status")))
            }
            noscript { button { "Filter" } }
        }
    }
}

/// `run` holds its delegations, newest first, and at least one.
fn run_row(visit: &Visit, run: &[&Delegation]) -> Markup {
    html! {
        li {
            .line {
                a.name href=(run_address(visit, &run[0].run)) { (run[0].run) }
                span.muted.end { (time(run[0].created_at)) }
            }
            ul.chips {
                @for worker in run.iter().rev() {
                    li.chip {
                        a href=(delegation_address(worker.id)) { (worker.label) " " (worker.agent) }
                        (status(worker.status))
                    }
                }
            }
        }
    }
}

fn worker(visit: &Visit, delegation: &Delegation, activity: &Activity) -> Markup {
    let granted: Vec<_> = activity.loaded_within_grant().collect();
    html! {
        article.card.worker {
            .line {
                a.name href=(delegation_address(delegation.id)) {
                    (delegation.label) " " (delegation.agent)
                }
                span.end { (status(delegation.status)) }
            }
            @if let Some(objective) = &delegation.objective { (excerpt(objective, 300)) }
            @if granted.is_empty() {
                p.muted { "No granted skill was seen to be loaded." }
            } @else {
                (chips(visit, "good", granted, CHIPS_SHOWN))
            }
            (labelled(visit, "Failed", "warn", activity.failed_skill_names.iter().collect()))
            (labelled(visit, "Outside its grant", "bad", activity.outside_grant.iter().collect()))
            @if let Some(gap) = activity.gap {
                p title=(gap_in_words(gap)) { (badge("warn", "incomplete record")) }
            }
        }
    }
}

/// A line of skills, or nothing if there are none.
fn labelled(visit: &Visit, label: &str, tone: &str, names: Vec<&String>) -> Markup {
    html! {
        @if !names.is_empty() {
            .line { span.muted { (label) } (chips(visit, tone, names, CHIPS_SHOWN)) }
        }
    }
}
