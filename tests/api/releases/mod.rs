//! What each release promised for good, as `tests/releases/record.py` wrote it down.

mod data;
mod openapi;
mod pushing;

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

/// What a script may rely on, and what it must give, each as a command and a fact.
#[derive(Default)]
struct CommandLine {
    offered: HashSet<(String, String)>,
    required: HashSet<(String, String)>,
}

impl CommandLine {
    /// A unit test keeps the reference equal to the code.
    fn read(reference: &str) -> Self {
        let (mut found, mut command, mut position) = (Self::default(), "", 0);
        for line in reference.lines() {
            let (names, help) = match line.split_once(' ') {
                Some(("##" | "###", heading)) => {
                    (command, position) = (heading, 0);
                    ("``", "")
                }
                Some(("|", row)) => row.split_once(" | ").unwrap(),
                Some(("Also", aliases)) => (aliases, ""),
                _ => continue,
            };
            let mut names: Vec<_> =
                names.split('`').skip(1).step_by(2).map(str::to_owned).collect();
            let Some(first) = names.first_mut() else { continue };
            let is_required = first.starts_with('<') || help.contains("[required]");
            if first.starts_with(['<', '[']) {
                position += 1;
                *first = format!("{position}: {}", first.trim_matches(['<', '>', '[', ']']));
            }
            let first = first.clone();
            let choices = help
                .split("[one of: ")
                .skip(1)
                .flat_map(|rest| rest.split(']').next().unwrap().split(", "));
            names.extend(choices.map(|choice| format!("{first} {choice}")));
            found.offered.extend(names.into_iter().map(|name| (command.to_owned(), name)));
            found.required.extend(is_required.then(|| (command.to_owned(), first)));
        }
        found
    }

    fn broken_by<'a>(&'a self, new: &'a Self) -> Vec<&'a (String, String)> {
        let is_old = |(command, _): &&(String, String)| {
            self.offered.contains(&(command.clone(), String::new()))
        };
        let demands = new.required.difference(&self.required).filter(is_old);
        self.offered.difference(&new.offered).chain(demands).collect()
    }
}

#[test]
fn released_command_lines_still_work() {
    let read = |path: PathBuf| std::fs::read_to_string(path).unwrap();
    let current = CommandLine::read(&read(root().join("docs/reference.md")));
    for release in releases() {
        let page = read(release.join("reference.md"));
        let released = CommandLine::read(&page);
        let broken = released.broken_by(&current);
        assert!(broken.is_empty(), "{}: {broken:?}", release.display());
        for (old, new) in [
            ("## skillhold doctor", "## skillhold nurse"),
            ("`SKILLHOLD_LISTEN`", "`SKILLHOLD_BIND`"),
            ("publisher, ", ""),
            ("`[VERSION]`", "`<VERSION>`"),
            ("`<PACK>`", "`<VERSION>`"),
        ] {
            assert!(
                !released.broken_by(&CommandLine::read(&page.replace(old, new))).is_empty(),
                "{old}"
            );
        }
    }
}
