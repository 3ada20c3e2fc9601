//! All that is wrong now.

use super::prelude::*;
use crate::base::Name;
use crate::domain::library::Finding;

pub async fn list(visit: Visit) -> Page {
    let scope = visit.scope().await?;
    let found = visit.service().library.browse_diagnostics(&scope, visit.reach()).await?;
    let mut subjects: Vec<_> =
        found.chunk_by(|a, b| (&a.workspace, &a.subject) == (&b.workspace, &b.subject)).collect();
    // A contested name harms nobody until it is granted, and there may be dozens.
    subjects.sort_by_key(|findings| findings[0].contest.is_some());

    let about = html! {
        "Broken agents, grants that lead nowhere, failing watchers, contested names and abandoned "
        "delegations, "
        (in_reach(&visit)) "."
        @if visit.has_teams_below() && visit.reach().descendants {
            " What a team has in common with the one above it is listed once."
        }
    };
    let content = html! {
        (heading("Diagnostics", about, reach_tabs(&visit)))
        @if found.is_empty() {
            @let advice = format!("Every name and every grant resolves {}.", in_reach(&visit));
            (empty("Nothing to report", advice))
        }
        (Paged::of(&visit, "findings", subjects).rows(|findings| group(&visit, findings)))
    };
    Ok(visit.page("diagnostics", "Diagnostics", content))
}

/// `findings` are of one subject in one workspace, and at least one.
fn group(visit: &Visit, findings: &[Finding]) -> Markup {
    html! {
        .line { (subject(&findings[0])) (elsewhere_mark(visit, &findings[0].workspace)) }
        (diagnostics(findings.iter().map(|finding| &finding.diagnostic)))
    }
}

/// A subject such as `agent:reviewer` leads to its page.
fn subject(Finding { subject, workspace, contest, .. }: &Finding) -> Markup {
    if subject == "delegations" {
        let list = address_in(workspace, "runs?status=abandoned&below=no");
        return html! { a.name href=(list) { "Abandoned delegations" } };
    }
    let Some((kind, id)) = subject.split_once(':') else {
        return html! { a.name href=(address_in(workspace, "shared/global")) { "Every worker" } };
    };
    let has_page = id.parse::<Name>().is_ok() && (contest.is_none() || kind == "skill");
    html! {
        span.muted { (kind) }
        @if has_page {
            a.name href=(address_in(workspace, format!("{kind}s/{id}"))) { (id) }
        } @else {
            span.name { (id) }
        }
    }
}
