//! Finds links that will break once a skill is frozen.

use pulldown_cmark::{Event, Parser, Tag};

use super::Document;
use crate::base::{Diagnostic, DiagnosticCode, text};

const MOST_WARNINGS: usize = 5;

/// Warns of links in the body that leave the skill's folder.
pub fn links_outside(document: &Document) -> Vec<Diagnostic> {
    let body = &document.text[document.body.clone()];
    if !body.contains("../") {
        return Vec::new();
    }
    Parser::new(body)
        .into_offset_iter()
        .filter_map(|(event, span)| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some((dest_url, span))
            }
            _ => None,
        })
        .filter(|(target, _)| leaves_folder(target))
        .take(MOST_WARNINGS)
        .map(|(target, span)| {
            let line = document.text[..document.body.start + span.start].matches('\n').count() + 1;
            let message = format!(
                "The link to {} leaves the skill's folder, so a worker cannot follow it. Copy the \
                 file into the skill.",
                text::quote(&target)
            );
            Diagnostic::new(DiagnosticCode::SkillLinkOutside, message).line(line)
        })
        .collect()
}

fn leaves_folder(target: &str) -> bool {
    let path = target.split(['#', '?']).next().unwrap_or_default();
    let depth = path.split('/').try_fold(0_usize, |depth, segment| match segment {
        ".." => depth.checked_sub(1),
        "." | "" => Some(depth),
        _ => Some(depth + 1),
    });
    !path.contains(':') && depth.is_none()
}
