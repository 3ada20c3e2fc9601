//! Builds zips from stored files, a few megabytes at a time.

use serde_json::json;
use tempfile::SpooledTempFile;

use super::{Result, Service, blocking, take_turn};
use crate::base::Name;
use crate::domain::pack::{ArchiveError, ZipWriter};
use crate::domain::skill::FileInfo;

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
pub(super) enum ArchiveEntry {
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

impl Service {
    pub(super) async fn build_archive(
        &self,
        file_name: String,
        mut members: Vec<ArchiveEntry>,
    ) -> Result<Archive> {
        let _turn = take_turn(&self.exports).await?;
        // A pack may hold a `withheld.json` of its own, and ours takes its place.
        members.sort_by(|a, b| {
            (a.path(), a.stored().is_some()).cmp(&(b.path(), b.stored().is_some()))
        });
        members.dedup_by(|a, b| a.path() == b.path());
        let tag = super::Tagged::new(&members).tag;

        let mut zip = ZipWriter::default();
        let mut members = members.into_iter().peekable();
        while members.peek().is_some() {
            let (mut step, mut bytes) = (Vec::new(), 0);
            while let Some(member) =
                members.next_if(|_| step.len() < FILES_PER_STEP && bytes < BYTES_PER_STEP)
            {
                bytes += member.stored().map_or(0, |file| file.size);
                step.push(member);
            }
            let blobs = self
                .replica
                .content
                .fetch_blobs(
                    step.iter().filter_map(ArchiveEntry::stored).map(|file| file.sha256).collect(),
                )
                .await?;
            let write = move || {
                step.iter().try_for_each(|member| match member {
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
