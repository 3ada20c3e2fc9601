//! One version of a pack: its report, what activating it would change, and whom that would break.

use std::collections::HashMap;

use super::prelude::*;
use crate::base::Digest;
use crate::console::diff;
use crate::domain::pack::{Changes, Outcome, SkillReport};
use crate::service::{InWorkspace, Precondition};
use crate::wire::{ChangeOptions, PackPatch, PatchedPack, VersionDetail};

const DIFFS_SHOWN: usize = 10;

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
    let about = html! { "Uploaded by " (summary.created_by) " at " (time(summary.created_at)) " to " a href=(visit.at(format!("packs/{}", pack.value.name))) { (name) } "." };
    let content = html! {
        (heading(&title, about, html! { @if summary.active { (badge("good", "active")) } }))
        @if let Some(error) = error.filter(|error| error.broken_agents.is_empty()) { (refusal(error)) }
        @if may_activate { form.card.stack method="post" {
            (visit.proof()) input type="hidden" name="tag" value=(pack.tag);
            @if broken.is_empty() { p { "Activating it breaks no agent, here or below. Running workers keep what they have." } } @else {
                strong { "Activating it would break these agents" }
                @for agent in broken.iter().take(MOST_SHOWN) { div {
                    a href={ "/console/workspaces/" (agent.workspace) "/agents/" (agent.agent) } { (agent.agent) }
                    span.muted { " in " (agent.workspace) @if let Some(stage) = &agent.stage { ", at the stage " (stage) } }
                    (diagnostics(None, &agent.diagnostics))
                } }
                label.check { input type="checkbox" name="force" required; "Break them" }
            }
            div { button.primary { @if summary.activated_at.is_some() { "Roll back to this version" } @else { "Activate" } } }
        } }
        @if !summary.active { section { h2 { "What would change" } (changes(&version.changes)) @if let Some(active) = &active { (diffs(visit, &scope, active, &version).await) } } }
        section { h2 { "Import report" } @if !version.diagnostics.is_empty() { details open[version.diagnostics.len() <= 3] { summary { "Notes on the pack as a whole: " (version.diagnostics.len()) } (diagnostics(None, &version.diagnostics)) } } (report(visit, &version.skills)) }
    };
    Ok(refused(error, visit.page("packs", &title, content)))
}

fn changes(Changes { added, changed, removed }: &Changes) -> Markup {
    let groups =
        [("Added", "good", added), ("Changed", "warn", changed), ("Removed", "bad", removed)];
    html! {
        @if groups.iter().all(|(.., items)| items.is_empty()) { p.muted { "Nothing: it offers what the active version does." } }
        @for (label, tone, items) in groups.iter().filter(|(.., items)| !items.is_empty()) { .group {
            h3 { (label) " " span.muted { (number(items.len())) } }
            ul.chips { @for item in items.iter().take(40) { li.chip.(tone) { @if item.kind != "skill" { (item.kind) " " } (item.id) } } @if items.len() > 40 { li.muted { "and " (number(items.len() - 40)) " more" } } }
        } }
    }
}

async fn diffs(
    visit: &Visit,
    scope: &InWorkspace<can::Read>,
    active: &VersionDetail,
    version: &VersionDetail,
) -> Markup {
    fn winners(version: &VersionDetail) -> HashMap<&str, Digest> {
        let imported = version.skills.iter().filter(|skill| skill.outcome == Outcome::Imported);
        imported.filter_map(|skill| skill.name.as_deref().zip(skill.revision)).collect()
    }
    let definitions = |version: &VersionDetail| {
        crate::base::yaml::write(&serde_json::json!({ "agents": version.agents, "aliases": version.aliases, "bundles": version.bundles })).unwrap_or_default()
    };
    let (old, new, before, after) =
        (winners(active), winners(version), definitions(active), definitions(version));
    let changed = version.changes.changed.iter().filter(|item| item.kind == "skill");
    let changed = changed
        .filter_map(|item| Some((&item.id, *old.get(&*item.id)?, *new.get(&*item.id)?)))
        .filter(|(_, from, to)| from != to);
    html! {
        @if before != after { .diff { header { "Agents, aliases and bundles" } (diff::of_texts(&before, &after)) } }
        @for (position, (name, from, to)) in changed.enumerate() {
            h3 { a href={ (visit.at(format!("revisions/{to}"))) "?from=" (from) } { (name) } }
            @if position < DIFFS_SHOWN { (diff::of_revisions(visit, scope, [Some(from), Some(to)]).await.unwrap_or_else(|error| refusal(&error))) }
        }
    }
}

/// What needs a look comes first.
fn report(visit: &Visit, skills: &[SkillReport]) -> Markup {
    let outcomes = [
        (Outcome::Imported, "imported", "good"),
        (Outcome::Copy, "copy", ""),
        (Outcome::Shadowed, "shadowed", "warn"),
        (Outcome::Rejected, "rejected", "bad"),
    ];
    let mut sorted: Vec<_> = skills.iter().collect();
    sorted.sort_by_key(|skill| {
        (skill.outcome != Outcome::Rejected, skill.risks.is_empty(), skill.diagnostics.is_empty())
    });
    let skipped = visit.query.get("cursor").parse().unwrap_or(0_usize);
    let end = skipped.saturating_add(PAGE as usize);
    let rows = html! { @for skill in sorted.iter().take(end).skip(skipped) { tr {
        td {
            @if let Some((name, revision)) = skill.name.as_ref().zip(skill.revision) { a.name href=(file_link(visit, revision, "SKILL.md")) { (name) } }
            div.muted { (skill.path) }
        }
        td { @for (_, label, tone) in outcomes.iter().filter(|(outcome, ..)| *outcome == skill.outcome) { (badge(tone, label)) } }
        td {
            @for found in &skill.diagnostics { div { (prose(&found.message)) } }
            @for risk in skill.risks.iter().take(3) { div { (badge("warn", risk.rule.replace('_', " "))) " " span.muted { (risk.path) ":" (risk.line) } } }
            @if skill.risks.len() > 3 { div.muted { "and " (skill.risks.len() - 3) " more findings" } }
        }
    } } };
    html! {
        .figures { @for (outcome, label, _) in outcomes { div { strong { (number(skills.iter().filter(|skill| skill.outcome == outcome).count())) } span.muted { (label) } } } }
        (table(&["Skill", "Outcome", "Notes"], rows))
        (next_page(visit, (end < skills.len()).then(|| end.to_string()).as_ref()))
    }
}
