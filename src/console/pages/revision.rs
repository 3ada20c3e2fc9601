//! One revision: its files, its diff from another, and who has held it.

use super::file;
use super::prelude::*;
use crate::base::{Digest, Name};
use crate::console::diff;
use crate::wire::Exposure;

pub async fn show(visit: Visit, Path((_, revision)): Path<(String, String)>) -> Page {
    let (service, scope) = (visit.service(), visit.scope().await?);
    let not_found = || Error::not_found(ErrorCode::RevisionNotFound, &revision);
    let digest: Digest = revision.parse().map_err(|_| not_found())?;
    let page = service.activity.list_exposure(&scope, &revision, &paging(&visit)).await?;
    let total = service.activity.count_exposure(&scope, digest).await?;
    let exposure = Paged::from_service(&visit, "exposure", page, total);
    let names = service.library.list_names_of(&scope, digest).await?;
    let withheld = service.library.get_withheld(&scope).await?;
    let reason = withheld.revisions.get(&digest);
    let reason = reason.or(names.iter().find_map(|name| withheld.names.get(name)));
    // It may be revoked before it arrives, or be held only by a team below.
    if names.is_empty() && reason.is_none() && exposure.is_empty() {
        return Err(not_found().into());
    }

    let listing = match service.library.get_revision(&scope, &revision).await {
        Ok(found) => html! { .card { (file::list(&visit, digest, &found.files)) } },
        Err(error) if error.kind == ErrorKind::Gone => refusal(&error),
        Err(error) if error.kind == ErrorKind::NotFound => {
            html! { p.muted { "No pack and no delegation of this workspace holds it." } }
        }
        Err(error) => return Err(error.into()),
    };
    let title = match &names[..] {
        [] => format!("Revision {}", digest.short()),
        [name, ..] => format!("{name}, revision {}", digest.short()),
    };
    let content = html! {
        (heading(&title, about(&visit, digest, &names), actions(&visit, digest, reason.is_some())))
        @if let Some(reason) = reason { p.note.bad { "It is revoked: " (reason) } }
        @if let Ok(from) = visit.query.get("from").parse::<Digest>() {
            section {
                h2 { "Changes from " (revision_link(&visit, from)) }
                @let files = diff::of_revisions(&visit, &scope, [Some(from), Some(digest)]).await;
                (files.unwrap_or_else(|error| refusal(&error)))
            }
        }
        section {
            h2 { "Exposure" }
            @if exposure.is_empty() {
                (empty("No delegation holds it", "That is so here and in the teams below."))
            }
            (exposure.table(["Worker", "Agent", "Workspace", "Status", "Use"], cells))
        }
        section { h2 { "Files" } (listing) }
    };
    Ok(visit.page("skills", &title, content))
}

fn about(visit: &Visit, revision: Digest, names: &[Name]) -> Markup {
    html! { code { (revision) } @for name in names { ", of " (skill_link(visit, name)) } }
}

fn actions(visit: &Visit, revision: Digest, is_revoked: bool) -> Markup {
    html! {
        @if is_revoked {
            (badge("bad", "revoked"))
        } @else if visit.caller.may::<can::Curate>() {
            a.button href={ (visit.at("revocations")) "?target=" (revision) } { "Revoke…" }
        }
    }
}

fn cells(holder: &Exposure) -> [Markup; 5] {
    let uses =
        [("loaded", holder.loaded), ("read a file", holder.read), ("downloaded", holder.exported)];
    [
        html! {
            a href=(delegation_address(holder.delegation)) { (holder.label) }
            span.muted { " of " (holder.run) }
        },
        html! { (holder.agent) },
        html! { (holder.workspace) },
        status(holder.status),
        html! {
            @for (label, _) in uses.iter().filter(|(_, did)| *did) { (badge("warn", label)) " " }
            @if uses.iter().all(|(_, did)| !did) { span.muted { "not seen to use it" } }
        },
    ]
}
