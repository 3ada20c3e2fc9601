//! Lists a folder, and packs it as a tar.

mod difference;
mod known;
mod listing;
mod walk;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use listing::{EntryKind, Item, Listing, Stamp};
pub use listing::{Selection, Subfolder};
use tar::{Builder, EntryType, Header};
use walk::{has_vanished, walk};

use super::git::ls_files;
use super::omissions::{append_omission, append_removal};
use crate::domain::pack::{MOST_OMISSIONS, Omission, VENV_MARKER, is_clutter};
use crate::domain::skill::is_skill_md;

/// How many entries of ignored folders are searched for skills, nearest first.
const MOST_SEARCHED: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Plain,
    Gzip,
}

/// A folder's files as they were when it was listed.
#[derive(Debug, Default)]
pub struct Folder {
    root: PathBuf,
    listing: Listing,
}

#[derive(Debug, thiserror::Error)]
#[error("{} changed while it was being read; try again", .0.display())]
pub struct ChangedMeanwhile(PathBuf);

/// What is ignored may come and go without making a change.
impl PartialEq for Folder {
    fn eq(&self, other: &Self) -> bool {
        self.root == other.root && self.listing.items == other.listing.items
    }
}

impl Folder {
    /// Leaves out what the `.gitignore` files inside `root` ignore, unless git tracks it. No link
    /// but `root` itself is followed.
    pub fn list(root: &Path, selection: Selection) -> Result<Self> {
        let root =
            root.canonicalize().with_context(|| format!("cannot read {}", root.display()))?;
        if !root.is_dir() {
            bail!("{} is not a folder", root.display());
        }
        let listing = walk(&root, selection).context("cannot read the whole folder")?;
        // A link may lead to a folder that is no skill, which a shallow look passes by.
        let is_link_in_skill = |item: &Item| {
            matches!(item.kind, EntryKind::Link(_)) && item.path.components().count() > 1
        };
        if selection.is_shallow && listing.items.iter().any(is_link_in_skill) {
            return Self::list(&root, Selection { is_shallow: false, ..selection });
        }
        Ok(Self { root, listing })
    }

    /// The folders in which a change would matter.
    pub fn subfolders(&self) -> &[Subfolder] {
        &self.listing.folders
    }

    /// The file in which alone it differs from `before`, if that has not shrunk. One that has may
    /// be the first part of what a script is writing.
    pub fn lone_edit_since(&self, before: &Self) -> Option<PathBuf> {
        let (old, new) = (&before.listing.items, &self.listing.items);
        let mut changes = old.iter().zip(new).filter(|(old, new)| old != new);
        let (was, is) = changes.next()?;
        let is_alone = old.len() == new.len() && was.path == is.path && changes.next().is_none();
        match (&was.kind, &is.kind) {
            (EntryKind::File(old), EntryKind::File(new)) if is_alone && new.size >= old.size => {
                Some(self.root.join(&is.path))
            }
            _ => None,
        }
    }

    /// A tar or a tar.gz in a temporary file. It fails with `ChangedMeanwhile` if a file is no
    /// longer as it was listed.
    pub fn archive(&self, packing: Packing) -> Result<File> {
        self.pack(packing, self.listing.items.iter().collect(), &[])
    }

    /// `removed` are paths of a base.
    fn pack(&self, packing: Packing, items: Vec<&Item>, removed: &[&str]) -> Result<File> {
        let mut file = tempfile::tempfile()?;
        if packing == Packing::Plain {
            self.write_tar(&mut file, items, removed)?;
        } else {
            let mut gzip = GzEncoder::new(&mut file, Compression::fast());
            self.write_tar(&mut gzip, items, removed)?;
            gzip.finish()?;
        }
        file.rewind()?;
        Ok(file)
    }

    fn write_tar(
        &self,
        output: &mut dyn Write,
        mut items: Vec<&Item>,
        removed: &[&str],
    ) -> Result<()> {
        let mut tar = Builder::new(BufWriter::with_capacity(256 << 10, output));
        // After a file that replaces it, a removal would count against the limit on entries.
        removed.iter().try_for_each(|path| append_removal(&mut tar, path))?;
        // The files that were saved last are the likeliest to be saved again, so they go first.
        items.sort_by_key(|item| match &item.kind {
            EntryKind::File(stamp) => Reverse(stamp.changed.0),
            _ => Reverse(0),
        });
        items.into_iter().try_for_each(|item| self.append(&mut tar, item))?;
        let ignored = self.ignored_skills().into_iter().chain(self.listing.ignored.iter().cloned());
        for path in ignored.take(MOST_OMISSIONS) {
            append_omission(&mut tar, &path, Omission::Ignored)?;
        }
        for path in self.ignored_from_outside().iter().take(MOST_OMISSIONS) {
            append_omission(&mut tar, path, Omission::IgnoredButSent)?;
        }
        Ok(tar.into_inner()?.flush()?)
    }

    fn append(&self, tar: &mut Builder<impl Write>, Item { path, kind }: &Item) -> Result<()> {
        let mut header = Header::new_gnu();
        header.set_size(0);
        header.set_mode(0o644);
        let stamp = match kind {
            EntryKind::File(stamp) => stamp,
            EntryKind::Clutter => return Ok(tar.append_data(&mut header, path, io::empty())?),
            EntryKind::Submodule => return Ok(append_omission(tar, path, Omission::Submodule)?),
            EntryKind::Link(target) => {
                header.set_entry_type(EntryType::Symlink);
                return Ok(match target.as_os_str().is_empty() {
                    true => tar.append_data(&mut header, path, io::empty()),
                    false => tar.append_link(&mut header, path, target),
                }?);
            }
        };
        header.set_size(stamp.size);
        header.set_mode(stamp.mode & 0o777);
        let on_disk = self.root.join(path);
        let read = File::open(&on_disk)
            .and_then(|file| tar.append_data(&mut header, path, file.take(stamp.size)));
        match fs::symlink_metadata(&on_disk) {
            Ok(now) if Stamp::of(&now) != *stamp => Err(ChangedMeanwhile(on_disk).into()),
            Err(error) if has_vanished(&error) => Err(ChangedMeanwhile(on_disk).into()),
            _ => read.with_context(|| format!("cannot read {}", on_disk.display())),
        }
    }

    /// What git ignores by rules that lie outside the folder. It is sent, since a revision must not
    /// depend on the machine, but no link or `gather` may spread it.
    fn ignored_from_outside(&self) -> Vec<PathBuf> {
        if !self.root.ancestors().any(|folder| folder.join(".git").exists()) {
            return Vec::new();
        }
        let options = ["--others", "--ignored", "--exclude-standard", "--directory"];
        let listed = ls_files(&self.root, &options);
        let sent = self.listing.items.iter().flat_map(|item| item.path.ancestors());
        let sent: HashSet<_> = sent.collect();
        let paths = listed.split(|&byte| byte == 0).map(|path| Path::new(OsStr::from_bytes(path)));
        // A folder that is ignored as a whole is `./`, and is what its owner means to push.
        paths
            .filter(|path| path.file_name().is_some() && sent.contains(path))
            .map(Path::to_owned)
            .collect()
    }

    /// Each ignored `SKILL.md`, so that the report can name it.
    fn ignored_skills(&self) -> Vec<PathBuf> {
        let mut paths = self.listing.ignored.clone();
        let most = paths.len() + MOST_SEARCHED;
        let mut next = 0;
        while next < paths.len() && paths.len() < most {
            let (folder, on_disk) = (paths[next].clone(), self.root.join(&paths[next]));
            next += 1;
            let is_searched = !on_disk.is_symlink()
                && !is_clutter(&folder.to_string_lossy())
                && !on_disk.join(VENV_MARKER).exists();
            let entries =
                on_disk.read_dir().into_iter().flatten().flatten().take_while(|_| is_searched);
            paths.extend(
                entries.take(most - paths.len()).map(|entry| folder.join(entry.file_name())),
            );
        }
        paths.retain(|path| {
            path.file_name().is_some_and(|name| is_skill_md(&name.to_string_lossy()))
        });
        paths.sort();
        paths
    }
}
