//! What a watcher looks at, and how it gets a steady copy of that.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use tokio::task::spawn_blocking;

use crate::source::{ChangedMeanwhile, Folder, Packing, Repository, Selection};
use crate::wire::{BaseChoice, PackBase};

/// A folder is published once it has held still for this long.
const DEBOUNCE: Duration = Duration::from_millis(200);
/// A save that comes sooner after another change is taken to be part of a series.
const CALM: Duration = Duration::from_secs(1);
/// A folder that has not held still for this many tries is reported.
const MOST_TRIES: usize = 15;

pub enum WatchSource {
    Folder { path: PathBuf, selection: Selection },
    Git(Box<Repository>),
}

/// What a source held at one moment.
#[derive(Clone, PartialEq)]
pub enum SourceState {
    Folder(Look),
    Commit(String),
}

/// A folder's listing. Two are equal if they found the same, whenever they began.
#[derive(Clone)]
pub struct Look {
    pub found: Arc<Folder>,
    began: Instant,
    /// It is known to hold no half-made change, so there is nothing to wait for.
    is_whole: bool,
}

impl Look {
    /// Spares it the wait if all that has happened since `before` is one finished save.
    pub(super) fn note_save(&mut self, before: &Self, saved: &BTreeSet<PathBuf>) {
        let was_calm = self.began.duration_since(before.began) >= CALM;
        let edited = self.found.lone_edit_since(&before.found);
        self.is_whole = was_calm && edited.is_some_and(|file| saved.contains(&file));
    }
}

impl PartialEq for Look {
    fn eq(&self, other: &Self) -> bool {
        self.found == other.found
    }
}

/// What is to be sent.
pub(super) struct Packed {
    pub archive: File,
    /// Set if the archive holds only the difference from this.
    pub base: Option<BaseChoice>,
}

impl Packed {
    pub fn whole(archive: File) -> Self {
        Self { archive, base: None }
    }

    fn of(folder: &Folder, base: Option<&PackBase>) -> Result<Self> {
        match base.map(|base| folder.difference(&base.files)).transpose()?.flatten() {
            Some(archive) => Ok(Self { archive, base: base.map(BaseChoice::from) }),
            None => folder.archive(Packing::Gzip).map(Self::whole),
        }
    }
}

impl WatchSource {
    pub(super) async fn look(&mut self) -> Result<SourceState> {
        match self {
            Self::Folder { path, selection } => {
                look_at(path, *selection).await.map(SourceState::Folder)
            }
            Self::Git(repository) => repository.poll().await.map(SourceState::Commit),
        }
    }

    /// An archive of the source, and the state that it is of, which may be later than `seen`.
    pub(super) async fn archive(
        &mut self,
        seen: SourceState,
        base: Option<PackBase>,
    ) -> Result<(Packed, SourceState)> {
        match (self, seen) {
            (Self::Git(repository), SourceState::Commit(commit)) => {
                Ok((Packed::whole(repository.archive(&commit).await?), SourceState::Commit(commit)))
            }
            (Self::Folder { path, selection }, SourceState::Folder(seen)) => {
                archive_folder(path, *selection, seen, base.map(Arc::new)).await
            }
            _ => bail!("a source gives one kind of state"),
        }
    }

    /// Every reader sees a failure's detail, and the layout of this machine is not theirs to know.
    pub(super) fn without_path(&self, message: &str) -> String {
        let Self::Folder { path, .. } = self else { return message.to_owned() };
        let spellings = path.canonicalize().into_iter().chain([path.clone()]);
        spellings.fold(message.to_owned(), |message, path| {
            message.replace(&*path.to_string_lossy(), "<folder>")
        })
    }
}

impl std::fmt::Display for WatchSource {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Folder { path, .. } => path.display().fmt(f),
            Self::Git(repository) => repository.public_url().fmt(f),
        }
    }
}

async fn look_at(path: &Path, selection: Selection) -> Result<Look> {
    let (path, began) = (path.to_owned(), Instant::now());
    let found = spawn_blocking(move || Folder::list(&path, selection)).await??;
    Ok(Look { found: found.into(), began, is_whole: false })
}

/// A save that lands while the folder is read is one more change, and no failure.
async fn archive_folder(
    path: &Path,
    selection: Selection,
    mut look: Look,
    base: Option<Arc<PackBase>>,
) -> Result<(Packed, SourceState)> {
    for _ in 0..MOST_TRIES {
        if !look.is_whole {
            look = settle(path, selection, look).await?;
        }
        let (folder, base) = (look.found.clone(), base.clone());
        match spawn_blocking(move || Packed::of(&folder, base.as_deref())).await? {
            Err(error) if error.is::<ChangedMeanwhile>() => look.is_whole = false,
            archive => return Ok((archive?, SourceState::Folder(look))),
        }
    }
    Err(keeps_changing())
}

/// Looks again until two looks agree.
async fn settle(path: &Path, selection: Selection, first: Look) -> Result<Look> {
    let mut last: Result<Look> = Ok(first);
    for _ in 0..MOST_TRIES {
        let waited = last.as_ref().map_or(Duration::ZERO, |look| look.began.elapsed());
        tokio::time::sleep(DEBOUNCE.saturating_sub(waited)).await;
        match (last, look_at(path, selection).await) {
            (Ok(before), Ok(now)) if before == now => return Ok(now),
            (Err(_), Err(error)) => return Err(error),
            (_, now) => last = now,
        }
    }
    Err(keeps_changing())
}

fn keeps_changing() -> anyhow::Error {
    anyhow!("the files keep changing; stop what writes to them, or list it in .gitignore")
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// A look after `work` on a folder of two files, when the system says that `a` was saved.
    async fn look_after(root: &Path, calm: Duration, work: impl Fn(&Path)) -> Look {
        fs::write(root.join("a"), "one line").unwrap();
        fs::write(root.join("b"), "one line").unwrap();
        let before = look_at(root, Selection::default()).await.unwrap();
        work(root);
        let mut now = look_at(root, Selection::default()).await.unwrap();
        now.began = before.began + calm;
        now.note_save(&before, &[root.canonicalize().unwrap().join("a")].into());
        now
    }

    fn edit(root: &Path, name: &str) {
        fs::write(root.join(name), "one line\nand another").unwrap();
    }

    #[tokio::test]
    async fn only_a_lone_save_is_spared_the_wait() {
        let is_whole = async |calm, work: fn(&Path)| {
            look_after(tempfile::tempdir().unwrap().path(), calm, work).await.is_whole
        };
        assert!(is_whole(CALM, |root| edit(root, "a")).await);
        assert!(!is_whole(CALM / 2, |root| edit(root, "a")).await);
        let others: [fn(&Path); 6] = [
            |root| edit(root, "b"),
            |root| ["a", "b"].into_iter().for_each(|name| edit(root, name)),
            |root| ["a", "c"].into_iter().for_each(|name| edit(root, name)),
            |root| fs::remove_file(root.join("b")).map(|()| edit(root, "a")).unwrap(),
            |root| fs::rename(root.join("b"), root.join("c")).map(|()| edit(root, "a")).unwrap(),
            |root| fs::write(root.join("a"), "one lin").unwrap(),
        ];
        for (number, work) in others.into_iter().enumerate() {
            assert!(!is_whole(CALM, work).await, "case {number}");
        }
    }

    #[tokio::test]
    async fn a_lone_save_is_packed_as_it_was_seen_unless_it_goes_on() {
        let (folder, all) = (tempfile::tempdir().unwrap(), Selection::default());
        let root = folder.path();
        let seen = look_after(root, CALM, |root| edit(root, "a")).await;
        edit(root, "c");
        let (_, packed) = archive_folder(root, all, seen.clone(), None).await.unwrap();
        assert!(packed == SourceState::Folder(seen.clone()));

        fs::write(root.join("a"), "a third text, of another length").unwrap();
        let (_, packed) = archive_folder(root, all, seen, None).await.unwrap();
        assert!(packed == SourceState::Folder(look_at(root, all).await.unwrap()));
    }
}
