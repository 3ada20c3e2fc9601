//! `skillhold revoke`.

use anyhow::Result;
use reqwest::Method;

use crate::base::ErrorCode;
use crate::cli::Session;
use crate::cli::output::{note, or_blank};
use crate::cli::revocation_target::RevocationTarget;
use crate::client::Refusal;
use crate::service::Revoked;
use crate::wire::{Revocation, RevocationRequest, WithEffect};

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
        let RevocationTarget { target, change } = &self.subject;
        let call = self.subject.call(session, Method::PUT)?.query(&change.options());
        let reply: WithEffect<Revocation> =
            call.json(&RevocationRequest { reason: self.reason }).read().await?;
        let Revocation { revision, workspace, .. } = &reply.value;
        let next =
            revision.map(|whole| format!("See who had it with `skillhold exposure {whole}`."));
        let verb = change.tense("is", "would be");
        let summary =
            format!("{target} {verb} withheld in {workspace} and below.\n{}", or_blank(next));
        change.show(session, &reply, &summary, &reply.effect)
    }
}
