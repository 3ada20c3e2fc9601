//! Makes a fetched commit a version of its pack.

use std::sync::Arc;

use uuid::Uuid;

use super::SourceService;
use super::fetching::Fetched;
use crate::domain::event::EventData;
use crate::domain::pack::PackVersion;
use crate::domain::review::ReviewState;
use crate::service::access::{ForChange, can};
use crate::service::change::{Change, OnBreak};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::library::{Addition, find_version, own_pack};
use crate::store::packs::PackRow;
use crate::store::reviews;
use crate::store::sources::{self, Arrival, SourceRow};
use crate::store::versions::{self, VersionRow};
use crate::wire::{Synced, Version, WithEffect};

const SUPERSEDED_KEPT: i64 = 20;

impl SourceService {
    /// `None` if the source is no longer as it was `before` the fetch, which may then be stale.
    pub(super) async fn store(
        &self,
        scope: &ForChange<can::Curate>,
        before: &SourceRow,
        fetched: &Fetched,
    ) -> Result<Option<WithEffect<Synced>>> {
        let work = async |mut change: Change| {
            let is_current = |now: &SourceRow| {
                let has_this = now.commit.as_ref() == Some(&fetched.commit);
                now.is_as_far_as(before) || (now.definition == before.definition && has_this)
            };
            let now = sources::get(change.conn(), before.pack_id).await?;
            let Some(now) = now.filter(is_current) else { return Ok(None) };
            change.guard().await?;
            let value = self.take_in(&mut change, scope, &now, fetched).await?;
            change
                .finish(scope, OnBreak::Refuse)
                .await
                .map(|effect| Some(WithEffect { value, effect }))
        };
        self.writer.import(scope, &fetched.archive.draft, work).await
    }

    async fn take_in(
        &self,
        change: &mut Change<'_>,
        scope: &ForChange<can::Curate>,
        source: &SourceRow,
        fetched: &Fetched,
    ) -> Result<Synced> {
        let Fetched { advertised, commit, origin, follows_on, archive } = fetched;
        let pack = own_pack(change, &source.pack).await?;
        let (version_id, was_waiting) =
            match self.find_same(change, &pack, source, &archive.version).await? {
                Some(known) => (known.id, known.review_state == ReviewState::Pending),
                None => (self.add_version(change, scope, &pack, fetched).await?, false),
            };
        reviews::supersede(change.conn(), pack.id, version_id, SUPERSEDED_KEPT).await?;
        let is_new_commit = source.commit.as_ref() != Some(commit);
        let is_rewritten = source.is_rewritten || (is_new_commit && !follows_on);
        let arrival = Arrival { advertised: *advertised, commit, version_id, is_rewritten };
        sources::note_arrival(change.conn(), pack.id, arrival).await?;
        let before = source.failure.as_deref();
        change.emit(ChangeEvent::SourceReported { pack: &pack.name, before, after: None });

        let now = sources::get(change.conn(), pack.id).await?;
        let now = now.ok_or_else(Error::concurrent_change)?;
        self.judge(change, &now).await?;
        let label = now.version.ok_or_else(Error::concurrent_change)?;
        let Version { version, active, review, .. } =
            find_version(change.conn(), &pack, &label).await?.into();
        if review.state == ReviewState::Pending && !was_waiting {
            change.announce(EventData::VersionPending {
                pack: pack.name.to_string(),
                version: label,
                origin: Some(origin.clone()),
                concerns: review.concerns.clone(),
            });
        }
        let changed = source.version_id != Some(version_id);
        Ok(Synced { commit: commit.clone(), version, changed, active, review })
    }

    /// The version that has this content already, so that a decision on it holds. A return to what
    /// was once active is news, and so needs a version of its own to be reviewed.
    async fn find_same(
        &self,
        change: &mut Change<'_>,
        pack: &PackRow,
        source: &SourceRow,
        new: &Arc<PackVersion>,
    ) -> Result<Option<VersionRow>> {
        let precedence = |row: &VersionRow| match row.review_state {
            _ if Some(row.id) == source.version_id => Some(0),
            _ if row.active => Some(1),
            ReviewState::Rejected => Some(2),
            ReviewState::Pending | ReviewState::Superseded => row.concerns.as_ref().map(|_| 3),
            ReviewState::Approved => None,
        };
        let mut alike = versions::with_digest(change.conn(), pack, new.digest).await?;
        alike.retain(|row| precedence(row).is_some());
        alike.sort_by_key(precedence);
        for row in alike {
            let both = [self.views.version(change.conn(), row.id).await?, new.clone()];
            let [stored, fresh] = change.compute(move || both.map(|one| one.reading())).await?;
            if stored == fresh {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    /// It goes by its digest, since a repository's content changes more often than the version in
    /// its `pack.yaml`.
    async fn add_version(
        &self,
        change: &mut Change<'_>,
        scope: &ForChange<can::Curate>,
        pack: &PackRow,
        Fetched { archive, origin, .. }: &Fetched,
    ) -> Result<Uuid> {
        let digest = archive.version.digest.short();
        let (mut label, mut number) = (digest.clone(), 1);
        while versions::find(change.conn(), pack, &label).await?.is_some() {
            number += 1;
            label = format!("{digest}-{number}");
        }
        let mut version = PackVersion::clone(&archive.version);
        version.version = label;
        let (version, draft) = (&Arc::new(version), &archive.draft);
        let addition = Addition { version, draft, origin: Some(origin), rolling: false };
        self.library.add_version(change, scope, pack, addition).await
    }
}
