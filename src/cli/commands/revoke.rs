//! `skillhold revoke`.

use anyhow::Result;
use reqwest::Method;

use crate::base::ErrorCode;
use crate::cli::Session;
use crate::cli::naming::SkillOrRevision;
use crate::cli::output::note;
use crate::cli::revocation_target::{RevocationTarget, revocation_call};
use crate::client::Refusal;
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
        let RevocationTarget { target, change } = &self.subject;
        let subject = session.skill_or_revision(target).await?;
        let call = revocation_call(session, Method::PUT, &subject).query(&change.options());
        let reply: WithEffect<Revocation> =
            call.json(&RevocationRequest { reason: self.reason }).read().await?;
        // A team below may have a skill that this library lacks, and then the effect shows it.
        if let SkillOrRevision::Name(name) = &subject
            && reply.effect.spares_every_agent()
        {
            let found = session.client.in_workspace(Method::GET, &["skills", name]).send().await;
            if found.is_err_and(|error| Refusal::is_any_of(&error, &[ErrorCode::SkillNotFound])) {
                note(&format!("The library has no skill `{name}` now. Check the spelling."));
            }
        }
        let workspace = &reply.value.workspace;
        let next = format!(
            "See who had it with `skillhold exposure {target}`. A running worker that took it as a \
             folder keeps that copy, so cancel it."
        );
        let verb = change.tense("is", "would be");
        let summary = format!("{target} {verb} withheld in {workspace} and below.\n{next}");
        change.show(session, &reply, &summary, &reply.effect)
    }
}
