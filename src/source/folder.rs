//! Lists a folder, and packs it as a tar.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tar::{EntryType, Header};

use crate::pack::skipped_as;

/// A folder's files as they were when it was listed.
#[derive(Debug, PartialEq, Eq)]
pub struct Folder {
    root: PathBuf,
    items: Vec<Item>,
}

#[derive(Debug, PartialEq, Eq)]
struct Item {
    /// Relative to the root.
    path: PathBuf,
    kind: Kind,
}

#[derive(Debug, PartialEq, Eq)]
enum Kind {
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
    /// Leaves out what the `.gitignore` files inside `root` ignore. Only `root` itself may be a link.
    pub fn list(root: &Path) -> Result<Self> {
        let root =
            root.canonicalize().with_context(|| format!("cannot read {}", root.display()))?;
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
            !(is_clutter(entry.path()) && sender.send(entry.path().to_owned()).is_ok())
        });

        let mut items = Vec::new();
        for entry in walk.build() {
            let entry = entry.context("cannot read the whole folder")?;
            let kind = match entry.file_type() {
                Some(kind) if kind.is_dir() => continue,
                Some(kind) if kind.is_file() => Kind::File(Stamp::of(&entry.metadata()?)),
                _ => Kind::Link,
            };
            items.push(Item { path: entry.path().strip_prefix(&root)?.to_owned(), kind });
        }
        for path in clutter.try_iter() {
            items.push(Item { path: path.strip_prefix(&root)?.to_owned(), kind: Kind::Clutter });
        }
        Ok(Self { root, items })
    }

    /// Fails if a file is no longer as it was listed.
    pub fn write_tar<W: Write>(&self, output: W) -> Result<W> {
        let mut tar = tar::Builder::new(output);
        for item in &self.items {
            let path = self.root.join(&item.path);
            let mut header = Header::new_gnu();
            header.set_size(0);
            header.set_mode(0o644);
            header.set_entry_type(if item.kind == Kind::Link {
                EntryType::Symlink
            } else {
                EntryType::Regular
            });
            let Kind::File(stamp) = &item.kind else {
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
        Ok(tar.into_inner()?)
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
