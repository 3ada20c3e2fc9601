//! Parses frontmatter as YAML, and key by key where that fails.

use serde_json::{Map, Value};

use super::lines::{key_of, lines, unquote};
use crate::base::{Diagnostic, DiagnosticCode, text, yaml};

#[derive(Debug, Default)]
pub struct Frontmatter {
    pub values: Map<String, Value>,
    /// A strict YAML parser reads it.
    pub is_strict: bool,
    fields: Vec<Field>,
}

/// A top-level key with its source text.
#[derive(Debug)]
pub struct Field {
    pub key: String,
    pub line: usize,
    /// What follows the colon, then each line that continues it.
    pub source: Vec<String>,
}

impl Frontmatter {
    pub fn parse(source: &str, first_line: usize, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let parsed = yaml::parse::<Value>(source);
        let is_spaced_well = parsed.as_ref().is_ok_and(has_plain_keys);
        if let Some(plain) = (!is_spaced_well).then(|| yaml::respaced(source)).flatten() {
            let message = "The frontmatter has no-break spaces, which YAML takes for letters. They \
                           were read as plain ones: replace them.";
            let line = lines(source).position(|line| line.text.contains(yaml::is_odd_space));
            let warning = Diagnostic::new(DiagnosticCode::FrontmatterRecovered, message);
            diagnostics.push(warning.line(line.map(|line| first_line + line)));
            let frontmatter = Self::of(&plain, yaml::parse(&plain), first_line, diagnostics);
            return Self { is_strict: false, ..frontmatter };
        }
        Self::of(source, parsed, first_line, diagnostics)
    }

    fn of(
        source: &str,
        parsed: Result<Value, yaml::YamlError>,
        first_line: usize,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let fields = split(source, first_line);
        let error = match parsed {
            Ok(Value::Object(values)) => {
                return Self { values, is_strict: yaml::is_indented(source), fields };
            }
            Ok(Value::Null) => return Self::default(),
            Ok(_) => None,
            Err(error) if error.is_runaway => {
                let message = "The frontmatter nests or repeats aliases past the limit. Write its \
                               values out plainly.";
                diagnostics.push(
                    Diagnostic::new(DiagnosticCode::FrontmatterTooLarge, message).line(first_line),
                );
                return Self::default();
            }
            Err(error) => Some(error),
        };
        let line =
            error.and_then(|error| error.line).map_or(first_line, |line| first_line + line - 1);

        let values = if let Ok(Value::Object(values)) = yaml::parse_last_wins(source) {
            let message = "A key is repeated, and the last one was used. Remove the others.";
            diagnostics
                .push(Diagnostic::new(DiagnosticCode::FrontmatterDuplicateKey, message).line(line));
            values
        } else {
            let message = "The frontmatter is not valid YAML, so it was read key by key. Put the \
                           value on this line in quotes.";
            diagnostics
                .push(Diagnostic::new(DiagnosticCode::FrontmatterRecovered, message).line(line));
            fields.iter().map(|field| (field.key.clone(), field.recover())).collect()
        };
        Self { values, is_strict: false, fields }
    }

    /// A key's value as trimmed text: the source's, where YAML made something else of it.
    pub fn text(&self, key: &str) -> Option<String> {
        let value = match (self.values.get(key)?, self.field(key)) {
            (Value::String(value), _) => value.clone(),
            (Value::Null, _) => return None,
            (_, Some(field)) if field.is_plain() => without_comment(&field.joined()).to_owned(),
            (_, Some(field)) => field.joined(),
            (value, None) => value.to_string(),
        };
        // PostgreSQL stores no NUL, and no harness wants one.
        Some(text::trim(&value).replace('\0', "\u{fffd}")).filter(|value| !value.is_empty())
    }

    /// The end of a plain value that YAML took for a comment, from its ` #` on.
    pub fn cut_by_comment(&self, key: &str) -> Option<&str> {
        let field = self.field(key).filter(|field| field.is_plain())?;
        let last = field.content().last().or(field.source.first().map(String::as_str))?.trim_end();
        let cut = &last[without_comment(last).len()..];
        let was_kept = self.text(key).is_some_and(|value| value.ends_with(cut.trim_start()));
        (!cut.is_empty() && !was_kept).then_some(cut)
    }

    pub fn line(&self, key: &str) -> Option<usize> {
        self.field(key).map(|field| field.line)
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The lines, less an indent that they all share.
    pub fn dedented(source: &str) -> impl Iterator<Item = &str> {
        let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let all = lines(source).map(|line| line.text);
        let margin = all.clone().filter(|line| is_content(line)).map(indent_of).min().unwrap_or(0);
        all.map(move |line| &line[indent_of(line).min(margin)..])
    }

    fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().rfind(|field| field.key == key)
    }
}

impl Field {
    fn recover(&self) -> Value {
        match yaml::parse_last_wins::<Value>(&format!("key: {}\n", self.source.join("\n"))) {
            Ok(Value::Object(mut alone)) if alone.len() == 1 => {
                alone.remove("key").unwrap_or_default()
            }
            _ => Value::String(unquote(&self.joined()).to_owned()),
        }
    }

    fn content(&self) -> impl Iterator<Item = &str> {
        self.source.iter().map(String::as_str).filter(|line| is_content(line))
    }

    fn joined(&self) -> String {
        let is_block_header = |line: &&str| matches!(*line, "|" | "|-" | "|+" | ">" | ">-" | ">+");
        let lines = self.source.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
        lines.skip_while(is_block_header).collect::<Vec<_>>().join(" ")
    }

    fn is_plain(&self) -> bool {
        let first = self.content().next().unwrap_or_default().trim_start();
        !first.starts_with(['"', '\'', '|', '>', '[', '{', '&', '*', '!'])
    }
}

/// An indent of no-break spaces is valid YAML, and makes its line a key at the top.
fn has_plain_keys(parsed: &Value) -> bool {
    parsed
        .as_object()
        .is_some_and(|keys| keys.keys().all(|key| !key.starts_with(yaml::is_odd_space)))
}

fn split(source: &str, first_line: usize) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    for (offset, line) in Frontmatter::dedented(source).enumerate() {
        if let Some((key, value)) = key_of(line) {
            let source = vec![value.to_owned()];
            fields.push(Field { key: key.to_owned(), line: first_line + offset, source });
        } else if let Some(field) = fields.last_mut() {
            let is_continuation = line.is_empty() || line.starts_with([' ', '\t', '-', ']', '}']);
            // A description that was wrapped without an indent is still the description.
            if is_continuation || (field.key == "description" && !line.starts_with('#')) {
                field.source.push(line.to_owned());
            }
        }
    }
    fields
}

/// Neither blank nor a comment.
fn is_content(line: &str) -> bool {
    !line.trim().is_empty() && !line.trim_start().starts_with('#')
}

fn without_comment(line: &str) -> &str {
    let comment = [line.find(" #"), line.find("\t#")].into_iter().flatten().min();
    comment.map_or(line, |start| line[..start].trim_end())
}
