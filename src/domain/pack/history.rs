//! The revisions that a name has had.

use chrono::{DateTime, Utc};
use uuid::Uuid;

use crate::base::{Digest, Name};

/// A revision that a name has had, and the version in which it first came.
#[derive(Clone)]
pub struct PastRevision {
    pub name: Name,
    pub revision: Digest,
    pub pack_id: Uuid,
    pub pack: Name,
    pub version: String,
    /// Without the version's wrapper folder.
    pub path: String,
    /// Whether that version had no other skill of the name.
    pub was_alone: bool,
    /// Whether any version that holds it has been active, so that a grant may pin it.
    pub was_active: bool,
    pub at: DateTime<Utc>,
}

impl PastRevision {
    /// Whether it is a later form of the same copy, which may have moved if it was the only one.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.pack_id == earlier.pack_id
            && self.version != earlier.version
            && (self.path == earlier.path || (self.was_alone && earlier.was_alone))
    }
}
