//! The files of a revision: their list, and each one's source.

use indicatif::HumanBytes;

use super::prelude::*;
use crate::base::Digest;
use crate::console::invisible::reveal;
use crate::domain::skill::{Encoding, FileInfo};
use crate::http::Attachment;

const LONGEST_SHOWN: usize = 1 << 20;

pub async fn show(visit: Visit, Path((_, revision, path)): Path<(String, String, String)>) -> Page {
    let (library, scope) = (&visit.service().library, visit.scope().await?);
    let (file, bytes) = library.get_revision_file(&scope, &revision, &path).await?;
    if visit.query.given("download").is_some() {
        return Ok(Attachment(file, bytes).into_response());
    }
    let revision: Digest = revision.parse().map_err(Error::internal)?;
    let (names, withheld) =
        (library.list_names_of(&scope, revision).await?, library.get_withheld(&scope).await?);
    let shown = &bytes[..bytes.len().min(LONGEST_SHOWN)];
    let text = Encoding::detect(&bytes).decode(shown);

    let about = html! {
        (HumanBytes(file.size).to_string()) ", in revision " (revision_link(&visit, revision))
        @for name in &names {
            " of " (skill_link(&visit, name)) (revoked_mark(&withheld, name, revision))
        }
    };
    let actions = html! {
        @if file.executable { (badge("warn", "executable")) }
        a.button href=(visit.here(&[("download", "yes")])) { "Download" }
    };
    let content = html! {
        (heading(&file.path, about, actions))
        @if text.contains('\0') {
            (empty("This file is not text", "Download it to look at it."))
        } @else {
            @if shown.len() < bytes.len() {
                p.note.warn { "Only its first megabyte is shown. Download it for the rest." }
            }
            pre.source {
                @for (number, line) in (1..).zip(text.lines()) {
                    span id={ "L" (number) } { (reveal(line)) }
                }
            }
        }
    };
    Ok(visit.page("skills", &file.path, content))
}

pub fn list(visit: &Visit, revision: Digest, files: &[FileInfo]) -> Markup {
    let line = |file: &&FileInfo| {
        html! {
            a href=(file_address(visit, revision, &file.path)) { (file.path) }
            span.muted {
                @if file.executable { "executable, " }
                (HumanBytes(file.size).to_string())
            }
        }
    };
    html! { .files { (Paged::of(visit, "files", files).quiet().lines(line)) } }
}
