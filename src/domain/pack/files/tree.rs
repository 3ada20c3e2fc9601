//! The files of an upload, by path.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use bytes::Bytes;

use super::omissions::Omissions;
use crate::base::{ByteSize, Digest, Limits};
use crate::domain::pack::paths::BUNDLE_FOLDER;
use crate::domain::pack::{ArchiveError, Contents, paths};
use crate::domain::skill::{FileInfo, is_skill_md};

#[derive(Debug, Default)]
pub struct Tree {
    /// Sorted by path. A path may occur twice.
    nodes: Vec<Node>,
    pub contents: Contents,
    pub omissions: Omissions,
    pub usage: Usage,
    /// The targets of the files that were links before a checkout on Windows.
    pub text_links: BTreeMap<String, String>,
    /// For each skill's folder that is a copy, the folder that a link took it from.
    pub originals: BTreeMap<String, String>,
    wrapper: String,
    skill_folders: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub path: String,
    pub kind: NodeKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NodeKind {
    File {
        sha256: Digest,
        size: u64,
        executable: bool,
    },
    /// Larger than any skill may be, so its bytes were not kept.
    Oversize,
    /// With its target, which is empty for a device or a pipe.
    Link(String),
    /// A link that cannot be copied, and why, as the end of a sentence.
    BrokenLink(&'static str),
}

/// How much of the limits an upload has used. Copies count as if they had been sent.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    entries: usize,
    bytes: u64,
}

impl Tree {
    pub fn new(nodes: Vec<Node>, contents: Contents, omissions: Omissions, usage: Usage) -> Self {
        let mut tree = Self { contents, omissions, usage, ..Self::default() };
        tree.replace(&BTreeSet::new(), nodes);
        tree.wrapper = tree.find_wrapper().to_owned();
        tree
    }

    pub fn with_wrapper(self, wrapper: &str) -> Self {
        Self { wrapper: wrapper.to_owned(), ..self }
    }

    /// Takes out the nodes at some paths, and puts others in.
    pub fn replace(&mut self, removed: &BTreeSet<String>, mut added: Vec<Node>) {
        self.nodes.retain(|node| !removed.contains(&node.path));
        self.text_links.retain(|path, _| !removed.contains(path));
        let files = added.iter().map(|node| paths::split(&node.path));
        let skills = files.filter(|(_, name)| is_skill_md(name));
        self.skill_folders.extend(skills.map(|(folder, _)| folder.to_owned()));
        self.nodes.append(&mut added);
        self.nodes.sort_by(|a, b| a.path.cmp(&b.path));
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The nodes whose paths start with `folder`.
    pub fn below(&self, folder: &str) -> &[Node] {
        let rest = &self.nodes[self.nodes.partition_point(|node| node.path.as_str() < folder)..];
        &rest[..rest.partition_point(|node| node.path.starts_with(folder))]
    }

    pub fn get(&self, path: &str) -> Option<&Node> {
        let first = self.nodes.partition_point(|node| node.path.as_str() < path);
        self.nodes.get(first).filter(|node| node.path == path)
    }

    /// Whether a folder holds something, or may once links are followed.
    pub fn may_hold(&self, folder: &str) -> bool {
        let mut nodes = paths::ancestors(folder).filter_map(|f| self.get(f.trim_end_matches('/')));
        !self.below(folder).is_empty() || nodes.any(|node| self.link_target(node).is_some())
    }

    pub fn link_target<'a>(&'a self, node: &'a Node) -> Option<&'a str> {
        match &node.kind {
            NodeKind::Link(target) => Some(target),
            _ => self.text_links.get(&node.path).map(String::as_str),
        }
    }

    /// `None` unless it is a plain file of `most` bytes at most.
    pub fn read(&self, node: &Node, most: ByteSize) -> Result<Option<Bytes>, ArchiveError> {
        match node.kind {
            NodeKind::File { sha256, size, .. } if size <= most.0 => {
                self.contents.get(&sha256).map(Some).map_err(ArchiveError::Scratch)
            }
            _ => Ok(None),
        }
    }

    /// Gets ahead of time, and together, the content of the chosen files that are from a base.
    pub fn fetch(&mut self, is_chosen: impl Fn(&Self, &Node) -> bool) -> Result<(), ArchiveError> {
        if self.contents.source.is_none() {
            return Ok(());
        }
        let files = self.nodes.iter().filter_map(|node| match node.kind {
            NodeKind::File { sha256, size, .. } if is_chosen(self, node) => Some((sha256, size)),
            _ => None,
        });
        let files = Vec::from_iter(files);
        self.contents.fetch(files).map_err(ArchiveError::Scratch)
    }

    /// Writes all that can be learnt of it without reading a file.
    pub fn write_layout(&self, out: &mut String) {
        for Node { path, kind } in &self.nodes {
            out.extend([path, "\0"]);
            if !matches!(kind, NodeKind::File { .. }) {
                let _ = write!(out, "{kind:?}\0");
            }
        }
        let _ = write!(out, "{:?}", (&self.omissions, &self.text_links, &self.originals));
    }

    /// Keeps text that takes the place of a file's own.
    pub fn rewrite(
        &mut self,
        file: &NodeKind,
        text: &str,
        limits: &Limits,
    ) -> Result<NodeKind, ArchiveError> {
        let size = text.len() as u64;
        self.usage.add_bytes(size.saturating_sub(file.size()), limits)?;
        let sha256 = self.contents.insert(text.as_bytes()).map_err(ArchiveError::Scratch)?;
        let executable = matches!(file, NodeKind::File { executable: true, .. });
        Ok(NodeKind::File { sha256, size, executable })
    }

    /// The single folder around everything, with its `/`, or an empty string. A skill's or a
    /// bundle's folder never counts.
    pub fn wrapper(&self) -> &str {
        &self.wrapper
    }

    /// The innermost skill's folder that holds a path, or is that path.
    pub fn owner(&self, path: &str) -> Option<&str> {
        paths::ancestors(path)
            .filter_map(|folder| self.skill_folders.get(folder))
            .last()
            .map(|f| &**f)
    }

    /// The skills' folders at or below a folder.
    pub fn skills_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a str> {
        let from = (std::ops::Bound::Included(folder), std::ops::Bound::Unbounded);
        let folders = self.skill_folders.range::<str, _>(from).map(String::as_str);
        folders.take_while(move |skill| skill.starts_with(folder))
    }

    fn find_wrapper(&self) -> &str {
        let Some(top) = self.nodes.first().and_then(|node| paths::ancestors(&node.path).nth(1))
        else {
            return "";
        };
        let wraps =
            |node: &Node| node.path.strip_prefix(top).is_some_and(|rest| !is_skill_md(rest));
        let is_bundle = paths::folder_name(top).ends_with(BUNDLE_FOLDER);
        if !is_bundle && self.nodes.iter().all(wraps) { top } else { "" }
    }
}

impl Node {
    /// This node as a file called `path`, if its bytes were kept.
    pub fn file(&self, path: &str) -> Option<FileInfo> {
        let NodeKind::File { sha256, size, executable } = self.kind else { return None };
        Some(FileInfo { path: path.to_owned(), sha256, size, executable })
    }
}

impl NodeKind {
    /// Of the bytes that were kept.
    pub fn size(&self) -> u64 {
        if let Self::File { size, .. } = self { *size } else { 0 }
    }
}

impl Usage {
    pub fn add_entry(&mut self, limits: &Limits) -> Result<(), ArchiveError> {
        self.entries += 1;
        if self.entries > limits.max_entries {
            return Err(ArchiveError::too_many_entries(limits));
        }
        Ok(())
    }

    pub fn add_bytes(&mut self, size: u64, limits: &Limits) -> Result<(), ArchiveError> {
        self.bytes += size;
        if self.bytes > limits.max_unpacked.0 {
            return Err(ArchiveError::too_large_unpacked(limits));
        }
        Ok(())
    }

    pub fn add_copy(&mut self, kind: &NodeKind, limits: &Limits) -> Result<(), ArchiveError> {
        self.add_entry(limits).and_then(|()| self.add_bytes(kind.size(), limits))
    }

    pub fn bytes_left(&self, limits: &Limits) -> u64 {
        limits.max_unpacked.0 - self.bytes
    }

    /// Whether what has been used since `start` is more than one skill may hold.
    pub fn outgrows_skill(&self, start: &Self, limits: &Limits) -> bool {
        self.entries - start.entries > limits.max_skill_files
            || self.bytes - start.bytes > limits.max_skill.0
    }
}
