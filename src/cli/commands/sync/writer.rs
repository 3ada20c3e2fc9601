//! Takes a sync's steps, in an order that a kill at any point leaves right.

use anyhow::{Context, Result, ensure};
use reqwest::Method;
use uuid::Uuid;

use super::folder::{Staging, SyncedFolder};
use super::receipt::{Receipt, Written};
use super::step::{Found, Step};
use super::summary::Summary;
use crate::base::Name;
use crate::cli::Session;
use crate::cli::skill_folders::{download_into, holds};
use crate::client::address_of;
use crate::wire::SyncedSkills;

/// Make it only while holding the folder's lock.
pub struct Writer<'a> {
    pub folder: &'a SyncedFolder,
    pub staging: Staging,
    pub receipt: Receipt,
    pub summary: &'a mut Summary,
}

impl Writer<'_> {
    /// Takes a revoked skill out, edited or not.
    pub fn withdraw(&mut self, name: &Name) -> Result<()> {
        if !self.receipt.skills.contains_key(name) {
            return Ok(());
        }
        if self.keep_users_work(name)? != Found::Nothing {
            self.folder.remove(name, &self.staging)?;
            self.summary.add(name, Step::Remove);
        }
        if !self.summary.revoked.contains(name) {
            self.summary.revoked.push(name.clone());
        }
        self.receipt.skills.remove(name);
        self.receipt.withdrawn.insert(name.clone());
        self.folder.write_receipt(&self.receipt)
    }

    pub async fn take(
        &mut self,
        session: &Session,
        steps: &[(Name, Step)],
        wanted: &SyncedSkills,
    ) -> Result<()> {
        let delegation = wanted.delegation.context("the server made no delegation")?;
        let written =
            |name| wanted.skills.get(name).map(|&revision| Written { revision, delegation });
        let named = |kinds: &'static [Step]| {
            steps.iter().filter(|(_, step)| kinds.contains(step)).map(|(name, _)| name)
        };
        let arriving = named(&[Step::Add, Step::Update]);
        self.receipt.pending =
            arriving.filter_map(|name| Some((name.clone(), written(name)?))).collect();
        // A new delegation is downloaded even so: its record must say that its skills are here.
        let is_new = named(&[Step::Keep])
            .any(|name| self.receipt.skills.get(name).copied() != written(name));
        if is_new || !self.receipt.pending.is_empty() {
            self.download(session, delegation).await?;
        }
        self.receipt.server = address_of(session.client.base());
        self.folder.write_receipt(&self.receipt)?;

        for (name, step) in steps {
            let taken = self.step(name, *step, written(name));
            taken.with_context(|| format!("cannot sync the skill {name}"))?;
            self.summary.add(name, *step);
        }
        self.receipt.pending.clear();
        self.receipt.withdrawn.retain(|name| !wanted.skills.contains_key(name));
        self.folder.write_receipt(&self.receipt)
    }

    async fn download(&self, session: &Session, delegation: Uuid) -> Result<()> {
        let call = session.client.in_delegation(Method::GET, &delegation.to_string(), &["archive"]);
        let arrivals = self.staging.arrivals();
        download_into(call.query(&[("layout", "skills")]), &arrivals).await?;
        for (name, written) in &self.receipt.pending {
            ensure!(
                holds(&arrivals.join(name.as_str()), written.revision)?,
                "the download of {name} is not what the server named; sync again"
            );
        }
        Ok(())
    }

    fn step(&mut self, name: &Name, step: Step, written: Option<Written>) -> Result<()> {
        match (step, written) {
            (Step::Add | Step::Update, Some(written)) => {
                self.keep_users_work(name)?;
                self.folder.put(name, &self.staging)?;
                self.receipt.skills.insert(name.clone(), written);
            }
            (Step::Keep, Some(written)) => drop(self.receipt.skills.insert(name.clone(), written)),
            (Step::LeaveEdited, Some(written)) => {
                let same =
                    self.receipt.skills.get_mut(name).filter(|it| it.revision == written.revision);
                same.into_iter().for_each(|same| *same = written);
            }
            (Step::Remove, _) => {
                self.keep_users_work(name)?;
                self.folder.remove(name, &self.staging)?;
                self.receipt.skills.remove(name);
            }
            (Step::Forget, _) => drop(self.receipt.skills.remove(name)),
            _ => {}
        }
        Ok(())
    }

    /// It looks again, since the user may have been at work during the download.
    fn keep_users_work(&mut self, name: &Name) -> Result<Found> {
        let found = self.folder.inspect(name, &self.receipt)?;
        if found.has_users_work() {
            self.summary.add_copy(name, self.folder.set_aside(name, &self.staging)?);
        }
        Ok(found)
    }
}
