//! Builds zips from stored files, a few megabytes at a time.

use std::sync::Arc;

use serde_json::json;
use tempfile::SpooledTempFile;

use crate::base::Name;
use crate::cache::Content;
use crate::domain::pack::{ArchiveError, ZipWriter};
use crate::domain::skill::FileInfo;
use crate::service::common::{Slots, Tagged, blocking};
use crate::service::error::Result;
use crate::service::parts::Parts;

const BYTES_PER_STEP: u64 = 4 << 20;
const FILES_PER_STEP: usize = 512;

pub struct Archive {
    pub file_name: String,
    /// Names its content, which its bytes depend on alone.
    pub tag: String,
    pub length: u64,
    pub file: SpooledTempFile,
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

    fn path(&self) -> &str {
        let (Self::Stored(FileInfo { path, .. }) | Self::Made { path, .. }) = self;
        path
    }
}

pub struct Archives {
    content: Arc<Content>,
    slots: Slots,
}

impl Archives {
    pub fn new(parts: &Parts) -> Self {
        Self { content: parts.content.clone(), slots: parts.export_slots.clone() }
    }

    pub async fn build(
        &self,
        file_name: String,
        mut entries: Vec<ArchiveEntry>,
    ) -> Result<Archive> {
        let _slot = self.slots.take().await?;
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
            let blobs = self
                .content
                .fetch_blobs(
                    step.iter().filter_map(ArchiveEntry::stored).map(|file| file.sha256).collect(),
                )
                .await?;
            let write = move || {
                step.iter().try_for_each(|entry| match entry {
                    ArchiveEntry::Stored(file) => {
                        zip.add(&file.path, &blobs[&file.sha256], file.executable)
                    }
                    ArchiveEntry::Made { path, text } => zip.add(path, text.as_bytes(), false),
                })?;
                Ok(zip)
            };
            zip = blocking(write).await?.map_err(ArchiveError::Scratch)?;
        }
        let (file, length) = blocking(|| zip.finish()).await?.map_err(ArchiveError::Scratch)?;
        Ok(Archive { file_name, tag, length, file })
    }
}
