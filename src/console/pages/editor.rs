//! Edits an agent, a bundle or shared capabilities. Nothing is stored until it is saved.

use super::editor_fields::EditorFields;
use super::editor_grants::grant_list;
use super::effective;
use super::finder::finder;
use super::prelude::*;
use crate::base::Diagnostic;
use crate::console::definition_form::DefinitionForm;
use crate::console::holder::Holder;
use crate::console::{diff, effect};
use crate::domain::library::Effect;
use crate::wire::{InheritedCapabilities, Reach};

type HolderPath = Path<(String, String, String)>;

/// What the form shows besides its draft.
struct Notes<'a> {
    state: Draft,
    find: &'a str,
    /// What saving would do, if that was asked, or why it was not done.
    outcome: Result<Option<Effect>>,
}

pub async fn show(visit: Visit, Path((_, kind, id)): HolderPath) -> Page {
    let holder = Holder::parse(&kind, &id)?;
    let notes = Notes { state: Draft::on_arrival(&visit), find: "", outcome: Ok(None) };
    page(&visit, &holder, holder.read(&visit).await?, notes).await
}

pub async fn change(Path((_, kind, id)): HolderPath, Submission(visit, form): Submission) -> Page {
    visit.scope::<can::Curate>().await?;
    let (holder, mut draft) = (Holder::parse(&kind, &id)?, DefinitionForm::of_form(&form));
    let (action, object) = form.get("action").split_once(' ').unwrap_or((form.get("action"), ""));
    let mut outcome = Ok(None);
    match action {
        "save" | "overwrite" => {
            if action == "overwrite" {
                object.clone_into(&mut draft.tag);
            }
            match holder.save(&visit, &draft, effect::as_accepted(&form)).await {
                Ok(_) => return Ok(visit.go_to(format!("{holder}?saved=yes"))),
                Err(error) => outcome = Err(error),
            }
        }
        "preview" => outcome = holder.save(&visit, &draft, effect::dry_run()).await.map(Some),
        "add" => draft.add(object),
        "remove" => {
            let grants = &mut draft.value.skills;
            if let Some(position) = object.parse().ok().filter(|position| *position < grants.len())
            {
                grants.remove(position);
            }
        }
        _ => {}
    }
    // It may have been deleted meanwhile, which saving will tell.
    let stored = holder.read(&visit).await.unwrap_or_default();
    let is_as_stored = stored.tag == draft.tag && stored.as_yaml() == draft.as_yaml();
    let state = if is_as_stored && outcome.is_ok() { Draft::Untouched } else { Draft::Unsaved };
    draft.inherited = stored.inherited;
    page(&visit, &holder, draft, Notes { state, find: form.get("find"), outcome }).await
}

async fn page(visit: &Visit, holder: &Holder, draft: DefinitionForm, notes: Notes<'_>) -> Page {
    let about = match holder {
        Holder::Agent(_) => "An agent. A change reaches new workers only.",
        Holder::Bundle(_) => "A bundle: a list of grants that can be granted as one.",
        Holder::Stage(_) => "What every worker of this stage gets, besides its agent’s grants.",
        Holder::Global => "What every worker here and below gets, besides its agent’s grants.",
    };
    let delete = html! {
        @if draft.is_own && visit.caller.may::<can::Curate>() {
            a.button.danger href=(visit.at(format!("{holder}/delete"))) { "Delete…" }
        }
    };
    let content = html! {
        (heading(holder.title(), about, delete))
        @if let Some(origin) = &draft.origin { (defined_elsewhere(holder, origin)) }
        .halves {
            (form(visit, holder, &draft, &notes).await?)
            .stack {
                @for layer in &draft.inherited { (inherited(layer)) }
                @if let Holder::Agent(id) = holder { (effective::panel(visit, id).await) }
            }
        }
    };
    Ok(refused(notes.outcome.as_ref().err(), visit.page("agents", holder.title(), content)))
}

async fn form(
    visit: &Visit,
    holder: &Holder,
    draft: &DefinitionForm,
    notes: &Notes<'_>,
) -> Result<Markup> {
    let may_edit = visit.caller.may::<can::Curate>();
    let causes = notes.outcome.as_ref().err().map_or(&[][..], |error| &error.errors);
    let fields = EditorFields { holder, draft, causes };
    let purpose = draft.value.description.as_deref().unwrap_or_default();
    let form = Form::new(visit, "editor").to(visit.at(format!("{holder}#grants")));
    Ok(form.editing(notes.state).render(html! {
        fieldset.stack disabled[!may_edit] {
            (hidden("tag", &draft.tag))
            (hidden("origin", draft.origin.as_deref().unwrap_or_default()))
            @if draft.is_own { (hidden("own", "yes")) }
            // Enter presses a form's first button, which must not be one that removes or saves.
            button.unseen name="action" value="find" tabindex="-1" aria-hidden="true" {}
            @if notes.state != Draft::Unsaved { (findings(visit, holder).await?) }
            (grant_list(visit, &fields, may_edit).await?)
            @if may_edit {
                (find_field(visit, notes.find))
                (finder(visit, notes.find, purpose).await?)
            }
            (fields.texts())
            (fields.lists())
            @if may_edit {
                (outcome(visit, holder, draft, &notes.outcome).await)
                (save_bar(notes.state))
            }
        }
    }))
}

/// What is wrong with the definition as it is stored.
async fn findings(visit: &Visit, holder: &Holder) -> Result<Markup> {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    let (all, subject) =
        (library.browse_diagnostics(&scope, Reach::default()).await?, holder.subject());
    let own = all.iter().filter(|found| found.subject == subject).map(|found| &found.diagnostic);
    // An agent's errors are beside the form, with what its workers get.
    let is_news = |found: &&Diagnostic| !found.is_error() || !matches!(holder, Holder::Agent(_));
    let own: Vec<_> = own.filter(is_news).collect();
    Ok(html! { @if !own.is_empty() { div { (diagnostics(own)) } } })
}

async fn outcome(
    visit: &Visit,
    holder: &Holder,
    draft: &DefinitionForm,
    outcome: &Result<Option<Effect>>,
) -> Markup {
    html! {
        @match outcome {
            Ok(None) => {}
            Ok(Some(effect)) => .card.stack data-outcome { (effect::decision(effect)) },
            Err(error) if error.kind == ErrorKind::Stale => (conflict(visit, holder, draft).await),
            Err(error) => .stack data-outcome { (effect::why_not_with_effect(error)) },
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
                data-aside data-live="finder" data-from=(visit.at("finder"));
        }
    }
}

fn save_bar(state: Draft) -> Markup {
    html! {
        .savebar {
            button.primary name="action" value="save" { "Save" }
            button name="action" value="preview" { "Show the effect" }
            (state.status())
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
    let servers = layer.mcp_servers.iter().map(|server| format!("mcp:{}", server.id));
    let all: Vec<_> = layer.skills.iter().map(ToString::to_string).chain(servers).collect();
    html! {
        @if !all.is_empty() {
            section {
                h2 { "Inherited, from " (layer.workspace) }
                (Folded::new(all, 20).chips("", |item| html! { (item) }))
            }
        }
    }
}
