//! Everything that holds grants: agents, shared capabilities and bundles.

use super::prelude::*;
use crate::base::Name;
use crate::console::definition_form::{DefinitionForm, Holder};
use crate::domain::grant::{Agent, Bundle, Grant};
use crate::wire::{StoredAgent, StoredBundle, StoredCapabilities};

pub async fn list(visit: Visit) -> Page {
    page(&visit, &Fields::default(), None).await
}

pub async fn create(Submission(visit, form): Submission) -> Page {
    let create = async {
        let holder = Holder::parse(form.get("kind"), form.get("name").trim())?;
        holder.write(&visit, &DefinitionForm::default()).await.map(|_| holder)
    };
    match create.await {
        Ok(holder) => Ok(visit.go_to(holder)),
        Err(error) => page(&visit, &form, Some(&error)).await,
    }
}

async fn page(visit: &Visit, sent: &Fields, error: Option<&Error>) -> Page {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    let agents = library.list_definitions::<Agent>(&scope, &all()).await?.items;
    let bundles = library.list_definitions::<Bundle>(&scope, &all()).await?.items;
    let global = library.get_capabilities(&scope, None).await?.value;
    let stages = library.list_stages(&scope, &all()).await?.items;
    let about = "A worker gets its agent’s grants, and those that are shared with every worker \
                 and with its stage.";
    let content = html! {
        (heading("Agents", about, html! {}))
        @if visit.caller.may::<can::Curate>() { (create_form(visit, sent)) }
        (field_error(error))
        section { h2 { "Agents" } (agent_list(visit, agents)) }
        section { h2 { "Shared capabilities" } (shared_list(visit, &global, stages)) }
        @if !bundles.is_empty() { section { h2 { "Bundles" } (bundle_list(visit, bundles)) } }
    };
    Ok(refused(error, visit.page("agents", "Agents", content)))
}

fn create_form(visit: &Visit, sent: &Fields) -> Markup {
    let kinds = [("agents", "Agent"), ("stages", "Stage"), ("bundles", "Bundle")];
    html! {
        form.inline method="post" {
            (visit.proof())
            label {
                "New"
                select name="kind" {
                    @for (kind, label) in kinds {
                        option value=(kind) selected[sent.get("kind") == kind] { (label) }
                    }
                }
            }
            label {
                "Name"
                input name="name" value=(sent.get("name")) placeholder="reviewer" required;
            }
            button.primary { "Create" }
        }
    }
}

fn agent_list(visit: &Visit, agents: Vec<StoredAgent>) -> Markup {
    if agents.is_empty() {
        let advice =
            "An agent is a profile that workers are made from. A curator can create one here.";
        return empty("No agents yet", advice);
    }
    html! {
        ul.rows {
            @for StoredAgent { id, workspace, pack, description, skills, .. } in agents {
                @let origin = origin(visit, &workspace, pack);
                (row(visit, &Holder::Agent(id), description, origin, &skills))
            }
        }
    }
}

fn bundle_list(visit: &Visit, bundles: Vec<StoredBundle>) -> Markup {
    html! {
        ul.rows {
            @for StoredBundle { id, workspace, pack, description, skills, .. } in bundles {
                @let origin = origin(visit, &workspace, pack);
                (row(visit, &Holder::Bundle(id), description, origin, &skills))
            }
        }
    }
}

fn shared_list(
    visit: &Visit,
    global: &StoredCapabilities,
    stages: Vec<StoredCapabilities>,
) -> Markup {
    html! {
        ul.rows {
            (row(visit, &Holder::Global, None, None, &global.skills))
            @for StoredCapabilities { stage, skills, .. } in stages {
                @if let Some(name) = stage {
                    (row(visit, &Holder::Stage(name), None, Some("stage".to_owned()), &skills))
                }
            }
        }
    }
}

/// Where a definition comes from, unless that is the workspace itself.
fn origin(visit: &Visit, workspace: &Name, pack: Option<Name>) -> Option<String> {
    let ancestor = (workspace.as_str() != visit.workspace).then(|| format!("from {workspace}"));
    pack.map(|pack| format!("pack {pack}")).or(ancestor)
}

fn row(
    visit: &Visit,
    holder: &Holder,
    description: Option<String>,
    note: Option<String>,
    grants: &[Grant],
) -> Markup {
    let unit = if grants.len() == 1 { " grant" } else { " grants" };
    html! {
        li {
            .line {
                a.name href=(visit.at(holder)) { (holder.title()) }
                @if let Some(note) = note { (badge("", note)) }
                span.muted.end { (number(grants.len())) (unit) }
            }
            @if let Some(description) = description { (excerpt(&description, 400)) }
        }
    }
}
