//! Why an archive is refused as a whole.

use std::io::{self};

use crate::base::{Limits, text};

/// Why a whole archive is refused.
#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error(
        "The body is not a zip, tar or tar.gz archive. Send the archive's own bytes, not a form."
    )]
    Unrecognised,
    #[error(
        "The archive is compressed with {0}, which is not read. Make a zip, tar or tar.gz of it."
    )]
    OtherCompression(&'static str),
    #[error("The archive cannot be read: {0}. Make it again, and check that all of it is sent.")]
    Unreadable(String),
    #[error(
        "The path {0} is absolute or climbs out with `..`. Make the archive from inside its \
         folder."
    )]
    UnsafePath(String),
    #[error(
        "The zip cannot be read: {0}. Make it with ordinary deflate compression, and no password."
    )]
    Unsupported(String),
    #[error(
        "The body is {0}, and not a SKILL.md or a zip, tar or tar.gz. Send the file's own bytes, \
         as `curl --data-binary` does."
    )]
    NotASkill(&'static str),
    #[error("The upload has no folder {0}. Correct `subdir` (--subdir), or leave it out.")]
    NoSuchFolder(String),
    #[error("`{0}`: {1}")]
    BadOption(&'static str, String),
    #[error("{0}")]
    OverLimit(String),
    #[error("cannot use temporary storage: {0}")]
    Scratch(io::Error),
}

impl ArchiveError {
    pub(super) fn too_many_entries(limits: &Limits) -> Self {
        Self::OverLimit(format!(
            "The archive has more than the limit of {} entries (--max-entries). Split it into \
             several packs.",
            limits.max_entries
        ))
    }

    pub(super) fn too_large_unpacked(limits: &Limits) -> Self {
        Self::OverLimit(format!(
            "The archive unpacks to more than the limit of {} (--max-unpacked). Split it into \
             several packs.",
            limits.max_unpacked
        ))
    }
}

impl From<io::Error> for ArchiveError {
    fn from(error: io::Error) -> Self {
        // A zip's entry says only as it is read that its compression is unknown.
        match error.downcast::<zip::result::ZipError>() {
            Ok(error) => error.into(),
            Err(error) => Self::Unreadable(text::clean(&error.to_string(), 200)),
        }
    }
}

impl From<zip::result::ZipError> for ArchiveError {
    fn from(error: zip::result::ZipError) -> Self {
        use zip::result::ZipError::{CompressionMethodNotSupported, UnsupportedArchive};

        match error {
            CompressionMethodNotSupported(method) => Self::Unsupported(format!(
                "it is compressed with {}",
                match method {
                    9 => "deflate64".to_owned(),
                    12 => "bzip2".to_owned(),
                    14 => "lzma".to_owned(),
                    93 => "zstd".to_owned(),
                    95 => "xz".to_owned(),
                    _ => format!("method {method}"),
                }
            )),
            UnsupportedArchive(_) => Self::Unsupported(text::clean(&error.to_string(), 200)),
            _ => Self::Unreadable(text::clean(&error.to_string(), 200)),
        }
    }
}
