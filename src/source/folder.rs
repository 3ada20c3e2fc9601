//! Lists a folder, and packs it as a tar.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use tar::{EntryType, Header};

use crate::domain::pack::skipped_as;
use crate::domain::skill::is_skill_md;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Plain,
    Gzip,
}

/// A folder's files as they were when it was listed.
#[derive(Debug, PartialEq, Eq)]
pub struct Folder {
    root: PathBuf,
    items: Vec<Item>,
}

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

#[derive(Debug, PartialEq, Eq)]
struct Item {
    /// Relative to the root.
    path: PathBuf,
    kind: EntryKind,
}

#[derive(Debug, PartialEq, Eq)]
enum EntryKind {
    File(Stamp),
    Link,
    /// Not entered. An empty file stands in for it, so that the report counts it.
    Clutter,
}

/// Changes whenever a file does.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    size: u64,
    mode: u32,
    inode: u64,
    changed: (i64, i64),
}

impl Folder {
    /// Leaves out what the `.gitignore` files inside `root` ignore. Only `root` itself may be a
    /// link.
    pub fn list(root: &Path, selection: Selection) -> Result<Self> {
        let root =
            root.canonicalize().with_context(|| format!("cannot read {}", root.display()))?;
        if !root.is_dir() {
            bail!("{} is not a folder", root.display());
        }
        let is_clutter = |path: &Path| {
            path.file_name().is_some_and(|name| skipped_as(&name.to_string_lossy()).is_some())
        };
        let mut walk = ignore::WalkBuilder::new(&root);
        walk.standard_filters(false)
            .git_ignore(true)
            .require_git(false)
            .sort_by_file_name(Ord::cmp);
        let (sender, clutter) = std::sync::mpsc::channel();
        walk.filter_entry(move |entry| {
            selection.admits(entry)
                && !(is_clutter(entry.path()) && sender.send(entry.path().to_owned()).is_ok())
        });

        let mut items = Vec::new();
        for entry in walk.build() {
            let entry = entry.context("cannot read the whole folder")?;
            let kind = match entry.file_type() {
                Some(kind) if kind.is_dir() => continue,
                Some(kind) if kind.is_file() => EntryKind::File(Stamp::of(&entry.metadata()?)),
                _ => EntryKind::Link,
            };
            items.push(Item { path: entry.path().strip_prefix(&root)?.to_owned(), kind });
        }
        for path in clutter.try_iter() {
            items.push(Item {
                path: path.strip_prefix(&root)?.to_owned(),
                kind: EntryKind::Clutter,
            });
        }
        Ok(Self { root, items })
    }

    pub fn empty_archive() -> Result<File> {
        Self { root: PathBuf::new(), items: Vec::new() }.archive(Packing::Plain)
    }

    /// A tar or a tar.gz in a temporary file. Fails if a file is no longer as it was listed.
    pub fn archive(&self, packing: Packing) -> Result<File> {
        let mut file = tempfile::tempfile()?;
        if packing == Packing::Plain {
            self.write_tar(&mut file)?;
        } else {
            let mut gzip = GzEncoder::new(&mut file, Compression::fast());
            self.write_tar(&mut gzip)?;
            gzip.finish()?;
        }
        file.rewind()?;
        Ok(file)
    }

    fn write_tar(&self, output: &mut dyn Write) -> Result<()> {
        let mut tar = tar::Builder::new(BufWriter::with_capacity(256 << 10, output));
        for item in &self.items {
            let path = self.root.join(&item.path);
            let mut header = Header::new_gnu();
            header.set_size(0);
            header.set_mode(0o644);
            header.set_entry_type(if item.kind == EntryKind::Link {
                EntryType::Symlink
            } else {
                EntryType::Regular
            });
            let EntryKind::File(stamp) = &item.kind else {
                tar.append_data(&mut header, &item.path, io::empty())?;
                continue;
            };
            header.set_size(stamp.size);
            header.set_mode(stamp.mode & 0o777);
            let file =
                File::open(&path).with_context(|| format!("cannot read {}", path.display()))?;
            tar.append_data(&mut header, &item.path, file.take(stamp.size))?;
            if Stamp::of(&fs::symlink_metadata(&path)?) != *stamp {
                bail!("{} changed while it was being read; try again", path.display());
            }
        }
        Ok(tar.into_inner()?.flush()?)
    }
}

impl Selection {
    fn admits(self, entry: &ignore::DirEntry) -> bool {
        let name = entry.file_name().to_string_lossy();
        let is_swap = name.starts_with('.')
            && [".swp", ".swo", ".swx", ".kate-swp"].iter().any(|ending| name.ends_with(ending));
        let is_editors = is_swap
            || name.starts_with(".#")
            || name.ends_with('~')
            || (name.starts_with('#') && name.ends_with('#'));
        if (self.is_live && is_editors) || (entry.depth() == 1 && self.without == Some(&name)) {
            return false;
        }
        if !self.is_shallow || entry.depth() != 1 {
            return true;
        }
        // A link is sent so that it is reported, and a folder that cannot be read so that the scan
        // fails.
        let holds_skill = |files: fs::ReadDir| {
            files.flatten().any(|file| is_skill_md(&file.file_name().to_string_lossy()))
        };
        match entry.file_type() {
            Some(kind) if kind.is_dir() => entry.path().read_dir().map_or(true, holds_skill),
            _ => {
                entry.path_is_symlink()
                    || name.ends_with(".md")
                    || matches!(&*name, "pack.yaml" | "pack.yml")
            }
        }
    }
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self {
            size: metadata.len(),
            mode: metadata.mode(),
            inode: metadata.ino(),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}
