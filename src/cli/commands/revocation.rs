//! `skillhold revocation`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::output::{or_blank, shorten, time};
use crate::cli::revocation_target::{RevocationTarget, revocation_call};
use crate::wire::Revocation;

#[derive(clap::Subcommand)]
pub enum RevocationCommand {
    /// List the revocations that are in force here
    #[command(alias = "ls")]
    List,
    /// Serve a skill again
    Lift(RevocationTarget),
}

impl RevocationCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        if let Self::Lift(subject) = self {
            let RevocationTarget { target, change } = &subject;
            let verb = change.tense("Lifted", "Would lift");
            let summary = format!("{verb} this workspace's revocation of {target}.");
            let call =
                revocation_call(session, Method::DELETE, &session.skill_or_revision(target).await?);
            return change.send_delete(session, call, &summary).await;
        }
        let revocations =
            session.client.in_workspace(Method::GET, &["revocations"]).read_list(None).await?;
        session.show_list(
            &revocations,
            "Nothing is revoked.",
            ["WITHHELD", "WORKSPACE", "TIME", "BY", "REASON"],
            |revoked: &Revocation| {
                let target = or_blank(revoked.name.as_ref()) + &or_blank(revoked.revision);
                [
                    target,
                    revoked.workspace.to_string(),
                    time(revoked.created_at),
                    revoked.created_by.clone(),
                    shorten(&revoked.reason, 60),
                ]
            },
        )
    }
}
