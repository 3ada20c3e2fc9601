//! The only door to the YAML parser, so that every use gets the same budget.

use serde::de::DeserializeOwned;
use serde_saphyr::{DuplicateKeyPolicy, NonFiniteFloatPolicy, UserMessageFormatter};

use super::text;

#[derive(Debug)]
pub struct YamlError {
    pub message: String,
    pub line: Option<usize>,
}

/// Parses YAML 1.2, refusing a repeated key.
pub fn parse<T: DeserializeOwned>(yaml: &str) -> Result<T, YamlError> {
    parse_with(yaml, DuplicateKeyPolicy::Error)
}

/// Parses YAML 1.2, keeping the last of a repeated key.
pub fn parse_last_wins<T: DeserializeOwned>(yaml: &str) -> Result<T, YamlError> {
    parse_with(yaml, DuplicateKeyPolicy::LastWins)
}

fn parse_with<T: DeserializeOwned>(yaml: &str, policy: DuplicateKeyPolicy) -> Result<T, YamlError> {
    let mut options = serde_saphyr::options! {
        strict_booleans: true,
        with_snippet: false,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
    };
    options.duplicate_keys = policy;
    // The budget grows with the input, so aliases cannot make a small file costly.
    options.alias_limits.max_total_replayed_events = 1_000 + yaml.len();
    if let Some(budget) = &mut options.budget {
        budget.max_depth = 32;
        budget.max_total_scalar_bytes = 4_096 + 8 * yaml.len();
    }
    serde_saphyr::from_str_with_options(yaml, options).map_err(|error| YamlError {
        message: text::clean(&error.render_with_formatter(&UserMessageFormatter), 300),
        line: error.location().map(|location| location.line() as usize),
    })
}
