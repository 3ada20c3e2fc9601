//! What differs between two revisions, file by file.

use std::time::Duration;

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};

use super::links::file_address;
use super::parts::badge;
use super::visit::Visit;
use crate::base::Digest;
use crate::domain::skill::{Encoding, FileInfo, changed_files};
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
        let is_compared = is_small && !texts.iter().any(|text| text.contains('\0'));
        shown.push(html! {
            .diff {
                (file_header(visit, path, sides))
                @if is_compared {
                    (of_texts(&texts[0], &texts[1]))
                } @else {
                    p.muted { "Not compared here. Open the file." }
                }
            }
        });
    }
    Ok(html! { @for file in shown { (file) } })
}

/// `sides` are the file before and after, each with its revision.
fn file_header(visit: &Visit, path: &str, sides: &[Option<(Digest, FileInfo)>; 2]) -> Markup {
    let [old, new] = sides;
    let [was_executable, is_executable] =
        [old, new].map(|side| side.as_ref().is_some_and(|(_, file)| file.executable));
    html! {
        header {
            @if let Some((revision, _)) = new.as_ref().or(old.as_ref()) {
                a href=(file_address(visit, *revision, path)) { code { (path) } }
            }
            @if old.is_none() {
                (badge("good", "new"))
            } @else if new.is_none() {
                (badge("bad", "removed"))
            }
            @if is_executable && !was_executable {
                (badge("warn", "now executable"))
            } @else if was_executable && !is_executable && new.is_some() {
                (badge("", "no longer executable"))
            }
        }
    }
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
