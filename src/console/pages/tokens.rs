//! Tokens, for admins.

use chrono::{TimeDelta, Utc};

use super::prelude::*;
use crate::console::caching::never_kept;
use crate::console::form::{key_of, unless_gone};
use crate::domain::role::Role;
use crate::wire::{IssuedToken, NewToken, Token};

const LIVES: [(&str, &str); 5] = [
    ("30", "30 days"),
    ("1", "One day"),
    ("90", "90 days"),
    ("365", "A year"),
    ("", "Until deleted"),
];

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
    match visit.service().admin.create_token_with_id(&scope, key_of(&form), request).await {
        Ok(issued) => page(&visit, &Fields::default(), Ok(Some(&issued))).await.map(never_kept),
        Err(error) => page(&visit, &form, Err(&error)).await,
    }
}

pub async fn delete(Submission(visit, form): Submission) -> Page {
    let deleted =
        visit.service().admin.delete_token(&visit.anywhere().await?, form.get("id")).await;
    unless_gone(deleted, &[ErrorCode::TokenNotFound])?;
    Ok(visit.go_to("tokens"))
}

async fn page(visit: &Visit, sent: &Fields, outcome: Result<Option<&IssuedToken>, &Error>) -> Page {
    let (admin, scope) = (&visit.service().admin, &visit.anywhere().await?);
    let tokens = read_all(async |page| admin.list_tokens(scope, &page).await).await?;
    let made_before = tokens.iter().find(|token| token.id == key_of(sent));
    let error = outcome.err().filter(|_| made_before.is_none());

    let about = html! { "A new token covers " (visit.workspace) " and the workspaces below it." };
    let advice =
        "Give each person and each orchestrator its own, so that the record says who did what.";
    let heads = ["Name", "Role", "Workspace", "Created", "Expires", ""];
    let content = html! {
        (heading("Tokens", about, html! {}))
        @if let Ok(Some(issued)) = outcome { (secret(issued)) }
        @if let Some(token) = made_before { (sent_twice(token)) }
        (create_form(visit, sent, error))
        section {
            @if tokens.is_empty() { (empty("No tokens yet", advice)) }
            (Paged::of(visit, "tokens", tokens.iter().rev()).table(heads, |one| cells(visit, one)))
        }
    };
    Ok(refused(error, visit.page("tokens", "Tokens", content)))
}

fn sent_twice(token: &Token) -> Markup {
    html! {
        p.note.warn role="alert" {
            "This form has made the token " strong { (token.name) } " already, and made no other. "
            "Its secret was shown then. If you do not have it, delete the token and make a new one."
        }
    }
}

fn secret(issued: &IssuedToken) -> Markup {
    html! {
        .note.good role="status" {
            p { "Copy the token " strong { (issued.details.name) } " now. It is not shown again." }
            code.secret { (issued.token) }
        }
    }
}

fn create_form(visit: &Visit, sent: &Fields, error: Option<&Error>) -> Markup {
    Form::new(visit, "create").class("inline").render(html! {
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
                    @let is_chosen = error.is_some() && days == sent.get("days");
                    option value=(days) selected[is_chosen] { (label) }
                }
            }
        }
        button.primary { "Create" }
        (field_error(error))
    })
}

fn cells(visit: &Visit, token: &Token) -> [Markup; 6] {
    let Token { name, workspace, .. } = token;
    let question = format!("Delete {name}, of {workspace}? Whatever uses it stops working.");
    let id = format!("delete-{}", token.id);
    let is_expired = token.expires_at.is_some_and(|at| at <= Utc::now());
    [
        html! { span.name { (name) } },
        badge("", token.role.as_str()),
        html! { (workspace) },
        time(token.created_at),
        html! {
            (token.expires_at.map_or(html! { span.muted { "Never" } }, time))
            @if is_expired { " " (badge("bad", "expired")) }
        },
        Form::new(visit, &id).to(visit.at("tokens/delete")).class("inline").render(html! {
            button.quiet.danger name="id" value=(token.id.to_string())
                data-confirm=(question) { "Delete" }
        }),
    ]
}
