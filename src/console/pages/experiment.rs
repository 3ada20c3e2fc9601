//! One experiment: what it has shown, and the ways to end it.

use super::prelude::*;
use crate::console::charts;
use crate::console::effect::{self, as_accepted, dry_run};
use crate::console::form::unless_gone;
use crate::domain::experiment::{
    ArmSummary, Checkpoint, ExperimentState, OnBetter, OnWorse, Verdict, parse_share, percent,
};
use crate::domain::library::Effect;
use crate::http::csv_download;
use crate::wire::{CountedRun, Experiment, ExperimentPatch, ExperimentQuestion};

type ExperimentPath = Path<(String, String)>;

pub async fn show(visit: Visit, Path((_, id)): ExperimentPath) -> Page {
    page(&visit, &id, None).await
}

pub async fn download(visit: Visit, Path((_, id)): ExperimentPath) -> Page {
    let csv = visit.service().experiments.runs_csv(&visit.scope().await?, &id).await?;
    Ok(csv_download("runs.csv", csv))
}

pub async fn change(Path((_, id)): ExperimentPath, Submission(visit, form): Submission) -> Page {
    match act(&visit, &id, &form).await {
        Ok(()) if form.get("action") == "delete" => Ok(visit.go_to("experiments")),
        Ok(()) => Ok(visit.go_to(format!("experiments/{id}"))),
        Err(error) => page(&visit, &id, Some(&error)).await,
    }
}

async fn act(visit: &Visit, id: &str, form: &Fields) -> Result<()> {
    let (experiments, scope) = (&visit.service().experiments, visit.scope().await?);
    match form.get("action") {
        "stop" => experiments.stop_experiment(&scope, id).await.map(drop),
        "promote" => {
            experiments.promote_experiment(&scope.for_change(as_accepted(form)), id).await.map(drop)
        }
        "delete" => unless_gone(
            experiments.delete_experiment(&scope, id).await,
            &[ErrorCode::ExperimentNotFound],
        ),
        _ => {
            let patch = ExperimentPatch { share: share_in(form)? };
            experiments.update_experiment(&scope, id, patch).await.map(drop)
        }
    }
}

/// The field is in percent.
pub fn share_in(form: &Fields) -> Result<f64> {
    parse_share(&format!("{}%", form.get("share")))
        .ok_or_else(|| Error::invalid_field("share", "Give a number from 1 to 99."))
}

async fn page(visit: &Visit, id: &str, error: Option<&Error>) -> Page {
    let (service, scope) = (&visit.service().experiments, visit.scope().await?);
    let experiment = service.get_experiment(&scope, id, ExperimentQuestion::default()).await?;
    let history = service.get_history(&scope, id).await?.checkpoints;
    let total = experiment.arms.control.runs + experiment.arms.candidate.runs;
    let mut runs = None;
    if visit.caller.may::<can::Oversee>() {
        let page = service.list_runs(&visit.scope().await?, id, &paging(visit)).await?;
        runs = Some(Paged::from_service(visit, "runs", page, total as usize));
    }
    let may_steer =
        experiment.state == ExperimentState::Running && visit.caller.may::<can::Curate>();
    let mut promotion = None;
    if may_steer && experiment.design.candidate.is_promotable() {
        let tried = service.promote_experiment(&visit.changing(dry_run()).await?, id).await;
        promotion = tried.ok().map(|tried| tried.effect);
    }
    let content = html! {
        (heading(id, candidate(visit, &experiment), actions(visit, &experiment)))
        @if let Some(error) = error { (effect::why_not(error)) }
        .split {
            div {
                (result(&experiment))
                @if !history.is_empty() { (chart(&history, experiment.decided_at_run)) }
                @if let Some(effect) = &promotion {
                    section { (promotion_form(visit, experiment.verdict, effect)) }
                }
            }
            aside {
                (design(&experiment))
                @if may_steer { section { (share_form(visit, experiment.share)) } }
            }
        }
        @if let Some(runs) = &runs { (counted_runs(visit, id, runs)) }
    };
    Ok(refused(error, visit.page("experiments", id, content)))
}

pub fn state_badge(Experiment { state, .. }: &Experiment) -> Markup {
    let tone = match state {
        ExperimentState::Running => "info",
        ExperimentState::Stopped => "",
        ExperimentState::Promoted => "good",
    };
    badge(tone, state.as_str())
}

pub fn verdict_badge(Experiment { verdict, .. }: &Experiment) -> Markup {
    let tone = match verdict {
        Verdict::Undecided => "",
        Verdict::Better => "good",
        Verdict::Worse => "bad",
    };
    badge(tone, verdict.as_str())
}

fn candidate(visit: &Visit, Experiment { design, .. }: &Experiment) -> Markup {
    // The versions come first among the parts.
    let mut versions = design.candidate.packs.iter();
    html! {
        "The candidate: "
        @for (position, part) in design.candidate.parts().iter().enumerate() {
            @if position > 0 { ", " }
            @match versions.next() {
                Some((pack, version)) => {
                    a href=(visit.at(format!("packs/{pack}/versions/{version}"))) { (part) }
                }
                None => (part),
            }
        }
        ". The control is the library as it is."
    }
}

fn actions(visit: &Visit, experiment: &Experiment) -> Markup {
    let (action, label, question) = match experiment.state {
        ExperimentState::Running => {
            ("stop", "Stop", "Stop it for good? New workers get the library as it is.")
        }
        _ => ("delete", "Delete", "Delete it for good, with its result? Its delegations stay."),
    };
    html! {
        (state_badge(experiment)) (verdict_badge(experiment))
        @if visit.caller.may::<can::Curate>() {
            (Form::new(visit, "end").class("inline").render(html! {
                button.danger name="action" value=(action) data-confirm=(question) { (label) }
            }))
        }
    }
}

fn result(experiment: &Experiment) -> Markup {
    let Experiment { design, arms, effect, summary, reason_detail, warnings, pending, .. } =
        experiment;
    let arm = |name: &str, ArmSummary { runs, mean, missing }: ArmSummary| {
        html! {
            div {
                h3 { (name) }
                p.figure { (mean.map_or("–".to_owned(), percent)) }
                p.muted {
                    (count(runs as usize, "run"))
                    @if missing > 0 { ", " (number(missing)) " with an outcome missing" }
                }
            }
        }
    };
    html! {
        .card.stack #result {
            p { (summary) }
            @if let Some(detail) = reason_detail {
                p { strong { "It has ended. " } (prose(detail)) }
            }
            (diagnostics(warnings))
            .pairs { (arm("Control", arms.control)) (arm("Candidate", arms.candidate)) }
            p.muted {
                "These are means of " (design.metric) ", on a scale from 0% for the worst to 100% "
                "for the best. A point is 1%. "
                @if arms.control.runs + arms.candidate.runs > 0 {
                    "The effect is estimated at " (format!("{:+.1}", 100.0 * effect.estimate))
                    " points. "
                }
                @if *pending > 0 { "Not yet counted: " (count(*pending as usize, "run")) "." }
            }
        }
    }
}

fn chart(history: &[Checkpoint], decided_at: Option<u64>) -> Markup {
    html! {
        section {
            h2 { "The effect, as the runs came in" }
            (charts::effect_by_runs(history, decided_at))
            p.muted {
                "The line is the estimate, in points; above zero, the candidate is better. The "
                "band holds the effects that were not ruled out, as far as the scale goes. It "
                "stays valid however often you look."
                @if decided_at.is_some() { " The dashed line marks the verdict." }
            }
        }
    }
}

fn promotion_form(visit: &Visit, verdict: Verdict, effect: &Effect) -> Markup {
    let doubt = match verdict {
        Verdict::Undecided => Some("There is no verdict yet."),
        Verdict::Worse => Some("The candidate was found worse."),
        Verdict::Better => None,
    };
    let question = doubt.map(|doubt| format!("{doubt} Promote it anyway?"));
    Form::new(visit, "promotion").class("card stack").render(html! {
        h2 { "If it is promoted" }
        @if let Some(doubt) = doubt { p.note.warn { (doubt) } }
        (effect::decision(effect))
        .actions {
            button.primary[doubt.is_none()] name="action" value="promote" data-confirm=[question] {
                "Promote"
            }
            span.muted { "It ends the experiment, and activates the candidate for every agent." }
        }
    })
}

fn counted_runs(visit: &Visit, id: &str, runs: &Paged<CountedRun>) -> Markup {
    let cells = |CountedRun { run, arm, value, delegations, workspace, .. }: &CountedRun| {
        let link = html! {
            @match workspace {
                Some(workspace) => a href=(run_address(workspace, run)) { (run) },
                None => (run),
            }
        };
        [link, html! { (arm.as_str()) }, html! { (percent(*value)) }, html! { (delegations) }]
    };
    html! {
        @if !runs.is_empty() {
            section {
                h2 { "Counted runs" }
                (runs.table(["Run", "Arm", "Value", "Delegations"], cells))
                p { a href=(visit.at(format!("experiments/{id}/runs.csv"))) { "Download as CSV" } }
            }
        }
    }
}

fn design(experiment: &Experiment) -> Markup {
    let Experiment { design, share, created_at, created_by, ended_at, .. } = experiment;
    let agents = design.agents.iter().flatten().map(|agent| agent.as_str());
    let agents = Vec::from_iter(agents).join(", ");
    let or_goes_on = |acts: bool, act| {
        html! { @if ended_at.is_none() { (if acts { act } else { "It goes on" }) } }
    };
    facts(&[
        ("Share", html! { (percent(*share)) }),
        ("Agents", html! { @if agents.is_empty() { "All" } @else { (agents) } }),
        ("Metric", html! { (design.metric) }),
        ("Counted", html! { (design.window_in_words()) }),
        ("If worse", or_goes_on(design.on_worse == OnWorse::Stop, "It stops")),
        ("If better", or_goes_on(design.on_better == OnBetter::Promote, "It is promoted")),
        ("Started", html! { (time(*created_at)) " by " (created_by) }),
        ("Ended", html! { @if let Some(at) = ended_at { (time(*at)) } }),
    ])
}

fn share_form(visit: &Visit, share: f64) -> Markup {
    Form::new(visit, "share").render(html! {
        (share_field(percent(share).trim_end_matches('%')))
        .actions { button name="action" value="share" { "Change the share" } }
    })
}

pub fn share_field(value: &str) -> Markup {
    html! {
        label {
            "The candidate’s share of new runs, in percent"
            input type="number" name="share" min="1" max="99" step="any" value=(value) required;
        }
    }
}
