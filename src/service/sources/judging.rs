//! Decides whether a source's pending version must wait for a person.

use uuid::Uuid;

use super::SourceService;
use crate::capacity::Share;
use crate::domain::review::{Concern, ReviewState};
use crate::service::change::{Change, OnBreak};
use crate::service::error::Result;
use crate::service::jobs::{Job, JudgeVersion};
use crate::service::library::{activate_version, own_pack};
use crate::store::packs::PackRow;
use crate::store::sources::{self, SourceRow};
use crate::store::{Connection, reviews};

impl Job for JudgeVersion {
    const KIND: &str = "judge_version";
    const MOST_ATTEMPTS: i32 = 20;
    type Context = SourceService;

    async fn run(self, service: &SourceService) -> anyhow::Result<()> {
        let mut conn = service.database.acquire(&Share::SERVER).await?;
        let Some(source) = sources::get(&mut conn, self.pack).await? else { return Ok(()) };
        drop(conn);
        let scope = service.scope_for(&source, Default::default()).await?;
        let work = async |mut change: Change| {
            let Some(source) = sources::get(change.conn(), self.pack).await? else { return Ok(()) };
            change.guard().await?;
            service.judge(&mut change, &source).await?;
            change.finish(&scope, OnBreak::Refuse).await.map(drop)
        };
        Ok(service.writer.change(&scope, work).await?)
    }
}

impl SourceService {
    /// Notes the concerns of the source's version, if that is pending. With none, and `auto`, it is
    /// activated. The change must be guarded.
    pub(super) async fn judge(&self, change: &mut Change<'_>, source: &SourceRow) -> Result<()> {
        let (Some(id), Some(label), Some(ReviewState::Pending)) =
            (source.version_id, &source.version, source.review_state)
        else {
            return Ok(());
        };
        let rehearsal = change.rehearse().await?;
        activate_version(change, &source.pack, label).await?;
        let mut concerns = Concern::of_effect(&change.end_rehearsal(rehearsal).await?);

        let pack = own_pack(change, &source.pack).await?;
        let new_risks = self.library.new_risks(change.conn(), &pack, id).await?;
        let missing_checks = reviews::missing_checks(change.conn(), id).await?;
        let others = [
            (Concern::AddsRisk, !new_risks.is_empty()),
            (Concern::LacksCheck, !missing_checks.is_empty()),
            (Concern::RepeatsRejected, self.repeats_rejected(change.conn(), &pack, id).await?),
            (Concern::HistoryRewritten, source.is_rewritten),
            (Concern::RolledBack, source.is_overruled),
            (Concern::PackDisabled, !pack.enabled),
        ];
        concerns.extend(others.into_iter().filter_map(|(concern, holds)| holds.then_some(concern)));
        reviews::set_concerns(change.conn(), id, &concerns).await?;
        if concerns.is_empty() && source.definition.is_automatic() {
            activate_version(change, &source.pack, label).await?;
        }
        Ok(())
    }

    async fn repeats_rejected(
        &self,
        conn: &mut Connection,
        pack: &PackRow,
        id: Uuid,
    ) -> Result<bool> {
        let active = self.library.active_version(conn, pack).await?;
        let version = self.views.version(conn, id).await?;
        for rejected in reviews::recently_rejected(conn, pack.id).await? {
            let rejected = self.views.version(conn, rejected).await?;
            if Concern::is_repeat(active.as_deref(), &rejected, &version) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
