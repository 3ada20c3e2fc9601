//! What a garbage collection has freed, or would free.

use serde::Serialize;

#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Garbage {
    pub provenances: i64,
    pub snapshots: i64,
    pub revisions: i64,
    pub files: i64,
    /// Of the files, before compression.
    pub bytes: i64,
}
