//! The forms in which models write a list of skills.

use serde_json::Value;

use crate::base::text;

/// The most names that one reported call is recorded with.
pub const MOST_NAMES: usize = 64;

/// An array, a JSON array inside a string, or a string split by commas, semicolons or line breaks.
pub fn split_names(value: &Value) -> Vec<String> {
    let names: Vec<String> = match value {
        Value::Array(names) => names.iter().filter_map(Value::as_str).map(str::to_owned).collect(),
        Value::String(list) => serde_json::from_str(list)
            .unwrap_or_else(|_| list.split([',', ';', '\n']).map(str::to_owned).collect()),
        _ => Vec::new(),
    };
    names.iter().map(|name| text::trim(name).to_owned()).filter(|name| !name.is_empty()).collect()
}
