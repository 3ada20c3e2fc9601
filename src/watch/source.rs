//! What a watcher looks at, and how it gets a steady copy of that.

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
/// A folder that has not held still for this many tries is reported.
const MOST_TRIES: usize = 15;

pub enum WatchSource {
    Folder { path: PathBuf, selection: Selection },
    Git(Box<Repository>),
}

/// What a source held at one moment.
#[derive(Clone, PartialEq)]
pub enum SourceState {
    Folder(Arc<Folder>),
    Commit(String),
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
                list(path, *selection).await.map(SourceState::Folder)
            }
            Self::Git(repository) => repository.poll().await.map(SourceState::Commit),
        }
    }

    /// An archive of the source, and the state that it is of. The last look began at `looked`, and
    /// found what is `seen`.
    pub(super) async fn archive(
        &mut self,
        (seen, looked): (SourceState, Instant),
        base: Option<PackBase>,
    ) -> Result<(Packed, SourceState)> {
        match (self, seen) {
            (Self::Git(repository), SourceState::Commit(commit)) => {
                Ok((Packed::whole(repository.archive(&commit).await?), SourceState::Commit(commit)))
            }
            (Self::Folder { path, selection }, SourceState::Folder(seen)) => {
                archive_folder(path, *selection, (seen, looked), base.map(Arc::new)).await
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

async fn list(path: &Path, selection: Selection) -> Result<Arc<Folder>> {
    let path = path.to_owned();
    spawn_blocking(move || Folder::list(&path, selection).map(Arc::new)).await?
}

/// A save that lands while the folder is read is one more change, and no failure.
async fn archive_folder(
    path: &Path,
    selection: Selection,
    (mut folder, mut looked): (Arc<Folder>, Instant),
    base: Option<Arc<PackBase>>,
) -> Result<(Packed, SourceState)> {
    for _ in 0..MOST_TRIES {
        folder = settle(path, selection, folder, &mut looked).await?;
        let (listed, base) = (folder.clone(), base.clone());
        match spawn_blocking(move || Packed::of(&listed, base.as_deref())).await? {
            Err(error) if error.is::<ChangedMeanwhile>() => {}
            archive => return Ok((archive?, SourceState::Folder(folder))),
        }
    }
    Err(keeps_changing())
}

/// Looks again until two looks agree. `looked` is when the last one began.
async fn settle(
    path: &Path,
    selection: Selection,
    first: Arc<Folder>,
    looked: &mut Instant,
) -> Result<Arc<Folder>> {
    let mut last = Ok(first);
    for _ in 0..MOST_TRIES {
        tokio::time::sleep(DEBOUNCE.saturating_sub(looked.elapsed())).await;
        *looked = Instant::now();
        match (last, list(path, selection).await) {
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
