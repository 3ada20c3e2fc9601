//! Wakes a watcher early when the system says that its folder has changed.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;

use crate::pack::skipped_as;

/// Events that come closer than this share one look, so that an ignored file cannot keep us busy.
const REST: Duration = Duration::from_millis(100);

pub struct Alarm {
    folder: Option<PathBuf>,
    bell: Arc<Notify>,
    /// The folder's inode, and its subscription if the system gave one.
    armed: Option<(u64, Option<RecommendedWatcher>)>,
}

impl Alarm {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, bell: Arc::default(), armed: None }
    }

    /// Subscribes, if the folder has appeared or been replaced since the last time.
    pub async fn arm(&mut self) {
        let found = self
            .folder
            .as_ref()
            .and_then(|folder| Some((folder.canonicalize().ok()?, folder.metadata().ok()?.ino())));
        let Some((folder, inode)) = found else {
            self.armed = None;
            return;
        };
        if self.armed.as_ref().is_none_or(|(armed, _)| *armed != inode) {
            let bell = self.bell.clone();
            let subscription =
                tokio::task::spawn_blocking(move || subscribe(folder, bell).ok()).await;
            self.armed = Some((inode, subscription.ok().flatten()));
        }
    }

    pub async fn wait(&self, pause: Duration) {
        tokio::time::sleep(REST.min(pause)).await;
        let _ = tokio::time::timeout(pause.saturating_sub(REST), self.bell.notified()).await;
    }
}

fn subscribe(folder: PathBuf, bell: Arc<Notify>) -> notify::Result<RecommendedWatcher> {
    let root = folder.clone();
    let ring = move |event: notify::Result<notify::Event>| {
        let is_clutter = |path: &PathBuf| {
            path.strip_prefix(&root).is_ok_and(|path| skipped_as(&path.to_string_lossy()).is_some())
        };
        if !event.is_ok_and(|event| !event.paths.is_empty() && event.paths.iter().all(is_clutter)) {
            bell.notify_one();
        }
    };
    // Without the mask, our own reads would be events too.
    let config =
        Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(ring, config)?;
    watcher.watch(&folder, RecursiveMode::Recursive)?;
    Ok(watcher)
}
