//! The queue of versions that await review.

use super::prelude::*;
use crate::domain::review::ReviewState;
use crate::wire::PendingVersion;

pub async fn list(visit: Visit) -> Page {
    let (library, scope, reach) = (&visit.service().library, &visit.scope().await?, visit.reach());
    let pending = read_all(async |page| library.list_reviews(scope, reach, &page).await).await?;
    let about = format!("Versions that await a curator {}, oldest first.", in_reach(&visit));
    let advice = "A publisher’s upload waits here, and so does a new commit of a pack’s source.";
    let content = html! {
        (heading("Reviews", about, reach_tabs(&visit)))
        @if pending.is_empty() { (empty("Nothing awaits review", advice)) }
        @let heads = ["Version", "Concerns", "Since", "From"];
        (Paged::of(&visit, "reviews", &pending).table(heads, |one| cells(&visit, one)))
    };
    Ok(visit.page("reviews", "Reviews", content))
}

fn cells(visit: &Visit, pending: &PendingVersion) -> [Markup; 4] {
    let PendingVersion { workspace, pack, version, origin, .. } = pending;
    [
        html! {
            a.name href=(address_in(workspace, format!("packs/{pack}/versions/{version}"))) {
                (pack) " " (version)
            }
            (elsewhere_mark(visit, workspace))
        },
        html! {
            @match pending.concerns.as_deref() {
                None => span.muted { "Not judged" },
                Some([]) => span.muted { "None" },
                Some(all) => @for concern in all { (badge("warn", concern.describe())) " " },
            }
        },
        time(pending.created_at),
        html! { (pending.created_by) div.muted { (origin_mark(origin.as_deref())) } },
    ]
}

/// A commit stands for its repository, whose address is long.
pub fn origin_mark(origin: Option<&str>) -> Markup {
    let commit = origin.and_then(|origin| origin.rsplit_once('#')?.1.get(..12));
    html! { @if let Some(origin) = origin { code title=(origin) { (commit.unwrap_or(origin)) } } }
}

/// Nothing for a version that is or was active.
pub fn state_mark(state: ReviewState) -> Markup {
    match state {
        ReviewState::Pending => badge("info", "awaits review"),
        ReviewState::Rejected => badge("bad", "rejected"),
        ReviewState::Superseded => badge("", "superseded"),
        ReviewState::Approved => html! {},
    }
}
