//! Holds unpacked bytes by digest, in bounded memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::{fmt, io};

use bytes::Bytes;

use crate::base::Digest;

/// Past this many bytes, content goes to a temporary file that has no name.
const IN_MEMORY: usize = 48 << 20;
const BYTES_PER_FETCH: u64 = 8 << 20;
const FILES_PER_FETCH: usize = 1_000;

#[derive(Debug, Default)]
pub struct Contents {
    places: BTreeMap<Digest, Storage>,
    in_memory: usize,
    spill: Option<File>,
    spilled: u64,
    /// For the files that an upload takes from its base.
    pub source: Option<Fetch>,
}

/// Gets stored content by digest, in any order. It may block.
#[derive(Clone)]
pub struct Fetch(pub Arc<FetchFn>);

type FetchFn = dyn Fn(&[Digest]) -> io::Result<Vec<Bytes>> + Send + Sync;

impl fmt::Debug for Fetch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Fetch")
    }
}

#[derive(Debug)]
enum Storage {
    Memory(Bytes),
    Spill { offset: u64, length: usize },
}

impl Contents {
    pub fn insert(&mut self, bytes: &[u8]) -> io::Result<Digest> {
        let digest = Digest::of(bytes);
        if self.places.contains_key(&digest) {
            return Ok(digest);
        }
        let place = if self.in_memory + bytes.len() <= IN_MEMORY {
            self.in_memory += bytes.len();
            Storage::Memory(Bytes::copy_from_slice(bytes))
        } else {
            let spill = match &self.spill {
                Some(spill) => spill,
                None => self.spill.insert(tempfile::tempfile()?),
            };
            let offset = self.spilled;
            spill.write_all_at(bytes, offset)?;
            self.spilled += bytes.len() as u64;
            Storage::Spill { offset, length: bytes.len() }
        };
        self.places.insert(digest, place);
        Ok(digest)
    }

    /// Gets those of these files, each a digest and a size, that are still with the `source`. `get`
    /// would fetch them too, but one at a time.
    pub fn fetch(&mut self, files: impl IntoIterator<Item = (Digest, u64)>) -> io::Result<()> {
        let Some(Fetch(fetch)) = self.source.clone() else { return Ok(()) };
        let missing = files.into_iter().filter(|(digest, _)| !self.has(digest));
        for digests in in_fetches(missing.collect()) {
            fetch(&digests)?.iter().try_for_each(|bytes| self.insert(bytes).map(drop))?;
        }
        Ok(())
    }

    pub fn has(&self, digest: &Digest) -> bool {
        self.places.contains_key(digest)
    }

    pub fn get(&self, digest: &Digest) -> io::Result<Bytes> {
        match (self.places.get(digest), &self.spill) {
            (Some(Storage::Memory(bytes)), _) => Ok(bytes.clone()),
            (Some(&Storage::Spill { offset, length }), Some(spill)) => {
                let mut bytes = vec![0; length];
                spill.read_exact_at(&mut bytes, offset)?;
                Ok(bytes.into())
            }
            _ => {
                let fetched = self.source.as_ref().map(|Fetch(fetch)| fetch(&[*digest]));
                let absent = || io::Error::other(format!("no content for {digest}"));
                fetched.transpose()?.and_then(|mut found| found.pop()).ok_or_else(absent)
            }
        }
    }
}

/// Parts files, given with their sizes, into what may be read from the database at once.
pub fn in_fetches(sizes: BTreeMap<Digest, u64>) -> Vec<Vec<Digest>> {
    in_batches(sizes, FILES_PER_FETCH, BYTES_PER_FETCH)
}

/// Parts files, given with their sizes, into batches. Each ends once it reaches either limit.
pub fn in_batches(sizes: BTreeMap<Digest, u64>, most: usize, most_bytes: u64) -> Vec<Vec<Digest>> {
    let (mut batches, mut bytes) = (Vec::<Vec<Digest>>::new(), 0);
    for (digest, size) in sizes {
        match batches.last_mut().filter(|batch| batch.len() < most && bytes < most_bytes) {
            Some(batch) => {
                batch.push(digest);
                bytes += size;
            }
            None => {
                batches.push(vec![digest]);
                bytes = size;
            }
        }
    }
    batches
}
