//! One exact content of a skill folder, and the digest that names it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{Document, Encoding};
use crate::base::Digest;

pub const SKILL_MD: &str = "SKILL.md";
const HEADER: &str = "skillhold-revision-v1";

pub fn is_skill_md(file_name: &str) -> bool {
    file_name.eq_ignore_ascii_case(SKILL_MD)
}

/// One file of a skill.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct FileInfo {
    /// Relative to the skill's folder, with `/`, in NFC.
    pub path: String,
    pub sha256: Digest,
    pub size: u64,
    pub executable: bool,
}

/// A skill's files, with all that serving needs in order never to parse them again.
#[derive(Clone, Debug)]
pub struct Revision {
    pub digest: Digest,
    /// Sorted by path.
    pub files: Vec<FileInfo>,
    pub encoding: Encoding,
    /// The body's place in the decoded `SKILL.md`.
    pub body: Range<usize>,
    pub frontmatter: Map<String, Value>,
}

/// The files that differ between two revisions, by path. Each side is its revision, and the file in
/// it.
pub fn changed_files(
    sides: [Option<(Digest, Vec<FileInfo>)>; 2],
) -> BTreeMap<String, [Option<(Digest, FileInfo)>; 2]> {
    let mut paths = BTreeMap::<_, [Option<(Digest, FileInfo)>; 2]>::new();
    for (side, (revision, files)) in
        sides.into_iter().enumerate().filter_map(|(side, files)| Some((side, files?)))
    {
        for file in files {
            let sides = paths.entry(file.path.clone()).or_default();
            sides[side] = Some((revision, file));
        }
    }
    paths.retain(|_, [old, new]| {
        old.as_ref().map(|(_, file)| file) != new.as_ref().map(|(_, file)| file)
    });
    paths
}

impl Revision {
    pub fn new(mut files: Vec<FileInfo>, document: &Document) -> Self {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Self {
            digest: listing_digest(HEADER, &files),
            files,
            encoding: document.encoding,
            body: document.body.clone(),
            frontmatter: document.frontmatter.clone(),
        }
    }

    /// `files` must be sorted by path.
    pub fn digest_of(files: &[FileInfo]) -> Digest {
        listing_digest(HEADER, files)
    }

    /// Whether the files still add up to the digest.
    pub fn is_intact(&self) -> bool {
        listing_digest(HEADER, &self.files) == self.digest
    }

    pub fn file(&self, path: &str) -> Option<&FileInfo> {
        let found = self.files.binary_search_by(|file| file.path.as_str().cmp(path));
        found.ok().map(|position| &self.files[position])
    }

    pub fn size(&self) -> u64 {
        self.files.iter().map(|file| file.size).sum()
    }

    /// The body, given the bytes of this revision's `SKILL.md`.
    pub fn body_of(&self, skill_md: &[u8]) -> Option<String> {
        self.encoding.decode(skill_md).get(self.body.clone()).map(str::to_owned)
    }

    /// The revisions of the skills that lie inside this one.
    pub fn nested(&self) -> Vec<Digest> {
        let folders = self.files.iter().filter_map(|file| file.path.rsplit_once('/'));
        let nested = folders.filter(|(_, file_name)| is_skill_md(file_name)).map(|(folder, _)| {
            let prefix = format!("{folder}/");
            let inside = self.files.iter().filter_map(|file| {
                let path = file.path.strip_prefix(&prefix)?;
                let path = if is_skill_md(path) { SKILL_MD } else { path };
                Some(FileInfo { path: path.to_owned(), ..*file })
            });
            let mut files: Vec<_> = inside.collect();
            files.sort_by(|a, b| a.path.cmp(&b.path));
            files.dedup();
            listing_digest(HEADER, &files)
        });
        nested.collect()
    }
}

/// Hashes a header and one line per file. `files` must be sorted by path.
pub fn listing_digest(header: &str, files: &[FileInfo]) -> Digest {
    let mut listing = format!("{header}\n");
    for file in files {
        let mode = if file.executable { 'x' } else { '-' };
        let _ = writeln!(listing, "{} {mode} {}", file.sha256, file.path);
    }
    Digest::of(listing)
}
