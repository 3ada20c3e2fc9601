//! One revision: its files, its diff from another, and who has held it.

use super::prelude::*;
use super::{exposure, file};
use crate::base::{Digest, Name};
use crate::console::diff;
use crate::service::Exposed;

pub async fn show(visit: Visit, Path((_, revision)): Path<(String, String)>) -> Page {
    let (service, scope) = (visit.service(), visit.scope().await?);
    let not_found = || Error::not_found(ErrorCode::RevisionNotFound, &revision);
    let digest: Digest = revision.parse().map_err(|_| not_found())?;
    let (mut holders, mut is_unheld) = (None, true);
    if visit.caller.may::<can::Oversee>() {
        let (list, is_empty) = exposure::list(&visit, Exposed::Revision(&revision)).await?;
        (holders, is_unheld) = (Some(list), is_empty);
    }
    let names = service.library.list_names_of(&scope, digest).await?;
    let withheld = service.library.get_withheld(&scope).await?;
    let reason = withheld.revisions.get(&digest);
    let reason = reason.or(names.iter().find_map(|name| withheld.names.get(name)));
    // It may be revoked before it arrives, or be held only by a team below.
    if names.is_empty() && reason.is_none() && is_unheld {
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
        @if let Some(holders) = holders { section { h2 { "Exposure" } (holders) } }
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
