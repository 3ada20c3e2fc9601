//! A pack version that has been read but not yet stored.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::sync::Arc;

use super::finder::Finder;
use super::manifest::Manifest;
use super::tree::{Kind, Tree};
use super::{ArchiveError, Contents, Definitions, Entry, PackVersion, SkillReport, archive, paths};
use crate::base::{Diagnostic, Digest, Limits, Name, text};
use crate::skill::{FileInfo, Revision, listing_digest};

const HEADER: &str = "skillhold-pack-v1";
/// Files left out are named up to this many, and then counted.
const MOST_NAMED: usize = 50;

#[derive(Debug, Default)]
pub struct Draft {
    /// The version that `pack.yaml` gives.
    pub declared_version: Option<String>,
    pub description: Option<String>,
    pub wrapper: String,
    pub definitions: Definitions,
    pub entries: Vec<Entry>,
    pub revisions: BTreeMap<Digest, Arc<Revision>>,
    /// Files outside every skill, such as `pack.yaml` and licences.
    pub loose_files: Vec<FileInfo>,
    pub rejected: Vec<SkillReport>,
    /// About the pack as a whole. An error refuses the upload.
    pub diagnostics: Vec<Diagnostic>,
    pub contents: Contents,
}

impl Draft {
    /// Reads an archive. `pack` stands for the folder of a skill at its root.
    pub fn read(input: impl Read, pack: &Name, limits: &Limits) -> Result<Self, ArchiveError> {
        let tree = archive::unpack(input, limits)?;
        let mut manifest = Manifest::read(&tree, limits)?;
        let mut draft = Self { wrapper: tree.wrapper().to_owned(), ..Self::default() };

        let aliases = &manifest.definitions.aliases;
        let finder =
            Finder { tree: &tree, aliases, limits, max_size: (limits.max_skill, "--max-skill") };
        let mut in_skills = HashSet::new();
        for candidate in finder.candidates()? {
            in_skills.extend(candidate.nodes.iter().map(|node| node.path.as_str()));
            let folder = if candidate.folder.is_empty() { pack } else { candidate.folder };
            match finder.judge(&candidate, folder)? {
                Ok((entry, revision)) => draft.add(entry, revision.into()),
                Err(report) => draft.rejected.push(*report),
            }
        }
        draft.keep_loose_files(&tree, &in_skills);
        manifest.check_aliases(&draft.entries);
        draft.diagnostics.append(&mut manifest.diagnostics);

        Ok(Self {
            declared_version: manifest.version,
            description: manifest.description,
            definitions: manifest.definitions,
            contents: tree.contents,
            ..draft
        })
    }

    pub fn add(&mut self, entry: Entry, revision: Arc<Revision>) {
        self.revisions.entry(revision.digest).or_insert(revision);
        self.entries.push(entry);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
            && self.definitions.bundles.is_empty()
            && self.definitions.agents.is_empty()
    }

    /// Every file that the version keeps, by its path in the archive, in order.
    pub fn files(&self) -> Vec<FileInfo> {
        let in_skills =
            self.entries.iter().flat_map(|entry| entry.place(&self.revisions[&entry.revision]));
        let mut files: Vec<_> = in_skills.chain(self.loose_files.iter().cloned()).collect();
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup_by(|a, b| a.path == b.path);
        files
    }

    /// Takes the entries and definitions into a version, labelled by its digest unless told otherwise.
    pub fn seal(&mut self, version: Option<String>) -> PackVersion {
        let mut files = self.files();
        for file in &mut files {
            file.path.drain(..self.wrapper.len());
        }
        let digest = listing_digest(HEADER, &files);
        PackVersion::new(
            version.unwrap_or_else(|| digest.short()),
            digest,
            self.wrapper.clone(),
            std::mem::take(&mut self.definitions),
            std::mem::take(&mut self.entries),
        )
    }

    fn keep_loose_files(&mut self, tree: &Tree, in_skills: &HashSet<&str>) {
        let mut left_out = 0;
        for node in tree.nodes.iter().filter(|node| !in_skills.contains(node.path.as_str())) {
            let (code, message) = match node.file(&node.path) {
                Some(file) if paths::is_storable(&file.path) => {
                    self.loose_files.push(file);
                    continue;
                }
                _ if node.kind == Kind::Link => (
                    "link_skipped",
                    "Links are never followed. Put a copy in its place if it is needed.",
                ),
                _ => (
                    "file_skipped",
                    "This file is in no skill, and is too large or too oddly named to keep.",
                ),
            };
            left_out += 1;
            if left_out <= MOST_NAMED {
                self.diagnostics.push(
                    Diagnostic::warning(code, message)
                        .path(&text::clean(&node.path, paths::LONGEST)),
                );
            }
        }
        self.loose_files.dedup_by(|a, b| a.path == b.path);
        if left_out > MOST_NAMED {
            let message = format!(
                "{} more links and files outside skills were left out.",
                left_out - MOST_NAMED
            );
            self.diagnostics.push(Diagnostic::warning("file_skipped", message));
        }
        if !tree.skipped.is_empty() {
            let kinds: Vec<_> =
                tree.skipped.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
            let total: usize = tree.skipped.values().sum();
            let message = format!("Skipped {total} of the files as clutter: {}.", kinds.join(", "));
            self.diagnostics.push(Diagnostic::warning("clutter_skipped", message));
        }
    }
}

#[cfg(test)]
mod tests;
