//! Who has held a skill, or one revision of it.

use super::prelude::*;
use crate::service::Exposed;
use crate::wire::{Exposure, ExposureFilter};

pub async fn show(visit: Visit, Path((_, name)): Path<(String, String)>) -> Page {
    let (holders, _) = list(&visit, Exposed::Name(&name)).await?;
    let title = format!("Who had {name}");
    let about = html! { "Every revision of " (skill_link(&visit, &name)) ", here and below." };
    Ok(visit.page("skills", &title, html! { (heading(&title, about, html! {})) (holders) }))
}

/// The list with its filter, and whether it is known that no delegation holds the subject.
pub async fn list(visit: &Visit, exposed: Exposed<'_>) -> Result<(Markup, bool)> {
    let (activity, scope) = (&visit.service().activity, visit.scope().await?);
    let loaded = visit.query.given("loaded").is_some();
    let filter = ExposureFilter { loaded, created_after: None };
    let page = activity.list_exposure(&scope, exposed, &filter, &paging(visit)).await?;
    let total = activity.count_exposure(&scope, exposed, &filter).await?;
    let holders = Paged::from_service(visit, "exposure", page, total);
    let is_unheld = holders.is_empty() && !loaded;
    let heads = ["Worker", "For", "Created", "Revision", "Status", "Use"];
    let list = html! {
        .stack {
            @if !is_unheld { .line { (tabs(visit, loaded)) } }
            @if holders.is_empty() {
                @let title = if loaded { "None loaded it" } else { "No delegation holds it" };
                (empty(title, "That is so here and in the teams below."))
            }
            (holders.table(heads, |holder| cells(visit, holder)))
        }
    };
    Ok((list, is_unheld))
}

fn tabs(visit: &Visit, loaded: bool) -> Markup {
    html! {
        nav.tabs aria-label="Delegations shown" {
            @for (value, label) in [("", "All that held it"), ("yes", "Those that loaded it")] {
                @let current = (value.is_empty() != loaded).then_some("true");
                @let address = visit.here(&[("loaded", value), ("cursor", "")]);
                a href=(address) aria-current=[current] { (label) }
            }
        }
    }
}

fn cells(visit: &Visit, holder: &Exposure) -> [Markup; 6] {
    let uses =
        [("loaded", holder.loaded), ("read a file", holder.read), ("downloaded", holder.exported)];
    [
        html! {
            a href=(delegation_address(holder.delegation)) { (holder.label) " " (holder.agent) }
            (elsewhere_mark(visit, &holder.workspace))
            div.muted { (holder.run) }
            (arms(visit, &holder.experiments))
        },
        html! { (holder.on_behalf_of.as_deref().unwrap_or_default()) },
        html! { @if let Some(at) = holder.created_at { (time(at)) } },
        html! { @if let Some(revision) = holder.revision { (revision_link(visit, revision)) } },
        status(holder.status),
        html! {
            @for (label, _) in uses.iter().filter(|(_, did)| *did) { (badge("warn", label)) " " }
            @if uses.iter().all(|(_, did)| !did) { span.muted { "not seen to use it" } }
            @if let Some(at) = holder.last_loaded_at {
                div.muted { "Its worker last loaded it " (time(at)) }
            }
            @if holder.looked { div.muted { "A reader, publisher or curator looked at it" } }
        },
    ]
}
