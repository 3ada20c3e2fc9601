//! Walks a folder as git would see it: less what is ignored, unless git tracks that.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;

use ignore::gitignore::Gitignore;

use super::listing::{EntryKind, Item, Listing, Selection, Stamp, Subfolder};
use crate::domain::pack::{MOST_OMISSIONS, VENV_FOLDERS, VENV_MARKER, is_clutter};
use crate::domain::skill::is_skill_md;
use crate::source::git::{listed_paths, ls_files};

/// Room for the 2,048 levels that the system's longest path allows. Only what is used costs memory.
const STACK_BYTES: usize = 64 << 20;

struct Walk<'a> {
    root: &'a Path,
    selection: Selection,
    /// The `.gitignore` files of the folders that it is in, outermost first.
    rules: Vec<Gitignore>,
    /// From the root, as all paths here are.
    tracked: BTreeSet<PathBuf>,
    submodules: Vec<PathBuf>,
    found: Listing,
}

pub fn walk(root: &Path, selection: Selection) -> io::Result<Listing> {
    thread::scope(|scope| {
        let with_room = thread::Builder::new().stack_size(STACK_BYTES);
        let walker = with_room.spawn_scoped(scope, || list(root, selection))?;
        walker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn list(root: &Path, selection: Selection) -> io::Result<Listing> {
    let (rules, tracked, submodules, found) = Default::default();
    let mut walk = Walk { root, selection, rules, tracked, submodules, found };
    if root.ancestors().skip(1).any(|folder| folder.join(".git").exists()) {
        walk.read_index(Path::new(""));
    }
    walk.enter(Path::new(""), &root.metadata()?, false)?;
    let is_absent = |path: &PathBuf| {
        let inside = root.join(path).read_dir().into_iter().flatten().flatten();
        inside.filter(|entry| entry.file_name() != ".git").count() == 0
    };
    let absent = walk.submodules.into_iter().filter(is_absent).take(MOST_OMISSIONS);
    walk.found.items.extend(absent.map(|path| Item { path, kind: EntryKind::Submodule }));
    Ok(walk.found)
}

impl Walk<'_> {
    /// In an ignored folder, only what git tracks is taken.
    fn enter(&mut self, folder: &Path, metadata: &Metadata, is_ignored: bool) -> io::Result<()> {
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
            self.add(folder.join(VENV_MARKER), EntryKind::Clutter);
            return Ok(());
        }
        self.found.folders.push(Subfolder::new(on_disk.clone(), metadata));
        if self.selection.is_shallow && depth == 1 && !has(&is_skill_md) {
            return Ok(());
        }
        if has(&|name| name == ".git") {
            self.read_index(folder);
        }
        let has_rules = has(&|name| name == ".gitignore");
        // A line that is no pattern is passed over, as git does.
        self.rules.extend(has_rules.then(|| Gitignore::new(on_disk.join(".gitignore")).0));
        for entry in entries.iter().filter(|entry| !is_pythons(entry)) {
            match self.visit(entry, folder.join(entry.file_name()), is_ignored) {
                Err(error) if has_vanished(&error) => {}
                outcome => outcome?,
            }
        }
        self.rules.truncate(self.rules.len() - usize::from(has_rules));
        Ok(())
    }

    fn visit(&mut self, entry: &DirEntry, path: PathBuf, is_in_ignored: bool) -> io::Result<()> {
        let (name, kind) = (entry.file_name(), entry.file_type()?);
        let name = name.to_string_lossy();
        if !self.selection.admits(&name, kind, path.parent() == Some(Path::new(""))) {
            return Ok(());
        }
        let is_ignored = is_in_ignored || self.ignores(&entry.path(), kind.is_dir());
        if is_ignored && !self.tracks(&path) {
            self.found.ignored.push(path);
        } else if is_clutter(&name) {
            self.add(path, EntryKind::Clutter);
        } else if kind.is_dir() {
            // A submodule's files are its own repository's to ignore.
            let is_ignored = is_ignored && !self.tracked.contains(&path);
            self.enter(&path, &entry.metadata()?, is_ignored)?;
        } else if kind.is_file() {
            self.add(path, EntryKind::File(Stamp::of(&entry.metadata()?)));
        } else {
            let target = if kind.is_symlink() { fs::read_link(entry.path())? } else { "".into() };
            // The layout of this machine is not the server's to know.
            self.add(path, EntryKind::Link(if target.is_absolute() { "/".into() } else { target }));
        }
        Ok(())
    }

    fn ignores(&self, on_disk: &Path, is_folder: bool) -> bool {
        let mut verdicts = self.rules.iter().rev().map(|rules| rules.matched(on_disk, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }

    /// Whether git tracks a path, or anything below it.
    fn tracks(&self, path: &Path) -> bool {
        self.tracked.range(path.to_owned()..).next().is_some_and(|next| next.starts_with(path))
    }

    fn read_index(&mut self, folder: &Path) {
        let listed = ls_files(&self.root.join(folder), &["--stage"]);
        for (path, is_submodule) in listed_paths(&listed) {
            let path = folder.join(path);
            if self.tracked.insert(path.clone()) && is_submodule {
                self.submodules.push(path);
            }
        }
    }

    fn add(&mut self, path: PathBuf, kind: EntryKind) {
        self.found.items.push(Item { path, kind });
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
