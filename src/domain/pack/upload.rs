//! What was sent, before any option or rule had a say. It tells a second reading of one upload from
//! an upload with other content.

use std::collections::BTreeSet;

use super::files::tree::{NodeKind, Tree};
use super::{PackVersion, SkillReport, paths};
use crate::base::Digest;
use crate::domain::skill::{FileInfo, listing_digest};

const HEADER: &str = "skillhold-upload-v1";

#[derive(Debug, Default)]
pub struct Upload {
    /// `None` for a draft that was not read from one archive.
    pub digest: Option<Digest>,
    /// With the wrapper removed from their paths.
    files: Vec<FileInfo>,
}

impl Upload {
    pub(super) fn of(tree: &Tree) -> Self {
        let inside = |path: &'_ str| path[tree.wrapper().len()..].to_owned();
        let files: Vec<_> =
            tree.nodes().iter().filter_map(|node| node.file(&inside(&node.path))).collect();
        let links = tree.nodes().iter().filter_map(|node| match &node.kind {
            NodeKind::Link(target) => Some(format!(" {} {target}", inside(&node.path))),
            _ => None,
        });
        let header: String = std::iter::once(HEADER.to_owned()).chain(links).collect();
        Self { digest: Some(listing_digest(&header, &files)), files }
    }

    /// Whether release 0.1.0, which kept no digest of an upload, made `version` of this one. It
    /// kept every file but those of the skills that it `rejected`.
    pub fn was_read_as(&self, version: &PackVersion, rejected: &[SkillReport]) -> bool {
        fn places<'a>(wrapper: &str, files: impl Iterator<Item = &'a String>) -> BTreeSet<&'a str> {
            files.filter_map(|path| paths::skill_place(path).strip_prefix(wrapper)).collect()
        }
        let accepted = places(&version.wrapper, version.entries().iter().map(|entry| &entry.path));
        let rejected = places(&version.wrapper, rejected.iter().map(|report| &report.path));
        let is_in = |places: &BTreeSet<&str>, path: &str| {
            paths::ancestors(path).chain([path]).any(|place| places.contains(place))
        };
        let was_kept =
            |file: &&FileInfo| is_in(&accepted, &file.path) || !is_in(&rejected, &file.path);
        let kept: Vec<_> = self.files.iter().filter(was_kept).cloned().collect();
        PackVersion::digest_of(&kept) == version.digest
    }
}
