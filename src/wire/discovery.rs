//! The two `.well-known` indexes, in the shapes that their clients fix.

use serde::Serialize;
use utoipa::ToSchema;

use crate::base::{Digest, Name};

#[derive(Debug, Serialize, ToSchema)]
pub struct ArchiveIndex {
    #[serde(rename = "$schema")]
    pub schema: String,
    pub skills: Vec<ArchiveIndexEntry>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct ArchiveIndexEntry {
    pub name: Name,
    /// `archive`.
    pub r#type: String,
    pub description: String,
    /// Relative to the index.
    pub url: String,
    /// `sha256:`, and the digest of the bytes at `url`.
    pub digest: String,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FolderIndex {
    pub skills: Vec<FolderIndexEntry>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct FolderIndexEntry {
    pub name: Name,
    pub description: String,
    pub files: Vec<String>,
    /// The revision. Clients cache by name, and without it would give one worker another's skill.
    pub version: Digest,
}
