//! `skill://<name>/<path>`.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use rmcp::ErrorData;

use crate::base::text;

const SCHEME: &str = "skill://";
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn of(name: &str, path: &str) -> String {
    format!("{SCHEME}{name}/{}", utf8_percent_encode(path, ESCAPED))
}

/// The name, and the path, which is empty for the skill's folder.
pub fn parse(uri: &str) -> Result<(&str, String), ErrorData> {
    let parts = uri.strip_prefix(SCHEME).map(|rest| rest.split_once('/').unwrap_or((rest, "")));
    let decoded = parts.and_then(|(name, path)| {
        Some((name, percent_decode_str(path).decode_utf8().ok()?.into_owned()))
    });
    decoded.ok_or_else(|| refuse(uri, "is no skill's address. Write `skill://<name>/<path>`"))
}

pub fn refuse(uri: &str, fault: &str) -> ErrorData {
    ErrorData::invalid_params(format!("{} {fault}.", text::quote(uri)), None)
}
