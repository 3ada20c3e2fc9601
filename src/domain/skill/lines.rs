//! Reads a `SKILL.md` line by line, for where a YAML parser cannot.

use std::ops::Range;

/// One line: its text without the line ending, and its span with it.
pub struct Line<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

/// Splits at LF, CRLF and a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = rest.find(['\r', '\n']).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        let span = start..text.len().min(start + length + ending);
        start = span.end;
        Some(Line { text: &rest[..length], span })
    })
}

/// Splits a top-level `key: value` line. A missing space and a full-width colon are forgiven.
pub fn key_of(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once([':', '：'])?;
    if key.is_empty() || key.starts_with([' ', '\t', '#', '-']) {
        return None;
    }
    let key = unquote(key.trim_end());
    let is_word = key.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'));
    let is_spaced = value.is_empty() || value.starts_with([' ', '\t']);
    (is_spaced || (is_word && !value.starts_with("//"))).then_some((key, value))
}

/// Drops one pair of quotes, if it encloses the whole value.
pub fn unquote(value: &str) -> &str {
    for quote in ['"', '\''] {
        let Some(inner) = value.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote))
        else {
            continue;
        };
        // In `"a" or "b"` the first inner quote ends a word, so it closes the opening one.
        let closes_early = inner.split_once(quote).is_some_and(|(before, after)| {
            !before.is_empty()
                && !before.ends_with(' ')
                && after.starts_with([' ', ',', ':', '.'])
                && after.contains(quote)
        });
        if !closes_early {
            return inner;
        }
    }
    value
}
