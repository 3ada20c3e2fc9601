//! What one of the team's scanners says of a version.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::base::{Digest, Name};
use crate::domain::pack::{Entry, PackVersion};
use crate::domain::skill::{Revision, SKILL_MD, is_skill_md};

/// Of a scanner's path, counted from its end.
const MOST_SEGMENTS: usize = 40;

/// What a scanner, or a curator, says of a version.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CheckResult {
    pub passed: bool,
    /// A curator lets the version through without it.
    pub waived: bool,
    pub summary: Option<String>,
    /// Where its whole report is.
    pub url: Option<String>,
    /// From a SARIF log, errors first. At most 1,000 are kept.
    pub findings: Vec<CheckFinding>,
    /// How many the log had, kept or not.
    pub finding_count: usize,
}

/// One result in a SARIF log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CheckFinding {
    /// `error`, `warning`, `note` or `none`.
    #[schema(value_type = String)]
    pub level: Level,
    pub rule: Option<String>,
    pub message: String,
    /// The file, as the scanner names it.
    pub path: Option<String>,
    pub line: Option<usize>,
    /// The skill that holds the file, if one does. `revision` and `file` then say where it is.
    pub skill: Option<Name>,
    pub revision: Option<Digest>,
    pub file: Option<String>,
}

/// A file in one of a version's skills.
pub struct FilePlace {
    skill: Name,
    pub revision: Digest,
    file: String,
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Note,
    None,
}

impl Level {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::None => "none",
        }
    }
}

impl CheckResult {
    /// Whether it meets a pack's requirement.
    pub fn is_met(&self) -> bool {
        self.passed || self.waived
    }

    pub fn state(&self) -> &'static str {
        match (self.waived, self.passed) {
            (true, _) => "waived",
            (false, true) => "passed",
            (false, false) => "failed",
        }
    }

    /// For each finding, where in the version it may lie, the likeliest first. A scanner has had
    /// the version in some folder of its own, so any number of folders may come before our path.
    pub fn possible_places(&self, version: &PackVersion) -> Vec<Vec<FilePlace>> {
        let mut skills: HashMap<_, _> =
            version.winners().map(|it| (it.name.as_str(), it)).collect();
        for entry in version.entries() {
            let file = version.inner_path(entry);
            let folder = file.rsplit_once('/').map_or("", |(folder, _)| folder);
            let is_one_file = entry.folder() == entry.path;
            skills.insert(if is_one_file { file } else { folder }, entry);
        }
        let paths = self.findings.iter().map(|finding| finding.path.as_deref().unwrap_or_default());
        paths.map(|path| places_of(path, &skills)).collect()
    }

    /// Puts each finding in the first of its `possible_places` that has such a file.
    pub fn place_findings(
        &mut self,
        places: Vec<Vec<FilePlace>>,
        revisions: &HashMap<Digest, Revision>,
    ) {
        let exists = |place: &FilePlace| {
            revisions.get(&place.revision).is_some_and(|it| it.file(&place.file).is_some())
        };
        for (finding, places) in self.findings.iter_mut().zip(places) {
            if let Some(FilePlace { skill, revision, file }) = places.into_iter().find(exists) {
                (finding.skill, finding.revision) = (Some(skill), Some(revision));
                finding.file = Some(file);
            }
        }
    }
}

/// `skills` are by their folders. A pack that is one skill has that under the empty one.
fn places_of(path: &str, skills: &HashMap<&str, &Entry>) -> Vec<FilePlace> {
    let segments = path.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | "."));
    let segments = Vec::from_iter(segments);
    let segments = &segments[segments.len().saturating_sub(MOST_SEGMENTS)..];
    let count = segments.len();
    let folders =
        (0..=count).rev().flat_map(|length| (length..=count).map(move |end| end - length..end));
    let places =
        folders.filter(|folder| !folder.is_empty() || folder.end < count).filter_map(|folder| {
            let entry = skills.get(&*segments[folder.clone()].join("/"))?;
            let file = segments[folder.end..].join("/");
            let is_own = file.is_empty() || is_skill_md(&file);
            let file = if is_own { SKILL_MD.to_owned() } else { file };
            Some(FilePlace { skill: entry.name.clone(), revision: entry.revision, file })
        });
    places.take(MOST_SEGMENTS).collect()
}
