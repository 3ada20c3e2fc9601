//! Remembers which files of a folder have been hashed, as git's index does.

use std::collections::HashSet;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::listing::Stamp;
use crate::base::Digest;

/// Hashing fewer files takes less time than remembering them.
const WORTH_SAVING: usize = 200;
/// A file that changed this recently could change again, and keep its stamp.
const SETTLED_SECONDS: i64 = 2;

/// Each member says that a file with some stamp has some content. It is only a cache, so a fault in
/// reading or writing it is passed over.
pub(super) struct KnownFiles {
    path: Option<PathBuf>,
    facts: HashSet<Digest>,
    now: i64,
}

impl KnownFiles {
    pub fn of(root: &Path) -> Self {
        let name = Digest::of(root.as_os_str().as_bytes()).to_string();
        let path = dirs::cache_dir().map(|cache| cache.join("skillhold/folders").join(name));
        let bytes = path.as_ref().and_then(|path| std::fs::read(path).ok()).unwrap_or_default();
        let facts = bytes.as_chunks().0.iter().copied().map(Digest::from_bytes).collect();
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Self { path, facts, now: now as i64 }
    }

    /// `None` for a file whose stamp cannot be trusted yet.
    pub fn fact(&self, stamp: &Stamp, content: &Digest) -> Option<Digest> {
        let is_settled = stamp.changed.0 + SETTLED_SECONDS <= self.now;
        is_settled.then(|| Digest::of([&stamp.to_bytes(), content.as_bytes()].concat()))
    }

    pub fn holds(&self, fact: &Digest) -> bool {
        self.facts.contains(fact)
    }

    pub fn replace(self, facts: &[Digest]) -> Option<()> {
        let new = facts.iter().filter(|fact| !self.holds(fact)).count();
        let path = self.path.filter(|_| new >= WORTH_SAVING)?;
        std::fs::create_dir_all(path.parent()?).ok()?;
        let mut file = tempfile::NamedTempFile::new_in(path.parent()?).ok()?;
        file.write_all(&Vec::from_iter(facts.iter().flat_map(Digest::as_bytes).copied())).ok()?;
        file.persist(path).ok().map(drop)
    }
}
