//! The files of a revision: their list, and each one's source.

use std::collections::BTreeMap;

use indicatif::HumanBytes;

use super::prelude::*;
use super::version_findings::Remark;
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
    // A review leads here, to show what was found at its line.
    let reviewed = match visit.query.given("pack") {
        Some(pack) => library.get_version(&scope, &pack, visit.query.get("version")).await.ok(),
        None => None,
    };
    let (mut remarks, line_count) = (BTreeMap::<_, Vec<_>>::new(), text.lines().count());
    for remark in reviewed.iter().flat_map(|version| Remark::all_in(version, revision, &path)) {
        let line = remark.line.filter(|line| *line <= line_count && !text.contains('\0'));
        remarks.entry(line).or_default().push(remark);
    }
    let remarks_at = |line| remarks.get(&line).into_iter().flatten();

    let about = html! {
        (HumanBytes(file.size).to_string()) ", in revision " (revision_link(&visit, revision))
        @for name in &names {
            " of " (skill_link(&visit, name)) (revoked_mark(&withheld, name, revision))
        }
    };
    let actions = html! {
        @if file.executable { (badge("warn", "executable")) }
        @if let Some(reviewed) = &reviewed {
            @let (pack, version) = (visit.query.get("pack"), &reviewed.summary.version);
            a.button href=(visit.at(format!("packs/{pack}/versions/{version}"))) {
                "Back to " (pack) " " (version)
            }
        }
        a.button href=(visit.here(&[("download", "yes")])) { "Download" }
    };
    let content = html! {
        (heading(&file.path, about, actions))
        @for remark in remarks_at(None) { p.note.(remark.tone) { (remark.render()) } }
        @if text.contains('\0') {
            (empty("This file is not text", "Download it to look at it."))
        } @else {
            @if shown.len() < bytes.len() {
                p.note.warn { "Only its first megabyte is shown. Download it for the rest." }
            }
            pre.source {
                @for (number, line) in (1..).zip(text.lines()) {
                    span id={ "L" (number) } { (reveal(line)) }
                    @for remark in remarks_at(Some(number)) {
                        small.remark.(remark.tone) { (remark.render()) }
                    }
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
