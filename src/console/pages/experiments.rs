//! The list of a workspace's experiments.

use super::experiment::{state_badge, verdict_badge};
use super::prelude::*;
use crate::domain::experiment::percent;
use crate::wire::Experiment;

pub async fn list(visit: Visit) -> Page {
    let all = read(&visit).await?;
    let start = html! {
        @if visit.caller.may::<can::Curate>() {
            a.button.primary href=(visit.at("new-experiment")) { "Start one…" }
        }
    };
    let about = "A random share of runs gets a candidate, and their outcomes are compared with the \
                 others’. These are this workspace’s own, and cover the teams below it too.";
    let advice = "Try a pack’s new version, a skill more or less, or a hint, on a share of runs.";
    let heads = ["Experiment", "Candidate", "Share", "Runs", "State", "Verdict", "Started"];
    let content = html! {
        (heading("Experiments", about, start))
        @if all.is_empty() { (empty("No experiments yet", advice)) }
        (Paged::of(&visit, "experiments", &all).table(heads, |one| cells(&visit, one)))
    };
    Ok(visit.page("experiments", "Experiments", content))
}

/// Newest first.
pub async fn read(visit: &Visit) -> Result<Vec<Experiment>> {
    let (experiments, scope) = (&visit.service().experiments, &visit.scope().await?);
    read_all(async |paging| experiments.list_experiments(scope, &paging).await).await
}

fn cells(visit: &Visit, experiment: &Experiment) -> [Markup; 7] {
    let Experiment { id, design, arms, .. } = experiment;
    [
        html! { a.name href=(visit.at(format!("experiments/{id}"))) { (id) } },
        excerpt(&design.candidate.parts().join(", "), 120),
        html! { (percent(experiment.share)) },
        html! { (number(arms.control.runs + arms.candidate.runs)) },
        state_badge(experiment),
        verdict_badge(experiment),
        time(experiment.created_at),
    ]
}
