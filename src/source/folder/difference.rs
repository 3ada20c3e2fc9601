//! Packs only what a folder has that a stored version does not.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;

use anyhow::Result;
use rayon::prelude::*;

use super::known::KnownFiles;
use super::listing::{EntryKind, Item, Stamp};
use super::{Folder, Packing};
use crate::base::Digest;
use crate::domain::pack::stored_path;
use crate::domain::skill::FileInfo;

impl Folder {
    /// A tar.gz of its difference from the files of a `base`. `None` if most files differ, since a
    /// whole upload is then as quick.
    pub fn difference(&self, base: &[FileInfo]) -> Result<Option<File>> {
        let by_path: HashMap<_, _> = base.iter().map(|file| (file.path.as_str(), file)).collect();
        let known = KnownFiles::of(&self.root);
        let in_base = |item: &Item| {
            let EntryKind::File(stamp) = &item.kind else { return None };
            let file = by_path.get(item.path.to_str()?)?;
            let is_alike = (stamp.size, stamp.mode & 0o100 != 0) == (file.size, file.executable);
            let fact = known.fact(stamp, &file.sha256);
            let is_known = fact.is_some_and(|fact| known.holds(&fact));
            let is_same = is_alike && (is_known || self.hash(item, stamp) == Some(file.sha256));
            is_same.then_some((file.path.as_str(), fact))
        };
        let items = &self.listing.items;
        let found: Vec<_> = items.par_iter().map(in_base).collect();
        known.replace(&Vec::from_iter(found.iter().flatten().filter_map(|(_, fact)| *fact)));
        let mut kept: HashSet<_> = found.iter().flatten().map(|(path, _)| *path).collect();
        // Two names on disk may be one in a pack. The server must see both, to report that.
        for (item, _) in items.iter().zip(&found).filter(|(_, found)| found.is_none()) {
            stored_path(item.path.as_os_str().as_bytes()).map(|path| kept.remove(path.as_str()));
        }
        if 2 * kept.len() <= items.len() {
            return Ok(None);
        }
        let is_kept = |item: &Item| item.path.to_str().is_some_and(|path| kept.contains(path));
        let sent = items.iter().filter(|item| !is_kept(item)).collect();
        let removed = base.iter().map(|file| file.path.as_str()).filter(|it| !kept.contains(it));
        self.pack(Packing::Gzip, sent, &Vec::from_iter(removed)).map(Some)
    }

    /// A file that cannot be read, or has changed since it was listed, is reported when it is sent.
    fn hash(&self, item: &Item, stamp: &Stamp) -> Option<Digest> {
        let mut file = File::open(self.root.join(&item.path)).ok()?;
        let mut bytes = vec![0; usize::try_from(stamp.size).ok()?];
        file.read_exact(&mut bytes).ok()?;
        (Stamp::of(&file.metadata().ok()?) == *stamp).then(|| Digest::of(bytes))
    }
}
