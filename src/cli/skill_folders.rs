//! Skills as folders on this machine: downloading them, and telling which revision one holds.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use unicode_normalization::UnicodeNormalization;

use crate::base::{Digest, text};
use crate::client::Call;
use crate::domain::pack::clutter_in;
use crate::domain::skill::{FileInfo, Revision};

/// Each skill's revision, by its folder's name.
pub type Revisions = BTreeMap<String, Digest>;

/// Writes the `skills/` of an archive into an empty folder.
pub async fn download_into(archive: Call, folder: &Path) -> Result<()> {
    let (mut file, mut response) = (tempfile::tempfile_in(folder)?, archive.send().await?);
    while let Some(chunk) = response
        .chunk()
        .await
        .map_err(reqwest::Error::without_url)
        .context("the download broke off; try again")?
    {
        file.write_all(&chunk).with_context(|| format!("cannot write in {}", folder.display()))?;
    }
    unpack(file, folder).context("cannot unpack the download")
}

/// Whether `folder` is that revision, but for clutter. A link is never what was served.
pub fn holds(folder: &Path, revision: Digest) -> io::Result<bool> {
    if !folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Ok(false);
    }
    // What is clutter today may be part of a revision that an earlier release stored.
    Ok(revision_of(folder, is_disposable)? == revision
        || revision_of(folder, |_| false)? == revision)
}

/// Clutter that a system or a program makes again, as it does not a repository.
pub fn is_disposable(path: &str) -> bool {
    clutter_in(path).is_some_and(|(_, kind)| kind != ".git")
}

/// Moves what was installed for a skill's scripts into the folder that is about to replace it.
pub fn carry_dependencies(old: &Path, new: &Path) -> io::Result<()> {
    if !old.symlink_metadata().is_ok_and(|found| found.is_dir()) {
        return Ok(());
    }
    let installed = RefCell::new(Vec::new());
    files_in(old, |path| {
        let kind = clutter_in(path).map(|(_, kind)| kind);
        if matches!(kind, Some("node_modules" | ".venv")) {
            installed.borrow_mut().push(path.to_owned());
        }
        kind.is_some()
    })?;
    let has_place = |path: &&String| new.join(path).parent().is_some_and(Path::is_dir);
    let installed = installed.into_inner();
    installed
        .iter()
        .filter(has_place)
        .try_for_each(|path| fs::rename(old.join(path), new.join(path)))
}

/// Everything below `root` but folders, by relative path. `skips` is asked of folders too.
pub fn files_in(
    root: &Path,
    skips: impl Fn(&str) -> bool,
) -> io::Result<BTreeMap<String, (PathBuf, Metadata)>> {
    let (mut files, mut folders) = (BTreeMap::new(), vec![(String::new(), root.to_owned())]);
    while let Some((prefix, folder)) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path: String =
                prefix.chars().chain(entry.file_name().to_string_lossy().nfc()).collect();
            if skips(&path) {
                continue;
            }
            let metadata = entry.metadata()?;
            if metadata.is_dir() {
                folders.push((format!("{path}/"), entry.path()));
            } else {
                files.insert(path, (entry.path(), metadata));
            }
        }
    }
    Ok(files)
}

fn revision_of(folder: &Path, skips: impl Fn(&str) -> bool) -> io::Result<Digest> {
    let describe = |(path, (place, metadata)): (String, (PathBuf, Metadata))| {
        let sha256 = match metadata.is_file() {
            true => Digest::of(fs::read(place)?),
            false => Digest::of(format!("{metadata:?}")),
        };
        Ok(FileInfo {
            path,
            sha256,
            size: metadata.len(),
            executable: metadata.mode() & 0o100 != 0,
        })
    };
    let files: io::Result<Vec<_>> = files_in(folder, skips)?.into_iter().map(describe).collect();
    Ok(Revision::digest_of(&files?))
}

fn unpack(archive: File, folder: &Path) -> Result<()> {
    let mut archive = zip::ZipArchive::new(io::BufReader::new(archive))?;
    for position in 0..archive.len() {
        let mut member = archive.by_index(position)?;
        let name = member.name()?.into_owned();
        let Some(path) = name.strip_prefix("skills/") else { continue };
        if path.split('/').any(|segment| matches!(segment, "" | "." | "..")) {
            bail!("it holds the path {}", text::quote(path));
        }
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mode =
            if member.unix_mode().is_some_and(|mode| mode & 0o100 != 0) { 0o777 } else { 0o666 };
        io::copy(
            &mut member,
            &mut File::options().write(true).create_new(true).mode(mode).open(path)?,
        )?;
    }
    Ok(())
}
