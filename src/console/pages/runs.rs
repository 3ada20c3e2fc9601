//! The latest delegations, and a picture of one run.

use super::prelude::*;
use crate::domain::activity::Activity;
use crate::domain::delegation::Status;
use crate::wire::{Delegation, DelegationFilter};

const CHIPS_SHOWN: usize = 12;

pub async fn list(visit: Visit) -> Page {
    let (delegations, scope) = (&visit.service().delegations, visit.scope().await?);
    let filter = DelegationFilter {
        agent: visit.query.given("agent"),
        status: Status::parse(visit.query.get("status")),
        newest_first: true,
        descendants: visit.reach().descendants,
        ..DelegationFilter::default()
    };
    let page = delegations.list_delegations(&scope, &filter, &paging(&visit)).await?;
    let total = delegations.count_delegations(&scope, &filter).await?;
    let workers = Paged::from_service(&visit, "workers", page, total);
    let advice = html! {
        "An orchestrator makes them, from " (agents_link(&visit)) " or with "
        code { "skillhold delegate AGENT" } "."
    };
    let about = format!("Workers {}, newest first and by run.", in_reach(&visit));
    let content = html! {
        (heading("Runs", about, reach_tabs(&visit)))
        (filters(&visit.query))
        #results {
            @if workers.is_empty() && (filter.agent.is_some() || filter.status.is_some()) {
                (empty("No worker matches", "Check the agent’s name, or clear a filter."))
            } @else if workers.is_empty() {
                (empty(&format!("No delegations {}", in_reach(&visit)), advice))
            }
            (workers.render(|workers| by_run(&visit, workers)))
        }
    };
    Ok(visit.page("runs", "Runs", content))
}

pub async fn show(visit: Visit) -> Page {
    let (service, scope) = (visit.service(), visit.scope().await?);
    let run = visit.query.get("name");
    let filter = DelegationFilter { run: Some(run.to_owned()), ..DelegationFilter::default() };
    let page = service.delegations.list_delegations(&scope, &filter, &paging(&visit)).await?;
    let page = service.activity.with_activity(&scope, page).await?;
    let total = service.delegations.count_delegations(&scope, &filter).await?;
    let workers = Paged::from_service(&visit, "workers", page, total);
    if workers.is_empty() {
        return Err(Error::not_found(ErrorCode::RunNotFound, run).into());
    }
    let about = "Each worker, in the order of dispatch, with the skills that it loaded.";
    let content = html! {
        (heading(run, about, html! {}))
        (workers.render(|workers| by_stage(&visit, workers)))
    };
    Ok(visit.page("runs", run, content))
}

fn by_run(visit: &Visit, workers: &[Delegation]) -> Markup {
    let mut runs: Vec<Vec<&Delegation>> = Vec::new();
    for worker in workers {
        let place = (&worker.workspace, &worker.run);
        match runs.iter_mut().find(|run| (&run[0].workspace, &run[0].run) == place) {
            Some(run) => run.push(worker),
            None => runs.push(vec![worker]),
        }
    }
    html! { ul.rows { @for run in runs { (run_row(visit, &run)) } } }
}

fn by_stage(visit: &Visit, workers: &[(Delegation, Activity)]) -> Markup {
    html! {
        ol.run {
            @for stage in workers.chunk_by(|(a, _), (b, _)| a.stage == b.stage) {
                li {
                    h2 { (stage[0].0.stage.as_deref().unwrap_or("No stage")) }
                    .workers {
                        @for (one, activity) in stage { (worker(visit, one, activity)) }
                    }
                }
            }
        }
    }
}

fn filters(query: &Fields) -> Markup {
    html! {
        form.filters data-live="results" {
            input type="search" name="agent" value=(query.get("agent"))
                placeholder="An agent’s exact name" aria-label="Agent";
            select name="status" aria-label="Status" {
                (options("Any status", Status::ALL.map(Status::as_str), query.get("status")))
            }
            @if let Some(below) = query.given("below") { (hidden("below", below)) }
            noscript { button { "Filter" } }
        }
    }
}

/// `run` holds its delegations, newest first, and at least one.
fn run_row(visit: &Visit, run: &[&Delegation]) -> Markup {
    html! {
        li {
            .line {
                a.name href=(run_address(&run[0].workspace, &run[0].run)) { (run[0].run) }
                (elsewhere_mark(visit, &run[0].workspace))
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
