//! The server's own calls to other servers.

use std::time::Duration;

use url::Url;

use crate::base::{Allowlist, Callee, ErrorCode, Name};
use crate::embeddings::EmbeddingSettings;
use crate::service::error::{Error, Result};

/// What the operator has said of them.
#[derive(Clone)]
pub struct Outbound {
    pub allowed: Allowlist,
    /// For each git command.
    pub git_timeout: Duration,
    pub embeddings: Option<EmbeddingSettings>,
}

impl Default for Outbound {
    fn default() -> Self {
        Self {
            allowed: Allowlist::default(),
            git_timeout: Duration::from_secs(120),
            embeddings: None,
        }
    }
}

impl Outbound {
    /// The URL to call for the workspace with this `chain`. Ask before each use, since the prefixes
    /// may have changed, and the workspace may have moved.
    pub fn check_url(&self, callee: Callee, url: &str, chain: &[Name]) -> Result<Url> {
        let admitted = self.allowed.admit(callee, url, chain);
        admitted.map_err(|fault| Error::new(ErrorCode::UrlNotAllowed, fault))
    }
}
