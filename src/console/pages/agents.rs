//! Everything that holds grants: agents, shared capabilities and bundles.

use super::prelude::*;
use crate::base::Name;
use crate::console::definition_form::DefinitionForm;
use crate::console::holder::Holder;
use crate::domain::grant::{Agent, Bundle};
use crate::wire::{ChangeOptions, StoredAgent, StoredBundle, StoredCapabilities};

pub async fn list(visit: Visit) -> Page {
    page(&visit, &Fields::default(), None).await
}

pub async fn create(Submission(visit, form): Submission) -> Page {
    let create = async {
        let holder = Holder::parse(form.get("kind"), form.get("name").trim())?;
        holder.save(&visit, &DefinitionForm::default(), ChangeOptions::default()).await?;
        Ok(holder)
    };
    match create.await {
        Ok(holder) => Ok(visit.go_to(holder)),
        Err(error) => page(&visit, &form, Some(&error)).await,
    }
}

async fn page(visit: &Visit, sent: &Fields, error: Option<&Error>) -> Page {
    let (library, scope) = (&visit.service().library, &visit.scope().await?);
    let agents =
        read_all(async |page| library.list_definitions::<Agent>(scope, &page).await).await?;
    let bundles =
        read_all(async |page| library.list_definitions::<Bundle>(scope, &page).await).await?;
    let mut shared = read_all(async |page| library.list_stages(scope, &page).await).await?;
    shared.insert(0, library.get_capabilities(scope, None).await?.value);

    let about = "A worker gets its agent’s grants, and those that are shared with every worker \
                 and with its stage.";
    let advice = "An agent is a profile that workers are made from. A curator can create one here.";
    let content = html! {
        (heading("Agents", about, html! {}))
        @if visit.caller.may::<can::Curate>() { (create_form(visit, sent, error)) }
        @else if let Some(error) = error { (refusal(error)) }
        section {
            h2 { "Agents" }
            @if agents.is_empty() { (empty("No agents yet", advice)) }
            (Paged::of(visit, "agents", agents).rows(|agent| agent_row(visit, agent)))
        }
        section {
            h2 { "Shared capabilities" }
            (Paged::of(visit, "shared", shared).rows(|shared| shared_row(visit, shared)))
        }
        @if !bundles.is_empty() {
            section {
                h2 { "Bundles" }
                (Paged::of(visit, "bundles", bundles).rows(|bundle| bundle_row(visit, bundle)))
            }
        }
    };
    Ok(refused(error, visit.page("agents", "Agents", content)))
}

fn create_form(visit: &Visit, sent: &Fields, error: Option<&Error>) -> Markup {
    let kinds = [("agents", "Agent"), ("stages", "Stage"), ("bundles", "Bundle")];
    Form::new(visit, "create").class("inline").render(html! {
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
        (field_error(error))
    })
}

fn agent_row(visit: &Visit, agent: &StoredAgent) -> Markup {
    let base = agent.extends.as_ref().map(|base| format!(", and extends {base}"));
    let grants = count(agent.skills.len(), "grant") + &base.unwrap_or_default();
    let origin = origin(visit, &agent.workspace, agent.pack.as_ref());
    row(visit, &Holder::Agent(agent.id.clone()), origin, &grants, agent.description.as_deref())
}

fn bundle_row(visit: &Visit, bundle: &StoredBundle) -> Markup {
    let origin = origin(visit, &bundle.workspace, bundle.pack.as_ref());
    let (holder, grants) = (Holder::Bundle(bundle.id.clone()), count(bundle.skills.len(), "grant"));
    row(visit, &holder, origin, &grants, bundle.description.as_deref())
}

fn shared_row(visit: &Visit, shared: &StoredCapabilities) -> Markup {
    let inherited: usize = shared.inherited.iter().map(|layer| layer.skills.len()).sum();
    let mut grants = count(shared.skills.len() + inherited, "grant");
    if inherited > 0 {
        grants += &format!(", {} inherited", number(inherited));
    }
    let holder = shared.stage.clone().map_or(Holder::Global, Holder::Stage);
    row(visit, &holder, shared.stage.as_ref().map(|_| "stage".to_owned()), &grants, None)
}

/// Where a definition comes from, unless that is the workspace itself.
fn origin(visit: &Visit, workspace: &Name, pack: Option<&Name>) -> Option<String> {
    let ancestor = (workspace.as_str() != visit.workspace).then(|| format!("from {workspace}"));
    pack.map(|pack| format!("pack {pack}")).or(ancestor)
}

fn row(
    visit: &Visit,
    holder: &Holder,
    note: Option<String>,
    grants: &str,
    description: Option<&str>,
) -> Markup {
    html! {
        .line {
            a.name href=(visit.at(holder)) { (holder.title()) }
            @if let Some(note) = note { (badge("", note)) }
            span.muted.end { (grants) }
        }
        @if let Some(description) = description { (excerpt(description, 400)) }
    }
}
