//! The argument that names what is revoked.

use reqwest::Method;

use crate::cli::Session;
use crate::cli::change::ChangeFlags;
use crate::cli::naming::SkillOrRevision;
use crate::client::Call;

#[derive(clap::Args)]
pub struct RevocationTarget {
    /// A skill's name, for all its revisions; or one revision's digest, or the start of that
    #[arg(value_name = "NAME|REVISION")]
    pub target: String,
    #[command(flatten)]
    pub change: ChangeFlags,
}

pub fn revocation_call(session: &Session, method: Method, target: &SkillOrRevision) -> Call {
    let (kind, subject) = match target {
        SkillOrRevision::Name(name) => ("names", name.clone()),
        SkillOrRevision::Revision(revision) => ("revisions", revision.to_string()),
    };
    session.client.in_workspace(method, &["revocations", kind, &subject])
}
