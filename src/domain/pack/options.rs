//! How an upload is to be read.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::paths;
use crate::base::{Diagnostic, DiagnosticCode, text};
use crate::domain::skill::Encoding;

/// The most patterns in `include`, and in `exclude`.
const MOST_PATTERNS: usize = 100;

/// How an upload is read. A version records them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoParams, ToSchema)]
#[into_params(parameter_in = Query)]
#[serde(rename_all = "camelCase", default)]
pub struct ImportOptions {
    /// Take skills from this folder alone. Links and `gather` may still reach the rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subdir: Option<String>,
    /// Take only the skills whose folders match one of these, in `.gitignore` syntax.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub include: Vec<String>,
    /// Leave out the skills whose folders match one of these, and never copy what does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<String>,
    /// Convert each `SKILL.md`, and each name, that is not UTF-8 from the encoding with this WHATWG
    /// label, such as `shift_jis`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[param(value_type = Option<String>)]
    #[schema(value_type = Option<String>)]
    pub encoding: Option<Encoding>,
    /// Make an alias for each invalid name, such as `mail-merge` for `mail_merge`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub tidy_names: bool,
    /// Copy the files that a skill points to outside its folder into it, under `_shared/`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub gather: bool,
    /// Read Claude Code's subagent files, `agents/*.md`, as agents.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub agents: bool,
    /// Look for skills at the top only, as agents do in their own folders.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shallow: bool,
}

impl ImportOptions {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// The first option that is wrong whatever the upload holds, and why.
    pub fn fault(&self) -> Option<(&'static str, String)> {
        let is_sound = |path: &str| paths::is_storable(path) && paths::normalise(path).is_some();
        if self.subdir.as_deref().is_some_and(|subdir| !is_sound(subdir)) {
            let advice = "Give a folder's path inside the upload, with no `..`, as in `skills`.";
            return Some(("subdir", advice.to_owned()));
        }
        [("include", &self.include), ("exclude", &self.exclude)].into_iter().find_map(
            |(option, patterns)| {
                let is_odd = |pattern: &String| pattern.is_empty() || !paths::is_storable(pattern);
                let fault = if patterns.len() > MOST_PATTERNS || patterns.iter().any(is_odd) {
                    format!(
                        "Give up to {MOST_PATTERNS} patterns, each one line of 1 to {} bytes.",
                        paths::LONGEST
                    )
                } else {
                    matcher(patterns).err()?
                };
                Some((option, fault))
            },
        )
    }

    /// As flags of `push`, for people.
    pub fn as_flags(&self) -> Vec<String> {
        let valued = [
            ("subdir", self.subdir.as_slice()),
            ("include", &self.include),
            ("exclude", &self.exclude),
        ];
        let valued = valued
            .into_iter()
            .flat_map(|(flag, values)| values.iter().map(move |value| format!("--{flag} {value}")));
        let encoding = self.encoding.map(|encoding| format!("--encoding {}", encoding.label()));
        let switches = [
            ("--tidy-names", self.tidy_names),
            ("--gather", self.gather),
            ("--agents", self.agents),
            ("shallow", self.shallow),
        ];
        let switches = switches.into_iter().filter(|(_, is_on)| *is_on);
        valued.chain(encoding).chain(switches.map(|(flag, _)| flag.to_owned())).collect()
    }
}

pub(super) fn matcher(patterns: &[String]) -> Result<Gitignore, String> {
    let fault = |error: ignore::Error| {
        format!("{}. Write it as in a `.gitignore`.", text::clean(&error.to_string(), 300))
    };
    let mut builder = GitignoreBuilder::new(".");
    for pattern in patterns {
        // A shell completes `./skills`, which git would match with nothing.
        let pattern = if pattern.starts_with("./") { &pattern[1..] } else { pattern };
        builder.add_line(None, pattern).map_err(fault)?;
    }
    builder.build().map_err(fault)
}

/// The warning for a manifest that `encoding` would have settled.
pub(super) fn guessed_encoding(path: &str) -> Diagnostic {
    let message = "The file is not UTF-8, so reading it took a guess. Name its encoding with \
                   `encoding` (--encoding), or save it as UTF-8.";
    Diagnostic::new(DiagnosticCode::FileEncoding, message).path(&text::clean(path, paths::LONGEST))
}
