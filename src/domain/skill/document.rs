//! What a `SKILL.md` says about its skill.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::{Map, Value};

use super::frontmatter::Frontmatter;
use super::invocation::{Invocation, has_camel_case_flag, stray_flag};
use super::{Encoding, fence};
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, Severity, text};

pub const LONGEST_DESCRIPTION: usize = 1024;

/// A parsed `SKILL.md`. It depends on the file's bytes alone; the name also depends on the folder.
#[derive(Debug)]
pub struct Document {
    pub encoding: Encoding,
    pub text: String,
    /// The trimmed body's place in `text`.
    pub body: Range<usize>,
    pub frontmatter: Map<String, Value>,
    pub declared_name: Option<String>,
    pub description: Option<String>,
    pub when_to_use: Option<String>,
    pub invocation: Invocation,
    /// Any error among these rejects the skill.
    pub diagnostics: Vec<Diagnostic>,
    name_line: Option<usize>,
    declares_description: bool,
    is_strict: bool,
}

impl Document {
    pub fn parse(bytes: &[u8], limits: &Limits) -> Self {
        Self::parse_as(bytes, Encoding::detect(bytes), limits)
    }

    pub fn parse_as(bytes: &[u8], encoding: Encoding, limits: &Limits) -> Self {
        let decoded = encoding.decode(bytes).into_owned();
        let is_plain_utf8 = decoded.as_bytes() == bytes;
        let mut diagnostics = Vec::from_iter(encoding_warning(bytes, encoding));

        let block = fence::find(&decoded);
        let frontmatter = block.as_ref().map_or_else(Frontmatter::default, |block| {
            read_block(&decoded, block, limits, &mut diagnostics)
        });
        diagnostics.extend(stray_flag(&decoded, block.as_ref(), &frontmatter));
        let body = trimmed(&decoded, block.as_ref().map_or(0, |block| block.body_start));
        let declared = whole_text(&frontmatter, "description", &mut diagnostics);
        let when_to_use = ["whenToUse", "when_to_use"]
            .iter()
            .find_map(|key| whole_text(&frontmatter, key, &mut diagnostics));
        let declares_description = declared.is_some();
        let description =
            declared.or_else(|| inferred_description(&decoded[body.clone()], &mut diagnostics));
        if let Some(length) = description.as_ref().map(|text| text.chars().count())
            && length > LONGEST_DESCRIPTION
        {
            let message = format!(
                "The description has {length} characters. It is kept whole, but some clients drop \
                 a skill past {LONGEST_DESCRIPTION}: shorten it."
            );
            diagnostics.push(
                Diagnostic::new(DiagnosticCode::SkillDescriptionLong, message)
                    .line(frontmatter.line("description")),
            );
        }

        let is_string = |key| {
            frontmatter
                .values
                .get(key)
                .and_then(Value::as_str)
                .is_some_and(|value| !value.is_empty())
        };
        let is_strict = is_plain_utf8
            && !bytes.contains(&0)
            && block.is_some_and(|block| block.is_exact)
            && frontmatter.is_strict
            && !has_camel_case_flag(&frontmatter)
            && is_string("name")
            && is_string("description");
        Self {
            encoding,
            body,
            declared_name: frontmatter.text("name"),
            description,
            when_to_use,
            invocation: Invocation::read(&frontmatter, &mut diagnostics),
            diagnostics,
            name_line: frontmatter.line("name"),
            declares_description,
            is_strict,
            frontmatter: frontmatter.values,
            text: decoded,
        }
    }

    /// Whether a Markdown file outside any skill folder presents itself as a skill.
    pub fn declares_skill(&self) -> bool {
        (self.declared_name.is_some() && self.declares_description)
            || self
                .diagnostics
                .iter()
                .any(|found| found.code == DiagnosticCode::FrontmatterTooLarge)
    }

    /// Whether a harness that parses the file itself would find this skill, under this name.
    pub fn is_portable_as(&self, name: &Name) -> bool {
        self.is_strict && self.frontmatter.get("name").and_then(Value::as_str) == Some(name)
    }

    /// The first valid one of: the frontmatter's name, its alias's target, the folder's name.
    pub fn name(
        &self,
        folder: &str,
        aliases: &BTreeMap<String, Name>,
    ) -> (Option<Name>, Option<Diagnostic>) {
        let declared = self.declared_name.as_deref();
        if let Some(name) = declared.and_then(|name| name.parse().ok()) {
            return (Some(name), None);
        }
        let folder = folder.strip_suffix(".skill").unwrap_or(folder);
        let from_folder = folder.parse::<Name>().ok();
        let fault = match declared {
            Some(name) => format!("{} is not a valid name", text::quote(name)),
            None => "The frontmatter has no name".to_owned(),
        };
        let by_alias = declared.and_then(|name| aliases.get(name));
        let by_alias = by_alias.or_else(|| aliases.get(folder).filter(|_| from_folder.is_none()));

        let (name, diagnostic) = if let Some(name) = by_alias {
            let message = format!("{fault}, so its alias `{name}` is used. Write `name: {name}`.");
            (Some(name.clone()), Diagnostic::new(DiagnosticCode::SkillAliasUsed, message))
        } else if let Some(name) = from_folder {
            let message = format!("{fault}, so the folder's is used. Write `name: {name}`.");
            (Some(name), Diagnostic::new(DiagnosticCode::SkillNameFromFolder, message))
        } else {
            let offer = self.tidied_name(folder).map(|(_, name)| {
                format!(
                    "`tidyNames` (--tidy-names) imports it as `{name}`, and `skillhold check \
                     --fix` writes that into the file. "
                )
            });
            let message = format!(
                "{fault}, and the folder {} cannot stand in. {}Give the skill a \
                 lowercase-and-hyphens name, or add this line under `aliases:` in pack.yaml: {}: \
                 new-name",
                text::quote(folder),
                offer.unwrap_or_default(),
                text::json(&text::clean(declared.unwrap_or(folder), 200)),
            );
            (None, Diagnostic::new(DiagnosticCode::SkillNameInvalid, message))
        };
        (name, Some(diagnostic.line(self.name_line)))
    }

    /// The invalid name that the skill goes by, and the valid one that tidying makes of it.
    pub fn tidied_name<'a>(&'a self, folder: &'a str) -> Option<(&'a str, Name)> {
        let folder = folder.strip_suffix(".skill").unwrap_or(folder);
        let mut written = self.declared_name.as_deref().into_iter().chain([folder]);
        let (old, new) = written.find_map(|old| Some((old, Name::tidy(old)?)))?;
        (old != new.as_str()).then_some((old, new))
    }
}

fn encoding_warning(bytes: &[u8], encoding: Encoding) -> Option<Diagnostic> {
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        let message = "The file is UTF-32, which is not read. Save it as UTF-8.";
        let fault = Diagnostic::new(DiagnosticCode::SkillEncoding, message);
        return Some(fault.severity(Severity::Error));
    }
    if encoding.is_utf8() && Encoding::may_be_iso_2022_jp(bytes) {
        let message = "The file was read as UTF-8, but looks like ISO-2022-JP. Name that with \
                       `encoding` (--encoding), or save it as UTF-8.";
        return Some(Diagnostic::new(DiagnosticCode::SkillEncoding, message));
    }
    let label = encoding.label();
    let message = if encoding.is_legacy() {
        format!(
            "The file is not UTF-8, and was read as {label}, which is a guess. Name its encoding \
             with `encoding` (--encoding), or save it as UTF-8."
        )
    } else if !encoding.is_utf8() || str::from_utf8(bytes).is_err() {
        format!("The file is not valid UTF-8, and was read as {label}. Save it as UTF-8.")
    } else {
        return None;
    };
    // Where one stray byte is all that is wrong, its line is what the author needs.
    let first = bytes.utf8_chunks().next().filter(|_| !Encoding::is_utf16(bytes));
    let line = first.map(|chunk| chunk.valid().matches('\n').count() + 1);
    Some(Diagnostic::new(DiagnosticCode::SkillEncoding, message).line(line))
}

fn read_block(
    decoded: &str,
    block: &fence::Block,
    limits: &Limits,
    diagnostics: &mut Vec<Diagnostic>,
) -> Frontmatter {
    let source = &decoded[block.yaml.clone()];
    if source.len() as u64 > limits.max_frontmatter.0 {
        let message = format!(
            "The frontmatter is over the limit of {} (--max-frontmatter). Move text into the body.",
            limits.max_frontmatter
        );
        diagnostics.push(
            Diagnostic::new(DiagnosticCode::FrontmatterTooLarge, message).line(block.first_line),
        );
        return Frontmatter::default();
    }
    if !block.is_closed {
        let message = "The frontmatter is never closed. Add a line `---` after its last key.";
        diagnostics.push(
            Diagnostic::new(DiagnosticCode::FrontmatterRecovered, message)
                .line(block.first_line - 1),
        );
    }
    Frontmatter::parse(source, block.first_line, diagnostics)
}

fn trimmed(decoded: &str, from: usize) -> Range<usize> {
    let rest = decoded[from..].trim_start_matches(text::is_space);
    let start = decoded.len() - rest.len();
    start..start + text::trim(rest).len()
}

/// A key's text, with the part that YAML would take for a comment.
fn whole_text(
    frontmatter: &Frontmatter,
    key: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<String> {
    let value = frontmatter.text(key);
    let Some(cut) = frontmatter.cut_by_comment(key) else {
        return value;
    };
    let message = "YAML reads ` #` as the start of a comment. The whole line is kept here, but \
                   other tools cut it short: put the value in quotes.";
    diagnostics.push(
        Diagnostic::new(DiagnosticCode::SkillDescriptionComment, message)
            .line(frontmatter.line(key)),
    );
    let whole = value.unwrap_or_default() + cut;
    Some(text::trim(&whole).replace('\0', "\u{fffd}"))
}

fn inferred_description(body: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<String> {
    use pulldown_cmark::{Event, Parser, Tag};

    let paragraph = Parser::new(body).into_offset_iter().find_map(|(event, span)| {
        matches!(event, Event::Start(Tag::Paragraph | Tag::Item))
            .then(|| text::one_line(&body[span]))
    });
    let paragraph = paragraph.filter(|paragraph| !paragraph.is_empty());
    diagnostics.push(match paragraph {
        Some(_) => Diagnostic::new(
            DiagnosticCode::SkillDescriptionInferred,
            "There is no description, so the first paragraph is used. Add `description:` to the \
             frontmatter.",
        ),
        None => Diagnostic::new(
            DiagnosticCode::SkillDescriptionMissing,
            "There is no description, and no paragraph to take one from. Add `description:` to \
             the frontmatter.",
        ),
    });
    // A paragraph can be as long as the file, and is copied into every manifest.
    paragraph.map(|paragraph| text::clean(&paragraph, LONGEST_DESCRIPTION))
}

#[cfg(test)]
mod tests;
