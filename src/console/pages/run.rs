//! One run, as a tree of its workers.

use super::prelude::*;
use crate::console::outcomes;
use crate::domain::activity::Activity;
use crate::domain::delegation::in_tree_order;
use crate::wire::{CancelRequest, Delegation, DelegationFilter};

const CHIPS_SHOWN: usize = 12;

/// A worker with what it did, and its depth in the tree.
type Node<'a> = (usize, &'a (Delegation, Activity));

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
    let live = if visit.caller.may::<can::Cancel>() { cancel_live(&visit, true).await? } else { 0 };
    let about = "Each worker, in the order of dispatch and below its parent, with the skills that \
                 it loaded and its outcome.";
    let content = html! {
        (heading(run, about, html! { @if live > 0 { (cancel_form(&visit, live)) } }))
        (workers.render(|workers| by_stage(&visit, workers)))
    };
    Ok(visit.page("runs", run, content))
}

pub async fn cancel(Submission(visit, _): Submission) -> Page {
    cancel_live(&visit, false).await?;
    Ok(Redirect::to(&visit.here(&[])).into_response())
}

async fn cancel_live(visit: &Visit, dry_run: bool) -> Result<usize> {
    let run = Some(visit.query.get("name").to_owned());
    let request = CancelRequest { run, dry_run, ..CancelRequest::default() };
    let (delegations, scope) = (&visit.service().delegations, visit.scope().await?);
    Ok(delegations.cancel_delegations(&scope, request).await?.cancelled)
}

fn cancel_form(visit: &Visit, live: usize) -> Markup {
    let question = "Cancel every live worker of this run, for good? Their tokens stop working.";
    Form::new(visit, "cancel").class("inline").render(html! {
        button data-confirm=(question) { "Cancel " (count(live, "live worker")) }
    })
}

fn by_stage(visit: &Visit, workers: &[(Delegation, Activity)]) -> Markup {
    let nodes = in_tree_order(workers, |(one, _)| (one.id, one.parent_id));
    html! {
        ol.run {
            // A child has its parent's stage.
            @for stage in nodes.chunk_by(|(_, (a, _)), (_, (b, _))| a.stage == b.stage) {
                li {
                    h2 { (stage[0].1.0.stage.as_deref().unwrap_or("No stage")) }
                    (trees(visit, stage))
                }
            }
        }
    }
}

/// `nodes` start with one of the least depth.
fn trees(visit: &Visit, nodes: &[Node]) -> Markup {
    html! {
        ul.workers {
            @for tree in nodes.chunk_by(|_, (depth, _)| *depth > nodes[0].0) {
                li.parent[tree.len() > 1] {
                    (worker(visit, tree[0]))
                    @if tree.len() > 1 { (trees(visit, &tree[1..])) }
                }
            }
        }
    }
}

fn worker(visit: &Visit, (depth, (delegation, activity)): Node) -> Markup {
    let granted: Vec<_> = activity.loaded_within_grant().collect();
    html! {
        article.card.worker {
            .line {
                a.name href=(delegation_address(delegation.id)) {
                    (delegation.label) " " (delegation.agent)
                }
                span.end { (status(delegation.status)) " " (outcomes::verdict(delegation)) }
            }
            @if depth == 0 {
                @if let Some(parent) = delegation.parent_id {
                    p.muted {
                        a href=(delegation_address(parent)) { "Its parent" } " is not on this page."
                    }
                }
                @if let Some(person) = &delegation.on_behalf_of { p.muted { "For " (person) } }
            }
            @if let Some(objective) = &delegation.objective { (excerpt(objective, 300)) }
            @if granted.is_empty() {
                p.muted { "No granted skill was seen to be loaded." }
            } @else {
                (chips(visit, "good", granted, CHIPS_SHOWN))
            }
            (labelled(visit, "Failed", "warn", activity.failed_skill_names.iter().collect()))
            (labelled(visit, "Outside its grant", "bad", activity.outside_grant.iter().collect()))
            (outcomes::scores(delegation))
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
