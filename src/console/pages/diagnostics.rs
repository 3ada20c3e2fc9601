//! All that is wrong now.

use super::prelude::*;
use crate::wire::Reach;

pub async fn list(visit: Visit) -> Page {
    let found = visit
        .service()
        .library
        .list_diagnostics(&visit.scope().await?, Reach::default(), &visit.paging())
        .await?;
    let about = "Contested names, grants that lead nowhere, broken agents and failing watchers.";
    let content = html! {
        (heading("Diagnostics", about, html! {}))
        @if found.items.is_empty() {
            (empty("Nothing is wrong", "Every name and every grant resolves."))
        }
        @for findings in found.items.chunk_by(|a, b| a.subject == b.subject) {
            .group {
                h3 { (subject(&visit, &findings[0].subject)) }
                (diagnostics(findings.iter().map(|finding| &finding.diagnostic)))
            }
        }
        (next_page(&visit, found.next_cursor.as_ref()))
    };
    Ok(visit.page("diagnostics", "Diagnostics", content))
}

/// A subject such as `agent:reviewer` leads to its page.
fn subject(visit: &Visit, subject: &str) -> Markup {
    let has_page = |(kind, id): &(&str, &str)| {
        ["agent", "bundle", "pack", "skill", "stage"].contains(kind)
            && id.parse::<crate::base::Name>().is_ok()
    };
    html! {
        @if let Some((kind, id)) = subject.split_once(':').filter(has_page) {
            span.muted { (kind) " " }
            a href=(visit.at(format!("{kind}s/{id}"))) { (id) }
        } @else {
            (subject)
        }
    }
}
