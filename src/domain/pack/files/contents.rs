//! Holds unpacked bytes by digest, in bounded memory.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use bytes::Bytes;

use crate::base::Digest;

/// Past this many bytes, content goes to a temporary file that has no name.
const IN_MEMORY: usize = 48 << 20;

#[derive(Debug, Default)]
pub struct Contents {
    places: BTreeMap<Digest, Storage>,
    in_memory: usize,
    spill: Option<File>,
    spilled: u64,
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
            _ => Err(io::Error::new(io::ErrorKind::NotFound, format!("no content for {digest}"))),
        }
    }
}
