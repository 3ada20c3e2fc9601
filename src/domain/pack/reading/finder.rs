//! Finds the skills in a tree, and accepts or rejects each on its own.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::base::{ByteSize, Diagnostic, DiagnosticCode, Limits, Name, Severity, text};
use crate::domain::pack::files::lfs;
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{Node, NodeKind, Tree};
use crate::domain::pack::{Analysis, ArchiveError, Entry, Outcome, SkillReport, paths};
use crate::domain::skill::{
    CODEX_POLICY_FILES, Document, FileInfo, Revision, Risk, Risks, SKILL_MD, is_skill_md,
};

pub struct Finder<'a> {
    pub tree: &'a Tree,
    pub aliases: &'a BTreeMap<String, Name>,
    pub limits: &'a Limits,
    scope: &'a Scope,
    /// The most that one skill may hold, and the flag that sets it.
    pub max_size: (ByteSize, &'static str),
}

/// A skill's own file, and every node that belongs to the skill.
pub struct Candidate<'a> {
    pub skill_md: &'a Node,
    pub nodes: &'a [Node],
    /// The name of its folder, which is empty at the archive's root.
    pub folder: &'a str,
}

pub type Judged = Result<(Entry, Revision), Box<SkillReport>>;

impl<'a> Candidate<'a> {
    /// Its folder's path, or its file's if it is a one-file skill.
    pub fn place(&self) -> &'a str {
        paths::skill_place(&self.skill_md.path)
    }

    /// The name of its folder, for which `pack` stands at the archive's root.
    pub fn folder_or(&self, pack: &'a str) -> &'a str {
        if self.folder.is_empty() { pack } else { self.folder }
    }
}

impl<'a> Finder<'a> {
    pub fn new(
        tree: &'a Tree,
        scope: &'a Scope,
        aliases: &'a BTreeMap<String, Name>,
        limits: &'a Limits,
    ) -> Self {
        Self { tree, scope, aliases, limits, max_size: (limits.max_skill, "--max-skill") }
    }

    pub fn candidates(&self) -> Result<Vec<Candidate<'a>>, ArchiveError> {
        let tree = self.tree;
        let mut folders = HashSet::new();
        let mut candidates = Vec::new();
        for node in tree.nodes() {
            let (folder, file_name) = paths::split(&node.path);
            if is_skill_md(file_name) && self.scope.looks_in(folder) && folders.insert(folder) {
                candidates.push(Candidate {
                    skill_md: node,
                    nodes: tree.below(folder),
                    folder: paths::folder_name(folder),
                });
            }
        }
        let taken = candidates.iter().filter(|candidate| self.scope.takes(candidate.place()));
        if taken.map(|candidate| candidate.nodes.len()).sum::<usize>() > self.limits.max_entries {
            return Err(ArchiveError::too_many_entries(self.limits));
        }

        // Under a root skill, every Markdown file is one of its references.
        let top = self.scope.top(tree);
        let is_in_skill = paths::ancestors(top).any(|folder| folders.contains(folder));
        let same_paths = tree.below(top).chunk_by(|a, b| a.path == b.path).filter(|_| !is_in_skill);
        for nodes in same_paths {
            let (folder, file_name) = paths::split(&nodes[0].path);
            if let Some(stem) = file_name.strip_suffix(".md").filter(|_| folder == top)
                && self.document_start(&nodes[0])?.is_some_and(|document| document.declares_skill())
            {
                candidates.push(Candidate { skill_md: &nodes[0], nodes, folder: stem });
            }
        }
        Ok(candidates)
    }

    /// `folder` is the name that stands in when the frontmatter has no valid one. `notes` are what
    /// has been found of the skill already.
    pub fn judge(
        &self,
        candidate: &Candidate,
        folder: &str,
        notes: &[Diagnostic],
    ) -> Result<Judged, ArchiveError> {
        let path = text::clean(&candidate.skill_md.path, 2 * paths::LONGEST);
        let (files, mut diagnostics) = self.files(candidate);
        diagnostics.extend_from_slice(notes);
        let mut document = self.document(candidate.skill_md)?;
        if document.take_if(|document| lfs::is_pointer(document.text.as_bytes())).is_some() {
            diagnostics.push(lfs::pointer_warning().severity(Severity::Error));
        }
        let mut name = None;
        if let Some(document) = &mut document {
            let (found, diagnostic) = document.name(folder, self.aliases);
            let diagnostic = diagnostic.filter(|new| notes.iter().all(|old| old.code != new.code));
            name = found;
            diagnostics.extend(document.diagnostics.iter().cloned().chain(diagnostic));
            diagnostics.extend(self.apply_codex_policy(candidate, document)?);
        }
        for diagnostic in &mut diagnostics {
            diagnostic.path.get_or_insert_with(|| path.clone());
            diagnostic.skill = name.as_ref().map(Name::to_string);
        }

        let description = document.as_ref().and_then(|document| document.description.clone());
        Ok(match (document, name, description) {
            (Some(document), Some(name), Some(description))
                if !diagnostics.iter().any(Diagnostic::is_error) =>
            {
                let revision = Revision::new(files, &document);
                let risks = self.risks(&revision, &document)?;
                let entry = Entry {
                    portable: document.is_portable_as(&name),
                    name,
                    path,
                    description,
                    when_to_use: document.when_to_use,
                    invocation: document.invocation,
                    revision: revision.digest,
                    file_count: revision.files.len() as u32,
                    size: revision.size(),
                    risks,
                    diagnostics,
                    analysis: Analysis::default(),
                };
                Ok((entry, revision))
            }
            (_, name, description) => Err(Box::new(SkillReport {
                path,
                outcome: Outcome::Rejected,
                name,
                description,
                revision: None,
                risks: Vec::new(),
                diagnostics,
            })),
        })
    }

    fn apply_codex_policy(
        &self,
        candidate: &Candidate,
        document: &mut Document,
    ) -> Result<Option<Diagnostic>, ArchiveError> {
        let is_policy = |node: &&Node| {
            let inside = &node.path[candidate.place().len()..];
            CODEX_POLICY_FILES.iter().any(|path| inside.eq_ignore_ascii_case(path))
        };
        for node in candidate.nodes.iter().filter(is_policy) {
            let Some(bytes) = self.tree.read(node, self.limits.max_skill_md)? else { continue };
            if let Err(fault) = document.invocation.apply_codex_policy(&bytes) {
                return Ok(Some(fault.path(&text::clean(&node.path, paths::LONGEST))));
            }
        }
        Ok(None)
    }

    fn risks(&self, revision: &Revision, document: &Document) -> Result<Vec<Risk>, ArchiveError> {
        let mut risks = Risks::default();
        risks.scan_frontmatter(document);
        for file in &revision.files {
            risks.scan_file(
                &file.path,
                &self.tree.contents.get(&file.sha256).map_err(ArchiveError::Scratch)?,
            );
        }
        Ok(risks.finish())
    }

    pub fn document(&self, node: &Node) -> Result<Option<Document>, ArchiveError> {
        match node.kind {
            NodeKind::File { size, .. } if size > self.limits.max_skill_md.0 => Ok(None),
            _ => self.document_start(node),
        }
    }

    /// Parses as much as a `SKILL.md` may hold, which tells whether a larger file is meant as one.
    fn document_start(&self, node: &Node) -> Result<Option<Document>, ArchiveError> {
        let NodeKind::File { sha256, size, .. } = node.kind else { return Ok(None) };
        let bytes = self.tree.contents.get(&sha256).map_err(ArchiveError::Scratch)?;
        Ok(Some(Document::parse(
            &bytes[..size.min(self.limits.max_skill_md.0) as usize],
            self.limits,
        )))
    }

    /// The skill's files by their paths inside it, and the first fault of each kind among them.
    fn files(&self, candidate: &Candidate) -> (Vec<FileInfo>, Vec<Diagnostic>) {
        let (folder, own_name) = paths::split(&candidate.skill_md.path);
        let mut files: Vec<FileInfo> = Vec::new();
        let mut faults: Vec<Diagnostic> = Vec::new();
        let mut fault = |code: DiagnosticCode, node: &Node, message: String| {
            if faults.iter().all(|fault| fault.code != code) {
                faults.push(
                    Diagnostic::new(code, message)
                        .path(&text::clean(&node.path, 2 * paths::LONGEST)),
                );
            }
        };

        let mut by_folded_path = HashMap::new();
        let mut size = 0_u64;
        for node in candidate.nodes {
            let path = &node.path[folder.len()..];
            let path = if path == own_name || is_skill_md(path) { SKILL_MD } else { path };
            if !paths::is_storable(&node.path) {
                let message = format!(
                    "The path has a control character, or is over {} bytes. Rename the file.",
                    paths::LONGEST
                );
                fault(DiagnosticCode::SkillPathInvalid, node, message);
            }
            if let NodeKind::BrokenLink(reason) = node.kind {
                let message = format!(
                    "This link cannot be stored as a copy, since {reason}. Put the file itself in \
                     its place, or remove it."
                );
                fault(DiagnosticCode::SkillSymlink, node, message);
                continue;
            }
            let file = node.file(path);
            size = size.saturating_add(file.as_ref().map_or(u64::MAX, |file| file.size));
            let Some(file) = file else { continue };
            if path == SKILL_MD && file.size > self.limits.max_skill_md.0 {
                let limit = self.limits.max_skill_md;
                let message = format!(
                    "SKILL.md is over the limit of {limit} (--max-skill-md). Move text into \
                     reference files."
                );
                fault(DiagnosticCode::SkillTooLarge, node, message);
            }
            let (first, sha256) =
                *by_folded_path.entry(path.to_lowercase()).or_insert((node, file.sha256));
            if sha256 != file.sha256 {
                fault(DiagnosticCode::SkillPathCollision, node, collision(&first.path));
            }
            files.push(file);
        }
        for (folded, (node, _)) in by_folded_path.iter().collect::<BTreeMap<_, _>>() {
            let mut folders = paths::ancestors(folded).map(|folder| folder.trim_end_matches('/'));
            if let Some((file, _)) = folders.find_map(|folder| by_folded_path.get(folder)) {
                fault(DiagnosticCode::SkillPathCollision, node, collision(&file.path));
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup_by(|a, b| a.path == b.path);

        let (max_size, flag) = self.max_size;
        if size > max_size.0 {
            let message = format!(
                "The skill is over the limit of {max_size} ({flag}). Take its largest files out."
            );
            fault(DiagnosticCode::SkillTooLarge, candidate.skill_md, message);
        } else if files.len() > self.limits.max_skill_files {
            let limit = self.limits.max_skill_files;
            let message = format!(
                "The skill has more than the limit of {limit} files (--max-skill-files). Take \
                 some out."
            );
            fault(DiagnosticCode::SkillTooLarge, candidate.skill_md, message);
        }
        (files, faults)
    }
}

fn collision(other: &str) -> String {
    format!(
        "On many disks this path is the same as {}. Rename one of them, or the skill's own if a \
         link or `gather` made the other.",
        text::quote(other)
    )
}
