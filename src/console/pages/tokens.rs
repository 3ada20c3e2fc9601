//! Tokens, for admins.

use chrono::{TimeDelta, Utc};

use super::prelude::*;
use crate::domain::role::Role;
use crate::wire::{IssuedToken, NewToken, Token};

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
    let about = html! { "A new token covers " (visit.workspace) " and the workspaces below it." };
    let advice =
        "Give each person and each orchestrator its own, so that the record says who did what.";
    let rows = html! { @for token in &found.items { (row(visit, token)) } };
    let content = html! {
        (heading("Tokens", about, html! {}))
        @if let Ok(Some(issued)) = outcome { (secret(issued)) }
        (create_form(visit, sent, outcome.is_err()))
        (field_error(outcome.err()))
        section {
            @if found.items.is_empty() {
                (empty("No tokens yet", advice))
            } @else {
                (table(&["Name", "Role", "Workspace", "Expires", ""], rows))
                (next_page(visit, found.next_cursor.as_ref()))
            }
        }
    };
    Ok(refused(outcome.err(), visit.page("tokens", "Tokens", content)))
}

fn secret(issued: &IssuedToken) -> Markup {
    html! {
        .note.good role="status" {
            p { "Copy the token " strong { (issued.details.name) } " now. It is not shown again." }
            code.secret { (issued.token) }
        }
    }
}

fn create_form(visit: &Visit, sent: &Fields, was_refused: bool) -> Markup {
    html! {
        form.inline method="post" {
            (visit.proof())
            label {
                "Name"
                input name="name" value=(sent.get("name")) placeholder="Who or what uses it"
                    required;
            }
            label {
                "Role"
                select name="role" {
                    @for role in Role::ALL.map(Role::as_str) {
                        option selected[role == sent.get("role")] { (role) }
                    }
                }
            }
            label {
                "Lasts"
                select name="days" {
                    @for (days, label) in LIVES {
                        @let is_chosen = was_refused && days == sent.get("days");
                        option value=(days) selected[is_chosen] { (label) }
                    }
                }
            }
            button.primary { "Create" }
        }
    }
}

fn row(visit: &Visit, token: &Token) -> Markup {
    let question = format!("Delete {}? Whatever uses it stops working.", token.name);
    html! {
        tr {
            td.name { (token.name) }
            td { (badge("", token.role.as_str())) }
            td { (token.workspace) }
            td { (token.expires_at.map_or(html! { span.muted { "Never" } }, time)) }
            td {
                form method="post" action=(visit.at("tokens/delete")) {
                    (visit.proof())
                    button.quiet.danger name="id" value=(token.id.to_string())
                        data-confirm=(question) { "Delete" }
                }
            }
        }
    }
}
