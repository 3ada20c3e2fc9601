//! One revision: its files, its diff from another, and who has held it.

use indicatif::HumanBytes;

use super::prelude::*;
use crate::base::Digest;
use crate::console::diff;
use crate::domain::skill::{Encoding, FileInfo};
use crate::wire::Exposure;

const LONGEST_SHOWN: usize = 1 << 20;

pub async fn show(visit: Visit, Path((_, revision)): Path<(String, String)>) -> Page {
    let (service, scope) = (visit.service(), visit.scope().await?);
    let exposure = service.activity.list_exposure(&scope, &revision, &visit.paging()).await?;
    let digest: Digest =
        revision.parse().map_err(|_| Error::not_found(ErrorCode::RevisionNotFound, &revision))?;
    let listing = match service.library.get_revision(&scope, &revision).await {
        Err(error) if error.kind == ErrorKind::Gone => refusal(&error),
        found => html! { .card { (files(&visit, digest, &found?.files)) } },
    };
    let changes = html! {
        @if let Ok(from) = visit.query.get("from").parse::<Digest>() {
            section {
                h2 { "Changes from " (from.short()) }
                (diff::of_revisions(&visit, &scope, [Some(from), Some(digest)]).await?)
            }
        }
    };
    let revoke = html! {
        @if visit.caller.may::<can::Curate>() {
            a.button href={ (visit.at("revocations")) "?target=" (digest) } { "Revoke…" }
        }
    };
    let title = format!("Revision {}", digest.short());
    let content = html! {
        (heading(&title, html! { code { (digest) } }, revoke))
        (changes)
        section #exposure {
            h2 { "Exposure" }
            (exposed(&exposure.items))
            (next_page(&visit, exposure.next_cursor.as_ref()))
        }
        section { h2 { "Files" } (listing) }
    };
    Ok(visit.page("skills", &title, content))
}

pub async fn show_file(
    visit: Visit,
    Path((_, revision, path)): Path<(String, String, String)>,
) -> Page {
    let (file, bytes) =
        visit.service().library.get_revision_file(&visit.scope().await?, &revision, &path).await?;
    let shown = &bytes[..bytes.len().min(LONGEST_SHOWN)];
    let text = Encoding::detect(shown).decode(shown);
    let short: String = revision.chars().take(12).collect();
    let about = html! {
        (HumanBytes(file.size).to_string()) ", in "
        a href=(visit.at(format!("revisions/{revision}"))) { "revision " (short) }
    };
    let mode = html! { @if file.executable { (badge("warn", "executable")) } };
    let content = html! {
        (heading(&file.path, about, mode))
        @if text.contains('\0') {
            (empty("This file is not text", "Download its pack to look at it."))
        } @else {
            pre.source {
                @for (number, line) in (1..).zip(text.lines()) {
                    span id={ "L" (number) } { (line) }
                }
            }
            @if shown.len() < bytes.len() { p.muted { "Only its first megabyte is shown." } }
        }
    };
    Ok(visit.page("skills", &file.path, content))
}

pub fn files(visit: &Visit, revision: Digest, files: &[FileInfo]) -> Markup {
    html! {
        ul.list.files {
            @for file in files.iter().take(MOST_SHOWN) {
                li {
                    a href=(file_address(visit, revision, &file.path)) { (file.path) }
                    span.muted {
                        @if file.executable { "executable, " }
                        (HumanBytes(file.size).to_string())
                    }
                }
            }
        }
        (and_more(files.len()))
    }
}

fn exposed(holders: &[Exposure]) -> Markup {
    if holders.is_empty() {
        let advice = "Delegations that freeze this revision will be listed here.";
        return empty("No worker has held it", advice);
    }
    let rows = html! { @for holder in holders { (holder_row(holder)) } };
    table(&["Worker", "Agent", "Workspace", "Status", "Use"], rows)
}

fn holder_row(holder: &Exposure) -> Markup {
    let uses =
        [("loaded", holder.loaded), ("read a file", holder.read), ("downloaded", holder.exported)];
    html! {
        tr {
            td {
                a href=(delegation_address(holder.delegation)) { (holder.label) }
                span.muted { " of " (holder.run) }
            }
            td { (holder.agent) }
            td { (holder.workspace) }
            td { (status(holder.status)) }
            td {
                @for (label, _) in uses.iter().filter(|(_, did)| *did) {
                    (badge("warn", label)) " "
                }
                @if uses.iter().all(|(_, did)| !did) { span.muted { "not seen to use it" } }
            }
        }
    }
}
