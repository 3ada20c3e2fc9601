//! What an upload's source has and the upload does not, so that nothing goes without a word.

use std::collections::BTreeMap;

use crate::base::{Diagnostic, DiagnosticCode, text};
use crate::domain::pack::paths;
use crate::domain::skill::is_skill_md;

/// The pax record by which a folder entry in a tar stands for something that was left out. Other
/// readers see an empty folder.
pub const OMISSION_RECORD: &str = "SKILLHOLD.omitted";
/// The pax record by which a folder entry in a difference stands for a file of its base to remove.
pub const REMOVAL_RECORD: &str = "SKILLHOLD.removed";
/// The most omissions of one kind that are remembered by path.
pub const MOST_OMISSIONS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Omission {
    Clutter,
    /// By a `.gitignore`.
    Ignored,
    /// By a rule from outside the upload, such as a parent folder's. It is never copied.
    IgnoredButSent,
    Submodule,
}

#[derive(Debug, Default)]
pub struct Omissions {
    /// A folder's path has no closing `/`.
    paths: BTreeMap<String, Omission>,
    counts: BTreeMap<Omission, usize>,
    /// How many files of each kind of clutter were left out.
    clutter: BTreeMap<&'static str, usize>,
    /// A zip had two entries of one name, and shows only the last.
    pub has_hidden_entries: bool,
    /// The first name that was not UTF-8, as it was read, and how many there were.
    guessed_names: Option<(String, usize)>,
}

impl Omission {
    /// The value of its pax record.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Clutter => "clutter",
            Self::Ignored => "ignored",
            Self::IgnoredButSent => "ignored-but-sent",
            Self::Submodule => "submodule",
        }
    }

    pub fn parse(value: &[u8]) -> Option<Self> {
        [Self::Ignored, Self::IgnoredButSent, Self::Submodule]
            .into_iter()
            .find(|kind| kind.as_str().as_bytes() == value)
    }
}

impl Omissions {
    /// Returns whether it was new, and there was room to remember it.
    pub fn add(&mut self, path: &str, omission: Omission) -> bool {
        let count = self.counts.entry(omission).or_default();
        let is_kept = *count < MOST_OMISSIONS
            && path.len() <= paths::LONGEST
            && !self.paths.contains_key(path);
        if is_kept {
            *count += 1;
            self.paths.insert(path.to_owned(), omission);
        }
        is_kept
    }

    pub fn add_clutter(&mut self, path: &str, kind: &'static str, files: usize) {
        *self.clutter.entry(kind).or_default() += files;
        self.add(path, Omission::Clutter);
    }

    pub fn add_guessed_name(&mut self, name: &str) {
        self.guessed_names.get_or_insert_with(|| (text::quote(name), 0)).1 += 1;
    }

    pub fn get(&self, path: &str) -> Option<Omission> {
        self.paths.get(path).copied()
    }

    /// The absent submodules in a folder.
    pub fn submodules<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        self.below(folder, Omission::Submodule)
    }

    pub fn ignored_skills(&self) -> impl Iterator<Item = &str> {
        self.below("", Omission::Ignored).filter(|path| is_skill_md(paths::split(path).1))
    }

    /// About the archive as a whole.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        if !self.clutter.is_empty() {
            let kinds: Vec<_> =
                self.clutter.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
            let message = format!("Skipped as clutter: {}.", kinds.join(", "));
            found.push(Diagnostic::new(DiagnosticCode::ClutterSkipped, message));
        }
        if self.has_hidden_entries {
            let message = "The zip has several entries of one name, and only the last of each was \
                           read. Make it afresh.";
            found.push(Diagnostic::new(DiagnosticCode::ArchiveDuplicatePath, message));
        }
        if let Some((first, count)) = &self.guessed_names {
            let message = format!(
                "Names that are not UTF-8 were read by a guess: {count}, such as {first}. If that \
                 looks wrong, name their encoding with `encoding` (--encoding)."
            );
            found.push(Diagnostic::new(DiagnosticCode::ArchiveNamesGuessed, message));
        }
        found
    }

    fn below<'a>(&'a self, folder: &'a str, kind: Omission) -> impl Iterator<Item = &'a str> {
        let from = (std::ops::Bound::Included(folder), std::ops::Bound::Unbounded);
        let inside = self.paths.range::<str, _>(from);
        let inside = inside.take_while(move |(path, _)| path.starts_with(folder));
        inside.filter(move |(_, found)| **found == kind).map(|(path, _)| path.as_str())
    }
}

pub fn submodule_skipped(path: &str) -> Diagnostic {
    let message = format!(
        "{} is a git submodule, whose files are not here. Push a checkout that has them (`git \
         submodule update --init`), or push it as a pack of its own.",
        text::quote(path)
    );
    Diagnostic::new(DiagnosticCode::SubmoduleSkipped, message)
        .path(&text::clean(path, paths::LONGEST))
}

pub fn skill_ignored(path: &str) -> Diagnostic {
    let message = format!(
        "{} was left out, since a `.gitignore` ignores it and git does not track it. To import it, \
         change that file or run `git add --force`.",
        text::quote(path)
    );
    Diagnostic::new(DiagnosticCode::SkillIgnored, message).path(&text::clean(path, paths::LONGEST))
}
