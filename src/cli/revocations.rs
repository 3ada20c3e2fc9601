//! `skillhold revoke`, `skillhold revocation` and `skillhold exposure`.

use anyhow::Result;
use reqwest::Method;

use super::Session;
use super::output::{joined, note, or_blank, shorten, time};
use crate::base::Digest;
use crate::client::{Call, Refusal};
use crate::service::Revoked;
use crate::wire::{Exposure, Revocation, RevocationRequest};

#[derive(clap::Args)]
pub struct Revoke {
    #[command(flatten)]
    subject: Subject,
    /// Why. Whoever is refused the skill sees it
    #[arg(long)]
    reason: String,
}

#[derive(clap::Subcommand)]
pub enum RevocationCommand {
    /// List the revocations that are in force here
    #[command(alias = "ls")]
    List,
    /// Serve a skill again
    Lift(Subject),
}

#[derive(clap::Args)]
pub struct Subject {
    /// A skill's name, for all its revisions; or one revision's whole digest
    #[arg(value_name = "NAME|REVISION")]
    target: String,
}

#[derive(clap::Args)]
pub struct ShowExposure {
    /// The revision's whole digest
    revision: Digest,
}

impl Subject {
    fn call(&self, session: &Session, method: Method) -> Result<Call> {
        let path = match Revoked::guess(&self.target)? {
            Revoked::Name(name) => ["revocations", "names", name],
            Revoked::Revision(revision) => ["revocations", "revisions", revision],
        };
        Ok(session.client.in_workspace(method, &path))
    }
}

impl Revoke {
    pub async fn run(self, session: &Session) -> Result<()> {
        if let Revoked::Name(name) = Revoked::guess(&self.subject.target)? {
            let found = session.client.in_workspace(Method::GET, &["skills", name]).send().await;
            if found.is_err_and(|error| Refusal::code_of(&error) == Some("skill_not_found")) {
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

impl RevocationCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        if let Self::Lift(subject) = self {
            subject.call(session, Method::DELETE)?.send().await?;
            return session
                .done(&format!("Lifted this workspace's revocation of {}.", subject.target));
        }
        let revocations =
            session.client.in_workspace(Method::GET, &["revocations"]).read_list(None).await?;
        session.show_list(
            &revocations,
            "Nothing is revoked.",
            ["WITHHELD", "WORKSPACE", "SINCE", "BY", "REASON"],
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

impl ShowExposure {
    pub async fn run(self, session: &Session) -> Result<()> {
        let holders = session
            .client
            .in_workspace(Method::GET, &["revisions", &self.revision.to_string(), "exposure"])
            .read_list(None)
            .await?;
        let heads = ["DELEGATION", "WORKSPACE", "AGENT", "STATUS", "AS", "EXPOSURE"];
        session.show_list(
            &holders,
            "No delegation here or below holds it.",
            heads,
            |holder: &Exposure| {
                let ways = [
                    (true, "held"),
                    (holder.loaded, "loaded"),
                    (holder.read, "read"),
                    (holder.exported, "exported"),
                ];
                let ways = joined(ways.iter().filter(|(did, _)| *did).map(|(_, way)| way));
                [
                    holder.delegation.to_string(),
                    holder.workspace.to_string(),
                    holder.agent.clone(),
                    holder.status.to_string(),
                    joined(&holder.skills),
                    ways,
                ]
            },
        )
    }
}
