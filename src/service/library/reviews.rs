//! The versions that await review, and a curator's decision on one.

use super::LibraryService;
use super::pack_rows::{find_version, own_pack, refuse_candidate};
use super::pack_settings::activate_version;
use super::packs::tagged;
use crate::base::ErrorCode;
use crate::domain::review::ReviewState;
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Precondition, Window, remark};
use crate::service::error::{Error, Result};
use crate::service::events::{ChangeEvent, ReviewNote};
use crate::store::packs::PackRow;
use crate::store::reviews::{self, PendingRow};
use crate::store::versions::VersionRow;
use crate::wire::{
    Decision, Page, Paging, PendingVersion, Reach, ReviewRequest, Version, WithEffect,
};

impl LibraryService {
    pub async fn list_reviews(
        &self,
        scope: &InWorkspace<can::Read>,
        reach: Reach,
        paging: &Paging,
    ) -> Result<Page<PendingVersion>> {
        let window = Window::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let workspaces = scope.workspace_ids(&mut conn, reach.descendants).await?;
        let rows = reviews::pending(&mut conn, &workspaces, window.after, window.rows()).await?;
        Ok(window.page(rows.into_iter().map(|row| (row.id, row.into()))))
    }

    /// `precondition` is on the pack, against whose active version the reviewer has read this one.
    pub async fn review_version(
        &self,
        scope: &ForChange<can::Curate>,
        (pack, version): (&str, &str),
        request: ReviewRequest,
        precondition: &Precondition,
    ) -> Result<WithEffect<Version>> {
        let note = remark("note", request.note.as_deref())?;
        let state = match request.decision {
            Decision::Approve => ReviewState::Approved,
            Decision::Reject => ReviewState::Rejected,
        };
        let work = async |mut change: Change| {
            let stored = own_pack(&mut change, pack).await?;
            let old = find_version(change.conn(), &stored, version).await?;
            precondition.check(Some(&tagged(change.conn(), &stored).await?))?;
            change.guard().await?;
            if state == ReviewState::Rejected {
                refuse_once_active(&stored, &old)?;
                refuse_candidate(change.conn(), &stored, Some(old.id)).await?;
            }
            let before = ReviewNote { state: old.review_state, note: old.review_note.as_deref() };
            let after = ReviewNote { state, note };
            // Deciding the same again, with nothing to add, keeps who decided it first.
            if old.review_state != state || note.is_some_and(|note| Some(note) != before.note) {
                reviews::decide(change.conn(), old.id, state, scope.principal.actor(), note)
                    .await?;
                change.emit(ChangeEvent::VersionReviewed { pack, version, before, after });
            }
            if state == ReviewState::Approved {
                activate_version(&mut change, pack, version).await?;
            }
            let value = find_version(change.conn(), &stored, version).await?.into();
            Ok(WithEffect { value, effect: change.finish(scope, OnBreak::Refuse).await? })
        };
        self.writer.change(scope, work).await
    }
}

fn refuse_once_active(pack: &PackRow, version: &VersionRow) -> Result<()> {
    if version.review_state != ReviewState::Approved {
        return Ok(());
    }
    let detail = format!(
        "The version `{}` of `{}` is or was active, so it is too late to reject it. Activate \
         another, or revoke its skills.",
        version.version, pack.name
    );
    Err(Error::new(ErrorCode::VersionApproved, detail))
}

impl From<PendingRow> for PendingVersion {
    fn from(row: PendingRow) -> Self {
        let PendingRow { workspace, pack, version, origin, created_at, created_by, .. } = row;
        let concerns = row.concerns.map(|concerns| concerns.0);
        Self { workspace, pack, version, created_at, created_by, origin, concerns }
    }
}
