//! Files and zips for a client to take, which count against its share until it has.

use std::io::{self, Read};
use std::sync::Arc;

use bytes::Bytes;
use serde_json::json;
use tempfile::SpooledTempFile;
use unicode_normalization::UnicodeNormalization;

use crate::base::{ErrorCode, Name, text};
use crate::cache::Content;
use crate::capacity::{Lane, Permit, Quota, Share};
use crate::domain::pack::{ArchiveError, ZipWriter};
use crate::domain::skill::{FileInfo, Revision};
use crate::service::common::Tagged;
use crate::service::error::{Error, Result};
use crate::service::parts::Parts;
use crate::store::Database;

/// A socket takes a file of up to this size at once.
const SMALL_FILE: u64 = 256 << 10;
/// About what a zip adds to each file, besides its path twice.
const ZIP_HEADERS: u64 = 128;
const BYTES_PER_STEP: u64 = 4 << 20;
const FILES_PER_STEP: usize = 512;

pub struct Archive {
    pub file_name: String,
    /// Names its content, which its bytes depend on alone.
    pub tag: String,
    pub length: u64,
    file: SpooledTempFile,
    _space: Permit,
}

#[derive(serde::Serialize)]
pub enum ArchiveEntry {
    Stored(FileInfo),
    Made { path: String, text: String },
}

impl ArchiveEntry {
    /// `withheld.json`, if anything is withheld: each skill's name, and the code that says why.
    pub fn withheld<'a>(
        folder: &str,
        skills: impl Iterator<Item = (&'a Name, &'a str)>,
    ) -> Option<Self> {
        let skills: Vec<_> =
            skills.map(|(name, code)| json!({ "name": name, "code": code })).collect();
        (!skills.is_empty()).then(|| Self::Made {
            path: format!("{folder}withheld.json"),
            text: json!({ "withheld": skills }).to_string(),
        })
    }

    fn stored(&self) -> Option<&FileInfo> {
        if let Self::Stored(file) = self { Some(file) } else { None }
    }

    fn size_in_zip(&self) -> u64 {
        let content = match self {
            Self::Stored(file) => file.size,
            Self::Made { text, .. } => text.len() as u64,
        };
        ZIP_HEADERS + 2 * self.path().len() as u64 + content
    }

    fn path(&self) -> &str {
        let (Self::Stored(FileInfo { path, .. }) | Self::Made { path, .. }) = self;
        path
    }
}

pub struct Downloads {
    database: Database,
    content: Arc<Content>,
    space: Quota,
    slots: Quota,
}

impl Downloads {
    pub fn new(parts: &Parts) -> Self {
        Self {
            database: parts.database.clone(),
            content: parts.content.clone(),
            space: parts.capacity.downloads.clone(),
            slots: parts.capacity.exports.clone(),
        }
    }

    pub async fn file(
        &self,
        share: &Share,
        revision: &Revision,
        path: &str,
    ) -> Result<(FileInfo, Bytes)> {
        let file = revision.file(&path.nfc().collect::<String>()).ok_or_else(|| {
            let detail = format!("The skill has no file {}. List its files.", text::quote(path));
            Error::new(ErrorCode::FileNotFound, detail)
        })?;
        if file.size <= SMALL_FILE {
            return Ok((file.clone(), self.content.blob(share, file.sha256).await?));
        }
        let space = self.space.acquire_many(share, file.size).await?;
        let bytes = self.content.blob(&share.in_lane(Lane::General), file.sha256).await?;
        Ok((file.clone(), Arc::new(space).until_sent(bytes)))
    }

    /// Builds a zip, a few megabytes at a time.
    pub async fn archive(
        &self,
        share: &Share,
        file_name: String,
        mut entries: Vec<ArchiveEntry>,
    ) -> Result<Archive> {
        let share = &share.in_lane(Lane::General);
        let size = entries.iter().map(ArchiveEntry::size_in_zip).sum();
        let space = self.space.acquire_many(share, size).await?;
        let slot = Arc::new(self.slots.acquire(share).await?);
        // A pack may hold a `withheld.json` of its own, and ours takes its place.
        entries.sort_by(|a, b| {
            (a.path(), a.stored().is_some()).cmp(&(b.path(), b.stored().is_some()))
        });
        entries.dedup_by(|a, b| a.path() == b.path());
        let tag = Tagged::new(&entries).tag;

        let mut zip = ZipWriter::default();
        let mut entries = entries.into_iter().peekable();
        while entries.peek().is_some() {
            let (mut step, mut bytes) = (Vec::new(), 0);
            while let Some(entry) =
                entries.next_if(|_| step.len() < FILES_PER_STEP && bytes < BYTES_PER_STEP)
            {
                bytes += entry.stored().map_or(0, |file| file.size);
                step.push(entry);
            }
            let files = step.iter().filter_map(ArchiveEntry::stored);
            let digests = files.map(|file| file.sha256).collect();
            let blobs =
                Content::fetch_blobs(&mut *self.database.acquire(share).await?, digests).await?;
            let write = move || {
                step.iter().try_for_each(|entry| match entry {
                    ArchiveEntry::Stored(file) => {
                        zip.add(&file.path, &blobs[&file.sha256], file.executable)
                    }
                    ArchiveEntry::Made { path, text } => zip.add(path, text.as_bytes(), false),
                })?;
                Ok(zip)
            };
            zip = slot.run(write).await?.map_err(ArchiveError::Scratch)?;
        }
        let (file, length) = slot.run(|| zip.finish()).await?.map_err(ArchiveError::Scratch)?;
        Ok(Archive { file_name, tag, length, file, _space: space })
    }
}

impl Read for Archive {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.read(buffer)
    }
}
