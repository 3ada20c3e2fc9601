//! Wakes a watcher early when the system says that its folder has changed, and says which files'
//! saves have ended.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Config, Event, EventKind, EventKindMask, PathOp, RecommendedWatcher, Watcher};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use crate::source::Subfolder;

/// Events that come closer than this share one look, so that an ignored file cannot keep us busy.
const REST: Duration = Duration::from_millis(100);
/// From an event to the look: time for a save to end, and for a tool to reach its second file.
const HEAD_START: Duration = Duration::from_millis(10);
/// Enough for a file and all that its editor writes beside it.
const MOST_SAVED: usize = 64;

/// Each folder is subscribed to by itself, since a recursive watch would cost one for every folder
/// in `node_modules` too.
#[derive(Default)]
pub struct FileEvents {
    heard: Arc<Heard>,
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<Subfolder>,
    /// Whether an event ended the last wait. After a poll there is no need to rest.
    was_woken: bool,
}

#[derive(Default)]
struct Heard {
    changed: Notify,
    /// Files that were closed after writing or renamed into place, and not written again.
    saved: Mutex<BTreeSet<PathBuf>>,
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
        let (watcher, heard) = (self.watcher.take(), self.heard.clone());
        let update = move || {
            let mut watcher = watcher.or_else(|| subscribe(heard).ok())?;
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
        self.heard.changed.notify_one();
    }

    pub async fn wait(&mut self, pause: Duration) {
        let rest = if self.was_woken { REST.min(pause) } else { Duration::ZERO };
        sleep(rest).await;
        self.was_woken = timeout(pause - rest, self.heard.changed.notified()).await.is_ok();
        if self.was_woken {
            sleep(HEAD_START).await;
        }
    }

    /// The files whose saves have ended since the last call.
    pub fn take_saved(&self) -> BTreeSet<PathBuf> {
        self.heard.saved.lock().map(|mut saved| std::mem::take(&mut *saved)).unwrap_or_default()
    }
}

impl Heard {
    fn note(&self, mut event: Event) {
        let Ok(mut saved) = self.saved.lock() else { return };
        // An event with no path says that others were lost.
        let Some(path) = event.paths.pop().filter(|_| saved.len() < MOST_SAVED) else {
            return saved.clear();
        };
        match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write))
            | EventKind::Modify(ModifyKind::Name(RenameMode::To | RenameMode::Both)) => {
                saved.insert(path);
            }
            EventKind::Modify(ModifyKind::Metadata(_)) => {}
            _ => drop(saved.remove(&path)),
        }
    }
}

fn config() -> Config {
    // Without the mask, our own reads would be events too.
    let kinds = EventKindMask::CORE | EventKindMask::ACCESS_CLOSE;
    Config::default().with_event_kinds(kinds).with_follow_symlinks(false)
}

fn subscribe(heard: Arc<Heard>) -> notify::Result<RecommendedWatcher> {
    let hear = move |event: notify::Result<Event>| {
        heard.note(event.unwrap_or_default());
        heard.changed.notify_one();
    };
    RecommendedWatcher::new(hear, config())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::fs::{self, File};
    use std::io::Write;
    use std::path::Path;

    use super::*;

    /// The files that count as saved once the system has told of all that `work` does.
    fn saved_after<Kept>(work: impl FnOnce(&Path) -> Kept) -> Vec<String> {
        let (folder, heard) = (tempfile::tempdir().unwrap(), Heard::default());
        let (sender, events) = std::sync::mpsc::channel();
        let mut watcher = RecommendedWatcher::new(sender, config()).unwrap();
        watcher.watch(folder.path(), notify::RecursiveMode::NonRecursive).unwrap();
        let _kept = work(folder.path());
        let end = folder.path().join("end");
        fs::create_dir(&end).unwrap();
        let events = events.iter().map(Result::unwrap);
        events.take_while(|event| !event.paths.contains(&end)).for_each(|it| heard.note(it));
        let saved = heard.saved.into_inner().unwrap();
        saved.iter().map(|path| path.file_name().unwrap().display().to_string()).collect()
    }

    #[test]
    fn a_save_ends_with_a_close_or_a_rename() {
        assert_eq!(saved_after(|dir| fs::write(dir.join("a"), "text").unwrap()), ["a"]);
        let by_rename = |dir: &Path| {
            fs::write(dir.join("draft"), "text").unwrap();
            fs::rename(dir.join("draft"), dir.join("a")).unwrap();
        };
        assert_eq!(saved_after(by_rename), ["a"]);
        let with_backup = |dir: &Path| {
            fs::write(dir.join("a"), "old").unwrap();
            fs::rename(dir.join("a"), dir.join("a~")).unwrap();
            fs::write(dir.join("a"), "text").unwrap();
            fs::set_permissions(dir.join("a"), dir.join("a~").metadata().unwrap().permissions())
                .unwrap();
            fs::remove_file(dir.join("a~")).unwrap();
            fs::write(dir.join(".a.swp"), "").unwrap();
            fs::remove_file(dir.join(".a.swp")).unwrap();
        };
        assert_eq!(saved_after(with_backup), ["a"]);
    }

    #[test]
    fn a_file_that_is_being_written_is_not_saved() {
        let reopened = |dir: &Path| {
            fs::write(dir.join("a"), "old").unwrap();
            let mut file = File::options().append(true).open(dir.join("a")).unwrap();
            file.write_all(b"half").unwrap();
            file
        };
        assert_eq!(saved_after(reopened), [""; 0]);
    }
}
