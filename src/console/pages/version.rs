//! One version of a pack: its review, what activating it would change and for whom, and its report.

use super::import_report::report;
use super::packs::is_own;
use super::prelude::*;
use super::reviews::{origin_mark, state_mark};
use super::version_findings::Findings;
use crate::base::{text, yaml};
use crate::console::form::unchanged_since;
use crate::console::{diff, effect};
use crate::domain::experiment::{ExperimentState, Verdict, percent};
use crate::domain::library::Effect;
use crate::domain::pack::{ChangeItem, Changes};
use crate::domain::review::{Concern, ReviewState};
use crate::service::{ChangedCopy, InWorkspace, Precondition, Tagged};
use crate::wire::{
    ChangeOptions, CheckRequest, Decision, Experiment, Pack, PackPatch, Review, ReviewRequest,
    Version, VersionDetail,
};

const DIFFS_A_PAGE: usize = 10;
const CHIPS_SHOWN: usize = 40;

type VersionPath = Path<(String, String, String)>;

pub async fn show(visit: Visit, Path((_, pack, version)): VersionPath) -> Page {
    page(&visit, &pack, &version, &Fields::default(), None).await
}

pub async fn download(visit: Visit, Path((_, pack, version)): VersionPath) -> Page {
    let scope = visit.scope().await?;
    Ok(visit.service().library.export_version(&scope, &pack, &version).await?.into_response())
}

pub async fn decide(
    Path((_, pack, version)): VersionPath,
    Submission(visit, form): Submission,
) -> Page {
    let (library, is_rejection) = (&visit.service().library, form.get("action") == "reject");
    // Only an approval depends on what is active, and on what its effect was.
    let (decision, options, expected) = match is_rejection {
        true => (Decision::Reject, Default::default(), Precondition::default()),
        false => (Decision::Approve, effect::as_accepted(&form), unchanged_since(form.get("tag"))),
    };
    let (scope, note) = (visit.changing(options).await?, form.given("note"));
    let request = ReviewRequest { decision, note };
    if let Err(error) = library.review_version(&scope, (&pack, &version), request, &expected).await
    {
        let active = library.get_pack(&visit.scope().await?, &pack).await?.value.active_version;
        if is_rejection || active.as_ref() != Some(&version) {
            return page(&visit, &pack, &version, &form, Some(&error)).await;
        }
    }
    Ok(visit.go_to(format!("packs/{pack}")))
}

pub async fn waive(
    Path((_, pack, version)): VersionPath,
    Submission(visit, form): Submission,
) -> Page {
    let summary = form.given("summary");
    let waiver = text::json(&CheckRequest { waived: true, summary, ..CheckRequest::default() });
    let scope = visit.changing(ChangeOptions::default()).await?;
    let check = (&*pack, &*version, form.get("name"));
    match visit.service().library.put_check(&scope, check, waiver.as_bytes()).await {
        Ok(_) => Ok(visit.go_to(format!("packs/{pack}/versions/{version}"))),
        Err(error) => page(&visit, &pack, &version, &form, Some(&error)).await,
    }
}

fn activation_of(version: &str) -> PackPatch {
    PackPatch { active_version: Some(version.to_owned()), ..PackPatch::default() }
}

async fn page(
    visit: &Visit,
    name: &str,
    label: &str,
    sent: &Fields,
    error: Option<&Error>,
) -> Page {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    let pack = library.get_pack(&scope, name).await?;
    let version = library.get_version(&scope, name, label).await?;
    let summary = &version.summary;
    let active = match &pack.value.active_version {
        Some(active) if !summary.active => Some(library.get_version(&scope, name, active).await?),
        _ => None,
    };
    let mut effect = None;
    if !summary.active && is_own(visit, &pack.value) && visit.caller.may::<can::DryRun>() {
        let (trial, any) = (visit.changing(effect::dry_run()).await?, Precondition::default());
        let tried = library.update_pack(&trial, name, activation_of(label), &any).await?;
        effect = Some(tried.value.effect);
    }
    let is_older = active.as_ref().is_some_and(|now| summary.created_at < now.summary.created_at);

    let mut experiments = super::experiments::read(visit).await?;
    experiments.retain(|experiment| experiment.is_about(name, summary));
    let is_tried = experiments.iter().any(|it| it.state == ExperimentState::Running);

    let may_waive = is_own(visit, &pack.value) && visit.caller.may::<can::Curate>();
    let findings =
        Findings { visit, scope: &scope, pack: &pack.value, version: &version, may_waive };
    let decision = html! {
        section #decision {
            @if let Some(error) = error { (why_not(error)) }
            @if let Some(effect) = &effect {
                (activation(visit, &pack, &version, is_older, effect, sent))
            }
        }
    };
    // A reviewer should have passed the evidence before the buttons come.
    let is_decided = summary.review.state == ReviewState::Approved;
    let title = format!("{name} {label}");
    let about = about(visit, &pack.value, summary);
    let content = html! {
        (heading(&title, about, actions(visit, &pack.value, &version, is_tried)))
        @for experiment in &experiments { (trial(visit, experiment)) }
        (standing(&summary.review))
        @if is_decided && !summary.active { (decision) } @else if effect.is_some() {
            p { a href="#decision" { "Go to its effect on agents, and the decision" } }
        }
        (findings.checks().await)
        @if !summary.active {
            (findings.new_risks().await)
            section {
                h2 { "What would change in the pack" }
                (changes(&version.changes))
                (definitions_diff(active.as_ref(), &version))
                (skill_diffs(visit, &scope, name, label).await?)
            }
        }
        @if !is_decided { (decision) }
        (report(visit, &version, &*library.get_withheld(&scope).await?))
    };
    Ok(refused(error, visit.page("packs", &title, content)))
}

fn about(visit: &Visit, pack: &Pack, version: &Version) -> Markup {
    html! {
        "Uploaded by " (version.created_by) " at " (time(version.created_at)) " to "
        a href=(visit.at(format!("packs/{}", pack.name))) { (pack.name) } "."
        @if version.origin.is_some() { " From " (origin_mark(version.origin.as_deref())) "." }
        @if !version.options.is_default() {
            " Read with " code { (version.options.as_flags().join(" ")) } "."
        }
    }
}

fn actions(visit: &Visit, pack: &Pack, detail: &VersionDetail, is_tried: bool) -> Markup {
    let version = &detail.summary;
    let deletion = visit.at(format!("packs/{}/delete", pack.name));
    let may_change = is_own(visit, pack) && visit.caller.may::<can::Curate>();
    html! {
        @if version.active { (badge("good", "active")) }
        (state_mark(version.review.state))
        a.button href={ (version_address(visit, pack, &version.version)) "/archive" } { "Download" }
        @if may_change && !version.active && !is_tried {
            @let which = [("pack", pack.name.as_str()), ("version", &version.version)];
            @if version.review.state != ReviewState::Rejected && detail.missing_checks.is_empty() {
                a.button href=(with_query(&visit.at("new-experiment"), &which)) {
                    "Try on a share of runs"
                }
            }
            @let deletion = with_query(&deletion, &[("version", &version.version)]);
            a.button.danger href=(deletion) { "Delete…" }
        }
    }
}

fn trial(visit: &Visit, experiment: &Experiment) -> Markup {
    let Experiment { id, state, share, verdict, summary, .. } = experiment;
    html! {
        p.note.bad[*verdict == Verdict::Worse] {
            "The experiment " a href=(visit.at(format!("experiments/{id}"))) { (id) }
            @if *state == ExperimentState::Running {
                " tries it on " (percent(*share)) " of the runs that it covers. "
            } @else {
                " tried it, and was " (state.as_str()) ". "
            }
            (summary)
        }
    }
}

fn standing(review: &Review) -> Markup {
    let Review { state, by, note, at, .. } = review;
    html! {
        @if !review.concerns.is_empty() {
            p.note.warn #concerns { (Concern::sentence(&review.concerns)) }
        }
        @match (state, by.as_ref().zip(*at)) {
            (ReviewState::Superseded, _) => p.note { "Its source has given a newer version." },
            (_, Some((by, at))) => div.note.bad[*state == ReviewState::Rejected] {
                p { strong { (by) } " " (state.as_str()) " it at " (time(at)) "." }
                @if let Some(note) = note { p.lines { (note) } }
            },
            _ => {}
        }
    }
}

fn why_not(error: &Error) -> Markup {
    html! {
        @if error.kind == ErrorKind::Stale {
            p.note.bad role="alert" {
                "The pack has changed since you opened this page, so nothing was activated. "
                "Here is what this version would change now."
            }
        } @else {
            (effect::why_not(error))
        }
    }
}

/// `is_older` says whether the version was uploaded before the active one.
fn activation(
    visit: &Visit,
    pack: &Tagged<Pack>,
    version: &VersionDetail,
    is_older: bool,
    effect: &Effect,
    sent: &Fields,
) -> Markup {
    let introduction = html! {
        h2 { "If it is activated" }
        @if !pack.value.enabled {
            p.note.warn { "The pack is disabled, so it gives no skills until it is enabled." }
        }
    };
    if !visit.caller.may::<can::Curate>() {
        return html! { .card.stack { (introduction) (effect::view(effect)) } };
    }
    let state = version.summary.review.state;
    let verb = match state {
        ReviewState::Approved if is_older => "Roll back to this version",
        ReviewState::Approved => "Activate",
        ReviewState::Rejected => "Approve after all, and activate",
        ReviewState::Pending | ReviewState::Superseded => "Approve and activate",
    };
    let address = version_address(visit, &pack.value, &version.summary.version);
    let is_blocked = !version.missing_checks.is_empty();
    Form::new(visit, "activation").to(address).class("card stack").render(html! {
        (hidden("tag", &pack.tag))
        (introduction)
        (effect::decision(effect))
        @if is_blocked {
            p.note.warn {
                "It cannot be activated yet. Each of these checks must pass, or be waived: "
                (prose(&text::quote_all(&version.missing_checks))) "."
            }
        }
        @if state != ReviewState::Approved {
            label { "Note" textarea name="note" rows="2" maxlength="2000" { (sent.get("note")) } }
        }
        .actions {
            button.primary disabled[is_blocked] { (verb) }
            @if matches!(state, ReviewState::Pending | ReviewState::Superseded) {
                button.danger name="action" value="reject" { "Reject" }
            }
            span.muted { "Running workers keep what they have." }
        }
    })
}

fn changes(Changes { added, changed, removed }: &Changes) -> Markup {
    let groups =
        [("Added", "good", added), ("Changed", "warn", changed), ("Removed", "bad", removed)];
    let chip =
        |item: &&ChangeItem| html! { @if item.kind != "skill" { (item.kind) " " } (item.id) };
    html! {
        @if groups.iter().all(|(.., items)| items.is_empty()) {
            p.muted { "No skill, bundle, agent or alias." }
        }
        .pairs.changes {
            @for (label, tone, items) in groups.iter().filter(|(.., items)| !items.is_empty()) {
                .group {
                    h3 { (label) " " span.muted { (number(items.len())) } }
                    (Folded::new(*items, CHIPS_SHOWN).chips(tone, chip))
                }
            }
        }
    }
}

/// A first version's definitions are all new, and may run to thousands of lines.
fn definitions_diff(active: Option<&VersionDetail>, version: &VersionDetail) -> Markup {
    let as_yaml = |VersionDetail { agents, aliases, bundles, .. }: &VersionDetail| {
        let all = serde_json::json!({ "agents": agents, "aliases": aliases, "bundles": bundles });
        let is_empty = agents.is_empty() && aliases.is_empty() && bundles.is_empty();
        if is_empty { String::new() } else { yaml::write(&all).unwrap_or_default() }
    };
    let (before, after) = (active.map(as_yaml).unwrap_or_default(), as_yaml(version));
    html! {
        @if before != after {
            details.group open[active.is_some()] {
                summary { h3 { "Agents, aliases and bundles" } }
                .diff { (diff::of_texts(&before, &after)) }
            }
        }
    }
}

async fn skill_diffs(
    visit: &Visit,
    scope: &InWorkspace<can::Read>,
    pack: &str,
    version: &str,
) -> Result<Markup> {
    let copies = visit.service().library.list_changed_copies(scope, pack, version).await?;
    let copies = Paged::sized(visit, "diffs", copies, DIFFS_A_PAGE);
    let mut diffs = Vec::new();
    for ChangedCopy { name, shadowed_at, from_pack, revisions } in copies.items() {
        let files = diff::of_revisions(visit, scope, *revisions).await;
        diffs.push(html! {
            h3 {
                (name)
                span.muted {
                    @if let Some(path) = shadowed_at { ", the shadowed copy at " (path) }
                    @if let Some(pack) = from_pack { ", against the library’s, from " (pack) }
                }
            }
            (files.unwrap_or_else(|error| refusal(&error)))
        });
    }
    Ok(copies.with_items(diffs).quiet().render(|diffs| html! { @for diff in diffs { (diff) } }))
}
