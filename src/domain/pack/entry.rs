//! A skill as one pack version holds it, and as the import report tells of it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Analysis, paths};
use crate::base::{Diagnostic, DiagnosticCode, Digest, Name};
use crate::domain::skill::{FileInfo, Invocation, Revision, Risk, SKILL_MD};

/// Name, description and flags belong here and not to the revision, since folder and aliases shape
/// them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: Name,
    /// The path of its `SKILL.md` in the archive.
    pub path: String,
    pub description: String,
    pub when_to_use: Option<String>,
    pub invocation: Invocation,
    pub portable: bool,
    pub revision: Digest,
    pub file_count: u32,
    pub size: u64,
    pub risks: Vec<Risk>,
    pub diagnostics: Vec<Diagnostic>,
    pub analysis: Analysis,
}

/// What became of one `SKILL.md`.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct SkillReport {
    /// The path in the archive.
    pub path: String,
    /// `imported`, `copy` (the name's winner has the same revision), `shadowed` (it has another)
    /// or `rejected`.
    #[schema(value_type = String)]
    pub outcome: Outcome,
    pub name: Option<Name>,
    pub description: Option<String>,
    pub revision: Option<Digest>,
    pub diagnostics: Vec<Diagnostic>,
    /// What a curator should look at. They block nothing.
    pub risks: Vec<Risk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Imported,
    Copy,
    Shadowed,
    Rejected,
}

/// A revision's files, at the paths that they have in an archive where its own is at `skill_md`.
pub fn place_files(skill_md: &str, revision: &Revision) -> impl Iterator<Item = FileInfo> {
    revision.files.iter().map(move |file| place_file(skill_md, file))
}

pub fn place_file(skill_md: &str, file: &FileInfo) -> FileInfo {
    let (folder, _) = paths::split(skill_md);
    let is_own = file.path == SKILL_MD;
    let path = if is_own { skill_md.to_owned() } else { format!("{folder}{}", file.path) };
    FileInfo { path, ..*file }
}

impl SkillReport {
    /// Its path, less the folder around everything.
    pub fn path_in(&self, wrapper: &str) -> &str {
        self.path.strip_prefix(wrapper).unwrap_or(&self.path)
    }
}

impl Entry {
    /// Its folder with no closing `/`, or its file if that is all of it.
    pub fn folder(&self) -> &str {
        Some(paths::skill_place(&self.path).trim_end_matches('/'))
            .filter(|folder| !folder.is_empty())
            .unwrap_or(".")
    }

    /// Whether a path of its archive is one of its files.
    pub fn holds(&self, path: &str) -> bool {
        let place = paths::skill_place(&self.path);
        if place == self.path { path == place } else { path.starts_with(place) }
    }

    /// Whether the two would be one revision, had they been saved with the same line ends.
    pub fn matches_but_for_line_ends(&self, other: &Self) -> bool {
        let with_lf = |entry: &Self| entry.analysis.lf_revision.unwrap_or(entry.revision);
        with_lf(self) == with_lf(other)
    }

    pub(super) fn report(&self, winner: &Entry) -> SkillReport {
        let mut diagnostics = self.diagnostics.clone();
        let outcome = if self.path == winner.path {
            Outcome::Imported
        } else if self.revision == winner.revision {
            let message =
                format!("`{}` has the same name and content, and stands for it.", winner.path);
            diagnostics.push(
                Diagnostic::new(DiagnosticCode::SkillCopy, message)
                    .skill(&self.name)
                    .path(&self.path),
            );
            Outcome::Copy
        } else {
            let advice = match self.matches_but_for_line_ends(winner) {
                true => "The two differ only in line ends (CRLF and LF).",
                false => "To use this one, rename it or grant it by `pack` and `path`.",
            };
            let message = format!(
                "`{}` has the same name and a shorter path, so it wins. {advice}",
                winner.path
            );
            diagnostics.push(
                Diagnostic::new(DiagnosticCode::SkillShadowed, message)
                    .skill(&self.name)
                    .path(&self.path),
            );
            Outcome::Shadowed
        };
        SkillReport {
            path: self.path.clone(),
            outcome,
            name: Some(self.name.clone()),
            description: Some(self.description.clone()),
            revision: Some(self.revision),
            risks: self.risks.clone(),
            diagnostics,
        }
    }
}
