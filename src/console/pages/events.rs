//! What has happened, newest first.

use super::prelude::*;
use crate::domain::event::EventData;
use crate::wire::WorkspaceEvent;

pub async fn list(visit: Visit) -> Page {
    let (webhooks, scope) = (&visit.service().webhooks, visit.scope().await?);
    let (page, total) = webhooks.browse_events(&scope, visit.reach(), &paging(&visit)).await?;
    let events = Paged::from_service(&visit, "events", page, total);
    let about = format!("What has happened {} in 30 days, newest first.", in_reach(&visit));
    let advice = "New versions, revocations, verdicts and leaks will be listed here.";
    let content = html! {
        (heading("Events", about, reach_tabs(&visit)))
        @if events.is_empty() { (empty("No events to show", advice)) }
        (events.rows(|event| row(&visit, event)))
    };
    Ok(visit.page("events", "Events", content))
}

fn row(visit: &Visit, event: &WorkspaceEvent) -> Markup {
    let WorkspaceEvent { kind, at, workspace, actor, data, .. } = event;
    let known = EventData::from_parts(kind, data);
    let tone = match kind.rsplit('.').next() {
        Some("failed" | "leaked" | "revoked") => "bad",
        Some("expired" | "rejected") => "warn",
        Some("activated") => "good",
        _ => "info",
    };
    html! {
        .line {
            (badge(tone, kind))
            (elsewhere_mark(visit, workspace))
            span.muted.end { (actor) ", " (time(*at)) }
        }
        @if let Some(known) = &known {
            p { a.plain href=(known.page(workspace)) { (prose(&known.sentence())) } }
        }
    }
}
