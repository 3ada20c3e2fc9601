//! What one look at a folder finds.

use std::fs::{FileType, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::domain::pack::is_clutter;

/// Which of a folder's files are meant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    /// Only the skills at the top: folders that hold a `SKILL.md`, and Markdown files.
    pub is_shallow: bool,
    /// The folder is being edited, so editors' swap and lock files are left out.
    pub is_live: bool,
    /// A folder at the top to leave out.
    pub without: Option<&'static str>,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub items: Vec<Item>,
    /// What a `.gitignore` left out. An ignored folder is not entered.
    pub ignored: Vec<PathBuf>,
    /// The folders that were entered, and the root.
    pub folders: Vec<Subfolder>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Item {
    /// Relative to the root.
    pub path: PathBuf,
    pub kind: EntryKind,
}

#[derive(Debug, PartialEq, Eq)]
pub enum EntryKind {
    File(Stamp),
    /// With its target, which is empty for a device or a pipe.
    Link(PathBuf),
    /// Not entered. An empty file stands in for it, so that the report counts it.
    Clutter,
    /// One that is not checked out.
    Submodule,
}

/// Changes whenever a file does.
#[derive(Debug, PartialEq, Eq)]
pub struct Stamp {
    pub size: u64,
    pub mode: u32,
    inode: u64,
    pub changed: (i64, i64),
    /// Some network file systems move this alone.
    modified: (i64, i64),
}

/// It equals no other folder that takes its place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subfolder {
    pub path: PathBuf,
    inode: u64,
    created: Option<SystemTime>,
}

impl Selection {
    pub(super) fn admits(self, name: &str, kind: FileType, is_at_top: bool) -> bool {
        let is_swap = name.starts_with('.')
            && [".swp", ".swo", ".swx", ".kate-swp"].iter().any(|ending| name.ends_with(ending));
        let is_editors = is_swap
            || name.starts_with(".#")
            || name.ends_with('~')
            || (name.starts_with('#') && name.ends_with('#'));
        if (self.is_live && is_editors) || (is_at_top && self.without == Some(name)) {
            return false;
        }
        let is_wanted_at_top = (kind.is_dir() && !is_clutter(name))
            || kind.is_symlink()
            || name.ends_with(".md")
            || matches!(name, "pack.yaml" | "pack.yml");
        !(self.is_shallow && is_at_top) || is_wanted_at_top
    }
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        Self {
            size: metadata.len(),
            mode: metadata.mode(),
            inode: metadata.ino(),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
            modified: (metadata.mtime(), metadata.mtime_nsec()),
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let Self { size, mode, inode, changed, modified } = *self;
        let times = [changed.0, changed.1, modified.0, modified.1].map(i64::to_le_bytes);
        [[size, mode.into(), inode].map(u64::to_le_bytes).concat(), times.concat()].concat()
    }
}

impl Subfolder {
    pub(super) fn new(path: PathBuf, metadata: &Metadata) -> Self {
        Self { path, inode: metadata.ino(), created: metadata.created().ok() }
    }
}
