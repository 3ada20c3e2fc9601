//! Wakes a watcher early when the system says that its folder has changed.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;

use crate::domain::pack::skipped_as;

/// Events that come closer than this share one look, so that an ignored file cannot keep us busy.
const REST: Duration = Duration::from_millis(100);

pub struct FileEvents {
    folder: Option<PathBuf>,
    changed: Arc<Notify>,
    /// The folder's inode, and its subscription if the system gave one.
    subscription: Option<(u64, Option<RecommendedWatcher>)>,
}

impl FileEvents {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, changed: Arc::default(), subscription: None }
    }

    /// Subscribes, if the folder has appeared or been replaced since the last time.
    pub async fn resubscribe(&mut self) {
        let found = self
            .folder
            .as_ref()
            .and_then(|folder| Some((folder.canonicalize().ok()?, folder.metadata().ok()?.ino())));
        let Some((folder, inode)) = found else {
            self.subscription = None;
            return;
        };
        if self.subscription.as_ref().is_none_or(|(known, _)| *known != inode) {
            let changed = self.changed.clone();
            let subscription =
                tokio::task::spawn_blocking(move || subscribe(folder, changed).ok()).await;
            self.subscription = Some((inode, subscription.ok().flatten()));
        }
    }

    pub async fn wait(&self, pause: Duration) {
        tokio::time::sleep(REST.min(pause)).await;
        let _ = tokio::time::timeout(pause.saturating_sub(REST), self.changed.notified()).await;
    }
}

fn subscribe(folder: PathBuf, changed: Arc<Notify>) -> notify::Result<RecommendedWatcher> {
    let root = folder.clone();
    let on_event = move |event: notify::Result<notify::Event>| {
        let is_clutter = |path: &PathBuf| {
            path.strip_prefix(&root).is_ok_and(|path| skipped_as(&path.to_string_lossy()).is_some())
        };
        if !event.is_ok_and(|event| !event.paths.is_empty() && event.paths.iter().all(is_clutter)) {
            changed.notify_one();
        }
    };
    // Without the mask, our own reads would be events too.
    let config =
        Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
    let mut watcher = RecommendedWatcher::new(on_event, config)?;
    watcher.watch(&folder, RecursiveMode::Recursive)?;
    Ok(watcher)
}
