//! Writes to the terminal. Skills are untrusted, so their text never reaches it with control
//! characters.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use chrono::{DateTime, SecondsFormat, Utc};
use serde::Serialize;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::base::{Diagnostic, text};

/// Past this many, items are counted and not listed, unless all are asked for.
pub const FEW: usize = 10;

/// The command has said what is wrong already, and only the exit status is left to set.
#[derive(Debug, thiserror::Error)]
#[error("reported above")]
pub struct Reported;

pub fn write(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // As when piped into `head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

pub fn text(text: &str) -> Result<()> {
    write(format!("{}\n", harmless(text.trim_end())).as_bytes())
}

pub fn json(value: &impl Serialize) -> Result<()> {
    write(format!("{}\n", serde_json::to_string_pretty(value)?).as_bytes())
}

/// Prints a value: as JSON, or as `describe` tells it.
pub fn show<T: Serialize>(
    as_json: bool,
    value: &T,
    describe: impl FnOnce(&T) -> String,
) -> Result<()> {
    if as_json { json(value) } else { text(&describe(value)) }
}

/// A skill's own bytes: untouched into a pipe or a file, made harmless for a terminal.
pub fn content(bytes: &[u8]) -> Result<()> {
    if io::stdout().is_terminal() { text(&String::from_utf8_lossy(bytes)) } else { write(bytes) }
}

/// A remark for the person, which a script that reads our output should not get.
pub fn note(note: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(note.trim_end()));
}

/// Formats diagnostics, one indented line for each.
pub fn diagnostics<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
    let line = |diagnostic: &Diagnostic| {
        let severity = if diagnostic.is_error() { "error" } else { "warning" };
        let place = match (&diagnostic.path, diagnostic.line, diagnostic.index) {
            (Some(path), Some(line), _) => format!("{path}:{line}: "),
            (Some(path), None, _) => format!("{path}: "),
            (None, _, Some(index)) => format!("assignment {}: ", index + 1),
            (None, _, None) => String::new(),
        };
        format!("  {severity}: {place}{} [{}]\n", diagnostic.message, diagnostic.code)
    };
    diagnostics.into_iter().map(line).collect()
}

/// The same for a worker's warnings, of which a broad grant may have hundreds.
pub fn summed_diagnostics(all: &[Diagnostic]) -> String {
    let summed = Diagnostic::sum_up(all);
    let hint = if summed.len() < all.len() { "  --json lists them all.\n" } else { "" };
    diagnostics(&summed) + hint
}

pub fn table<const N: usize>(
    heads: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = rows.into_iter().map(|row| row.map(|cell| text::one_line(&cell)));
    columns(&std::iter::once(heads.map(str::to_owned)).chain(rows).collect::<Vec<_>>())
}

/// Formats labelled values, leaving out the empty ones.
pub fn fields<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let filled = fields.into_iter().filter(|(_, value)| !value.is_empty());
    columns(
        &filled
            .map(|(label, value)| [format!("{label}:"), text::one_line(&value)])
            .collect::<Vec<_>>(),
    )
}

/// Cuts text to a width in terminal cells.
pub fn shorten(text: &str, most: usize) -> String {
    let line = text::one_line(text);
    if line.width() <= most {
        return line;
    }
    let mut width = 0;
    let kept = line.chars().take_while(|c| {
        width += c.width().unwrap_or(1);
        width < most
    });
    kept.chain(['…']).collect()
}

pub fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub fn joined(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Lists `most` items, and counts the rest.
pub fn first(items: impl ExactSizeIterator<Item = impl Display>, most: usize) -> String {
    let more = items.len().checked_sub(most).filter(|more| *more > 0);
    joined(items.take(most)) + &or_blank(more.map(|more| format!(" and {more} more")))
}

pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn time(at: DateTime<Utc>) -> String {
    at.to_rfc3339_opts(SecondsFormat::Secs, true)
}

/// Aligns rows of equal length into columns.
pub fn columns(rows: &[impl AsRef<[String]>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row.as_ref()[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, |row| row.as_ref().len())).map(width).collect();
    let line = |row: &[String]| {
        let padded: String = row
            .iter()
            .zip(&widths)
            .map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width() + 2)))
            .collect();
        format!("{}\n", padded.trim_end())
    };
    rows.iter().map(|row| line(row.as_ref())).collect()
}

fn harmless(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
