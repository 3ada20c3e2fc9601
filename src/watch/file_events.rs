//! Wakes a watcher early when the system says that its folder has changed.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use notify::{Config, EventKindMask, PathOp, RecommendedWatcher, Watcher};
use tokio::sync::Notify;

use crate::source::Subfolder;

/// Events that come closer than this share one look, so that an ignored file cannot keep us busy.
const REST: Duration = Duration::from_millis(100);

/// Each folder is subscribed to by itself, since a recursive watch would cost one for every folder
/// in `node_modules` too.
#[derive(Default)]
pub struct FileEvents {
    changed: Arc<Notify>,
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<Subfolder>,
}

impl FileEvents {
    /// Subscribes to these folders and no others. Those that the system refuses are still polled.
    pub async fn follow(&mut self, folders: &[Subfolder]) {
        let folders: BTreeSet<_> = folders.iter().cloned().collect();
        let gone = self.folders.difference(&folders).map(|old| PathOp::unwatch(&old.path));
        let new = folders.difference(&self.folders);
        let steps: Vec<_> =
            gone.chain(new.map(|new| PathOp::watch_non_recursive(&new.path))).collect();
        if steps.is_empty() {
            return;
        }
        let (watcher, changed) = (self.watcher.take(), self.changed.clone());
        let update = move || {
            let mut watcher = watcher.or_else(|| subscribe(changed).ok())?;
            let mut steps = steps;
            while let Err(error) = watcher.update_paths(steps) {
                steps = error.remaining;
                if error.origin.is_none() || steps.is_empty() {
                    break;
                }
            }
            Some(watcher)
        };
        self.watcher = tokio::task::spawn_blocking(update).await.ok().flatten();
        self.folders = folders;
        // What changed in a new folder before now gave no event.
        self.changed.notify_one();
    }

    pub async fn wait(&self, pause: Duration) {
        tokio::time::sleep(REST.min(pause)).await;
        let _ = tokio::time::timeout(pause.saturating_sub(REST), self.changed.notified()).await;
    }
}

fn subscribe(changed: Arc<Notify>) -> notify::Result<RecommendedWatcher> {
    // Without the mask, our own reads would be events too.
    let config =
        Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
    RecommendedWatcher::new(move |_| changed.notify_one(), config)
}
