//! Every change, newest first.

use serde_json::Value;

use super::prelude::*;
use crate::base::yaml;
use crate::console::diff;
use crate::wire::AuditFilter;

pub async fn list(visit: Visit) -> Page {
    let filter = AuditFilter { descendants: false, newest_first: true };
    let found =
        visit.service().admin.list_audit(&visit.scope().await?, filter, &visit.paging()).await?;
    let as_yaml = |value: &Value| {
        if value.is_null() { String::new() } else { yaml::write(value).unwrap_or_default() }
    };
    let content = html! {
        (heading("Audit", "Every change to this workspace, newest first.", html! {}))
        @if found.items.is_empty() { (empty("No changes yet", "Uploads, grants, revocations and tokens will be listed here.")) }
        @else { ul.rows { @for entry in &found.items { li { details {
            summary.line { (badge("", &entry.action)) span.name { (entry.target) } span.muted.end { (entry.actor) ", " (time(entry.at)) } }
            .diff { (diff::of_texts(&as_yaml(&entry.before), &as_yaml(&entry.after))) }
        } } } } }
        (next_page(&visit, found.next_cursor.as_ref()))
    };
    Ok(visit.page("audit", "Audit", content))
}
