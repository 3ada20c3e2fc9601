//! Edits an agent, a bundle or shared capabilities. Nothing is stored until it is saved.

use axum::response::IntoResponse;

use super::effective;
use super::prelude::*;
use crate::base::{Diagnostic, ErrorKind, text};
use crate::console::definition_form::{DefinitionForm, Holder};
use crate::console::diff;
use crate::domain::grant::{Bundle, Grant, GrantType};
use crate::wire::RecommendationRequest;

const SUGGESTIONS: usize = 6;

type HolderPath = Path<(String, String, String)>;

/// What the form shows besides its draft.
#[derive(Default)]
struct Notes<'a> {
    find: &'a str,
    is_unsaved: bool,
    was_deleting: bool,
    /// What was saved, and does not resolve yet.
    found: &'a [Diagnostic],
    error: Option<&'a Error>,
}

pub async fn show(visit: Visit, Path((_, kind, id)): HolderPath) -> Page {
    let holder = Holder::parse(&kind, &id)?;
    page(&visit, &holder, holder.read(&visit).await?, Notes::default()).await
}

pub async fn change(Path((_, kind, id)): HolderPath, Submission(visit, form): Submission) -> Page {
    visit.scope::<can::Curate>().await?;
    let (holder, mut draft) = (Holder::parse(&kind, &id)?, DefinitionForm::of_form(&form));
    let (action, object) = form.get("action").split_once(' ').unwrap_or((form.get("action"), ""));
    let stored = match action {
        "save" | "overwrite" => {
            if action == "overwrite" {
                object.clone_into(&mut draft.tag);
            }
            match holder.write(&visit, &draft).await {
                // An agent's page shows these in any case.
                Ok(found) if !found.is_empty() && !matches!(holder, Holder::Agent(_)) => {
                    return page(
                        &visit,
                        &holder,
                        holder.read(&visit).await?,
                        Notes { found: &found, ..Notes::default() },
                    )
                    .await;
                }
                written => written.map(|_| Some(format!("{holder}?saved"))),
            }
        }
        "delete" => holder.delete(&visit, &draft).await.map(|()| Some("agents".to_owned())),
        "add" => {
            draft.add(object);
            Ok(None)
        }
        "remove" => {
            if let Some(position) =
                object.parse().ok().filter(|position| *position < draft.value.skills.len())
            {
                draft.value.skills.remove(position);
            }
            Ok(None)
        }
        _ => Ok(None),
    };
    match stored {
        Ok(Some(next)) => Ok(visit.go_to(next)),
        outcome => {
            page(
                &visit,
                &holder,
                draft,
                Notes {
                    find: form.get("find"),
                    is_unsaved: true,
                    was_deleting: action == "delete",
                    found: &[],
                    error: outcome.as_ref().err(),
                },
            )
            .await
        }
    }
}

/// The part of the form that follows what is typed.
pub async fn show_finder(visit: Visit) -> Page {
    Ok(finder(&visit, visit.query.get("find"), "").await?.into_response())
}

async fn page(visit: &Visit, holder: &Holder, draft: DefinitionForm, notes: Notes<'_>) -> Page {
    let may_edit = visit.caller.may::<can::Curate>();
    let (is_agent, is_bundle) =
        (matches!(holder, Holder::Agent(_)), matches!(holder, Holder::Bundle(_)));
    let value = &draft.value;
    let causes = notes.error.map_or(&[][..], |error| &error.errors);
    // The two lists of servers are sent as one, the required first.
    let required = value.mcp_servers.iter().filter(|server| server.required).count();
    let place = |path: &str| {
        let position = path
            .strip_prefix("mcpServers[")
            .and_then(|rest| rest.split(']').next()?.parse::<usize>().ok());
        if position.is_some_and(|position| position >= required) {
            "optionalServers".to_owned()
        } else {
            path.to_owned()
        }
    };
    let beside = |field: &str| {
        let own = causes.iter().filter(|cause| {
            cause.path.as_deref().map(place).is_some_and(|path| {
                path == field
                    || path.strip_prefix(field).is_some_and(|rest| rest.starts_with(['[', '.']))
            })
        });
        html! { @for cause in own { span.error role="alert" { (prose(&cause.message)) } } }
    };
    let lines = |label: &str, name: &str, values: Vec<&str>| html! { label { (label) textarea name=(name) rows=(values.len().clamp(1, 8)) { (values.join("\n")) } (beside(name)) } };
    let servers = |required: bool| {
        value
            .mcp_servers
            .iter()
            .filter(|server| server.required == required)
            .map(|server| server.id.as_str())
            .collect()
    };

    let form = html! { form.stack method="post" action={ (visit.at(holder)) "#grants" } { fieldset.stack disabled[!may_edit] {
        (visit.proof()) input type="hidden" name="tag" value=(draft.tag); input type="hidden" name="origin" value=[&draft.origin];
        // Enter presses a form's first button, which must not be one that removes or saves.
        button.unseen name="action" value="find" tabindex="-1" aria-hidden="true" {}
        section #grants {
            h2 { "Grants" }
            @if let Some(error) = notes.error { @if error.kind == ErrorKind::Stale && !notes.was_deleting { (conflict(visit, holder, &draft).await) } @else { (refusal(error)) } }
            @if !notes.found.is_empty() { p { "Saved, with these findings:" } (diagnostics(None, notes.found)) }
            @if value.skills.is_empty() { p.muted { "None of its own." } }
            @else { ul.rows { @for (position, grant) in value.skills.iter().enumerate() { li { (grant_row(visit, position, grant, may_edit)) (beside(&format!("skills[{position}]"))) } } } }
        }
        @if may_edit {
            label { "Add a grant" input type="search" name="find" value=(notes.find) placeholder="A name, keywords, or the task in a sentence" autocomplete="off" data-live="finder" data-from=(visit.at("finder")); }
            (finder(visit, notes.find, value.description.as_deref().unwrap_or_default()).await?)
        }
        @if is_agent || is_bundle { label { "Description" textarea name="description" rows="2" { "\n" (value.description.as_deref().unwrap_or_default()) } (beside("description")) } }
        @if is_agent {
            label { "Extends" input name="extends" value=(draft.extends) placeholder="Another agent"; (beside("extends")) }
            label { "System prompt" textarea name="systemPrompt" rows="3" { "\n" (value.system_prompt.as_deref().unwrap_or_default()) } (beside("systemPrompt")) }
        }
        @if !is_bundle { details open[!causes.is_empty()] {
            summary { @if is_agent { "Removed skills, MCP servers and tools" } @else { "MCP servers" } span.muted { " One to a line." } }
            .pairs {
                (lines("Required MCP servers", "mcpServers", servers(true)))
                (lines("Optional MCP servers", "optionalServers", servers(false)))
                @if is_agent {
                    @for (label, name, values) in [("Required tools", "tools.required", &value.tools.required), ("Denied tools", "tools.denied", &value.tools.denied), ("Inherited skills to remove", "skillsRemove", &value.skills_remove)] {
                        (lines(label, name, values.iter().map(String::as_str).collect()))
                    }
                }
            }
        } }
        @if may_edit { .savebar {
            button.primary name="action" value="save" { "Save" }
            span.muted role="status" { @if notes.is_unsaved { "Not saved yet." } @else if visit.query.all("saved").next().is_some() { "Saved." } }
            @if draft.origin.is_none() && !matches!(holder, Holder::Global) { button.quiet.danger.end name="action" value="delete" data-confirm={ "Delete " (holder.title()) "?" } { "Delete" } }
        } }
    } } };

    let about = match holder {
        Holder::Agent(_) => "An agent. A change reaches new workers only.",
        Holder::Bundle(_) => "A bundle: a list of grants that can be granted as one.",
        Holder::Stage(_) => "What every worker of this stage gets, besides its agent’s grants.",
        Holder::Global => "What every worker here and below gets, besides its agent’s grants.",
    };
    let content = html! {
        (heading(holder.title(), about, html! {}))
        @if let Some(origin) = &draft.origin { p.note {
            "It is defined by " (prose(origin)) ". "
            @if is_agent { "What you save here extends that, for this workspace." } @else { "Saving puts a copy in its place, whose names resolve from this workspace." }
        } }
        .halves {
            (form)
            div {
                @if let Holder::Agent(id) = holder { (effective::panel(visit, id).await) }
                @for layer in &draft.inherited { section { h2 { "Inherited, from " (layer.workspace) } ul.chips { @for grant in &layer.skills { li.chip { (grant.to_string()) } } @for server in &layer.mcp_servers { li.chip { "mcp:" (server.id) } } } } }
            }
        }
    };
    Ok(refused(notes.error, visit.page("agents", holder.title(), content)))
}

fn grant_row(visit: &Visit, position: usize, grant: &Grant, may_edit: bool) -> Markup {
    html! {
        input type="hidden" name="grant" value=(text::json(grant));
        .line {
            (badge("", grant.kind.to_string()))
            span.name { @if grant.kind == GrantType::Skill { (skill_link(visit, grant.id())) } @else { (grant.id()) } }
            span.muted { @if let Some(pack) = &grant.pack { "from " (pack) " " } (grant.path.as_deref().unwrap_or_default()) @if let Some(pin) = grant.revision { " at " (digest(pin)) } }
            label.check.end { input type="checkbox" name={ "on-demand-" (position) } checked[grant.on_demand]; "On demand" }
            @if may_edit { button.quiet name="action" value={ "remove " (position) } aria-label={ "Remove " (grant.to_string()) } { "Remove" } }
        }
        @if grant.kind != GrantType::Skill { details open[!grant.except.is_empty()] {
            summary.muted { "Except" }
            textarea name={ "except-" (position) } rows="2" aria-label="Skills to leave out, one to a line" placeholder="One skill to a line" { (grant.except.join("\n")) }
        } }
    }
}

/// Names that hold `typed`, and recommendations for it; with nothing typed, for the holder's `purpose`.
async fn finder(visit: &Visit, typed: &str, purpose: &str) -> Result<Markup> {
    let (service, scope, part) =
        (visit.service(), visit.scope().await?, typed.trim().to_lowercase());
    let mut offers: Vec<(String, String)> = Vec::new();
    let task = if part.is_empty() { purpose } else { typed };
    if !part.is_empty() && part.len() <= 64 {
        let named = service
            .library
            .browse_library(&scope, &part, None, None, &all())
            .await?
            .items
            .into_iter()
            .filter(|skill| skill.name.contains(&part));
        offers.extend(
            named
                .take(SUGGESTIONS)
                .map(|skill| (format!("skill:{}", skill.name), skill.description)),
        );
    }
    if !task.trim().is_empty() {
        let request = RecommendationRequest {
            task: task.to_owned(),
            limit: Some(SUGGESTIONS),
            ..RecommendationRequest::default()
        };
        let candidates = service.search.recommend_from_library(&scope, request).await?.candidates;
        offers.extend(
            candidates
                .into_iter()
                .map(|skill| (format!("skill:{}", skill.name), skill.description)),
        );
    }
    let packs = service.library.list_packs(&scope, &all()).await?.items.into_iter().map(|pack| {
        (format!("pack:{}", pack.name), format!("All {} of its skills.", number(pack.skill_count)))
    });
    let bundles =
        service.library.list_definitions::<Bundle>(&scope, &all()).await?.items.into_iter().map(
            |bundle| (format!("bundle:{}", bundle.id), bundle.description.unwrap_or_default()),
        );
    let broad = packs
        .chain(bundles)
        .chain([("library".to_owned(), "Every skill. Best on demand.".to_owned())]);
    let is_wanted = !part.is_empty() || offers.is_empty();
    offers.extend(broad.filter(|(grant, _)| is_wanted && grant.contains(&part)).take(SUGGESTIONS));
    let mut seen = std::collections::HashSet::new();
    offers.retain(|(grant, _)| seen.insert(grant.clone()));

    Ok(html! { #finder {
        @if offers.is_empty() { p.muted { "Nothing matches. Try other words." } }
        @else { ul.offers { @for (grant, about) in offers { li {
            button name="action" value={ "add " (grant) } { strong { (grant.trim_start_matches("skill:")) } span.muted { (text::clean(&text::one_line(&about), 160)) } span.plus { "Add" } }
        } } } }
    } })
}

async fn conflict(visit: &Visit, holder: &Holder, ours: &DefinitionForm) -> Markup {
    let theirs = holder.read(visit).await.unwrap_or_default();
    html! { .note.bad role="alert" {
        p { "Someone has changed or deleted this since you opened it, so nothing was saved. Saving yours would change theirs like this:" }
        .diff { (diff::of_texts(&theirs.as_yaml(), &ours.as_yaml())) }
        p.actions { a.button href=(visit.at(holder)) { "Start again from theirs" } button name="action" value={ "overwrite " (theirs.tag) } { "Save mine over theirs" } }
    } }
}
