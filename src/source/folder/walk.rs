//! Walks a folder as git would see it: less what is ignored, unless git tracks that.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ignore::gitignore::Gitignore;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::listing::{EntryKind, Item, Listing, Selection, Stamp, Subfolder};
use crate::domain::pack::{MOST_OMISSIONS, VENV_FOLDERS, VENV_MARKER, is_clutter};
use crate::domain::skill::is_skill_md;
use crate::source::git::{listed_paths, ls_files};

/// Folders are entered side by side down to this depth. That takes much more stack for each level.
const PARALLEL_DEPTH: usize = 4;
/// Room for the 2,048 levels that the system's longest path allows. Only what is used costs memory.
const STACK_BYTES: usize = 64 << 20;

static THREADS: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build());

/// What holds in one folder.
#[derive(Clone, Copy)]
struct Walk<'a> {
    root: &'a Path,
    selection: Selection,
    /// The `.gitignore` files of the folders that it is in, outermost first.
    rules: &'a [&'a Gitignore],
    /// What each repository that it is in tracks. All paths here are from the root.
    indexes: &'a [&'a BTreeSet<PathBuf>],
    /// In an ignored folder, only what git tracks is taken.
    is_ignored: bool,
}

pub fn walk(root: &Path, selection: Selection) -> io::Result<Listing> {
    let walk = Walk { root, selection, rules: &[], indexes: &[], is_ignored: false };
    let mut found = Listing::default();
    let threads = THREADS.as_ref().map_err(io::Error::other)?;
    threads.install(|| walk.enter(Path::new(""), &root.metadata()?, &mut found))?;
    let is_absent = |path: &PathBuf| {
        let inside = root.join(path).read_dir().into_iter().flatten().flatten();
        inside.filter(|entry| entry.file_name() != ".git").count() == 0
    };
    let absent = found.submodules.drain(..).filter(is_absent).take(MOST_OMISSIONS);
    found.items.extend(absent.map(|path| Item { path, kind: EntryKind::Submodule }));
    Ok(found)
}

impl Walk<'_> {
    fn enter(self, folder: &Path, metadata: &Metadata, found: &mut Listing) -> io::Result<()> {
        let on_disk = self.root.join(folder);
        let mut entries = match on_disk.read_dir() {
            Err(error) if has_vanished(&error) && folder != Path::new("") => return Ok(()),
            entries => {
                entries.and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(|error| {
                    io::Error::new(error.kind(), format!("{}: {error}", on_disk.display()))
                })?
            }
        };
        entries.sort_by_cached_key(DirEntry::file_name);
        let has = |is_meant: &dyn Fn(&str) -> bool| {
            entries.iter().any(|entry| is_meant(&entry.file_name().to_string_lossy()))
        };
        let depth = folder.components().count();
        let is_environment = depth > 0 && has(&|name| name == VENV_MARKER) && !has(&is_skill_md);
        let is_pythons = |entry: &DirEntry| {
            is_environment && VENV_FOLDERS.iter().any(|name| entry.file_name() == *name)
        };
        let has_own_skills = |entry: &DirEntry| !is_pythons(entry) && holds_skill(entry);
        if is_environment && !entries.iter().any(has_own_skills) {
            found.add(folder.join(VENV_MARKER), EntryKind::Clutter);
            return Ok(());
        }
        found.folders.push(Subfolder::new(on_disk.clone(), metadata));
        if self.selection.is_shallow && depth == 1 && !has(&is_skill_md) {
            return Ok(());
        }

        let has_index = match depth {
            0 => self.root.ancestors().any(|folder| folder.join(".git").exists()),
            _ => has(&|name| name == ".git"),
        };
        let index = has_index.then(|| self.read_index(folder, found));
        // A line that is no pattern is passed over, as git does.
        let rules =
            has(&|name| name == ".gitignore").then(|| Gitignore::new(on_disk.join(".gitignore")).0);
        let inner = Walk {
            rules: &Vec::from_iter(self.rules.iter().copied().chain(&rules)),
            indexes: &Vec::from_iter(self.indexes.iter().copied().chain(&index)),
            ..self
        };
        entries.retain(|entry| !is_pythons(entry));
        inner.visit_all(folder, &entries, found)
    }

    fn visit_all(self, folder: &Path, entries: &[DirEntry], found: &mut Listing) -> io::Result<()> {
        let visit = |entry: &DirEntry, found: &mut Listing| {
            let outcome = self.visit(entry, folder.join(entry.file_name()), found);
            outcome.or_else(|error| if has_vanished(&error) { Ok(()) } else { Err(error) })
        };
        if folder.components().count() >= PARALLEL_DEPTH {
            return entries.iter().try_for_each(|entry| visit(entry, found));
        }
        let extend = |mut part: Listing, entry| visit(entry, &mut part).map(|()| part);
        let parts = entries.par_iter().try_fold(Listing::default, extend);
        parts.collect::<io::Result<Vec<_>>>()?.into_iter().for_each(|part| found.append(part));
        Ok(())
    }

    fn visit(self, entry: &DirEntry, path: PathBuf, found: &mut Listing) -> io::Result<()> {
        let (name, kind) = (entry.file_name(), entry.file_type()?);
        let name = name.to_string_lossy();
        if !self.selection.admits(&name, kind, path.parent() == Some(Path::new(""))) {
            return Ok(());
        }
        let is_ignored = self.is_ignored || self.ignores(entry, kind.is_dir());
        if is_ignored && !self.tracks_below(&path) {
            found.ignored.push(path);
        } else if is_clutter(&name) {
            found.add(path, EntryKind::Clutter);
        } else if kind.is_dir() {
            // A submodule's files are its own repository's to ignore.
            let is_ignored = is_ignored && !self.tracks(&path);
            Self { is_ignored, ..self }.enter(&path, &entry.metadata()?, found)?;
        } else if kind.is_file() {
            found.add(path, EntryKind::File(Stamp::of(&entry.metadata()?)));
        } else {
            let target = if kind.is_symlink() { fs::read_link(entry.path())? } else { "".into() };
            // The layout of this machine is not the server's to know.
            let target = if target.is_absolute() { "/".into() } else { target };
            found.add(path, EntryKind::Link(target));
        }
        Ok(())
    }

    fn ignores(self, entry: &DirEntry, is_folder: bool) -> bool {
        let rules = self.rules.iter().rev();
        let mut verdicts = rules.map(|rules| rules.matched(entry.path(), is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }

    fn tracks(self, path: &Path) -> bool {
        self.indexes.iter().any(|index| index.contains(path))
    }

    /// Whether git tracks a path, or anything below it.
    fn tracks_below(self, path: &Path) -> bool {
        let firsts = self.indexes.iter().map(|index| index.range(path.to_owned()..).next());
        firsts.flatten().any(|first| first.starts_with(path))
    }

    fn read_index(self, folder: &Path, found: &mut Listing) -> BTreeSet<PathBuf> {
        let mut index = BTreeSet::new();
        let listed = ls_files(&self.root.join(folder), &["--stage"]);
        for (path, is_submodule) in listed_paths(&listed) {
            let path = folder.join(path);
            if index.insert(path.clone()) && is_submodule && !self.tracks(&path) {
                found.submodules.push(path);
            }
        }
        index
    }
}

fn holds_skill(entry: &DirEntry) -> bool {
    let name = entry.file_name();
    let name = name.to_string_lossy();
    match entry.file_type() {
        Ok(kind) if kind.is_dir() && !is_clutter(&name) => {
            entry.path().read_dir().into_iter().flatten().flatten().any(|inner| holds_skill(&inner))
        }
        _ => is_skill_md(&name),
    }
}

/// Something was deleted or replaced while the folder was read. The next look sees the change.
pub fn has_vanished(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_very_deep_folder_is_listed() {
        // Each level holds a file descriptor, of which a process may have only 1,024.
        let deepest = Path::new(&"a/".repeat(900)).join("file");
        let root = tempfile::tempdir().unwrap();
        fs::create_dir_all(root.path().join(&deepest).parent().unwrap()).unwrap();
        fs::write(root.path().join(&deepest), "").unwrap();
        let found = walk(root.path(), Selection::default()).unwrap();
        assert_eq!(Vec::from_iter(found.items.iter().map(|item| &item.path)), [&deepest]);
    }
}
