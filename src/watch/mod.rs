//! Keeps a pack equal to a folder or a git repository.
//!
//! A folder's listing is the truth, and events only say when to look. So a lost event, a folder
//! that appears late and an editor's rename need no handling of their own: the next look finds
//! them.

mod destination;
mod file_events;
mod roots;

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
pub use destination::Destination;
use destination::PublishError;
use file_events::FileEvents;
pub use roots::standard_roots;
use tokio::task::spawn_blocking;

use crate::base::Name;
use crate::source::{Folder, Packing, Repository, Selection};
use crate::wire::{ImportReport, UploadOptions};

/// A folder is published once it has held still for this long.
const DEBOUNCE: Duration = Duration::from_millis(200);
/// A folder that has not held still for this many tries is reported.
const MOST_TRIES: usize = 15;
const POLL: Duration = Duration::from_millis(750);
const REMOTE_POLL: Duration = Duration::from_secs(60);
/// How often to check that nobody else has changed the pack.
const RECHECK: Duration = Duration::from_secs(10);

pub struct Watch {
    pub pack: Name,
    pub rank: Option<i32>,
    pub source: WatchSource,
}

#[derive(Clone)]
pub enum WatchSource {
    Folder { path: PathBuf, selection: Selection },
    Git(Arc<Repository>),
}

#[derive(Clone, Copy)]
pub struct Timing {
    /// Use the system's file events as well as polling.
    pub events: bool,
    pub interval: Option<Duration>,
}

pub enum Progress<'a> {
    Published(&'a ImportReport),
    /// The folder does not exist yet.
    Waiting,
    Failed(&'a anyhow::Error),
}

/// What a source held at one moment.
#[derive(Clone, PartialEq)]
enum SourceState {
    Folder(Arc<Folder>),
    Commit(String),
}

struct Watcher<F> {
    watch: Watch,
    destination: Destination,
    tell: F,
    /// The state that the server has accepted or refused for good, and that need not be sent
    /// again.
    settled: Option<SourceState>,
    /// The version that we made active, and when we last saw that it still is.
    active: Option<(String, Instant)>,
    told: Option<String>,
    reported: Option<String>,
}

impl Watch {
    /// Runs until it is dropped. It returns only if a remote server refuses the token or the
    /// workspace, or if the pack is a reserved one.
    pub async fn run(
        self,
        destination: Destination,
        timing: Timing,
        tell: impl Fn(&Watch, Progress),
    ) -> anyhow::Error {
        let (mut file_events, usual) = match &self.source {
            WatchSource::Folder { path, .. } => {
                (FileEvents::new(timing.events.then(|| path.clone())), POLL)
            }
            WatchSource::Git(repository) => {
                (FileEvents::new(None), if repository.is_local() { POLL } else { REMOTE_POLL })
            }
        };
        let mut watcher = Watcher {
            watch: self,
            destination,
            tell,
            settled: None,
            active: None,
            told: None,
            reported: None,
        };
        loop {
            file_events.resubscribe().await;
            let began = Instant::now();
            let state = watcher.watch.source.look().await;
            // A large folder is polled less often, so that watching stays cheap.
            let pause = timing.interval.unwrap_or(usual.max(10 * began.elapsed()).min(REMOTE_POLL));
            if let Err(fatal) = watcher.handle(state).await {
                return fatal;
            }
            file_events.wait(pause).await;
        }
    }
}

impl<F: Fn(&Watch, Progress)> Watcher<F> {
    async fn handle(&mut self, state: Result<SourceState>) -> Result<()> {
        self.recheck().await;
        if state.as_ref().is_ok_and(|state| self.settled.as_ref() == Some(state)) {
            return Ok(());
        }
        self.settled = None;
        let source = &self.watch.source;
        let packed = async {
            let state = source.settle(state?).await?;
            anyhow::Ok((source.archive(state.clone()).await?, state))
        };
        let (archive, state) = match packed.await {
            Ok(packed) => packed,
            Err(error) => return self.fail(error).await,
        };
        match self.destination.publish(&self.watch.pack, self.options(Some(&state)), archive).await
        {
            Ok(report) => {
                (self.told, self.reported, self.settled) = (None, None, Some(state));
                self.active = Some((report.version.clone(), Instant::now()));
                (self.tell)(&self.watch, Progress::Published(&report));
                Ok(())
            }
            Err(PublishError::Forbidden(error)) => Err(error),
            Err(PublishError::Refused(error)) => {
                self.fail(error).await?;
                self.settled = self.reported.is_some().then_some(state);
                Ok(())
            }
            Err(PublishError::NoWorkspace(error)) => {
                self.tell_once(&error, Progress::Failed(&error));
                // Each try packs the whole source, so tries wait until there is a point.
                while let Err(PublishError::NoWorkspace(_)) =
                    self.destination.get_pack(&self.watch.pack).await
                {
                    tokio::time::sleep(POLL).await;
                }
                Ok(())
            }
            Err(PublishError::NoPack(error) | PublishError::Passing(error)) => {
                self.tell_once(&error, Progress::Failed(&error));
                Ok(())
            }
        }
    }

    /// Publishes nothing, and tells the server why, so that its catalog stops claiming to be
    /// complete.
    async fn fail(&mut self, error: anyhow::Error) -> Result<()> {
        let detail = self.watch.source.without_path(&format!("{error:#}"));
        if self.reported.as_ref() == Some(&detail) {
            return Ok(());
        }
        let pack = &self.watch.pack;
        let is_absent =
            matches!(&self.watch.source, WatchSource::Folder { path, .. } if !path.exists());
        let mut outcome = self.destination.report_failure(pack, &detail).await;
        if matches!(outcome, Err(PublishError::NoPack(_))) {
            if is_absent {
                self.reported = Some(detail);
                self.tell_once(&error, Progress::Waiting);
                return Ok(());
            }
            // A failure needs a pack to be recorded on, so the first is an empty one.
            let _ =
                self.destination.publish(pack, self.options(None), Folder::empty_archive()?).await;
            outcome = self.destination.report_failure(pack, &detail).await;
        }
        match outcome {
            Ok(()) => self.reported = Some(detail),
            Err(PublishError::Forbidden(error)) => return Err(error),
            Err(_) => {}
        }
        self.active = None;
        self.tell_once(&error, Progress::Failed(&error));
        Ok(())
    }

    async fn recheck(&mut self) {
        let Some((version, checked)) =
            self.active.as_mut().filter(|(_, checked)| checked.elapsed() > RECHECK)
        else {
            return;
        };
        *checked = Instant::now();
        let is_ours = match self.destination.get_pack(&self.watch.pack).await {
            Ok(pack) => pack.active_version.as_ref() == Some(version),
            Err(failure) => matches!(failure, PublishError::Passing(_)),
        };
        if !is_ours {
            self.settled = None;
        }
    }

    fn tell_once(&mut self, error: &anyhow::Error, progress: Progress) {
        let message = Some(format!("{error:#}"));
        if self.told != message {
            self.told = message;
            (self.tell)(&self.watch, progress);
        }
    }

    fn options(&self, state: Option<&SourceState>) -> UploadOptions {
        let (shallow, origin) = match (&self.watch.source, state) {
            (WatchSource::Folder { selection, .. }, _) => (selection.is_shallow, None),
            (WatchSource::Git(repository), Some(SourceState::Commit(commit))) => {
                (false, Some(repository.origin(commit)))
            }
            (WatchSource::Git(_), _) => (false, None),
        };
        UploadOptions {
            activate: Some(true),
            rank: self.watch.rank,
            force: true,
            keep_last_good: true,
            shallow,
            origin,
            ..UploadOptions::default()
        }
    }
}

impl WatchSource {
    async fn look(&self) -> Result<SourceState> {
        let look = |source| match source {
            Self::Folder { path, selection } => {
                Folder::list(&path, selection).map(|folder| SourceState::Folder(folder.into()))
            }
            Self::Git(repository) => repository.fetch().map(SourceState::Commit),
        };
        let source = self.clone();
        spawn_blocking(move || look(source)).await?
    }

    /// Looks again until two looks agree. A file that vanishes during a look is one more change.
    async fn settle(&self, first: SourceState) -> Result<SourceState> {
        let mut last = match self {
            Self::Git(_) => return Ok(first),
            Self::Folder { .. } => Ok(first),
        };
        for _ in 0..MOST_TRIES {
            tokio::time::sleep(DEBOUNCE).await;
            match (last, self.look().await) {
                (Ok(before), Ok(now)) if before == now => return Ok(now),
                (Err(_), Err(error)) => return Err(error),
                (_, now) => last = now,
            }
        }
        Err(anyhow!("the files keep changing; stop what writes to them, or list it in .gitignore"))
    }

    async fn archive(&self, state: SourceState) -> Result<File> {
        let source = self.clone();
        let pack = move || match (source, state) {
            (Self::Git(repository), SourceState::Commit(commit)) => repository.archive(&commit),
            (Self::Folder { .. }, SourceState::Folder(folder)) => folder.archive(Packing::Gzip),
            (Self::Git(_) | Self::Folder { .. }, _) => {
                None.context("a source gives one kind of state")
            }
        };
        spawn_blocking(pack).await?
    }

    /// Every reader sees a failure's detail, and the layout of this machine is not theirs to know.
    fn without_path(&self, message: &str) -> String {
        let path = match self {
            Self::Folder { path, .. } => path,
            Self::Git(_) => return message.to_owned(),
        };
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
