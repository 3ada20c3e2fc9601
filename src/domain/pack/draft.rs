//! A pack version that has been read but not yet stored.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::sync::Arc;

use rayon::prelude::*;

use super::finder::{Candidate, Finder};
use super::groups::{self, Group};
use super::manifest::Manifest;
use super::tree::{NodeKind, Tree};
use super::{
    ArchiveError, Contents, Definitions, Depth, Entry, Outcome, PackVersion, SkillReport, archive,
    paths, plugins,
};
use crate::base::{Diagnostic, DiagnosticCode, Digest, Limits, Name, text};
use crate::domain::skill::{FileInfo, Revision, is_skill_md, listing_digest};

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
    pub(super) groups: Vec<Group>,
}

impl Draft {
    /// Reads an archive. `pack` stands for the folder of a skill at its root.
    pub fn read(
        input: impl Read,
        pack: &Name,
        depth: Depth,
        limits: &Limits,
    ) -> Result<Self, ArchiveError> {
        let tree = archive::unpack(input, limits)?;
        let mut manifest = Manifest::read(&tree, limits)?;
        let mut draft = Self { wrapper: tree.wrapper().to_owned(), ..Self::default() };

        let aliases = &manifest.definitions.aliases;
        let finder = Finder {
            tree: &tree,
            aliases,
            limits,
            depth,
            max_size: (limits.max_skill, "--max-skill"),
        };
        let mut in_skills = HashSet::new();
        let candidates = finder.candidates()?;
        let judge = |candidate: &Candidate| {
            finder
                .judge(candidate, if candidate.folder.is_empty() { pack } else { candidate.folder })
        };
        let verdicts: Vec<_> = candidates.par_iter().map(judge).collect();
        for (candidate, verdict) in candidates.iter().zip(verdicts) {
            in_skills.extend(candidate.nodes.iter().map(|node| node.path.as_str()));
            match verdict? {
                Ok((entry, revision)) => draft.add(entry, revision.into()),
                Err(report) => draft.rejected.push(*report),
            }
        }
        draft.keep_loose_files(&tree, &in_skills);
        manifest.check_aliases(&draft.entries);
        draft.diagnostics.append(&mut manifest.diagnostics);
        draft.groups = plugins::plugin_groups(&tree, limits, &mut draft.diagnostics)?;
        draft.groups.extend(groups::folder_groups(&tree));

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

    /// The entries of `before` to keep, since their files are still there but no longer usable.
    pub fn last_good(&mut self, before: &PackVersion) -> Vec<Entry> {
        let mut kept = Vec::new();
        for entry in before.entries() {
            // The wrapper comes and goes with the files beside the skills.
            let places = [
                entry.path.clone(),
                format!("{}{}", self.wrapper, &entry.path[before.wrapper.len()..]),
            ];
            if let Some(position) = self.loose_files.iter().position(|file| {
                !is_skill_md(paths::split(&entry.path).1) && places.contains(&file.path)
            }) {
                let path = self.loose_files.remove(position).path;
                let cause = Diagnostic::new(
                    DiagnosticCode::SkillDescriptionMissing,
                    "A one-file skill needs `name` and `description` in its frontmatter. Put them \
                     back.",
                );
                let diagnostics = vec![cause.path(&path)];
                self.rejected.push(SkillReport {
                    path,
                    outcome: Outcome::Rejected,
                    name: None,
                    description: None,
                    revision: None,
                    diagnostics,
                    risks: Vec::new(),
                });
            }
            let is_open = |report: &&mut SkillReport| {
                report.revision.is_none() && places.contains(&report.path)
            };
            if let Some(report) = self.rejected.iter_mut().find(is_open) {
                let message = format!(
                    "The skill `{}` is rejected, so it keeps its last good revision. Mend the \
                     file.",
                    entry.name
                );
                report.diagnostics.push(
                    Diagnostic::new(DiagnosticCode::SkillLastGood, message)
                        .skill(&entry.name)
                        .path(&report.path),
                );
                report.revision = Some(entry.revision);
                kept.push(Entry { path: report.path.clone(), ..entry.clone() });
            }
        }
        kept
    }

    /// What a watched folder has that the library lacks: rejected skills, and links, which may lead
    /// to skills.
    pub fn troubles(&self) -> Vec<Diagnostic> {
        let all = self.rejected.iter().flat_map(|report| &report.diagnostics);
        let links =
            self.diagnostics.iter().filter(|found| found.code == DiagnosticCode::LinkSkipped);
        all.filter(|found| found.is_error() || found.code == DiagnosticCode::SkillLastGood)
            .chain(links)
            .cloned()
            .collect()
    }

    /// A draft that holds only these files.
    pub fn of_files(loose_files: Vec<FileInfo>) -> Self {
        Self { loose_files, ..Self::default() }
    }

    /// A draft with the same skills, and none of their bytes.
    pub fn skills_only(&self) -> Self {
        Self { entries: self.entries.clone(), revisions: self.revisions.clone(), ..Self::default() }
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

    /// The digest of the draft's files, with the wrapper folder removed from their paths.
    pub fn digest(&self) -> Digest {
        let mut files = self.files();
        for file in files.iter_mut().filter(|file| file.path.starts_with(&self.wrapper)) {
            file.path.drain(..self.wrapper.len());
        }
        listing_digest(HEADER, &files)
    }

    /// Takes the entries and definitions into a version, labelled by its digest unless told
    /// otherwise.
    pub fn seal(&mut self, pack: &Name, version: Option<String>) -> PackVersion {
        groups::add_bundles(
            std::mem::take(&mut self.groups),
            pack,
            &self.entries,
            &mut self.definitions,
            &mut self.diagnostics,
        );
        let digest = self.digest();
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
                _ if node.kind == NodeKind::Link => (
                    DiagnosticCode::LinkSkipped,
                    "Links are never followed. Put a copy in its place if it is needed.",
                ),
                _ => (
                    DiagnosticCode::FileSkipped,
                    "This file is in no skill, and is too large or too oddly named to keep.",
                ),
            };
            left_out += 1;
            if left_out <= MOST_NAMED {
                self.diagnostics.push(
                    Diagnostic::new(code, message).path(&text::clean(&node.path, paths::LONGEST)),
                );
            }
        }
        self.loose_files.dedup_by(|a, b| a.path == b.path);
        if left_out > MOST_NAMED {
            let message = format!(
                "{} more links and files outside skills were left out.",
                left_out - MOST_NAMED
            );
            self.diagnostics.push(Diagnostic::new(DiagnosticCode::FileSkipped, message));
        }
        self.diagnostics.extend(tree.omissions());
    }
}

#[cfg(test)]
mod tests;
