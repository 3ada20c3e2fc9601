//! A pack version that has been read but not yet stored.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::sync::Arc;

use super::layout::groups::{self, Group};
use super::layout::subagents::Subagent;
use super::upload::Upload;
use super::{
    Contents, Definitions, Entry, ImportOptions, Outcome, PackVersion, SkillReport, paths,
    place_files,
};
use crate::base::{Diagnostic, DiagnosticCode, Digest, Limits, Name};
use crate::domain::skill::{Document, FileInfo, Revision, SKILL_MD, is_skill_md};

#[derive(Debug, Default)]
pub struct Draft {
    /// The version that `pack.yaml` gives.
    pub declared_version: Option<String>,
    pub description: Option<String>,
    pub wrapper: String,
    pub definitions: Definitions,
    pub entries: Vec<Entry>,
    /// It lacks those of the entries that were taken from a base as they are.
    pub revisions: BTreeMap<Digest, Arc<Revision>>,
    /// The files of those entries, by their paths in the archive.
    pub(super) unchanged_files: Vec<FileInfo>,
    /// `None` for a draft that was not read from one archive. See `Analyser::surroundings`.
    pub surroundings: Option<Digest>,
    /// Files outside every skill, such as `pack.yaml` and licences.
    pub loose_files: Vec<FileInfo>,
    pub rejected: Vec<SkillReport>,
    /// About the pack as a whole. An error refuses the upload.
    pub diagnostics: Vec<Diagnostic>,
    pub contents: Contents,
    pub options: ImportOptions,
    pub upload: Upload,
    /// The paths of the links that have become copies.
    pub links: Vec<String>,
    /// The winner of each id first.
    pub(super) groups: Vec<Group>,
    pub(super) subagents: Vec<Subagent>,
}

impl Draft {
    pub fn add(&mut self, entry: Entry, revision: Arc<Revision>) {
        self.revisions.entry(revision.digest).or_insert(revision);
        self.entries.push(entry);
    }

    /// The revisions whose `SKILL.md` was read by a guess.
    pub fn guessed_revisions(&self) -> Vec<Digest> {
        let guessed = self.revisions.values().filter(|revision| revision.encoding.is_legacy());
        guessed.map(|revision| revision.digest).collect()
    }

    /// Reads a revision as it was read when it was first stored, since that is what workers get.
    pub fn keep_stored_reading(&mut self, stored: Revision, limits: &Limits) -> io::Result<()> {
        let (Some(guessed), Some(file)) =
            (self.revisions.get(&stored.digest), stored.file(SKILL_MD))
        else {
            return Ok(());
        };
        if guessed.encoding == stored.encoding {
            return Ok(());
        }
        let document =
            Document::parse_as(&self.contents.get(&file.sha256)?, stored.encoding, limits);
        let message = format!(
            "The file is not UTF-8, and our guess is {}. But it is stored already, read as {}, and \
             a stored revision's reading never changes. If its text is garbled, upload it with \
             `encoding` (--encoding), which makes a new revision.",
            guessed.encoding.label(),
            stored.encoding.label()
        );
        for entry in self.entries.iter_mut().filter(|entry| entry.revision == stored.digest) {
            document.description.iter().for_each(|text| entry.description.clone_from(text));
            entry.when_to_use.clone_from(&document.when_to_use);
            let warnings = entry.diagnostics.iter_mut();
            let warnings = warnings.filter(|found| found.code == DiagnosticCode::SkillEncoding);
            warnings.for_each(|warning| warning.message.clone_from(&message));
        }
        self.revisions.insert(stored.digest, stored.into());
        Ok(())
    }

    /// The entries of `before` to keep, since their files are still there but no longer usable.
    pub fn last_good(&mut self, before: &PackVersion) -> Vec<Entry> {
        let rejected = self.rejected.iter().map(|report| &report.path);
        let not_skills = self.loose_files.iter().map(|file| &file.path).chain(rejected);
        let not_skills: HashSet<_> = not_skills.cloned().collect();
        let mut kept = Vec::new();
        for entry in before.entries() {
            // The wrapper comes and goes with the files beside the skills.
            let places = [
                entry.path.clone(),
                format!("{}{}", self.wrapper, &entry.path[before.wrapper.len()..]),
            ];
            if !places.iter().any(|place| not_skills.contains(place)) {
                continue;
            }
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
            && self.subagents.is_empty()
    }

    /// Every file that the version keeps, by its path in the archive, in order.
    pub fn files(&self) -> Vec<FileInfo> {
        let read = self.entries.iter().filter_map(|entry| {
            Some(place_files(&entry.path, self.revisions.get(&entry.revision)?))
        });
        let in_skills = self.unchanged_files.iter().cloned().chain(read.flatten());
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
        PackVersion::digest_of(&files)
    }

    /// Takes the entries and definitions into a version, labelled by its digest unless told
    /// otherwise.
    pub fn seal(&mut self, pack: &Name, version: Option<String>) -> PackVersion {
        let names = self.entries.iter().map(|entry| entry.name.clone()).collect();
        self.entries.iter_mut().for_each(|entry| entry.analysis.settle(&names));
        let Self { groups, entries, definitions, diagnostics, .. } = self;
        let mut lost_skills = groups::lost_skills(groups, entries, &self.wrapper);
        lost_skills.retain(|id, _| !definitions.bundles.contains_key(id));
        groups::add_bundles(groups, pack, entries, definitions, diagnostics);
        for subagent in std::mem::take(&mut self.subagents) {
            let plugin = groups::plugin_of(groups, &subagent.path);
            diagnostics.extend(subagent.add_to(definitions, plugin.as_ref(), pack, entries));
        }

        let digest = self.digest();
        PackVersion::new(
            version.unwrap_or_else(|| digest.short()),
            digest,
            self.wrapper.clone(),
            std::mem::take(&mut self.definitions),
            lost_skills,
            std::mem::take(&mut self.entries),
        )
    }
}
