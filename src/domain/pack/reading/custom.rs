//! Reads one custom skill, from a bare `SKILL.md` or an archive.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use super::analyser::{Analyser, Neighbours};
use super::finder::Finder;
use super::links;
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text};
use crate::domain::pack::files::archive;
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree_builder::{ArchiveItem, TreeBuilder};
use crate::domain::pack::{ArchiveError, Draft, paths};
use crate::domain::skill::{Encoding, SKILL_MD};

/// The reserved pack that holds a workspace's custom skills.
pub const CUSTOM: &str = "custom";

/// A draft that holds the one skill, in a folder called `name`; or why the skill is refused.
pub fn read_custom(
    input: impl Read,
    name: &Name,
    limits: &Limits,
) -> Result<Result<Draft, Vec<Diagnostic>>, ArchiveError> {
    let mut tree = match archive::sniff(input)? {
        (Some(_), input) => archive::unpack(input, None, limits)?,
        (None, input) => {
            let mut tree = TreeBuilder::new(None, limits);
            // One byte past the limit is enough to be refused for it.
            let mut bytes = Vec::new();
            input.take(limits.max_skill_md.0.saturating_add(1)).read_to_end(&mut bytes)?;
            if let Some(kind) = mistaken_body(&bytes) {
                return Err(ArchiveError::NotASkill(kind));
            }
            let content = &bytes[..];
            tree.add(SKILL_MD.as_bytes(), ArchiveItem::File { content, executable: false })?;
            tree.finish()?
        }
    };
    let (scope, aliases) = (Scope::default(), BTreeMap::new());
    links::expand(&mut tree, &scope, limits)?;

    let mut finder = Finder::new(&tree, &scope, &aliases, limits);
    finder.max_size = (limits.max_custom_skill, "--max-custom-skill");
    let candidates = finder.candidates()?;
    let Some(outermost) =
        candidates.iter().min_by_key(|candidate| paths::precedence(&candidate.skill_md.path))
    else {
        return Ok(Err(vec![Diagnostic::new(
            DiagnosticCode::NoSkillsFound,
            "The archive holds no SKILL.md. Add one at its root.",
        )]));
    };
    let is_outside =
        |path: &str| outermost.nodes.binary_search_by(|node| node.path.as_str().cmp(path)).is_err();
    if let Some(other) = candidates.iter().find(|candidate| is_outside(&candidate.skill_md.path)) {
        let message = format!(
            "The archive holds another skill, {}. Upload it as a pack.",
            text::quote(&other.skill_md.path)
        );
        return Ok(Err(vec![Diagnostic::new(DiagnosticCode::SkillNotSingle, message)]));
    }

    let (mut entry, revision) = match finder.judge(outermost, name, &[])? {
        Ok(accepted) => accepted,
        Err(report) => return Ok(Err(report.diagnostics)),
    };
    if entry.name != *name {
        let message = format!(
            "The file names the skill `{}`, not `{name}`. Make the two the same.",
            entry.name
        );
        return Ok(Err(vec![
            Diagnostic::new(DiagnosticCode::SkillNameMismatch, message).skill(name),
        ]));
    }
    let revisions = BTreeMap::from([(revision.digest, Arc::new(revision))]);
    let pack = &CUSTOM.parse().expect("it is a valid name");
    let analyser = Analyser {
        tree: &tree,
        scope: &scope,
        pack,
        neighbours: Neighbours::of(std::slice::from_ref(&entry), &[]),
        declared: &BTreeMap::new(),
        aliases: &aliases,
    };
    for (analysis, warnings) in analyser.analyse(&revisions)? {
        entry.analysis = analysis;
        entry.diagnostics.extend(warnings);
    }
    entry.path = format!("{name}/{SKILL_MD}");
    for diagnostic in &mut entry.diagnostics {
        diagnostic.path = Some(entry.path.clone());
    }
    let outside =
        text::quote_all(tree.nodes().iter().map(|node| &node.path).filter(|path| is_outside(path)));
    if !outside.is_empty() {
        let message = format!(
            "These lie outside the skill's folder, and were not stored: {outside}. Move them \
             beside SKILL.md."
        );
        entry.diagnostics.push(Diagnostic::new(DiagnosticCode::FileSkipped, message));
    }
    entry.diagnostics.extend(tree.omissions.diagnostics());
    Ok(Ok(Draft { contents: tree.contents, entries: vec![entry], revisions, ..Draft::default() }))
}

/// Any text can pass for a `SKILL.md`, so the usual mistakes of a client are told apart here.
fn mistaken_body(bytes: &[u8]) -> Option<&'static str> {
    let head = &bytes[..bytes.len().min(1024)];
    let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let is_binary =
        !Encoding::is_utf16(head) && str::from_utf8(bytes).is_err() && head.iter().any(is_control);
    let first_lines = String::from_utf8_lossy(head).to_lowercase();
    let mistakes = [
        (is_binary, "binary, or an archive of another kind"),
        (
            bytes.starts_with(b"--")
                && first_lines.lines().nth(1).is_some_and(|line| line.starts_with("content-")),
            "a form",
        ),
        (
            bytes.starts_with(b"---") && !bytes.contains(&b'\n') && !bytes.contains(&b'\r'),
            "a file that has lost its line breaks",
        ),
        (serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok(), "JSON"),
    ];
    mistakes.into_iter().find(|(applies, _)| *applies).map(|(_, kind)| kind)
}
