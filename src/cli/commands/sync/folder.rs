//! The folder that `sync` shares with its user. Each change to a skill is one rename.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use chrono::Utc;
use rustix::fs::{CWD, RenameFlags, renameat_with};

use super::receipt::Receipt;
use super::step::Found;
use crate::base::{Digest, Name};
use crate::cli::files;
use crate::cli::skill_folders::{carry_dependencies, holds};

/// Holds the receipt, the lock, and copies of what a user had edited.
const OWN: &str = ".skillhold";

pub struct SyncedFolder(PathBuf);

/// Where skills wait to be put in place, and go when they are taken out.
pub struct Staging(PathBuf);

impl SyncedFolder {
    pub fn at(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_dir() {
            return Err(ErrorKind::NotADirectory.into());
        }
        Ok(Self(if path.exists() { path.canonicalize()? } else { path.to_owned() }))
    }

    pub fn has_been_synced(path: &Path) -> bool {
        path.join(OWN).is_dir()
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Makes the folder if need be, and waits for any other sync of it.
    pub async fn lock(&self) -> Result<File> {
        let own = self.0.join(OWN);
        let lock = async { fs::create_dir_all(&own).and(files::lock(&own.join("lock")).await) };
        lock.await.with_context(|| format!("cannot write in {}", self.0.display()))
    }

    /// With what a killed sync had put in place counted as written.
    pub fn read_receipt(&self) -> Result<Receipt> {
        let file = self.receipt_file();
        let mut receipt: Receipt = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Receipt::default(),
            read => serde_json::from_slice(&read?).map_err(|error| {
                let file = file.display();
                anyhow!("{file} is damaged ({error}); delete it, and sync with --force")
            })?,
        };
        for (name, written) in std::mem::take(&mut receipt.pending) {
            if holds(&self.skill(&name), written.revision)? {
                receipt.skills.insert(name, written);
            }
        }
        if receipt.folder.is_empty() {
            // Not random, so that a first sync that is killed leaves no delegation behind.
            let place = format!("{:?} {}", rustix::system::uname().nodename(), self.0.display());
            receipt.folder = Digest::of(place).to_string();
        }
        Ok(receipt)
    }

    pub fn write_receipt(&self, receipt: &Receipt) -> Result<()> {
        let (file, content) = (self.receipt_file(), serde_json::to_vec_pretty(receipt)?);
        if fs::read(&file).is_ok_and(|present| present == content) {
            return Ok(());
        }
        files::replace(&file, &content, 0o644)
            .with_context(|| format!("cannot write {}", file.display()))
    }

    pub fn inspect(&self, name: &Name, receipt: &Receipt) -> Result<Found> {
        let place = self.skill(name);
        let cannot_read = || format!("cannot read {}", place.display());
        Ok(match (place.symlink_metadata(), receipt.skills.get(name)) {
            (Err(error), _) if error.kind() == ErrorKind::NotFound => Found::Nothing,
            (Err(error), _) => return Err(error).with_context(cannot_read),
            (Ok(_), None) => Found::Personal,
            (Ok(_), Some(it)) if holds(&place, it.revision).with_context(cannot_read)? => {
                Found::Synced(it.revision)
            }
            (Ok(_), Some(_)) => Found::Edited,
        })
    }

    /// Also clears away what a killed sync has left. It lies beside the folder where it can, since
    /// some harnesses find a skill at any depth.
    pub fn stage(&self) -> io::Result<Staging> {
        self.own_files(|name| name.starts_with(files::UNFINISHED)).try_for_each(fs::remove_file)?;
        let inside = Staging::cleared(self.0.join(OWN).join("staging"));
        let name = self.0.file_name().unwrap_or_default().to_string_lossy();
        let beside = Staging::cleared(self.0.with_file_name(format!(".{name}{OWN}-staging")));
        fs::create_dir_all(inside.arrivals())?;
        // Only a rename can tell a mount from a plain folder.
        Ok(if fs::rename(&inside.0, &beside.0).is_ok() { beside } else { inside })
    }

    /// Puts a downloaded skill in the place of whatever has its name.
    pub fn put(&self, name: &Name, staging: &Staging) -> io::Result<()> {
        let (new, place) = (staging.arrivals().join(name.as_str()), self.skill(name));
        carry_dependencies(&place, &new)?;
        if renameat_with(CWD, &new, CWD, &place, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
        // There is none, or this file system cannot exchange two folders.
        if self.has(name) {
            self.remove(name, staging)?;
        }
        fs::rename(new, place)
    }

    pub fn remove(&self, name: &Name, staging: &Staging) -> io::Result<()> {
        fs::rename(self.skill(name), staging.0.join(format!("gone-{name}")))
    }

    /// Keeps a copy as an archive, which no harness takes for a skill. Returns its path.
    pub fn set_aside(&self, name: &Name, staging: &Staging) -> io::Result<PathBuf> {
        let (place, partial) = (self.skill(name), staging.0.join("copy.tar"));
        let mut archive = tar::Builder::new(File::create(&partial)?);
        archive.follow_symlinks(false);
        match place.symlink_metadata()?.is_dir() {
            true => archive.append_dir_all(name.as_str(), &place)?,
            false => archive.append_path_with_name(&place, name.as_str())?,
        }
        archive.into_inner()?.sync_all()?;
        let time = Utc::now().format("%Y%m%dT%H%M%S%3fZ");
        let copy = self.0.join(OWN).join(format!("{name}-{time}.tar"));
        fs::rename(partial, &copy).map(|()| copy)
    }

    /// Every copy that has been set aside, until the user deletes it.
    pub fn copies(&self) -> impl Iterator<Item = PathBuf> {
        self.own_files(|name| name.ends_with(".tar"))
    }

    pub fn has(&self, name: &Name) -> bool {
        self.skill(name).symlink_metadata().is_ok()
    }

    fn own_files(&self, fits: fn(&str) -> bool) -> impl Iterator<Item = PathBuf> {
        let entries = fs::read_dir(self.0.join(OWN)).into_iter().flatten().flatten();
        entries.filter(move |it| fits(&it.file_name().to_string_lossy())).map(|it| it.path())
    }

    fn skill(&self, name: &Name) -> PathBuf {
        self.0.join(name.as_str())
    }

    fn receipt_file(&self) -> PathBuf {
        self.0.join(OWN).join("receipt.json")
    }
}

impl Staging {
    pub fn arrivals(&self) -> PathBuf {
        self.0.join("new")
    }

    fn cleared(path: PathBuf) -> Self {
        let _ = fs::remove_dir_all(&path);
        Self(path)
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
