//! How to keep the team's skills on one's own machine, and the folders that do.

use super::prelude::*;
use crate::domain::delegation::Status;
use crate::wire::{Delegation, DelegationFilter};

pub async fn show(visit: Visit) -> Page {
    let (service, scope) = (visit.service(), visit.scope().await?);
    let filter = DelegationFilter {
        mine: true,
        sync: true,
        status: Some(Status::Active),
        newest_first: true,
        descendants: true,
        ..DelegationFilter::default()
    };
    let page = service.delegations.list_delegations(&scope, &filter, &paging(&visit)).await?;
    let total = service.delegations.count_delegations(&scope, &filter).await?;
    let syncs = Paged::from_service(&visit, "folders", page, total);
    let about = "Keep an agent's skills beside your own, in your harness's folder.";
    let content = html! {
        (heading("Your machines", about, html! {}))
        @if visit.caller.may::<can::SyncFolder>() {
            section { h2 { "Set one up" } (steps(&visit)) }
        } @else {
            p.note { "A " (visit.caller.role()) " cannot sync. Ask an admin for the role member." }
        }
        section {
            h2 { "Your synced folders" }
            @if syncs.is_empty() { (empty("None yet", "Each one that you sync is listed here.")) }
            (syncs.table(["Folder", "Agent", "Skills", "Changed"], |sync| cells(&visit, sync)))
        }
    };
    Ok(visit.page("machines", "Your machines", content))
}

fn steps(visit: &Visit) -> Markup {
    let service = visit.service();
    let way = if service.access.get_login_settings().is_ok() { "" } else { " --with-token" };
    html! {
        .card.stack {
            pre {
                "skillhold login " (service.public_url) (way) "\n"
                "skillhold sync AGENT -w " (visit.workspace) " --hook"
            }
            p.muted {
                "AGENT is one of " a href=(visit.at("agents")) { "these agents" } ". With the "
                "hook, Claude Code syncs whenever it starts, and reports which of the team's "
                "skills you load. The names of your own skills stay on your machine."
            }
        }
    }
}

fn cells(visit: &Visit, sync: &Delegation) -> [Markup; 4] {
    [
        html! {
            a href=(delegation_address(sync.id)) { (sync.run) }
            (elsewhere_mark(visit, &sync.workspace))
        },
        html! { (sync.agent) },
        html! { (number(sync.skill_count)) },
        time(sync.created_at),
    ]
}
