//! Edits an agent, a bundle or shared capabilities. Nothing is stored until it is saved.

use super::editor_fields::EditorFields;
use super::effective;
use super::finder::finder;
use super::prelude::*;
use crate::base::Diagnostic;
use crate::console::definition_form::{DefinitionForm, Holder};
use crate::console::diff;
use crate::wire::InheritedCapabilities;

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

async fn page(visit: &Visit, holder: &Holder, draft: DefinitionForm, notes: Notes<'_>) -> Page {
    let about = match holder {
        Holder::Agent(_) => "An agent. A change reaches new workers only.",
        Holder::Bundle(_) => "A bundle: a list of grants that can be granted as one.",
        Holder::Stage(_) => "What every worker of this stage gets, besides its agent’s grants.",
        Holder::Global => "What every worker here and below gets, besides its agent’s grants.",
    };
    let content = html! {
        (heading(holder.title(), about, html! {}))
        @if let Some(origin) = &draft.origin { (defined_elsewhere(holder, origin)) }
        .halves {
            (form(visit, holder, &draft, &notes).await?)
            div {
                @if let Holder::Agent(id) = holder { (effective::panel(visit, id).await) }
                @for layer in &draft.inherited { (inherited(layer)) }
            }
        }
    };
    Ok(refused(notes.error, visit.page("agents", holder.title(), content)))
}

async fn form(
    visit: &Visit,
    holder: &Holder,
    draft: &DefinitionForm,
    notes: &Notes<'_>,
) -> Result<Markup> {
    let may_edit = visit.caller.may::<can::Curate>();
    let causes = notes.error.map_or(&[][..], |error| &error.errors);
    let fields = EditorFields { holder, draft, causes };
    let purpose = draft.value.description.as_deref().unwrap_or_default();
    Ok(html! {
        form.stack method="post" action={ (visit.at(holder)) "#grants" } {
            fieldset.stack disabled[!may_edit] {
                (visit.proof())
                input type="hidden" name="tag" value=(draft.tag);
                input type="hidden" name="origin" value=[&draft.origin];
                // Enter presses a form's first button, which must not be one that removes or saves.
                button.unseen name="action" value="find" tabindex="-1" aria-hidden="true" {}
                section #grants {
                    h2 { "Grants" }
                    (outcome(visit, holder, draft, notes).await)
                    (fields.grants(visit, may_edit))
                }
                @if may_edit {
                    (find_field(visit, notes.find))
                    (finder(visit, notes.find, purpose).await?)
                }
                (fields.texts())
                (fields.lists())
                @if may_edit { (save_bar(visit, holder, draft, notes.is_unsaved)) }
            }
        }
    })
}

/// How the last try to save or to delete went.
async fn outcome(
    visit: &Visit,
    holder: &Holder,
    draft: &DefinitionForm,
    notes: &Notes<'_>,
) -> Markup {
    html! {
        @if let Some(error) = notes.error {
            @if error.kind == ErrorKind::Stale && !notes.was_deleting {
                (conflict(visit, holder, draft).await)
            } @else {
                (refusal(error))
            }
        }
        @if !notes.found.is_empty() {
            p { "Saved, with these findings:" }
            (diagnostics(notes.found))
        }
    }
}

async fn conflict(visit: &Visit, holder: &Holder, ours: &DefinitionForm) -> Markup {
    let theirs = holder.read(visit).await.unwrap_or_default();
    html! {
        .note.bad role="alert" {
            p {
                "Someone has changed or deleted this since you opened it, so nothing was saved. "
                "Saving yours would change theirs like this:"
            }
            .diff { (diff::of_texts(&theirs.as_yaml(), &ours.as_yaml())) }
            p.actions {
                a.button href=(visit.at(holder)) { "Start again from theirs" }
                button name="action" value={ "overwrite " (theirs.tag) } { "Save mine over theirs" }
            }
        }
    }
}

fn find_field(visit: &Visit, typed: &str) -> Markup {
    html! {
        label {
            "Add a grant"
            input type="search" name="find" value=(typed)
                placeholder="A name, keywords, or the task in a sentence" autocomplete="off"
                data-live="finder" data-from=(visit.at("finder"));
        }
    }
}

fn save_bar(visit: &Visit, holder: &Holder, draft: &DefinitionForm, is_unsaved: bool) -> Markup {
    let was_saved = visit.query.all("saved").next().is_some();
    html! {
        .savebar {
            button.primary name="action" value="save" { "Save" }
            span.muted role="status" {
                @if is_unsaved { "Not saved yet." } @else if was_saved { "Saved." }
            }
            @if draft.origin.is_none() && !matches!(holder, Holder::Global) {
                button.quiet.danger.end name="action" value="delete"
                    data-confirm={ "Delete " (holder.title()) "?" } { "Delete" }
            }
        }
    }
}

fn defined_elsewhere(holder: &Holder, origin: &str) -> Markup {
    let effect = match holder {
        Holder::Agent(_) => "What you save here extends that, for this workspace.",
        _ => "Saving puts a copy in its place, whose names resolve from this workspace.",
    };
    html! { p.note { "It is defined by " (prose(origin)) ". " (effect) } }
}

fn inherited(layer: &InheritedCapabilities) -> Markup {
    html! {
        section {
            h2 { "Inherited, from " (layer.workspace) }
            ul.chips {
                @for grant in &layer.skills { li.chip { (grant.to_string()) } }
                @for server in &layer.mcp_servers { li.chip { "mcp:" (server.id) } }
            }
        }
    }
}
