//! What each release promised for good, as `tests/releases/record.py` wrote it down.

mod data;
mod openapi;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::support::Value;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The folder of each.
fn releases() -> Vec<PathBuf> {
    let entries = root().join("tests/releases").read_dir().unwrap();
    let is_version = |path: &PathBuf| {
        path.file_name().unwrap().to_string_lossy().starts_with(|c: char| c.is_ascii_digit())
    };
    let folders: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(is_version).collect();
    assert!(!folders.is_empty());
    folders
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Each command, with each of its flags and variables. A unit test keeps the page equal to the code.
fn command_line(reference: &Path) -> HashSet<(String, String)> {
    let (mut command, mut found) = (String::new(), HashSet::new());
    for line in std::fs::read_to_string(reference).unwrap().lines() {
        let names = match line.split_once(' ') {
            Some(("##" | "###", heading)) => {
                heading.clone_into(&mut command);
                "``"
            }
            Some(("|", row)) => row.split(" | ").next().unwrap(),
            Some(("Also", aliases)) => aliases,
            _ => continue,
        };
        let spans = names.split('`').skip(1).step_by(2);
        let words = spans.map(|span| span.split(" <").next().unwrap());
        let is_named = |word: &&str| !word.starts_with(['<', '[']);
        found.extend(words.filter(is_named).map(|word| (command.clone(), word.to_owned())));
    }
    found
}

#[test]
fn released_commands_flags_and_variables_are_all_still_there() {
    let current = command_line(&root().join("docs/reference.md"));
    for release in releases() {
        let released = command_line(&release.join("reference.md"));
        assert!(released.contains(&("skillhold serve".into(), "SKILLHOLD_LISTEN".into())));
        let gone: Vec<_> = released.difference(&current).collect();
        assert!(gone.is_empty(), "{}: {gone:?}", release.display());
    }
}
