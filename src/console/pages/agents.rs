//! Everything that holds grants: agents, shared capabilities and bundles.

use super::prelude::*;
use crate::base::{Name, text};
use crate::console::definition_form::{DefinitionForm, Holder};
use crate::domain::grant::{Agent, Bundle, Grant};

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
    let (service, scope) = (visit.service(), visit.scope().await?);
    let agents = service.library.list_definitions::<Agent>(&scope, &all()).await?.items;
    let bundles = service.library.list_definitions::<Bundle>(&scope, &all()).await?.items;
    let (global, stages) = (
        service.library.get_capabilities(&scope, None).await?.value,
        service.library.list_stages(&scope, &all()).await?.items,
    );
    let origin = |workspace: &Name, pack: &Option<Name>| {
        pack.as_ref()
            .map(|pack| format!("pack {pack}"))
            .or((workspace.as_str() != visit.workspace).then(|| format!("from {workspace}")))
    };

    let content = html! {
        (heading("Agents", "A worker gets its agent’s grants, and those that are shared with every worker and with its stage.", html! {}))
        @if visit.caller.may::<can::Curate>() { form.inline method="post" {
            (visit.proof())
            label { "New" select name="kind" { @for (kind, label) in [("agents", "Agent"), ("stages", "Stage"), ("bundles", "Bundle")] { option value=(kind) selected[sent.get("kind") == kind] { (label) } } } }
            label { "Name" input name="name" value=(sent.get("name")) placeholder="reviewer" required; }
            button.primary { "Create" }
        } }
        (field_error(error))
        section {
            h2 { "Agents" }
            @if agents.is_empty() { (empty("No agents yet", "An agent is a profile that workers are made from. A curator can create one here.")) }
            @else { ul.rows { @for agent in agents { (row(visit, &Holder::Agent(agent.id), agent.description.as_deref(), origin(&agent.workspace, &agent.pack), &agent.skills)) } } }
        }
        section {
            h2 { "Shared capabilities" }
            ul.rows {
                (row(visit, &Holder::Global, None, None, &global.skills))
                @for stage in stages { @if let Some(name) = stage.stage { (row(visit, &Holder::Stage(name), None, Some("stage".to_owned()), &stage.skills)) } }
            }
        }
        @if !bundles.is_empty() { section {
            h2 { "Bundles" }
            ul.rows { @for bundle in bundles { (row(visit, &Holder::Bundle(bundle.id), bundle.description.as_deref(), origin(&bundle.workspace, &bundle.pack), &bundle.skills)) } }
        } }
    };
    Ok(refused(error, visit.page("agents", "Agents", content)))
}

fn row(
    visit: &Visit,
    holder: &Holder,
    description: Option<&str>,
    note: Option<String>,
    grants: &[Grant],
) -> Markup {
    html! { li {
        .line {
            a.name href=(visit.at(holder)) { (holder.title()) }
            @if let Some(note) = note { (badge("", note)) }
            span.muted.end { (number(grants.len())) @if grants.len() == 1 { " grant" } @else { " grants" } }
        }
        @if let Some(description) = description { p.clamp { (text::clean(&text::one_line(description), 400)) } }
    } }
}
