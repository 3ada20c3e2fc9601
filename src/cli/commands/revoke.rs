//! `skillhold revoke`.

use anyhow::Result;
use reqwest::Method;

use crate::base::ErrorCode;
use crate::cli::Session;
use crate::cli::output::{note, or_blank};
use crate::cli::revocation_target::RevocationTarget;
use crate::client::Refusal;
use crate::service::Revoked;
use crate::wire::{Revocation, RevocationRequest};

#[derive(clap::Args)]
pub struct Revoke {
    #[command(flatten)]
    subject: RevocationTarget,
    /// Why. Whoever is refused the skill sees it
    #[arg(long)]
    reason: String,
}

impl Revoke {
    pub async fn run(self, session: &Session) -> Result<()> {
        if let Revoked::Name(name) = Revoked::guess(&self.subject.target)? {
            let found = session.client.in_workspace(Method::GET, &["skills", name]).send().await;
            if found.is_err_and(|error| Refusal::is_any_of(&error, &[ErrorCode::SkillNotFound])) {
                note(&format!("The library has no skill `{name}` now. Check the spelling."));
            }
        }
        let call = self
            .subject
            .call(session, Method::PUT)?
            .json(&RevocationRequest { reason: self.reason });
        session.show(&call.read().await?, |revoked: &Revocation| {
            let next = revoked
                .revision
                .map(|revision| format!("\nSee who had it with `skillhold exposure {revision}`."));
            format!(
                "{} is withheld in {} and below.{}",
                self.subject.target,
                revoked.workspace,
                or_blank(next)
            )
        })
    }
}
