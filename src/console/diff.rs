//! What differs between two revisions, file by file.

use std::time::Duration;

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};

use super::parts::{badge, file_link};
use super::visit::Visit;
use crate::base::Digest;
use crate::domain::skill::{Encoding, changed_files};
use crate::service::{InWorkspace, Result, can};

const LARGEST_FILE: u64 = 300_000;
const MOST_FILES: usize = 30;

pub async fn of_revisions(
    visit: &Visit,
    scope: &InWorkspace<can::Read>,
    revisions: [Option<Digest>; 2],
) -> Result<Markup> {
    let mut sides = [None, None];
    for (side, revision) in sides.iter_mut().zip(revisions) {
        let Some(revision) = revision else { continue };
        *side = Some((
            revision,
            visit.service().library.get_revision(scope, &revision.to_string()).await?.files,
        ));
    }

    let mut shown = Vec::new();
    for (path, sides) in &changed_files(sides) {
        let is_small = shown.len() < MOST_FILES
            && sides.iter().flatten().all(|(_, file)| file.size <= LARGEST_FILE);
        let mut texts = [String::new(), String::new()];
        for (text, (revision, _)) in texts
            .iter_mut()
            .zip(sides)
            .filter_map(|(text, side)| Some((text, side.as_ref().filter(|_| is_small)?)))
        {
            let (_, bytes) = visit
                .service()
                .library
                .get_revision_file(scope, &revision.to_string(), path)
                .await?;
            *text = Encoding::detect(&bytes).decode(&bytes).into_owned();
        }
        let [was, is] =
            sides.each_ref().map(|side| side.as_ref().is_some_and(|(_, file)| file.executable));
        shown.push(html! { .diff {
            header {
                @if let Some((revision, _)) = sides[1].as_ref().or(sides[0].as_ref()) { a href=(file_link(visit, *revision, path)) { code { (path) } } }
                @if sides[0].is_none() { (badge("good", "new")) } @else if sides[1].is_none() { (badge("bad", "removed")) }
                @if is && !was { (badge("warn", "now executable")) } @else if was && !is && sides[1].is_some() { (badge("", "no longer executable")) }
            }
            @if !is_small || texts.iter().any(|text| text.contains('\0')) { p.muted { "Not compared here. Open the file." } } @else { (of_texts(&texts[0], &texts[1])) }
        } });
    }
    Ok(html! { @for file in shown { (file) } })
}

pub fn of_texts(old: &str, new: &str) -> Markup {
    let diff = TextDiff::configure().timeout(Duration::from_millis(100)).diff_lines(old, new);
    html! { @for group in diff.grouped_ops(3) { pre.hunk {
        @for change in group.iter().flat_map(|operation| diff.iter_changes(operation)) {
            @let line = change.value().trim_end_matches(['\r', '\n']);
            @match change.tag() {
                ChangeTag::Equal => span { (line) },
                ChangeTag::Delete => del { (line) },
                ChangeTag::Insert => ins { (line) },
            }
        }
    } } }
}
