//! Reading and deleting a pack's versions.

use std::collections::BTreeSet;

use super::LibraryService;
use super::pack_rows::{find_version, nearest_pack, own_pack, refuse_candidate};
use super::publishing::carry_over;
use crate::base::{DiagnosticCode, ErrorCode};
use crate::domain::library::Effect;
use crate::domain::pack::{Draft, PackVersion};
use crate::domain::review::ReviewState;
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::Window;
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::serving::{Archive, ArchiveEntry};
use crate::store::versions::VersionRow;
use crate::store::{self};
use crate::wire::{Page, Paging, Review, Version, VersionDetail};

impl LibraryService {
    pub async fn list_versions(
        &self,
        scope: &InWorkspace<can::Read>,
        pack: &str,
        paging: &Paging,
    ) -> Result<Page<Version>> {
        let window = Window::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let pack = nearest_pack(&mut conn, &scope.workspace.chain, pack).await?;
        let rows = store::versions::list(&mut conn, &pack, window.after, window.rows()).await?;
        Ok(window.page(rows.into_iter().map(|row| (row.id, row.into()))))
    }

    pub async fn get_version(
        &self,
        scope: &InWorkspace<can::Read>,
        pack: &str,
        version: &str,
    ) -> Result<VersionDetail> {
        let revocations = self.views.revocations(&scope.share, &scope.workspace).await?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let pack = nearest_pack(&mut conn, &scope.workspace.chain, pack).await?;
        let found = find_version(&mut conn, &pack, version).await?;
        let (id, summary) = (found.id, Version::from(found));
        let version = self.views.version(&mut conn, id).await?;
        let findings = store::versions::findings(&mut conn, id).await?;
        let active = self.active_version(&mut conn, &pack).await?;
        let checks = store::reviews::checks(&mut conn, id, None).await?;
        let revoked: BTreeSet<_> = (version.entries().iter())
            .filter(|entry| revocations.withholds(&entry.name, &entry.revision))
            .map(|entry| entry.name.clone())
            .collect();
        Ok(VersionDetail {
            summary,
            skills: version.report(&findings.rejected),
            bundles: version.definitions.bundles.clone(),
            agents: version.definitions.agents.clone(),
            aliases: version.definitions.aliases.clone(),
            diagnostics: findings.diagnostics.0,
            changes: PackVersion::diff(active.as_deref(), Some(&version)),
            new_risks: self.new_risks(&mut conn, &pack, id).await?,
            checks: checks.into_iter().map(Into::into).collect(),
            missing_checks: store::reviews::missing_checks(&mut conn, id).await?,
            revoked_skill_names: revoked.into_iter().collect(),
        })
    }

    /// The files that a version keeps, less those of revoked skills.
    pub async fn export_version(
        &self,
        scope: &InWorkspace<can::Read>,
        pack: &str,
        version: &str,
    ) -> Result<Archive> {
        let revocations = self.views.revocations(&scope.share, &scope.workspace).await?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let pack = nearest_pack(&mut conn, &scope.workspace.chain, pack).await?;
        let id = find_version(&mut conn, &pack, version).await?.id;
        let stored = self.views.version(&mut conn, id).await?;
        let (withheld, served): (Vec<_>, Vec<_>) = stored
            .entries()
            .iter()
            .partition(|entry| revocations.withholds(&entry.name, &entry.revision));

        let mut draft = Draft::of_files(store::versions::loose_files(&mut conn, id).await?);
        carry_over(&mut conn, &mut draft, served).await?;
        drop(conn);
        let mut members: Vec<_> = draft.files().into_iter().map(ArchiveEntry::Stored).collect();
        let withheld =
            withheld.iter().map(|entry| (&entry.name, DiagnosticCode::SkillRevoked.as_str()));
        members.extend(ArchiveEntry::withheld(&stored.wrapper, withheld));
        self.downloads.archive(&scope.share, format!("{}-{version}.zip", pack.name), members).await
    }

    pub async fn delete_version(
        &self,
        scope: &ForChange<can::Curate>,
        pack: &str,
        version: &str,
    ) -> Result<Effect> {
        let work = async |mut change: Change| {
            let stored = own_pack(&mut change, pack).await?;
            let found = find_version(change.conn(), &stored, version).await?;
            let (id, summary) = (found.id, Version::from(found));
            if summary.active {
                let detail = format!(
                    "`{version}` is the active version of `{pack}`. Activate another first, or \
                     delete the whole pack."
                );
                return Err(Error::new(ErrorCode::PackVersionActive, detail));
            }
            change.guard().await?;
            refuse_candidate(change.conn(), &stored, Some(id)).await?;
            store::versions::delete(change.conn(), &[id]).await?;
            change.emit(ChangeEvent::VersionDeleted { pack, version: &summary });
            change.finish(scope, OnBreak::Refuse).await
        };
        self.writer.change(scope, work).await
    }
}

impl From<VersionRow> for Version {
    fn from(row: VersionRow) -> Self {
        let concerns = row.concerns.filter(|_| row.review_state == ReviewState::Pending);
        Self {
            version: row.version,
            digest: row.digest,
            active: row.active,
            description: row.description,
            origin: row.origin,
            skill_count: row.skill_count,
            created_at: row.created_at,
            created_by: row.created_by,
            activated_at: row.activated_at,
            options: row.options.unwrap_or_default().0,
            review: Review {
                state: row.review_state,
                by: row.reviewed_by,
                note: row.review_note,
                at: row.reviewed_at,
                concerns: concerns.unwrap_or_default().0,
            },
        }
    }
}
