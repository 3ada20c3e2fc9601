//! Helpers for text that users wrote.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

/// JavaScript's idea of whitespace, which harnesses use: with U+FEFF, without U+0085.
pub fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Makes each run of whitespace one space, and trims.
pub fn one_line(text: &str) -> String {
    text.split(is_space).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Makes text safe to store or show: no control characters, and `max` characters at most.
pub fn clean(text: &str, max: usize) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let mut cleaned: String = chars.by_ref().take(max).collect();
    if chars.next().is_some() {
        cleaned.pop();
        cleaned.push('…');
    }
    cleaned
}

/// Keeps text from opening or closing the tags around it.
pub fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Keeps a spreadsheet from running a cell that starts like a formula, and keeps it on one line.
pub fn without_formula(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control(), " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// The same for text that a spreadsheet may meet unquoted, and would join rows after if it starts
/// with a quotation mark.
pub fn spreadsheet_cell(text: &str) -> String {
    let text = without_formula(text);
    if text.trim_start().starts_with('"') { format!("'{text}") } else { text }
}

/// Replaces each lone surrogate escape in JSON, which JavaScript writes and Rust's strings cannot
/// hold.
pub fn mend_surrogates(mut json: String) -> String {
    let unit = |json: &str, at: usize| {
        u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok()
    };
    let mut at = 0;
    while let Some(offset) =
        json.as_bytes().get(at..).and_then(|rest| rest.iter().position(|&byte| byte == b'\\'))
    {
        at += offset;
        at += match (unit(&json, at), unit(&json, at + 6)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => 12,
            (Some(0xd800..=0xdfff), _) => {
                json.replace_range(at + 2..at + 6, "fffd");
                6
            }
            _ => 2,
        };
    }
    json
}

/// Sets users' text apart inside a message.
pub fn quote(text: &str) -> String {
    format!("`{}`", clean(text, 200))
}

/// Quotes the first few items, and counts the rest.
pub fn quote_all(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<_> = items.by_ref().take(10).map(|item| quote(&item.to_string())).collect();
    match items.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Reads JSON of any shape. Parsed, it can take a hundred times its size, so it is measured first.
pub fn small_json<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    const LARGEST: usize = 64 << 10;
    let json = Box::<RawValue>::deserialize(deserializer)?;
    if json.get().len() > LARGEST {
        return Err(D::Error::custom("it is over the limit of 64 KiB; keep the rest elsewhere"));
    }
    serde_json::from_str(json.get()).map_err(D::Error::custom)
}

/// A JSON object of numbers, each to its last digit, which `serde_json` alone may round. A value
/// that is no number becomes NaN.
pub fn exact_numbers<'de, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<BTreeMap<String, f64>>, D::Error> {
    let written = Option::<BTreeMap<String, Box<RawValue>>>::deserialize(field)?;
    let parse = |(name, raw): (_, Box<RawValue>)| (name, raw.get().parse().unwrap_or(f64::NAN));
    Ok(written.map(|numbers| numbers.into_iter().map(parse).collect()))
}

/// Compact JSON for one of this crate's own types.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have string keys and infallible serialisers")
}

/// Rows as CSV that is safe to open in a spreadsheet. Some split at semicolons, so what follows one
/// is guarded as well.
pub fn csv<C: AsRef<str>>(rows: impl IntoIterator<Item = impl IntoIterator<Item = C>>) -> Vec<u8> {
    let guarded =
        |cell: C| Vec::from_iter(cell.as_ref().split(';').map(spreadsheet_cell)).join(";");
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for cells in rows {
        writer.write_record(cells.into_iter().map(guarded)).expect("rows are of one length");
    }
    writer.into_inner().expect("memory takes any write")
}
