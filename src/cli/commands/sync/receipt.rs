//! What a sync has written into a folder, and so may change.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::base::{Digest, Name};

#[derive(Default, PartialEq, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Receipt {
    /// What the server knows the folder by.
    pub folder: String,
    pub server: String,
    pub skills: BTreeMap<Name, Written>,
    /// Noted before they are put in place, so that a kill leaves none that looks like the user's.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub pending: BTreeMap<Name, Written>,
    /// Taken out as revoked. A harness may still have them in its memory.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub withdrawn: BTreeSet<Name>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub revision: Digest,
    /// The last that held this revision.
    pub delegation: Uuid,
}
