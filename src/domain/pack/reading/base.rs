//! A stored version that an upload is a difference from.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::base::Digest;
use crate::domain::pack::files::contents::Fetch;
use crate::domain::pack::files::tree::{Node, Tree};
use crate::domain::pack::{Entry, PackVersion, paths};
use crate::domain::skill::{FileInfo, Revision, SKILL_MD, is_skill_md, listing_digest};

pub struct BaseVersion {
    pub version: Arc<PackVersion>,
    /// The files that the upload has too, unless it replaces or removes them.
    pub files: Arc<BaseFiles>,
    /// The digest of what its skills' readings depended on. Release 0.1.0 kept none.
    pub surroundings: Option<Digest>,
    pub fetch: Fetch,
}

pub struct BaseFiles {
    /// In the order of their paths.
    pub list: Arc<[FileInfo]>,
    /// An upload names it, so that both sides are sure to mean the same files.
    pub digest: Digest,
}

impl BaseFiles {
    pub fn new(list: Vec<FileInfo>) -> Self {
        Self { digest: listing_digest("skillhold-base-v1", &list), list: list.into() }
    }
}

/// Entries that need not be read again if their surroundings are the same, by path.
pub(super) type Unchanged<'a> = HashMap<&'a str, &'a Entry>;

impl BaseVersion {
    pub(super) fn unchanged_in(&self, tree: &Tree) -> Unchanged<'_> {
        let (same, changed): (Vec<_>, Vec<_>) = (self.version.entries().iter())
            .partition(|entry| revision_at(tree, &entry.path) == Some(entry.revision));
        // Where a name has several skills, an analysis says by revision which of them is meant.
        let names = changed.iter().map(|entry| &entry.name);
        let names = BTreeSet::from_iter(names.filter(|name| self.version.copies(name).len() > 1));
        let is_apart = |Entry { name, analysis, .. }: &Entry| {
            let needed = analysis.mentioned.iter().chain(&analysis.requires.skills);
            needed.chain([name]).all(|name| !names.contains(name))
        };
        let apart = same.into_iter().filter(|entry| is_apart(entry));
        apart.map(|entry| (entry.path.as_str(), entry)).collect()
    }
}

/// The nodes of the skill whose own file is at `skill_md`.
pub(super) fn nodes_of<'a>(tree: &'a Tree, skill_md: &str) -> &'a [Node] {
    match paths::split(skill_md) {
        (folder, name) if is_skill_md(name) => tree.below(folder),
        _ => tree.get(skill_md).map_or(&[], std::slice::from_ref),
    }
}

/// `None` if the skill holds anything but plain files.
fn revision_at(tree: &Tree, skill_md: &str) -> Option<Digest> {
    let folder = paths::split(skill_md).0;
    let file = |node: &Node| {
        node.file(if node.path == skill_md { SKILL_MD } else { &node.path[folder.len()..] })
    };
    let mut files = nodes_of(tree, skill_md).iter().map(file).collect::<Option<Vec<_>>>()?;
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Some(Revision::digest_of(&files))
}
