//! `check --fix`: mends skills on their author's disk.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use unicode_normalization::UnicodeNormalization;

use crate::base::{DiagnosticCode, Limits};
use crate::domain::pack::{Draft, Entry, ImportOptions, PackVersion, decode_name};
use crate::domain::skill::{Encoding, SKILL_MD, is_skill_md, mend};

/// Returns the paths that were changed. `read` reads the folder with some options.
pub fn fix(
    folder: &Path,
    options: &ImportOptions,
    read: impl Fn(&ImportOptions) -> Result<(PackVersion, Draft)>,
) -> Result<Vec<String>> {
    if !folder.is_dir() {
        bail!("--fix changes files in a folder; unpack {} first", folder.display());
    }
    // What is gathered is not on the disk.
    let options = ImportOptions { gather: false, ..options.clone() };
    let (version, draft) = read(&options)?;
    let mut entries = version.entries().to_vec();
    if !draft.rejected.is_empty() {
        let (tidied, _) = read(&ImportOptions { tidy_names: true, ..options.clone() })?;
        let is_rescued = |entry: &&Entry| {
            draft.rejected.iter().any(|report| report.path == entry.path)
                && version.copies(&entry.name).is_empty()
        };
        entries.extend(tidied.entries().iter().filter(is_rescued).cloned());
    }
    check_no_aliases_above(folder, &entries)?;

    let is_linked =
        |entry: &&Entry| draft.links.iter().any(|link| Path::new(&entry.path).starts_with(link));
    let mut fixed = Vec::new();
    for entry in entries.iter().filter(|entry| !is_linked(entry)) {
        let path = on_disk(folder, &entry.path, options.encoding)
            .with_context(|| format!("cannot find {} again", entry.path))?;
        let outcome = fix_file(&path, entry, options.encoding);
        if outcome.with_context(|| format!("cannot fix {}", path.display()))? {
            fixed.push(path.display().to_string());
        }
    }
    Ok(fixed)
}

fn check_no_aliases_above(folder: &Path, entries: &[Entry]) -> Result<()> {
    let renamings = [DiagnosticCode::SkillNameFromFolder, DiagnosticCode::SkillAliasUsed];
    let mut all = entries.iter().flat_map(|entry| &entry.diagnostics);
    let is_renamed = all.any(|found| found.code.is_any_of(&renamings));
    let folder = folder.canonicalize()?;
    let has_manifest = |folder: &&Path| folder.join("pack.yaml").exists();
    match folder.ancestors().find(has_manifest) {
        Some(pack) if is_renamed && pack != folder => bail!(
            "the aliases in {}/pack.yaml may name this skill; run --fix on that folder",
            pack.display()
        ),
        _ => Ok(()),
    }
}

/// Returns whether it changed anything.
fn fix_file(path: &Path, entry: &Entry, encoding: Option<Encoding>) -> Result<bool> {
    let siblings = path.with_file_name("").read_dir()?.flatten();
    if siblings.filter(|file| is_skill_md(&file.file_name().to_string_lossy())).count() > 1 {
        return Ok(false);
    }
    let mended = mend(&std::fs::read(path)?, &entry.name, encoding, &Limits::default());
    if let Some(text) = &mended {
        let mut file = tempfile::NamedTempFile::new_in(path.with_file_name(""))?;
        file.write_all(text.as_bytes())?;
        file.as_file().set_permissions(path.metadata()?.permissions())?;
        file.persist(path)?;
    }
    let is_misspelled = path
        .file_name()
        .is_some_and(|name| name != SKILL_MD && is_skill_md(&name.to_string_lossy()));
    if is_misspelled {
        std::fs::rename(path, path.with_file_name(SKILL_MD))?;
    }
    Ok(mended.is_some() || is_misspelled)
}

/// Finds the file that a report's path names. That is UTF-8 in NFC, and a name on disk may not be.
fn on_disk(folder: &Path, path: &str, encoding: Option<Encoding>) -> Option<PathBuf> {
    path.split('/').try_fold(folder.to_owned(), |parent, segment| {
        let exact = Some(parent.join(segment)).filter(|exact| exact.exists());
        exact.or_else(|| {
            let is_meant = |entry: &std::fs::DirEntry| {
                let name = entry.file_name();
                decode_name(name.as_encoded_bytes(), encoding).0.nfc().eq(segment.chars())
            };
            parent.read_dir().ok()?.flatten().find(is_meant).map(|entry| entry.path())
        })
    })
}
