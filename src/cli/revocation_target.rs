//! The argument that names what is revoked.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::change::ChangeFlags;
use crate::client::Call;
use crate::service::Revoked;

#[derive(clap::Args)]
pub struct RevocationTarget {
    /// A skill's name, for all its revisions; or one revision's whole digest
    #[arg(value_name = "NAME|REVISION")]
    pub target: String,
    #[command(flatten)]
    pub change: ChangeFlags,
}

impl RevocationTarget {
    pub fn call(&self, session: &Session, method: Method) -> Result<Call> {
        let path = match Revoked::guess(&self.target)? {
            Revoked::Name(name) => ["revocations", "names", name],
            Revoked::Revision(revision) => ["revocations", "revisions", revision],
        };
        Ok(session.client.in_workspace(method, &path))
    }
}
