//! Who may load a skill. A flag that is not understood rejects the skill, since a guess could open
//! what its author closed.

use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::frontmatter::Frontmatter;
use super::lines::lines;
use super::{Encoding, fence};
use crate::base::{Diagnostic, DiagnosticCode, text};

pub const MODEL_FLAG: &str = "disable-model-invocation";
pub const USER_FLAG: &str = "user-invocable";
/// Codex keeps its flag in a file beside `SKILL.md`.
pub const CODEX_POLICY_FILES: [&str; 2] = ["agents/openai.yaml", "agents/openai.yml"];
/// Below this, a line that looks like an invocation flag is taken for an example in the body.
const LINES_OF_A_HEADER: usize = 100;

/// Who may load a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Invocation {
    pub model_invocable: bool,
    pub user_invocable: bool,
}

/// What a key means, however it is spelled.
#[derive(Clone, Copy)]
pub struct Flag {
    /// The key that harnesses read.
    pub proper_key: &'static str,
    /// Whether `true` closes the skill.
    pub is_negative: bool,
}

impl Flag {
    pub fn of_key(key: &str) -> Option<Self> {
        let letters = key.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let (proper_key, is_negative) = match letters.replace("invok", "invoc").as_str() {
            "disablemodelinvocation" => (MODEL_FLAG, true),
            "modelinvocable" | "allowimplicitinvocation" => (MODEL_FLAG, false),
            "disableuserinvocation" => (USER_FLAG, true),
            "userinvocable" => (USER_FLAG, false),
            _ => return None,
        };
        Some(Self { proper_key, is_negative })
    }

    /// `None` for a value that is no boolean.
    fn opens(self, value: &str) -> Option<bool> {
        match value.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Some(!self.is_negative),
            "false" | "no" | "off" | "0" => Some(self.is_negative),
            _ => None,
        }
    }
}

impl Invocation {
    pub fn is_closed(self) -> bool {
        !self.model_invocable && !self.user_invocable
    }

    /// The value of a flag, under its proper key, that says this.
    pub(super) fn value_of(self, proper_key: &str) -> bool {
        if proper_key == MODEL_FLAG { !self.model_invocable } else { self.user_invocable }
    }

    /// Reads the flags at the top of the frontmatter, and those under `metadata` or `policy`.
    pub(super) fn read(frontmatter: &Frontmatter, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let (mut model, mut user) = (None, None);
        for Setting { flag, key, value, line } in settings(frontmatter) {
            let mut report =
                |code, message| diagnostics.push(Diagnostic::new(code, message).line(line));
            let (shown, proper) = (text::quote(&key), flag.proper_key);
            let Some(is_open) = flag.opens(&value) else {
                let message =
                    format!("{shown} is {}. Write `true` or `false`.", text::quote(&value));
                report(DiagnosticCode::SkillInvocationInvalid, message);
                continue;
            };
            let earlier = if proper == MODEL_FLAG { &mut model } else { &mut user };
            let (first, was_open) = earlier.get_or_insert((shown.clone(), is_open));
            if *was_open != is_open {
                let message = format!("{first} and {shown} disagree. Keep `{proper}` alone.");
                report(DiagnosticCode::SkillInvocationInvalid, message);
            } else if key != proper {
                let message = format!(
                    "{shown} is honoured here, but harnesses do not read it. Write \
                     `{proper}: {}` at the top of the frontmatter.",
                    is_open != (proper == MODEL_FLAG)
                );
                report(DiagnosticCode::SkillInvocationSpelling, message);
            }
        }
        Self {
            model_invocable: model.is_none_or(|(_, is_open)| is_open),
            user_invocable: user.is_none_or(|(_, is_open)| is_open),
        }
    }

    /// Keeps the skill from models if its `agents/openai.yaml` does. That file never opens one.
    pub fn apply_codex_policy(&mut self, file: &[u8]) -> Result<(), Box<Diagnostic>> {
        // Found by its name alone, so that no slip in the YAML around it can hide it.
        static SETTING: LazyLock<Regex> = LazyLock::new(|| {
            let key = "allow[_-]?implicit[_-]?invocation";
            Regex::new(&format!(r#"(?imR)^[^#\r\n]*?{key}["']?\s*[:=]\s*["']?(\w*)"#))
                .expect("it is valid")
        });
        let flag = Flag { proper_key: MODEL_FLAG, is_negative: false };
        for found in SETTING.captures_iter(&Encoding::detect(file).decode(file)) {
            self.model_invocable &= flag.opens(&found[1]).ok_or_else(|| {
                let value = text::quote(&found[1]);
                let message =
                    format!("`allow_implicit_invocation` is {value}. Write `true` or `false`.");
                Diagnostic::new(DiagnosticCode::SkillInvocationInvalid, message)
            })?;
        }
        Ok(())
    }
}

/// One flag as the frontmatter has it.
struct Setting {
    flag: Flag,
    key: String,
    value: String,
    line: Option<usize>,
}

fn settings(frontmatter: &Frontmatter) -> impl Iterator<Item = Setting> {
    let at_top = frontmatter.values.keys().filter_map(|key| {
        Some(Setting {
            flag: Flag::of_key(key)?,
            key: key.clone(),
            value: frontmatter.text(key).unwrap_or_default(),
            line: frontmatter.line(key),
        })
    });
    let nested = ["metadata", "policy"].into_iter().flat_map(move |parent| {
        let flags = frontmatter.values.get(parent).into_iter().flat_map(flags_in);
        flags.map(move |(flag, key, value)| Setting {
            flag,
            key: format!("{parent}.{key}"),
            value,
            line: frontmatter.line(parent),
        })
    });
    at_top.chain(nested)
}

/// Each flag of a mapping, with its key and its value.
fn flags_in(mapping: &Value) -> impl Iterator<Item = (Flag, String, String)> {
    mapping.as_object().into_iter().flatten().filter_map(|(key, value)| {
        let flag = Flag::of_key(key)?;
        let value = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        Some((flag, key.clone(), value))
    })
}

/// DeepSeek Harness drops a skill that has one of these keys.
pub(super) fn has_camel_case_flag(frontmatter: &Frontmatter) -> bool {
    ["disableModelInvocation", "modelInvocable", "userInvocable"]
        .iter()
        .any(|key| frontmatter.values.contains_key(*key))
}

/// A line that was meant as an invocation flag, but that damaged frontmatter has made into prose or
/// part of a value.
pub(super) fn stray_flag(
    decoded: &str,
    block: Option<&fence::Block>,
    frontmatter: &Frontmatter,
) -> Option<Diagnostic> {
    let searched = match block {
        Some(block) if block.is_closed && frontmatter.is_strict => return None,
        Some(block) if block.is_closed => &decoded[..block.yaml.end],
        _ => decoded,
    };
    let read = text::json(&frontmatter.values);
    let is_stray = |line: &str| {
        let key = line.split_once([':', '=']).map_or("", |(key, _)| key.trim());
        key.chars().all(|c| c.is_ascii_alphabetic() || matches!(c, '-' | '_'))
            && Flag::of_key(key).is_some()
            && !read.contains(&format!("{key}\":"))
    };
    let position = lines(searched).take(LINES_OF_A_HEADER).position(|line| is_stray(line.text))?;
    let message = "This line is not read as a key, so it would have no effect. Put it, with no \
                   indent and as `key: value`, between two `---` lines at the top of the file.";
    Some(Diagnostic::new(DiagnosticCode::SkillInvocationInvalid, message).line(position + 1))
}
