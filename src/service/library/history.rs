//! The revisions that names have had.

use super::LibraryService;
use crate::base::{Digest, ErrorCode, Name, Prefix};
use crate::domain::pack::PastRevision;
use crate::service::access::{InWorkspace, can};
use crate::service::common::Window;
use crate::service::error::{Error, Result};
use crate::store::{self, history};
use crate::wire::{HistoryEntry, MatchingRevisions, Page, Paging};

/// Enough to show someone why a prefix is not unique.
const MOST_MATCHES: i64 = 10;

impl LibraryService {
    pub async fn list_history(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &str,
        paging: &Paging,
    ) -> Result<Page<HistoryEntry>> {
        let window = Window::<Digest>::new(paging)?;
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let not_found =
            || Error::new(ErrorCode::SkillNotFound, library.absence(name, true).message);
        let name: Name = name.parse().map_err(|_| not_found())?;
        let history = self.list_past_revisions(scope, &[&name]).await?;
        if history.is_empty() {
            return Err(not_found());
        }
        let winner = library.lookup(&name).found().map(|skill| skill.entry.revision);
        let last_seen = history.iter().position(|past| Some(past.revision) == window.after);
        let entries = history.into_iter().skip(last_seen.map_or(0, |at| at + 1)).map(|past| {
            let PastRevision { revision, pack, version, path, at: created_at, .. } = past;
            let revoked = library.revocations.withholds(&name, &revision);
            let served = winner == Some(revision) && !revoked;
            (revision, HistoryEntry { revision, pack, version, path, created_at, served, revoked })
        });
        Ok(window.page(entries))
    }

    /// The revisions that these names have had, newest first.
    pub async fn list_past_revisions(
        &self,
        scope: &InWorkspace<can::Read>,
        names: &[&str],
    ) -> Result<Vec<PastRevision>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        Ok(history::list(&mut conn, &scope.workspace.chain, names).await?)
    }

    /// The names that a revision has had in this workspace's versions and delegations.
    pub async fn list_names_of(
        &self,
        scope: &InWorkspace<can::Read>,
        revision: Digest,
    ) -> Result<Vec<Name>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        Ok(store::content::names_of_revision(&mut conn, &scope.workspace.chain, revision).await?)
    }

    /// Only those that the workspace knows of, so that nobody learns what another holds.
    pub async fn find_revisions(
        &self,
        scope: &InWorkspace<can::Read>,
        prefix: &Prefix,
    ) -> Result<MatchingRevisions> {
        let (mut conn, chain) =
            (self.database.acquire(&scope.share).await?, &scope.workspace.chain);
        let revisions = history::find_revisions(&mut conn, chain, prefix.digests(), MOST_MATCHES);
        Ok(MatchingRevisions { revisions: revisions.await? })
    }
}
