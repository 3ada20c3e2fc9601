//! The files of an archive, gathered within the limits.

use std::collections::BTreeMap;
use std::io::{self, Read};

use bytes::Bytes;

use super::paths::BUNDLE_FOLDER;
use super::{ArchiveError, Contents, paths};
use crate::base::{ByteSize, Diagnostic, DiagnosticCode, Digest, Limits, text};
use crate::domain::skill::{FileInfo, is_skill_md};

const SMALL_FILE: u64 = 1 << 20;

#[derive(Debug, Default)]
pub struct Tree {
    /// Sorted by path once finished. A path may occur twice.
    pub nodes: Vec<Node>,
    pub contents: Contents,
    /// How many files of each kind of clutter were left out.
    skipped: BTreeMap<&'static str, usize>,
    /// A zip had two entries of one name, and shows only the last.
    pub has_hidden_entries: bool,
    entries: usize,
    unpacked: u64,
    buffer: Vec<u8>,
}

#[derive(Debug)]
pub struct Node {
    pub path: String,
    pub kind: NodeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    File {
        sha256: Digest,
        size: u64,
        executable: bool,
    },
    /// Larger than any skill may be, so its bytes were not kept.
    Oversize,
    /// A link, or anything else that is neither a file nor a folder.
    Link,
}

/// What an archive says that an entry is.
pub enum ArchiveItem<R> {
    File { content: R, executable: bool },
    Folder,
    Link,
}

impl Tree {
    pub fn add(
        &mut self,
        raw_path: &[u8],
        item: ArchiveItem<impl Read>,
        limits: &Limits,
    ) -> Result<(), ArchiveError> {
        self.entries += 1;
        if self.entries > limits.max_entries {
            return Err(ArchiveError::too_many_entries(limits));
        }
        let written = paths::decode(raw_path);
        let mut path = paths::normalise(&written)
            .ok_or_else(|| ArchiveError::UnsafePath(text::quote(&written)))?;
        if matches!(item, ArchiveItem::Folder) || path.is_empty() || written.ends_with(['/', '\\'])
        {
            return self.discard(item, limits);
        }
        if let Some(clutter) = paths::skipped_as(&path) {
            *self.skipped.entry(clutter).or_default() += 1;
            return self.discard(item, limits);
        }
        if path.matches('/').count() > limits.max_depth {
            return Err(ArchiveError::OverLimit(format!(
                "{} lies deeper than the limit of {} folders (--max-depth). Flatten the archive.",
                text::quote(&path),
                limits.max_depth
            )));
        }
        if path.len() > 2 * paths::LONGEST {
            return Err(ArchiveError::OverLimit(format!(
                "The path {} is far over the limit of {} bytes. Shorten it.",
                text::quote(&path),
                paths::LONGEST
            )));
        }

        let kind = match item {
            ArchiveItem::File { content, executable } => self.keep(content, executable, limits)?,
            ArchiveItem::Folder | ArchiveItem::Link => NodeKind::Link,
        };
        path.shrink_to_fit();
        self.nodes.push(Node { path, kind });
        Ok(())
    }

    pub fn finish(mut self) -> Self {
        self.nodes.sort_by(|a, b| a.path.cmp(&b.path));
        self.buffer = Vec::new();
        self
    }

    /// What was left out before any skill was looked for.
    pub fn omissions(&self) -> impl Iterator<Item = Diagnostic> {
        let kinds: Vec<_> =
            self.skipped.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
        let clutter = (!kinds.is_empty()).then(|| {
            Diagnostic::new(
                DiagnosticCode::ClutterSkipped,
                format!("Skipped as clutter: {}.", kinds.join(", ")),
            )
        });
        let message = "The zip has several entries of one name, and only the last of each was \
                       read. Make it afresh.";
        clutter.into_iter().chain(
            self.has_hidden_entries
                .then(|| Diagnostic::new(DiagnosticCode::ArchiveDuplicatePath, message)),
        )
    }

    /// The nodes whose paths start with `folder`.
    pub fn below(&self, folder: &str) -> &[Node] {
        let rest = &self.nodes[self.nodes.partition_point(|node| node.path.as_str() < folder)..];
        &rest[..rest.partition_point(|node| node.path.starts_with(folder))]
    }

    pub fn get(&self, path: &str) -> Option<&Node> {
        self.below(path).first().filter(|node| node.path == path)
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

    /// The single folder around everything, with its `/`, or an empty string. A skill's or a
    /// bundle's folder never counts.
    pub fn wrapper(&self) -> &str {
        let Some(top) = self.nodes.first().and_then(|node| paths::ancestors(&node.path).nth(1))
        else {
            return "";
        };
        let wraps =
            |node: &Node| node.path.strip_prefix(top).is_some_and(|rest| !is_skill_md(rest));
        let is_bundle = paths::folder_name(top).ends_with(BUNDLE_FOLDER);
        if !is_bundle && self.nodes.iter().all(wraps) { top } else { "" }
    }

    fn keep(
        &mut self,
        mut content: impl Read,
        executable: bool,
        limits: &Limits,
    ) -> Result<NodeKind, ArchiveError> {
        self.buffer.clear();
        let most = limits.max_skill.0.min(limits.max_unpacked.0);
        let mut limited = content.by_ref().take(most.saturating_add(1));
        // Growing by doubling would hold a large file three times over. Room that is never written
        // to costs nothing.
        if limited.by_ref().take(SMALL_FILE).read_to_end(&mut self.buffer)? as u64 == SMALL_FILE {
            let _ = self.buffer.try_reserve_exact(limited.limit() as usize);
            limited.read_to_end(&mut self.buffer)?;
        }
        let size = self.buffer.len() as u64;
        self.count(size, limits)?;
        if size > most {
            self.discard(ArchiveItem::File { content, executable }, limits)?;
            return Ok(NodeKind::Oversize);
        }
        let sha256 = self.contents.insert(&self.buffer).map_err(ArchiveError::Scratch)?;
        Ok(NodeKind::File { sha256, size, executable })
    }

    /// Reads past an entry. Its real size counts, since headers can lie.
    fn discard(
        &mut self,
        item: ArchiveItem<impl Read>,
        limits: &Limits,
    ) -> Result<(), ArchiveError> {
        let ArchiveItem::File { content, .. } = item else { return Ok(()) };
        let room = limits.max_unpacked.0 - self.unpacked;
        let size = io::copy(&mut content.take(room.saturating_add(1)), &mut io::sink())?;
        self.count(size, limits)
    }

    fn count(&mut self, size: u64, limits: &Limits) -> Result<(), ArchiveError> {
        self.unpacked += size;
        if self.unpacked > limits.max_unpacked.0 {
            return Err(ArchiveError::too_large_unpacked(limits));
        }
        Ok(())
    }
}

impl Node {
    /// This node as a file called `path`, if its bytes were kept.
    pub fn file(&self, path: &str) -> Option<FileInfo> {
        let NodeKind::File { sha256, size, executable } = self.kind else { return None };
        Some(FileInfo { path: path.to_owned(), sha256, size, executable })
    }
}
