//! Every change, newest first.

use serde_json::Value;

use super::prelude::*;
use crate::base::yaml;
use crate::console::diff;
use crate::wire::{AuditEntry, AuditFilter};

pub async fn list(visit: Visit) -> Page {
    let filter = AuditFilter { descendants: false, newest_first: true };
    let scope = visit.scope().await?;
    let found = visit.service().admin.list_audit(&scope, filter, &visit.paging()).await?;
    let content = html! {
        (heading("Audit", "Every change to this workspace, newest first.", html! {}))
        @if found.items.is_empty() {
            @let advice = "Uploads, grants, revocations and tokens will be listed here.";
            (empty("No changes yet", advice))
        } @else {
            ul.rows { @for entry in &found.items { li { (change(entry)) } } }
        }
        (next_page(&visit, found.next_cursor.as_ref()))
    };
    Ok(visit.page("audit", "Audit", content))
}

fn change(entry: &AuditEntry) -> Markup {
    html! {
        details {
            summary.line {
                (badge("", &entry.action))
                span.name { (entry.target) }
                span.muted.end { (entry.actor) ", " (time(entry.at)) }
            }
            .diff { (diff::of_texts(&as_yaml(&entry.before), &as_yaml(&entry.after))) }
        }
    }
}

fn as_yaml(value: &Value) -> String {
    if value.is_null() { String::new() } else { yaml::write(value).unwrap_or_default() }
}
