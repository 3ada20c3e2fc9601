//! Brings a folder to what the server says that it should hold.

use std::collections::BTreeSet;
use std::time::Duration;

use anyhow::{Context, Result};
use reqwest::Method;

use super::folder::SyncedFolder;
use super::receipt::Receipt;
use super::step::Step;
use super::summary::Summary;
use super::writer::Writer;
use crate::base::{DiagnosticCode, ErrorCode, Name};
use crate::cli::Session;
use crate::client::Refusal;
use crate::wire::{SyncRequest, SyncedSkills};

/// How long the server may take to answer: for a person, and for a harness that is starting.
const TIMEOUT: Duration = Duration::from_secs(60);
const HURRIED_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Update<'a> {
    pub folder: &'a SyncedFolder,
    pub agent: &'a str,
    pub stage: Option<&'a str>,
    pub force: bool,
    pub is_in_a_hurry: bool,
}

impl Update<'_> {
    /// What `apply` would do.
    pub async fn check(&self, session: &Session) -> Result<Summary> {
        let receipt = self.folder.read_receipt()?;
        let wanted = self.ask(session, &receipt, true).await?;
        let mut summary = self.summary_of(Some(&wanted));
        for (name, step) in self.steps(&receipt, &wanted)? {
            summary.add(&name, step);
        }
        Ok(summary)
    }

    /// Fills in `summary` as it goes, since what it has set aside must be told even if it fails.
    pub async fn apply(&self, session: &Session, summary: &mut Summary) -> Result<()> {
        // Asking under the lock keeps an older answer from undoing a newer one. A new folder is
        // not made until there is an answer.
        let (folder, is_known) = (self.folder, SyncedFolder::has_been_synced(self.folder.path()));
        let lock = if is_known { Some(folder.lock().await?) } else { None };
        // An agent that fails brings no update, but must not keep a revoked skill here.
        let is_broken = |error: &_| Refusal::is_any_of(error, &[ErrorCode::PreflightFailed]);
        let answer = match self.ask(session, &folder.read_receipt()?, false).await {
            Err(error) if !(is_known && is_broken(&error)) => return Err(error),
            answer => answer,
        };
        let _lock = match lock {
            Some(lock) => lock,
            None => folder.lock().await?,
        };

        *summary = self.summary_of(answer.as_ref().ok());
        let cannot_write = || format!("cannot write in {}", folder.path().display());
        let staging = folder.stage().with_context(cannot_write)?;
        let mut writer = Writer { folder, staging, receipt: folder.read_receipt()?, summary };
        for name in withdrawn(&answer) {
            writer.withdraw(&name).with_context(|| format!("cannot remove the revoked {name}"))?;
        }
        let wanted = answer?;
        let namesakes = wanted.revoked.iter().filter(|name| folder.has(name));
        writer.summary.named_as_revoked = namesakes.cloned().collect();
        writer.take(session, &self.steps(&writer.receipt, &wanted)?, &wanted).await
    }

    async fn ask(
        &self,
        session: &Session,
        receipt: &Receipt,
        dry_run: bool,
    ) -> Result<SyncedSkills> {
        let request = SyncRequest {
            agent: self.agent.to_owned(),
            stage: self.stage.map(str::to_owned),
            folder: receipt.folder.clone(),
            held: receipt.skills.iter().map(|(name, it)| (name.clone(), it.revision)).collect(),
            dry_run,
        };
        let call = session.client.in_workspace(Method::POST, &["syncs"]).json(&request);
        call.timeout(if self.is_in_a_hurry { HURRIED_TIMEOUT } else { TIMEOUT }).read().await
    }

    fn steps(&self, receipt: &Receipt, wanted: &SyncedSkills) -> Result<Vec<(Name, Step)>> {
        let names = BTreeSet::from_iter(receipt.skills.keys().chain(wanted.skills.keys()));
        let step = |name: &Name| {
            let found = self.folder.inspect(name, receipt)?;
            Ok((name.clone(), Step::of(found, wanted.skills.get(name).copied(), self.force)))
        };
        names.into_iter().map(step).collect()
    }

    fn summary_of(&self, wanted: Option<&SyncedSkills>) -> Summary {
        let mut summary =
            Summary { folder: self.folder.path().display().to_string(), ..Summary::default() };
        if let Some(wanted) = wanted {
            summary.delegation = wanted.delegation;
            summary.revoked = wanted.revoked.clone();
            summary.on_demand_count = wanted.on_demand_count;
        }
        summary
    }
}

/// The held skills that are revoked, which a refusal names too.
fn withdrawn(answer: &Result<SyncedSkills>) -> Vec<Name> {
    let refusal = match answer {
        Ok(wanted) => return wanted.withdrawn.clone(),
        Err(error) => error.downcast_ref::<Refusal>(),
    };
    let causes = refusal.iter().flat_map(|Refusal(problem)| &problem.errors);
    let causes = causes.filter(|cause| cause.code.is_any_of(&[DiagnosticCode::SkillRevoked]));
    causes.filter_map(|cause| cause.skill.as_ref()?.parse().ok()).collect()
}
