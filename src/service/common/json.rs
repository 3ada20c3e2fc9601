//! Reads a request's JSON, and names the field that is wrong.

use serde::de::DeserializeOwned;

use crate::base::{Diagnostic, DiagnosticCode, ErrorCode, text};
use crate::service::error::{Error, Result};

pub fn parse_json<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let unreadable = |error: serde_json::Error| {
        Error::new(ErrorCode::JsonInvalid, format!("The body is not JSON: {error}. Correct it."))
    };
    // serde would fill a struct from an array, and `[]` would then wipe a definition.
    if !bytes.trim_ascii_start().starts_with(b"{") {
        fault_in_start(bytes).map_or(Ok(()), Err).map_err(unreadable)?;
        serde_json::from_slice::<serde::de::IgnoredAny>(bytes).map_err(unreadable)?;
        return Err(Error::new(ErrorCode::FieldInvalid, "The body must be a JSON object."));
    }
    let mut json = serde_json::Deserializer::from_slice(bytes);
    let value = serde_path_to_error::deserialize(&mut json).map_err(|error| {
        let path = text::clean(&error.path().to_string(), 200);
        let error = error.into_inner();
        if let Some(error) = fault_in_start(bytes) {
            return unreadable(error);
        }
        if !error.is_data() {
            return unreadable(error);
        }
        let fault = text::clean(&error.to_string(), 500);
        let code = if fault.starts_with("unknown field") {
            DiagnosticCode::UnknownField
        } else {
            DiagnosticCode::FieldInvalid
        };
        let diagnostic = match path.as_str() {
            "." => Diagnostic::new(code, format!("The body is wrong: {fault}.")),
            path => Diagnostic::new(code, format!("`{path}`: {fault}.")).path(path),
        };
        Error::of(vec![diagnostic.line(error.line())])
    })?;
    json.end().map_err(unreadable)?;
    Ok(value)
}

/// Only building a value shows that it is too deep, and building a whole body could take hundreds
/// of megabytes.
fn fault_in_start(bytes: &[u8]) -> Option<serde_json::Error> {
    serde_json::from_slice::<serde_json::Value>(&bytes[..bytes.len().min(64 << 10)])
        .err()
        .filter(serde_json::Error::is_syntax)
}
