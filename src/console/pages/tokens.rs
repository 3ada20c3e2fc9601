//! Tokens, for admins.

use chrono::{TimeDelta, Utc};

use super::prelude::*;
use crate::domain::role::Role;
use crate::wire::{IssuedToken, NewToken};

const LIVES: [(&str, &str); 4] =
    [("30", "30 days"), ("1", "One day"), ("365", "A year"), ("", "Until deleted")];

pub async fn list(visit: Visit) -> Page {
    page(&visit, &Fields::default(), Ok(None)).await
}

pub async fn create(Submission(visit, form): Submission) -> Page {
    let scope = visit.anywhere().await?;
    let request = NewToken {
        name: form.get("name").to_owned(),
        role: Role::parse(form.get("role"))
            .ok_or_else(|| Error::invalid_field("role", "Choose one from the list."))?,
        workspace: visit.workspace.parse().map_err(Error::internal)?,
        expires_at: form
            .get("days")
            .parse::<u16>()
            .ok()
            .map(|days| Utc::now() + TimeDelta::days(days.into())),
    };
    match visit.service().admin.create_token(&scope, request).await {
        Ok(issued) => page(&visit, &Fields::default(), Ok(Some(&issued))).await,
        Err(error) => page(&visit, &form, Err(&error)).await,
    }
}

pub async fn delete(Submission(visit, form): Submission) -> Page {
    visit.service().admin.delete_token(&visit.anywhere().await?, form.get("id")).await?;
    Ok(visit.go_to("tokens"))
}

async fn page(visit: &Visit, sent: &Fields, outcome: Result<Option<&IssuedToken>, &Error>) -> Page {
    let found =
        visit.service().admin.list_tokens(&visit.anywhere().await?, &visit.paging()).await?;
    let rows = html! { @for token in &found.items { tr {
        td.name { (token.name) }
        td { (badge("", token.role.as_str())) }
        td { (token.workspace) }
        td { @if let Some(at) = token.expires_at { (time(at)) } @else { span.muted { "Never" } } }
        td { form method="post" action=(visit.at("tokens/delete")) { (visit.proof()) button.quiet.danger name="id" value=(token.id.to_string()) data-confirm={ "Delete " (token.name) "? Whatever uses it stops working." } { "Delete" } } }
    } } };
    let content = html! {
        (heading("Tokens", html! { "A new token covers " (visit.workspace) " and the workspaces below it." }, html! {}))
        @if let Ok(Some(issued)) = outcome { .note.good role="status" { p { "Copy the token " strong { (issued.details.name) } " now. It is not shown again." } code.secret { (issued.token) } } }
        form.inline method="post" {
            (visit.proof())
            label { "Name" input name="name" value=(sent.get("name")) placeholder="Who or what uses it" required; }
            label { "Role" select name="role" { @for role in Role::ALL { option selected[role.as_str() == sent.get("role")] { (role.as_str()) } } } }
            label { "Lasts" select name="days" { @for (days, label) in LIVES { option value=(days) selected[outcome.is_err() && days == sent.get("days")] { (label) } } } }
            button.primary { "Create" }
        }
        (field_error(outcome.err()))
        section {
            @if found.items.is_empty() { (empty("No tokens yet", "Give each person and each orchestrator its own, so that the record says who did what.")) }
            @else { (table(&["Name", "Role", "Workspace", "Expires", ""], rows)) (next_page(visit, found.next_cursor.as_ref())) }
        }
    };
    Ok(refused(outcome.err(), visit.page("tokens", "Tokens", content)))
}
