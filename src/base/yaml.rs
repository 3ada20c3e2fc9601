//! The only user of the YAML parser, so that every use gets the same budget.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_saphyr::granit_parser::{Event, Parser};
use serde_saphyr::{DuplicateKeyPolicy, NonFiniteFloatPolicy, Options, UserMessageFormatter};

use super::text;

/// Where a space is part of the syntax: in an indent, around punctuation, and at a line's end.
static SPACING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?mR)^[\p{Zs}-]+|[:,\[{]\p{Zs}+|\p{Zs}+(?:[#\]}]|$)").expect("it is valid")
});

#[derive(Debug)]
pub struct YamlError {
    pub message: String,
    pub line: Option<usize>,
    /// It nests or repeats itself past the budget, as no honest file does.
    pub is_runaway: bool,
}

/// Parses YAML 1.2, refusing a repeated key.
pub fn parse<T: DeserializeOwned>(yaml: &str) -> Result<T, YamlError> {
    parse_with(yaml, DuplicateKeyPolicy::Error)
}

/// Like `parse`, for a file that someone may have pasted from a web page or a chat, which turn
/// spaces into no-break ones.
pub fn parse_pasted<T: DeserializeOwned>(yaml: &str) -> Result<T, YamlError> {
    if text::trim(yaml).starts_with("```") {
        let message = "the file is wrapped in a Markdown code fence; remove the ``` lines".into();
        return Err(YamlError { message, line: Some(1), is_runaway: false });
    }
    parse(yaml).or_else(|error| respaced(yaml).map_or(Err(error), |plain| parse(&plain)))
}

/// The text with plain spaces where its syntax has no-break ones. `None` if it has none there.
pub fn respaced(yaml: &str) -> Option<String> {
    let plain = SPACING.replace_all(yaml, |found: &Captures| found[0].replace(is_odd_space, " "));
    (plain != yaml).then(|| plain.into_owned())
}

/// A character that looks like a space, and that YAML takes for a letter.
pub fn is_odd_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii() && !matches!(c, '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Parses YAML 1.2, keeping the last of a repeated key.
pub fn parse_last_wins<T: DeserializeOwned>(yaml: &str) -> Result<T, YamlError> {
    parse_with(yaml, DuplicateKeyPolicy::LastWins)
}

/// Whether wrapped strings and lists are indented, as other parsers require. A closing bracket need
/// not be.
pub fn is_indented(yaml: &str) -> bool {
    let pad = |line: &str| if line.trim_start().starts_with([']', '}']) { " " } else { "" };
    let padded: String = yaml.split_inclusive('\n').flat_map(|line| [pad(line), line]).collect();
    let mut options = options(&padded);
    options.strict_indentation = true;
    serde_saphyr::from_str_with_options::<IgnoredAny>(&padded, options).is_ok()
}

/// The line of a field such as `agents.coder.skills[1]`, or of the nearest one around it that is
/// there.
pub fn line_of(yaml: &str, field: &str) -> Option<usize> {
    let wanted: Vec<_> = field.split(['.', '[', ']']).filter(|step| !step.is_empty()).collect();
    // For each open collection: whether it is a mapping, how many nodes it has had, and its current
    // step.
    let mut open: Vec<(bool, usize, String)> = Vec::new();
    let mut line = None;
    for (event, span) in Parser::new_from_str(yaml).map_while(Result::ok) {
        if matches!(event, Event::MappingEnd { .. } | Event::SequenceEnd { .. }) {
            open.pop();
            continue;
        }
        let is_node = matches!(
            event,
            Event::Scalar { .. }
                | Event::Alias { .. }
                | Event::MappingStart { .. }
                | Event::SequenceStart { .. }
        );
        if let Some((is_mapping, nodes, step)) = open.last_mut().filter(|_| is_node) {
            let starts_step = !*is_mapping || *nodes % 2 == 0;
            if starts_step {
                *step = match &event {
                    Event::Scalar { value, .. } if *is_mapping => value.to_string(),
                    _ => nodes.to_string(),
                };
            }
            *nodes += 1;
            if starts_step
                && open.len() <= wanted.len()
                && open.iter().zip(&wanted).all(|((.., step), wanted)| step == wanted)
            {
                line = Some(span.start.line());
            }
        }
        if matches!(event, Event::MappingStart { .. } | Event::SequenceStart { .. }) {
            open.push((matches!(event, Event::MappingStart { .. }), 0, String::new()));
        }
    }
    line
}

/// YAML for one of this crate's own types.
pub fn write(value: &impl serde::Serialize) -> Result<String, serde_saphyr::SerializeError> {
    serde_saphyr::to_string(value)
}

fn options(yaml: &str) -> Options {
    let mut options = serde_saphyr::options! {
        strict_booleans: true,
        allow_numeric_underscores: false,
        with_snippet: false,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
    };

    // The budget grows with the input, so aliases cannot make a small file costly.
    options.alias_limits.max_total_replayed_events = 1_000 + yaml.len();
    if let Some(budget) = &mut options.budget {
        budget.max_depth = 32;
        budget.enforce_alias_anchor_ratio = false;
        budget.max_total_scalar_bytes = 4_096 + 8 * yaml.len();
    }
    options
}

fn parse_with<T: DeserializeOwned>(yaml: &str, policy: DuplicateKeyPolicy) -> Result<T, YamlError> {
    let mut options = options(yaml);
    options.duplicate_keys = policy;
    serde_saphyr::from_str_with_options(yaml, options).map_err(|error| YamlError {
        message: describe(&error),
        is_runaway: is_runaway(&error),
        line: error.location().map(|location| location.line() as usize),
    })
}

/// The parser's message, with Rust's names of types put into words.
fn describe(error: &serde_saphyr::Error) -> String {
    static INTEGER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"invalid [iu](8|16|32|64|size)\b").expect("it is valid"));
    let message = error.render_with_formatter(&UserMessageFormatter);
    let advice = "expected a whole number of ordinary size, in digits alone and without quotes,";
    text::clean(&INTEGER.replace(&message, advice), 300)
}

/// Whether the parser ran out of budget. It wraps such errors in others, so only the message tells.
fn is_runaway(error: &serde_saphyr::Error) -> bool {
    let message = error.to_string();
    ["budget breached", "alias replay", "alias expansion", "recursion limit"]
        .iter()
        .any(|sign| message.contains(sign))
}
