//! The folder that `pull` writes: telling its files from anyone else's, and replacing it whole.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rustix::fs::{CWD, RenameFlags, renameat_with};
use tempfile::TempDir;
use unicode_normalization::UnicodeNormalization;

use crate::base::{Digest, text};
use crate::domain::skill::{FileInfo, Revision};

/// Lists the paths that a pull wrote.
const RECEIPT: &str = ".skillhold-pull.json";
/// At the root of a volume, and not ours to read.
const LOST_AND_FOUND: &str = "lost+found";
const STAGING: &str = ".skillhold-staging-";

pub struct PulledFolder(PathBuf);

impl PulledFolder {
    /// Resolves symbolic links, so that a pull replaces a link's target and not the link.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path.exists() { path.canonicalize() } else { std::path::absolute(path) }.map(Self)
    }

    /// An empty folder to fill: beside this one, or inside it if it is a volume or its parent is
    /// not writable.
    pub fn stage(&self) -> Result<TempDir> {
        self.check_ownership()?;
        let parent = self.0.parent().unwrap_or(&self.0);
        fs::create_dir_all(parent)?;
        let make = |place| {
            tempfile::Builder::new()
                .prefix(STAGING)
                .permissions(PermissionsExt::from_mode(0o777))
                .tempdir_in(place)
        };
        if !self.0.exists() {
            return Ok(make(parent)?);
        }
        // Only a rename can tell a bind mount from a plain folder.
        let inside = make(&self.0)?;
        let beside =
            make(parent).ok().filter(|beside| fs::rename(inside.path(), beside.path()).is_ok());
        Ok(beside.unwrap_or(inside))
    }

    pub fn replace_with(&self, staging: TempDir) -> Result<()> {
        let old = self.check_ownership()?;
        let new: BTreeSet<_> = files_in(staging.path())?.into_keys().collect();
        fs::write(staging.path().join(RECEIPT), text::json(&new))?;
        let is_beside = staging.path().parent() != Some(&self.0);
        if !self.0.exists() {
            return Ok(fs::rename(staging.path(), &self.0)?);
        }
        if is_beside {
            fs::set_permissions(staging.path(), self.0.metadata()?.permissions())?;
            if renameat_with(CWD, staging.path(), CWD, &self.0, RenameFlags::EXCHANGE).is_ok() {
                return Ok(());
            }
        }

        // One folder at a time, then. If this is cut short, the receipt lets the next pull finish
        // it.
        fs::write(self.0.join(RECEIPT), text::json(&(&old | &new)))?;
        for entry in fs::read_dir(&self.0)? {
            let path = entry?.path();
            if path.is_dir() && path != staging.path() && !path.ends_with(LOST_AND_FOUND) {
                fs::remove_dir_all(path)?;
            }
        }
        for entry in fs::read_dir(staging.path())? {
            let name = entry?.file_name();
            if name != RECEIPT {
                fs::rename(staging.path().join(&name), self.0.join(&name))?;
            }
        }
        Ok(fs::rename(staging.path().join(RECEIPT), self.0.join(RECEIPT))?)
    }

    /// The revision of each top-level entry. Leftovers of a killed pull are listed too, so that the
    /// folder counts as out of date.
    pub fn revisions(&self) -> io::Result<BTreeMap<String, Digest>> {
        let mut found = revisions_in(&self.0)?;
        found.extend(leftovers(&self.0)?.into_iter().map(|name| (name, Digest::of(""))));
        Ok(found)
    }

    /// Fails if the folder holds files that no pull wrote. Returns the files that are there.
    pub fn check_ownership(&self) -> Result<BTreeSet<String>> {
        if !self.0.exists() {
            return Ok(BTreeSet::new());
        }
        let receipt = fs::read(self.0.join(RECEIPT)).unwrap_or_default();
        let written: BTreeSet<String> = serde_json::from_slice(&receipt).unwrap_or_default();
        let present: BTreeSet<_> = files_in(&self.0)?.into_keys().collect();
        let foreign = text::quote_all(present.difference(&written));
        ensure!(
            foreign.is_empty(),
            "it holds files that no pull wrote: {foreign}; move them, or choose another folder"
        );
        Ok(present)
    }
}

fn leftovers(folder: &Path) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned());
    Ok(names.filter(|name| name.starts_with(STAGING)).collect())
}

/// The revision of each thing at the top of `folder`.
pub fn revisions_in(folder: &Path) -> io::Result<BTreeMap<String, Digest>> {
    let mut skills = BTreeMap::<_, Vec<_>>::new();
    for (path, (place, metadata)) in files_in(folder)? {
        let (name, path) = path.split_once('/').unwrap_or((&path, ""));
        // A link is never what was served, wherever it leads.
        let sha256 = if metadata.is_file() {
            Digest::of(fs::read(place)?)
        } else {
            Digest::of(format!("{metadata:?}"))
        };
        let file = FileInfo {
            path: path.to_owned(),
            sha256,
            size: metadata.len(),
            executable: metadata.mode() & 0o100 != 0,
        };
        skills.entry(name.to_owned()).or_default().push(file);
    }
    Ok(skills.into_iter().map(|(name, files)| (name, Revision::digest_of(&files))).collect())
}

/// Every entry below `root` by relative path, except folders and a pull's own bookkeeping.
fn files_in(root: &Path) -> io::Result<BTreeMap<String, (PathBuf, Metadata)>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![(String::new(), root.to_owned())]);
    while let Some((prefix, folder)) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path: String =
                prefix.chars().chain(entry.file_name().to_string_lossy().nfc()).collect();
            let metadata = entry.metadata()?;
            if path == RECEIPT || path == LOST_AND_FOUND || path.starts_with(STAGING) {
                continue;
            }
            if metadata.is_dir() {
                folders.push((format!("{path}/"), entry.path()));
            } else {
                files.insert(path, (entry.path(), metadata));
            }
        }
    }
    Ok(files)
}
