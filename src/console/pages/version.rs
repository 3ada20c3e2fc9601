//! One version of a pack: its report, what activating it would change, and whom that would break.

use std::collections::HashMap;

use super::import_report::report;
use super::prelude::*;
use crate::base::{Digest, yaml};
use crate::console::diff;
use crate::domain::pack::{ChangeItem, Changes, Outcome};
use crate::service::{InWorkspace, Precondition};
use crate::wire::{BrokenAgent, ChangeOptions, PackPatch, PatchedPack, Version, VersionDetail};

const DIFFS_SHOWN: usize = 10;
const CHIPS_SHOWN: usize = 40;

type VersionPath = Path<(String, String, String)>;

pub async fn show(visit: Visit, Path((_, pack, version)): VersionPath) -> Page {
    page(&visit, &pack, &version, None).await
}

pub async fn activate(
    Path((_, pack, version)): VersionPath,
    Submission(visit, form): Submission,
) -> Page {
    let options = ChangeOptions { dry_run: false, force: form.given("force").is_some() };
    // What was reviewed is a difference from the pack as it then stood.
    let expected =
        Precondition { one_of: Some(vec![form.get("tag").to_owned()]), is_absent: false };
    match switch(&visit, &pack, &version, options, &expected).await {
        Ok(patched) => Ok(visit.go_to(format!("packs/{}", patched.pack.name))),
        Err(error) => page(&visit, &pack, &version, Some(&error)).await,
    }
}

async fn switch(
    visit: &Visit,
    pack: &str,
    version: &str,
    options: ChangeOptions,
    expected: &Precondition,
) -> Result<PatchedPack> {
    let patch = PackPatch { active_version: Some(version.to_owned()), ..PackPatch::default() };
    Ok(visit
        .service()
        .library
        .update_pack(&visit.scope().await?, pack, patch, options, expected)
        .await?
        .value)
}

async fn page(visit: &Visit, name: &str, label: &str, error: Option<&Error>) -> Page {
    let (service, scope) = (visit.service(), visit.scope().await?);
    let (pack, version) = (
        service.library.get_pack(&scope, name).await?,
        service.library.get_version(&scope, name, label).await?,
    );
    let summary = &version.summary;
    let may_activate = !summary.active
        && visit.caller.may::<can::Curate>()
        && pack.value.workspace.as_str() == visit.workspace;
    let mut broken = Vec::new();
    if may_activate {
        broken = switch(
            visit,
            name,
            label,
            ChangeOptions { dry_run: true, force: false },
            &Precondition::default(),
        )
        .await?
        .broken_agents;
    }
    let active = match &pack.value.active_version {
        Some(active) if !summary.active => {
            Some(service.library.get_version(&scope, name, active).await?)
        }
        _ => None,
    };

    let title = format!("{name} {label}");
    let about = html! {
        "Uploaded by " (summary.created_by) " at " (time(summary.created_at)) " to "
        a href=(visit.at(format!("packs/{}", pack.value.name))) { (name) } "."
        @if !summary.options.is_default() {
            " Read with " code { (summary.options.as_flags().join(" ")) } "."
        }
    };
    let content = html! {
        (heading(&title, about, html! { @if summary.active { (badge("good", "active")) } }))
        @if let Some(error) = error.filter(|error| error.broken_agents.is_empty()) {
            (refusal(error))
        }
        @if may_activate { (activate_form(visit, &pack.tag, summary, &broken)) }
        @if !summary.active {
            section {
                h2 { "What would change" }
                (changes(&version.changes))
                @if let Some(active) = &active { (diffs(visit, &scope, active, &version).await) }
            }
        }
        (report(visit, &version))
    };
    Ok(refused(error, visit.page("packs", &title, content)))
}

fn activate_form(visit: &Visit, tag: &str, version: &Version, broken: &[BrokenAgent]) -> Markup {
    let verb =
        if version.activated_at.is_some() { "Roll back to this version" } else { "Activate" };
    html! {
        form.card.stack method="post" {
            (visit.proof())
            input type="hidden" name="tag" value=(tag);
            @if broken.is_empty() {
                p {
                    "Activating it breaks no agent, here or below. "
                    "Running workers keep what they have."
                }
            } @else {
                strong { "Activating it would break these agents" }
                @for agent in broken.iter().take(MOST_SHOWN) { (broken_agent(agent)) }
                label.check { input type="checkbox" name="force" required; "Break them" }
            }
            div { button.primary { (verb) } }
        }
    }
}

fn broken_agent(
    BrokenAgent { workspace, agent, stage, diagnostics: found }: &BrokenAgent,
) -> Markup {
    html! {
        div {
            a href={ "/console/workspaces/" (workspace) "/agents/" (agent) } { (agent) }
            span.muted {
                " in " (workspace)
                @if let Some(stage) = stage { ", at the stage " (stage) }
            }
            (diagnostics(found))
        }
    }
}

fn changes(Changes { added, changed, removed }: &Changes) -> Markup {
    let groups =
        [("Added", "good", added), ("Changed", "warn", changed), ("Removed", "bad", removed)];
    html! {
        @if groups.iter().all(|(.., items)| items.is_empty()) {
            p.muted { "Nothing: it offers what the active version does." }
        }
        @for (label, tone, items) in groups.iter().filter(|(.., items)| !items.is_empty()) {
            .group {
                h3 { (label) " " span.muted { (number(items.len())) } }
                (change_chips(tone, items))
            }
        }
    }
}

fn change_chips(tone: &str, items: &[ChangeItem]) -> Markup {
    html! {
        ul.chips {
            @for item in items.iter().take(CHIPS_SHOWN) {
                li.chip.(tone) { @if item.kind != "skill" { (item.kind) " " } (item.id) }
            }
            @if items.len() > CHIPS_SHOWN {
                li.muted { "and " (number(items.len() - CHIPS_SHOWN)) " more" }
            }
        }
    }
}

async fn diffs(
    visit: &Visit,
    scope: &InWorkspace<can::Read>,
    active: &VersionDetail,
    version: &VersionDetail,
) -> Markup {
    let (old, new) = (winners(active), winners(version));
    let (before, after) = (definitions(active), definitions(version));
    let changed = version.changes.changed.iter().filter(|item| item.kind == "skill");
    let changed = changed
        .filter_map(|item| Some((&item.id, *old.get(&*item.id)?, *new.get(&*item.id)?)))
        .filter(|(_, from, to)| from != to);
    html! {
        @if before != after {
            .diff { header { "Agents, aliases and bundles" } (diff::of_texts(&before, &after)) }
        }
        @for (position, (name, from, to)) in changed.enumerate() {
            h3 { a href=(visit.at(format!("revisions/{to}?from={from}"))) { (name) } }
            @if position < DIFFS_SHOWN {
                @let files = diff::of_revisions(visit, scope, [Some(from), Some(to)]).await;
                (files.unwrap_or_else(|error| refusal(&error)))
            }
        }
    }
}

fn winners(version: &VersionDetail) -> HashMap<&str, Digest> {
    let imported = version.skills.iter().filter(|skill| skill.outcome == Outcome::Imported);
    imported.filter_map(|skill| skill.name.as_deref().zip(skill.revision)).collect()
}

fn definitions(VersionDetail { agents, aliases, bundles, .. }: &VersionDetail) -> String {
    let all = serde_json::json!({ "agents": agents, "aliases": aliases, "bundles": bundles });
    yaml::write(&all).unwrap_or_default()
}
