//! The workspaces that a token covers.

use super::prelude::*;
use crate::base::Name;
use crate::console::form::{unchanged_since, unless_gone};
use crate::service::Precondition;
use crate::wire::{Workspace, WorkspaceRequest};

pub async fn list(visit: Visit) -> Page {
    page(&visit, &Fields::default(), None)
}

pub async fn create(Submission(visit, form): Submission) -> Page {
    let (admin, scope) = (&visit.service().admin, visit.anywhere().await?);
    let (name, parent) = (form.get("name").trim(), visit.workspace.parse::<Name>().ok());
    let request = WorkspaceRequest { parent: parent.clone() };
    let error = match admin.put_workspace(&scope, name, request, &unchanged_since("")).await {
        Ok(_) => None,
        Err(error) if error.kind == ErrorKind::Stale => {
            let there = admin.get_workspace(&visit.scope_in(name).await?).await?.value;
            (there.parent != parent).then_some(error)
        }
        // Names are unique across the service, and one that is out of reach is answered as absent.
        Err(error) if error.code == ErrorCode::WorkspaceNotFound => {
            Some(error.reworded(|_| "That name cannot be used here. Choose another.".to_owned()))
        }
        Err(error) => Some(error),
    };
    match error {
        None => Ok(visit.go_to("workspaces")),
        Some(error) => page(&visit, &form, Some(&error)),
    }
}

pub async fn delete(Submission(visit, form): Submission) -> Page {
    visit.scope::<can::Administer>().await?;
    let deleted = async {
        let scope = visit.scope_in(form.get("name")).await?;
        visit.service().admin.delete_workspace(&scope, &Precondition::default()).await
    };
    unless_gone(deleted.await, &[ErrorCode::WorkspaceNotFound])?;
    Ok(visit.go_to("workspaces"))
}

fn page(visit: &Visit, sent: &Fields, error: Option<&Error>) -> Page {
    let about = "Those that your token covers. Each sees its ancestors’ packs and agents, and adds \
                 its own.";
    let all = Paged::of(visit, "workspaces", &visit.workspaces);
    let content = html! {
        (heading("Workspaces", about, html! {}))
        @if visit.caller.may::<can::Administer>() {
            (create_form(visit, sent, error))
        } @else {
            p.muted { "An admin can make more." }
        }
        (all.table(["Workspace", "Below", "Created", ""], |one| cells(visit, one)))
    };
    Ok(refused(error, visit.page("workspaces", "Workspaces", content)))
}

fn create_form(visit: &Visit, sent: &Fields, error: Option<&Error>) -> Markup {
    Form::new(visit, "create").class("inline").render(html! {
        label {
            "A new workspace below " (visit.workspace)
            input name="name" value=(sent.get("name")) placeholder="payments" required;
        }
        button.primary { "Create" }
        (field_error(error))
    })
}

fn cells(visit: &Visit, Workspace { name, parent, created_at, .. }: &Workspace) -> [Markup; 4] {
    let is_child = parent.as_deref() == Some(&visit.workspace);
    let (id, question) = (format!("delete-{name}"), format!("Delete {name}, with its tokens?"));
    let deletion = Form::new(visit, &id).to(visit.at("workspaces/delete")).class("inline");
    [
        html! { a.name href=(address_in(name, "skills")) { (name) } },
        html! { (parent.as_deref().unwrap_or_default()) },
        time(*created_at),
        html! {
            @if is_child && visit.caller.may::<can::Administer>() {
                (deletion.render(html! {
                    button.quiet.danger name="name" value=(name)
                        data-confirm=(question) { "Delete" }
                }))
            }
        },
    ]
}
