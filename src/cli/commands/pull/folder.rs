//! The folder that `pull` writes: telling its files from anyone else's, and replacing it whole.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rustix::fs::{CWD, RenameFlags, renameat_with};
use tempfile::TempDir;

use crate::base::text;
use crate::cli::skill_folders::{Revisions, carry_dependencies, files_in, holds, is_disposable};
use crate::domain::pack::is_clutter;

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
        let new: BTreeSet<_> = files_in(staging.path(), is_passed_over)?.into_keys().collect();
        fs::write(staging.path().join(RECEIPT), text::json(&new))?;
        let is_beside = staging.path().parent() != Some(&self.0);
        if !self.0.exists() {
            return Ok(fs::rename(staging.path(), &self.0)?);
        }
        for skill in BTreeSet::from_iter(new.iter().filter_map(|path| path.split('/').next())) {
            carry_dependencies(&self.0.join(skill), &staging.path().join(skill))?;
        }
        if is_beside && carry_clutter(&self.0, staging.path())? {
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
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let stays = path == staging.path() || name == LOST_AND_FOUND || is_clutter(&name);
            if path.is_dir() && !stays {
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

    /// Leftovers of a killed pull are among them, so that the folder counts as out of date.
    pub fn differences(&self, wanted: &Revisions) -> io::Result<Vec<String>> {
        differences(&self.0, wanted)
    }

    /// Fails if the folder holds files that no pull wrote. Returns the files that are there.
    pub fn check_ownership(&self) -> Result<BTreeSet<String>> {
        if !self.0.exists() {
            return Ok(BTreeSet::new());
        }
        let receipt = fs::read(self.0.join(RECEIPT)).unwrap_or_default();
        let written: BTreeSet<String> = serde_json::from_slice(&receipt).unwrap_or_default();
        let present: BTreeSet<_> = files_in(&self.0, is_passed_over)?.into_keys().collect();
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

/// How the things at the top of `folder` differ from the skills that are `wanted`.
pub fn differences(folder: &Path, wanted: &Revisions) -> io::Result<Vec<String>> {
    let files = files_in(folder, is_passed_over)?;
    let found = BTreeSet::from_iter(files.keys().filter_map(|path| path.split('/').next()));
    let mut faults = Vec::new();
    for (name, revision) in wanted {
        if !found.contains(name.as_str()) {
            faults.push(format!("{name} is missing"));
        } else if !holds(&folder.join(name), *revision)? {
            faults.push(format!("{name} differs"));
        }
    }
    let extra = found.into_iter().filter(|name| !wanted.contains_key(*name)).map(str::to_owned);
    faults.extend(extra.chain(leftovers(folder)?).map(|name| format!("{name} does not belong")));
    Ok(faults)
}

/// A pull's own bookkeeping, and clutter.
fn is_passed_over(path: &str) -> bool {
    let is_at_top = !path.contains('/');
    [RECEIPT, LOST_AND_FOUND].contains(&path)
        || path.starts_with(STAGING)
        || if is_at_top { is_clutter(path) } else { is_disposable(path) }
}

/// Gives the new folder the clutter at the top of the old one. Returns `false` if some of that is
/// a folder, such as `.git`, which must then stay where it is.
fn carry_clutter(old: &Path, new: &Path) -> io::Result<bool> {
    for entry in fs::read_dir(old)? {
        let entry = entry?;
        let name = entry.file_name();
        if is_clutter(&name.to_string_lossy())
            && fs::hard_link(entry.path(), new.join(name)).is_err()
        {
            return Ok(false);
        }
    }
    Ok(true)
}
