//! Keeps a pack equal to a folder or a git repository.
//!
//! A folder's listing is the truth, and events only say when to look and whether a save has ended.
//! So a lost event, a folder that appears late and an editor's rename need no handling of their
//! own: the next look finds them.

mod destination;
mod file_events;
mod roots;
mod source;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
pub use destination::Destination;
use destination::PublishError;
use file_events::FileEvents;
pub use roots::standard_roots;
pub use source::WatchSource;
use source::{Packed, SourceState};

use crate::base::{ErrorCode, Name};
use crate::domain::pack::ImportOptions;
use crate::source::{Folder, Packing, Selection};
use crate::wire::{ImportReport, PackBase, UploadOptions};

const POLL: Duration = Duration::from_millis(750);
const REMOTE_POLL: Duration = Duration::from_secs(60);
/// How often to check that nobody else has changed the pack.
const RECHECK: Duration = Duration::from_secs(10);
/// Refusals that can end although the source stays as it is.
const HOLDS: [ErrorCode; 2] = [ErrorCode::ChecksRequired, ErrorCode::VersionRejected];

pub struct Watch {
    pub pack: Name,
    pub rank: Option<i32>,
    pub source: WatchSource,
    pub options: ImportOptions,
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

struct Watcher<F> {
    watch: Watch,
    destination: Destination,
    tell: F,
    /// The state that the server has accepted or refused for good, and that need not be sent
    /// again.
    settled: Option<SourceState>,
    /// What the next upload will be a difference from. It is read ahead, so that no save waits.
    base: Option<PackBase>,
    /// The version that we made active, and when we last saw that it still is.
    active: Option<(String, Instant)>,
    /// When the server last held our version back, which a check or a review may end.
    held: Option<Instant>,
    told: Option<String>,
    reported: Option<String>,
}

impl Watch {
    /// A folder that is being edited. `without` is a folder at its top to leave out.
    pub fn of_folder(
        pack: Name,
        rank: Option<i32>,
        path: PathBuf,
        options: ImportOptions,
        without: Option<&'static str>,
    ) -> Self {
        // These options read beyond the skills at the top, so the server must have all of it.
        let reads_beyond = options.gather || options.agents || options.subdir.is_some();
        let is_shallow = options.shallow && !reads_beyond;
        let selection = Selection { is_shallow, is_live: true, without };
        Self { pack, rank, source: WatchSource::Folder { path, selection }, options }
    }

    /// Runs until it is dropped. It returns only if a remote server refuses the token or the
    /// workspace, or if the pack is a reserved one.
    pub async fn run(
        self,
        destination: Destination,
        timing: Timing,
        tell: impl Fn(&Watch, Progress),
    ) -> anyhow::Error {
        let usual = match &self.source {
            WatchSource::Git(repository) if !repository.is_local() => REMOTE_POLL,
            _ => POLL,
        };
        let mut file_events = FileEvents::default();
        let mut watcher = Watcher {
            watch: self,
            destination,
            tell,
            settled: None,
            base: None,
            active: None,
            held: None,
            told: None,
            reported: None,
        };
        loop {
            let began = Instant::now();
            let mut state = watcher.watch.source.look().await;
            // A look that finds nothing new may have just missed a save, so it leaves those.
            if let (Ok(SourceState::Folder(look)), Some(SourceState::Folder(before))) =
                (&mut state, &watcher.settled)
                && look != before
            {
                look.note_save(before, &file_events.take_saved());
            }
            // A large folder is polled less often, so that watching stays cheap.
            let pause = timing.interval.unwrap_or(usual.max(10 * began.elapsed()).min(REMOTE_POLL));
            if let (true, Ok(SourceState::Folder(look))) = (timing.events, &state) {
                file_events.follow(look.found.subfolders()).await;
            }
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
        let (outcome, state) = match async { self.publish(state?).await }.await {
            Ok(sent) => sent,
            Err(error) => return self.fail(error).await,
        };
        match outcome {
            Ok(report) => {
                (self.tell)(&self.watch, Progress::Published(&report));
                self.base = self.base_for(&state).await;
                (self.told, self.reported, self.settled) = (None, None, Some(state));
                self.active = Some((report.version, Instant::now()));
                Ok(())
            }
            Err(PublishError::Forbidden(error)) => Err(error),
            Err(PublishError::Refused(code, error)) => {
                self.held = code.is_any_of(&HOLDS).then(Instant::now);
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
            Err(PublishError::NotFound(error) | PublishError::Transient(error)) => {
                self.tell_once(&error, Progress::Failed(&error));
                Ok(())
            }
        }
    }

    /// Sends the source, by its difference if the server takes that. Fails if it cannot be read.
    async fn publish(
        &mut self,
        mut state: SourceState,
    ) -> Result<(Result<ImportReport, PublishError>, SourceState)> {
        let mut base = match self.base.take() {
            None => self.base_for(&state).await,
            read_ahead => read_ahead,
        };
        loop {
            let packed;
            (packed, state) = self.watch.source.archive(state, base.take()).await?;
            let (is_difference, options) = (packed.base.is_some(), self.options(Some(&state)));
            match self.destination.publish(&self.watch.pack, options, packed).await {
                Err(error) if is_difference && error.asks_for_whole() => {}
                outcome => return Ok((outcome, state)),
            }
        }
    }

    async fn base_for(&self, state: &SourceState) -> Option<PackBase> {
        match state {
            SourceState::Folder(_) => self.destination.base_of(&self.watch.pack).await,
            SourceState::Commit(_) => None,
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
        if matches!(outcome, Err(PublishError::NotFound(_))) {
            if is_absent {
                self.reported = Some(detail);
                self.tell_once(&error, Progress::Waiting);
                return Ok(());
            }
            match self.destination.get_pack(pack).await {
                Err(PublishError::NotFound(_)) => {}
                // An empty pack here would hide an ancestor's of the same name. If the server could
                // not say whether there is one, it is asked again.
                inherited => {
                    self.reported = inherited.is_ok().then_some(detail);
                    self.tell_once(&error, Progress::Failed(&error));
                    return Ok(());
                }
            }
            // A failure needs a pack to be recorded on, so the first is an empty one.
            let (options, empty) =
                (self.options(None).0, Packed::whole(Folder::default().archive(Packing::Plain)?));
            let _ =
                self.destination.publish(pack, (options, ImportOptions::default()), empty).await;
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
        if self.held.take_if(|since| since.elapsed() > RECHECK).is_some() {
            self.settled = None;
        }
        let Some((version, checked)) =
            self.active.as_mut().filter(|(_, checked)| checked.elapsed() > RECHECK)
        else {
            return;
        };
        *checked = Instant::now();
        let is_ours = match self.destination.get_pack(&self.watch.pack).await {
            Ok(pack) => pack.active_version.as_ref() == Some(version),
            Err(failure) => matches!(failure, PublishError::Transient(_)),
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

    fn options(&self, state: Option<&SourceState>) -> (UploadOptions, ImportOptions) {
        let Watch { source, options, rank, .. } = &self.watch;
        let (origin, reading) = match (source, state) {
            (WatchSource::Git(repository), Some(SourceState::Commit(commit))) => {
                (Some(repository.origin(commit)), repository.narrow(options))
            }
            _ => (None, options.clone()),
        };
        let upload = UploadOptions {
            activate: Some(true),
            rank: *rank,
            keep_last_good: true,
            origin,
            ..UploadOptions::default()
        };
        (upload, reading)
    }
}
