//! Every change, newest first.

use serde_json::Value;

use super::prelude::*;
use crate::base::yaml;
use crate::console::{diff, effect};
use crate::wire::{AuditEntry, AuditFilter};

pub async fn list(visit: Visit) -> Page {
    let (admin, scope) = (&visit.service().admin, visit.scope().await?);
    let filter = AuditFilter { descendants: visit.reach().descendants, newest_first: true };
    let page = admin.list_audit(&scope, filter, &paging(&visit)).await?;
    let total = admin.count_audit(&scope, filter).await?;
    let entries = Paged::from_service(&visit, "changes", page, total);
    let about = format!("Changes {}, newest first.", in_reach(&visit));
    let content = html! {
        (heading("Audit", about, reach_tabs(&visit)))
        @if entries.is_empty() {
            (empty("No changes to show", "Uploads, grants and revocations will be listed here."))
        }
        (entries.rows(|entry| change(&visit, entry)))
    };
    Ok(visit.page("audit", "Audit", content))
}

fn change(visit: &Visit, entry: &AuditEntry) -> Markup {
    let broken = &entry.broken_agents;
    html! {
        details {
            summary.line {
                (badge("", &entry.action))
                span.name { (entry.target) }
                (elsewhere_mark(visit, &entry.workspace))
                @if entry.forced { (badge("warn", "forced")) }
                @if !broken.is_empty() {
                    (badge("bad", format!("broke {}", count(broken.len(), "agent"))))
                }
                span.muted.end { (entry.actor) ", " (time(entry.at)) }
            }
            (effect::broken(broken))
            .diff { (diff::of_texts(&as_yaml(&entry.before), &as_yaml(&entry.after))) }
        }
    }
}

fn as_yaml(value: &Value) -> String {
    if value.is_null() { String::new() } else { yaml::write(value).unwrap_or_default() }
}
