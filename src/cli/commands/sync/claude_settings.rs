//! Puts our hooks into Claude Code's settings, and leaves all else there as it is.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::harness::Harness;
use crate::cli::files;

/// Among the words of each of our hooks, as its folder is.
pub const MARK: &str = "--from-hook";

/// Each event, with its matcher.
const EVENTS: [(&str, &str); 3] =
    [("SessionStart", "startup|resume"), ("PostToolUse", "Skill"), ("UserPromptExpansion", "")];
const TIMEOUT_SECONDS: u32 = 60;

/// For each event, groups of hooks.
type Hooks = IndexMap<String, Vec<Value>>;

/// Replaces the hooks for `folder` with ones that run `command`, if any. Returns the file, and
/// whether it has changed.
pub fn set_hooks(folder: &Path, command: Option<&[String]>) -> Result<(PathBuf, bool)> {
    let file = settings_file(folder)?;
    let place = file.display();
    let old = match fs::read_to_string(&file) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        read => read.with_context(|| format!("cannot read {place}"))?,
    };
    let command = command.map(|words| shlex::try_join(words.iter().map(String::as_str)));
    // A wrong command line exits with 2, which Claude Code would take for a refusal of the prompt.
    let command = command.transpose()?.map(|command| format!("{command} || exit 1"));
    let new = edit(&old, folder, command.as_deref()).with_context(|| {
        format!("{place} is not as Claude Code writes it, so it was left alone; correct it")
    })?;
    if let Some(new) = &new {
        let mode = file.metadata().map_or(0o644, |found| found.mode());
        fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| files::replace(&file, new.as_bytes(), mode))
            .with_context(|| format!("cannot write {place}"))?;
    }
    Ok((file, new.is_some()))
}

/// Whether it is the `.claude/skills` of a project, and not the person's own.
pub fn is_of_a_project(folder: &Path) -> Result<bool> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let own = real(&Harness::Claude.settings_folder()?);
    Ok(folder.ends_with(".claude/skills") && folder.parent().is_some_and(|it| real(it) != own))
}

/// A project's folder gets hooks in that project alone, in the file that is not committed.
fn settings_file(folder: &Path) -> Result<PathBuf> {
    Ok(match is_of_a_project(folder)? {
        true => folder.with_file_name("settings.local.json"),
        false => Harness::Claude.settings_folder()?.join("settings.json"),
    })
}

/// `None` if nothing is to change.
fn edit(text: &str, folder: &Path, command: Option<&str>) -> Result<Option<String>> {
    let text = Some(text.trim_start_matches('\u{feff}')).filter(|text| !text.trim().is_empty());
    let mut settings: IndexMap<String, Box<RawValue>> = serde_json::from_str(text.unwrap_or("{}"))?;
    let old: Hooks = serde_json::from_str(settings.get("hooks").map_or("{}", |it| it.get()))
        .context("its `hooks` are not lists by event")?;

    let mut hooks = old.clone();
    for (event, matcher) in EVENTS {
        let groups = hooks.entry(event.to_owned()).or_default();
        groups.retain_mut(|group| remove_ours(group, folder));
        groups.extend(command.map(|command| {
            let hook = json!({ "type": "command", "command": command, "timeout": TIMEOUT_SECONDS });
            json!({ "matcher": matcher, "hooks": [hook] })
        }));
    }
    hooks.retain(|event, groups| !groups.is_empty() || old.get(event).is_some_and(Vec::is_empty));
    if hooks == old {
        return Ok(None);
    } else if hooks.is_empty() {
        settings.shift_remove("hooks");
    } else {
        let indented = serde_json::to_string_pretty(&hooks)?.replace('\n', "\n  ");
        settings.insert("hooks".to_owned(), RawValue::from_string(indented)?);
    }
    Ok(Some(serde_json::to_string_pretty(&settings)? + "\n"))
}

/// Returns whether the group is to stay.
fn remove_ours(group: &mut Value, folder: &Path) -> bool {
    let Some(hooks) = group.get_mut("hooks").and_then(Value::as_array_mut) else { return true };
    let is_ours = |hook: &mut Value| {
        let words = hook["command"].as_str().and_then(shlex::split).unwrap_or_default();
        words.iter().any(|word| word == MARK) && words.iter().any(|word| Path::new(word) == folder)
    };
    hooks.extract_if(.., is_ours).count() == 0 || !hooks.is_empty()
}
