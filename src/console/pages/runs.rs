//! The latest delegations.

use std::collections::BTreeSet;

use super::prelude::*;
use crate::console::outcomes;
use crate::domain::delegation::Status;
use crate::wire::{CancelRequest, Delegation, DelegationFilter};

/// Offered among the statuses.
const ABANDONED: &str = "abandoned";

pub async fn list(visit: Visit) -> Page {
    let (delegations, scope) = (&visit.service().delegations, visit.scope().await?);
    let filter = DelegationFilter {
        agent: visit.query.given("agent"),
        status: Status::parse(visit.query.get("status")),
        abandoned: visit.query.get("status") == ABANDONED,
        on_behalf_of: visit.query.given("person"),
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
    let is_filtered =
        ["agent", "status", "person"].iter().any(|key| visit.query.given(key).is_some());
    let about = format!("Workers {}, newest first and by run.", in_reach(&visit));
    let content = html! {
        (heading("Runs", about, reach_tabs(&visit)))
        (filters(&visit.query))
        #results {
            @if workers.is_empty() && is_filtered {
                (empty("No worker matches", "Check the names, or clear a filter."))
            } @else if workers.is_empty() {
                (empty(&format!("No delegations {}", in_reach(&visit)), advice))
            }
            @if filter.abandoned && !workers.is_empty() {
                (abandoned_note(&visit))
            }
            (workers.render(|workers| by_run(&visit, workers)))
        }
    };
    Ok(visit.page("runs", "Runs", content))
}

pub async fn cancel_abandoned(Submission(visit, _): Submission) -> Page {
    let (agent, on_behalf_of) = (visit.query.given("agent"), visit.query.given("person"));
    let request =
        CancelRequest { abandoned: true, agent, on_behalf_of, ..CancelRequest::default() };
    visit.service().delegations.cancel_delegations(&visit.scope().await?, request).await?;
    Ok(Redirect::to(&visit.here(&[("cursor", "")])).into_response())
}

fn abandoned_note(visit: &Visit) -> Markup {
    let question = format!("Cancel those of {}, and their children, for good?", visit.workspace);
    html! {
        .note.warn {
            p { "These are live, but have no lease and no token that still works." }
            @if visit.caller.may::<can::Cancel>() {
                (Form::new(visit, "cancel").class("inline").render(html! {
                    button data-confirm=(question) { "Cancel all in " (visit.workspace) }
                }))
            }
        }
    }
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

fn filters(query: &Fields) -> Markup {
    let statuses = Status::ALL.map(Status::as_str).into_iter().chain([ABANDONED]);
    html! {
        form.filters data-live="results" {
            input type="search" name="agent" value=(query.get("agent"))
                placeholder="An agent’s exact name" aria-label="Agent";
            input type="search" name="person" value=(query.get("person"))
                placeholder="Whom it was for, exactly" aria-label="Person";
            select name="status" aria-label="Status" {
                (options("Any status", statuses, query.get("status")))
            }
            @if let Some(below) = query.given("below") { (hidden("below", below)) }
            noscript { button { "Filter" } }
        }
    }
}

/// `run` holds its delegations, newest first, and at least one.
fn run_row(visit: &Visit, run: &[&Delegation]) -> Markup {
    let people: BTreeSet<_> = run.iter().filter_map(|one| one.on_behalf_of.as_ref()).collect();
    html! {
        li {
            .line {
                a.name href=(run_address(&run[0].workspace, &run[0].run)) { (run[0].run) }
                (elsewhere_mark(visit, &run[0].workspace))
                @for person in people { span.muted { "for " (person) } }
                span.muted.end { (time(run[0].created_at)) }
            }
            ul.chips {
                @for worker in run.iter().rev() {
                    li.chip {
                        a href=(delegation_address(worker.id)) { (worker.label) " " (worker.agent) }
                        (status(worker.status)) (outcomes::verdict(worker))
                    }
                }
            }
        }
    }
}
