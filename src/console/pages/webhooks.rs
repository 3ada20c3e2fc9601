//! Webhooks and their deliveries, for admins.

use std::time::Duration;

use super::prelude::*;
use crate::console::caching::never_kept;
use crate::console::form::{unchanged_since, unless_gone};
use crate::domain::event::EVENT_TYPES;
use crate::service::Precondition;
use crate::wire::{Delivery, DeliveryOrder, Paging, Webhook, WebhookFormat, WebhookRequest};

type WebhookPath = Path<(String, String)>;

pub async fn list(visit: Visit) -> Page {
    page(&visit, &Fields::default(), Ok(None)).await
}

pub async fn create(Submission(visit, form): Submission) -> Page {
    let (webhooks, scope, id) =
        (&visit.service().webhooks, visit.scope().await?, form.get("id").trim());
    let made = webhooks.put_webhook(&scope, id, request_of(&form), &unchanged_since("")).await;
    match made {
        Ok(made) => page(&visit, &Fields::default(), Ok(Some(&made.reply.value))).await,
        Err(error) => page(&visit, &form, Err(&error)).await,
    }
    .map(never_kept)
}

fn request_of(form: &Fields) -> WebhookRequest {
    let events = Vec::from_iter(form.all("event").map(str::to_owned));
    WebhookRequest {
        url: form.get("url").trim().to_owned(),
        events: Some(events).filter(|events| !events.is_empty()),
        format: (form.get("format") == "slack").then_some(WebhookFormat::Slack),
    }
}

pub async fn show(visit: Visit, Path((_, id)): WebhookPath) -> Page {
    own_page(&visit, &id, None).await
}

async fn own_page(visit: &Visit, id: &str, refusal: Option<(&Fields, &Error)>) -> Page {
    let (webhooks, scope) = (&visit.service().webhooks, visit.scope().await?);
    let webhook = webhooks.get_webhook(&scope, id).await?.value;
    let order = DeliveryOrder { newest_first: true };
    let attempts = webhooks.list_deliveries(&scope, id, order, &paging(visit)).await?;
    let total = webhooks.count_deliveries(&scope, id).await?;
    let attempts = Paged::from_service(visit, "deliveries", attempts, total);
    let about = format!("Sends {} to {}, as {}.", types_of(&webhook), webhook.url, webhook.format);
    let actions = Form::new(visit, "actions").class("actions").render(html! {
        button { "Send a test" }
        button.danger name="action" value="delete"
            data-confirm="Delete it? What it has yet to be sent is dropped." { "Delete" }
    });
    let events = webhook.events.iter().flatten().map(|kind| ("event", kind.clone()));
    let stored = Fields::from_iter(events.chain([("format", webhook.format.clone())]));
    let (sent, error) = refusal.map_or((&stored, None), |(sent, error)| (sent, Some(error)));
    let content = html! {
        (heading(id, about, actions))
        section {
            h2 { "Deliveries" }
            @if attempts.is_empty() { (empty("Nothing has been sent", "Send a test to try it.")) }
            (attempts.table(["Time", "Event", "Attempt", "Outcome"], attempt_cells))
        }
        section { h2 { "Change it" } (form(visit, sent, error, false)) }
    };
    Ok(refused(error, visit.page("webhooks", id, content)))
}

/// Tests it, changes it or deletes it.
pub async fn act(Path((_, id)): WebhookPath, Submission(visit, form): Submission) -> Page {
    let (webhooks, scope) = (&visit.service().webhooks, visit.scope().await?);
    match form.get("action") {
        "delete" => {
            unless_gone(
                webhooks.delete_webhook(&scope, &id, &Precondition::default()).await,
                &[ErrorCode::WebhookNotFound],
            )?;
            return Ok(visit.go_to("webhooks"));
        }
        "save" => {
            webhooks.get_webhook(&scope, &id).await?;
            if let Err(error) =
                webhooks.put_webhook(&scope, &id, request_of(&form), &Precondition::default()).await
            {
                return own_page(&visit, &id, Some((&form, &error))).await.map(never_kept);
            }
        }
        _ => drop(webhooks.test_webhook(&scope, &id).await?),
    }
    Ok(visit.go_to(format!("webhooks/{id}")))
}

async fn page(visit: &Visit, sent: &Fields, outcome: Result<Option<&Webhook>, &Error>) -> Page {
    let (webhooks, scope) = (&visit.service().webhooks, &visit.scope().await?);
    let all = read_all(async |page| webhooks.list_webhooks(scope, &page).await).await?;
    let about = html! { "Each gets the events of " (visit.workspace) " and the workspaces below." };
    let (mut rows, order) = (Vec::new(), DeliveryOrder { newest_first: true });
    for webhook in &all {
        let one = Paging { limit: Some(1), cursor: None };
        let mut last = webhooks.list_deliveries(scope, &webhook.id, order, &one).await?.items;
        rows.push((webhook, last.pop()));
    }
    let cells = |(webhook, last): &(&Webhook, Option<Delivery>)| {
        let address = visit.at(format!("webhooks/{}", webhook.id));
        [
            html! { a.name href=(address) { (webhook.id) } },
            html! { (webhook.url) },
            badge("", &webhook.format),
            html! { (types_of(webhook)) },
            html! { @if let Some(last) = last { (outcome_mark(last)) } },
        ]
    };
    let content = html! {
        (heading("Webhooks", about, html! {}))
        @if let Ok(Some(webhook)) = outcome { (saved(webhook)) }
        @if all.is_empty() { (empty("No webhooks yet", "One can tell a channel of each review.")) }
        @let heads = ["Name", "To", "Format", "Events", "Last delivery"];
        (Paged::of(visit, "webhooks", rows).table(heads, cells))
        section { h2 { "Add one" } (form(visit, sent, outcome.err(), true)) }
    };
    Ok(refused(outcome.err(), visit.page("webhooks", "Webhooks", content)))
}

fn saved(Webhook { id, secret, .. }: &Webhook) -> Markup {
    html! {
        .note.good role="status" {
            p { "Copy the secret of " strong { (id) } " now. It is not shown again." }
            code.secret { (secret.as_deref().unwrap_or_default()) }
        }
    }
}

fn form(visit: &Visit, sent: &Fields, error: Option<&Error>, is_new: bool) -> Markup {
    Form::new(visit, "webhook").class("card stack narrow").render(html! {
        @if let Some(error) = error { (refusal(error)) }
        @if is_new {
            label { "Name" input name="id" value=(sent.get("id")) placeholder="chat" required; }
        }
        label {
            (if is_new { "URL" } else { "URL, in full again" })
            input name="url" value=(sent.get("url")) autocomplete="off" required;
        }
        label {
            "Format"
            select name="format" {
                option value="json" { "JSON, signed" }
                option value="slack" selected[sent.get("format") == "slack"] { "Slack" }
            }
        }
        fieldset {
            legend { "Events (all, if none is chosen)" }
            @for kind in EVENT_TYPES {
                @let is_chosen = sent.all("event").any(|chosen| chosen == kind);
                label.check {
                    input type="checkbox" name="event" value=(kind) checked[is_chosen]; (kind)
                }
            }
        }
        .actions { button.primary name="action" value="save" { "Save" } }
    })
}

fn types_of(webhook: &Webhook) -> String {
    webhook.events.as_ref().map_or("all events".to_owned(), |events| events.join(", "))
}

fn outcome_mark(attempt: &Delivery) -> Markup {
    if attempt.ok { badge("good", "delivered") } else { badge("bad", "failed") }
}

fn attempt_cells(attempt: &Delivery) -> [Markup; 4] {
    let outcome = html! {
        (outcome_mark(attempt)) " " (prose(attempt.error.as_deref().unwrap_or_default()))
        @if let Some(next) = attempt.next_attempt_at {
            @let wait = Duration::from_secs((next - attempt.at).num_seconds().unsigned_abs());
            div.muted { "Next attempt " (humantime::format_duration(wait).to_string()) " later" }
        }
    };
    [time(attempt.at), html! { (attempt.kind) }, html! { (attempt.attempt) }, outcome]
}
