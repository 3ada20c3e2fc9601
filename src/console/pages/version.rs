//! One version of a pack: its report, what activating it would change, and for whom.

use super::import_report::report;
use super::pack::{update, version_address};
use super::packs::is_own;
use super::prelude::*;
use crate::base::yaml;
use crate::console::{diff, effect};
use crate::domain::experiment::{ExperimentState, percent};
use crate::domain::library::Effect;
use crate::domain::pack::{ChangeItem, Changes};
use crate::service::{ChangedCopy, InWorkspace, Precondition, Tagged};
use crate::wire::{Experiment, Pack, PackPatch, Version, VersionDetail};

const DIFFS_A_PAGE: usize = 10;
const CHIPS_SHOWN: usize = 40;

type VersionPath = Path<(String, String, String)>;

pub async fn show(visit: Visit, Path((_, pack, version)): VersionPath) -> Page {
    page(&visit, &pack, &version, None).await
}

pub async fn download(visit: Visit, Path((_, pack, version)): VersionPath) -> Page {
    let scope = visit.scope().await?;
    Ok(visit.service().library.export_version(&scope, &pack, &version).await?.into_response())
}

pub async fn activate(
    Path((_, pack, version)): VersionPath,
    Submission(visit, form): Submission,
) -> Page {
    match update(&visit, &pack, activation_of(&version), &form).await {
        Ok(pack) => Ok(visit.go_to(format!("packs/{}", pack.name))),
        Err(error) => page(&visit, &pack, &version, Some(&error)).await,
    }
}

fn activation_of(version: &str) -> PackPatch {
    PackPatch { active_version: Some(version.to_owned()), ..PackPatch::default() }
}

async fn page(visit: &Visit, name: &str, label: &str, error: Option<&Error>) -> Page {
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

    let experiments = super::experiments::read(visit).await?;
    let trial = experiments.iter().find(|experiment| {
        let tried = experiment.design.candidate.packs.get(name);
        experiment.state == ExperimentState::Running && tried.is_some_and(|tried| tried == label)
    });

    let title = format!("{name} {label}");
    let about = about(visit, &pack.value, summary);
    let content = html! {
        (heading(&title, about, actions(visit, &pack.value, summary, trial.is_some())))
        @if let Some(Experiment { id, share, .. }) = trial {
            p.note {
                "The experiment " a href=(visit.at(format!("experiments/{id}"))) { (id) }
                " tries it on " (percent(*share)) " of the runs that it covers."
            }
        }
        @if let Some(error) = error { (why_not(error)) }
        @if let Some(effect) = &effect { (activation(visit, &pack, summary, is_older, effect)) }
        @if !summary.active {
            section {
                h2 { "What would change in the pack" }
                (changes(&version.changes))
                (definitions_diff(active.as_ref(), &version))
                (skill_diffs(visit, &scope, name, label).await?)
            }
        }
        (report(visit, &version, &*library.get_withheld(&scope).await?))
    };
    Ok(refused(error, visit.page("packs", &title, content)))
}

fn about(visit: &Visit, pack: &Pack, version: &Version) -> Markup {
    html! {
        "Uploaded by " (version.created_by) " at " (time(version.created_at)) " to "
        a href=(visit.at(format!("packs/{}", pack.name))) { (pack.name) } "."
        @if !version.options.is_default() {
            " Read with " code { (version.options.as_flags().join(" ")) } "."
        }
    }
}

fn actions(visit: &Visit, pack: &Pack, version: &Version, is_tried: bool) -> Markup {
    let deletion = visit.at(format!("packs/{}/delete", pack.name));
    let may_change = is_own(visit, pack) && visit.caller.may::<can::Curate>();
    html! {
        @if version.active { (badge("good", "active")) }
        @if version.activated_at.is_none() { (badge("info", "awaits review")) }
        a.button href={ (version_address(visit, pack, &version.version)) "/archive" } { "Download" }
        @if may_change && !version.active && !is_tried {
            @let which = [("pack", pack.name.as_str()), ("version", &version.version)];
            a.button href=(with_query(&visit.at("new-experiment"), &which)) {
                "Try on a share of runs"
            }
            @let deletion = with_query(&deletion, &[("version", &version.version)]);
            a.button.danger href=(deletion) { "Delete…" }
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
    version: &Version,
    is_older: bool,
    effect: &Effect,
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
    let is_rollback = is_older && version.activated_at.is_some();
    Form::new(visit, "activation").class("card stack").render(html! {
        (hidden("tag", &pack.tag))
        (introduction)
        (effect::decision(effect))
        .actions {
            button.primary { (if is_rollback { "Roll back to this version" } else { "Activate" }) }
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
        @for (label, tone, items) in groups.into_iter().filter(|(.., items)| !items.is_empty()) {
            .group {
                h3 { (label) " " span.muted { (number(items.len())) } }
                (Folded::new(items, CHIPS_SHOWN).chips(tone, chip))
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
