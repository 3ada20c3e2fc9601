//! What differs between two revisions, file by file.

use std::time::Duration;

use maud::{Markup, html};
use similar::{ChangeTag, TextDiff};

use super::invisible::reveal;
use super::links::file_address;
use super::list::List;
use super::paged::Paged;
use super::parts::badge;
use super::visit::Visit;
use crate::base::Digest;
use crate::domain::skill::{Encoding, FileInfo, changed_files};
use crate::service::{InWorkspace, Result, can};

const LARGEST_FILE: u64 = 300_000;
const FILES_A_PAGE: usize = 20;

/// A file before and after, each with its revision.
type Sides = [Option<(Digest, FileInfo)>; 2];

pub async fn of_revisions(
    visit: &Visit,
    scope: &InWorkspace<can::Read>,
    revisions: [Option<Digest>; 2],
) -> Result<Markup> {
    let mut sides = [None, None];
    for (side, revision) in sides.iter_mut().zip(revisions) {
        let Some(revision) = revision else { continue };
        let listing = visit.service().library.get_revision(scope, &revision.to_string()).await?;
        *side = Some((revision, listing.files));
    }

    let key: String = revisions.iter().flatten().map(Digest::short).collect();
    let files = Paged::sized(visit, &format!("diff-{key}"), changed_files(sides), FILES_A_PAGE);
    let mut shown = Vec::new();
    for (path, sides) in files.items() {
        let changes = of_file(visit, scope, path, sides).await?;
        shown.push(html! { .diff { (file_header(visit, path, sides)) (changes) } });
    }
    Ok(files.with_items(shown).quiet().render(|files| html! { @for file in files { (file) } }))
}

async fn of_file(
    visit: &Visit,
    scope: &InWorkspace<can::Read>,
    path: &str,
    sides: &Sides,
) -> Result<Markup> {
    let remark = |text: &str| Ok(html! { p.muted { (text) } });
    let [old, new] = sides.each_ref().map(|side| side.as_ref().map(|(_, file)| file));
    if old.map(|file| file.sha256) == new.map(|file| file.sha256) {
        return remark("Its content is the same.");
    }
    if old.iter().chain(&new).any(|file| file.size > LARGEST_FILE) {
        return remark("It is too large to compare here. Open the file.");
    }
    let mut texts = [String::new(), String::new()];
    for (text, side) in texts.iter_mut().zip(sides) {
        let Some((revision, _)) = side else { continue };
        let library = &visit.service().library;
        let (_, bytes) = library.get_revision_file(scope, &revision.to_string(), path).await?;
        *text = Encoding::detect(&bytes).decode(&bytes).into_owned();
    }
    if texts.iter().any(|text| text.contains('\0')) {
        remark("It is not text. Open the file to download it.")
    } else if old.is_none() || new.is_none() || texts[0] != texts[1] {
        Ok(of_texts(&texts[0], &texts[1]))
    } else {
        remark("The text is the same, but its encoding or its byte order mark differs.")
    }
}

fn file_header(visit: &Visit, path: &str, sides: &Sides) -> Markup {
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

/// Line ends are told of once, so that a change of them does not hide what else has changed.
pub fn of_texts(old: &str, new: &str) -> Markup {
    let lines = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let mut configuration = TextDiff::configure();
    let diff = configuration.timeout(Duration::from_millis(100)).diff_slices(&lines[0], &lines[1]);
    html! {
        @if !old.is_empty() && !new.is_empty() { (changed_line_ends(old, new)) }
        @for group in diff.grouped_ops(3) {
            pre.hunk {
                @for change in group.iter().flat_map(|operation| diff.iter_changes(operation)) {
                    @match change.tag() {
                        ChangeTag::Equal => span { (reveal(change.value())) },
                        ChangeTag::Delete => del { (changed_line(change.value())) },
                        ChangeTag::Insert => ins { (changed_line(change.value())) },
                    }
                }
            }
        }
    }
}

fn changed_line(line: &str) -> Markup {
    let (text, trailing) = line.split_at(line.trim_end_matches([' ', '\t']).len());
    html! {
        (reveal(text))
        @if !trailing.is_empty() { mark.invisible title="Trailing space" { (trailing) } }
    }
}

fn changed_line_ends(old: &str, new: &str) -> Markup {
    let [before, after] = [old, new].map(line_ends);
    let is_alike = old.lines().eq(new.lines());
    html! {
        @if let Some((before, after)) = before.zip(after).filter(|(old, new)| old != new) {
            p.muted {
                "Its line ends change from " (before) " to " (after)
                (if is_alike { ". No line's text changes." } else { ", which is not shown below." })
            }
        } @else if old.ends_with('\n') != new.ends_with('\n') {
            @let verb = if new.ends_with('\n') { "gains" } else { "loses" };
            p.muted { "Its last line " (verb) " its line end." }
        } @else if is_alike && old != new {
            p.muted { "Only the ends of some lines differ (LF and CRLF)." }
        }
    }
}

fn line_ends(text: &str) -> Option<&'static str> {
    match (text.matches('\n').count(), text.matches("\r\n").count()) {
        (0, _) => None,
        (_, 0) => Some("LF"),
        (all, crlf) if all == crlf => Some("CRLF"),
        _ => Some("a mix of LF and CRLF"),
    }
}
