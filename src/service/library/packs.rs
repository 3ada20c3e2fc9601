//! Reading packs, and switching, ranking and deleting them.

use super::LibraryService;
use super::pack_rows::{health_of, nearest_pack, own_pack, refuse_candidate, settings_of};
use crate::base::text;
use crate::domain::library::{self, Effect, Library};
use crate::domain::pack::{ChangeItem, Changes, PackVersion};
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Precondition, Tagged, Window};
use crate::service::error::Result;
use crate::service::events::{ChangeEvent, WatcherHealth};
use crate::store::packs::PackRow;
use crate::store::{self, Connection};
use crate::wire::{Pack, PackPatch, Page, Paging, PatchedPack, WatcherReport, WithEffect};

impl LibraryService {
    pub async fn list_packs(
        &self,
        scope: &InWorkspace<can::Read>,
        paging: &Paging,
    ) -> Result<Page<Pack>> {
        let window = Window::<String>::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let packs = store::packs::list(&mut conn, &scope.workspace.chain, None).await?;
        // A space sorts before every character of a name, so the keys keep the packs' order.
        let key = |pack: &PackRow| format!("{} {}", pack.name, pack.depth);
        let keyed = packs.iter().map(key).zip(describe_all(&mut conn, &packs).await?);
        Ok(window.page(keyed.filter(|(key, _)| window.admits(key))))
    }

    pub async fn get_pack(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &str,
    ) -> Result<Tagged<Pack>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let pack = nearest_pack(&mut conn, &scope.workspace.chain, name).await?;
        tagged(&mut conn, &pack).await
    }

    pub async fn update_pack(
        &self,
        scope: &ForChange<can::Curate>,
        name: &str,
        patch: PackPatch,
        precondition: &Precondition,
    ) -> Result<Tagged<PatchedPack>> {
        let work = async |mut change: Change| {
            let old = own_pack(&mut change, name).await?;
            let seen = tagged(change.conn(), &old).await?;
            precondition.check(Some(&seen))?;
            let before = change.guard().await?;
            let new = self.patch_pack(&mut change, &old, &patch).await?;
            let changes = pack_changes(&before, &*change.after().await?, name);
            let Tagged { tag, value: pack } = tagged(change.conn(), &new).await?;
            let effect = change.finish(scope, OnBreak::Refuse).await?;
            let tag = if scope.is_dry_run() { seen.tag } else { tag };
            Ok(Tagged { tag, value: PatchedPack { pack, changes, effect } })
        };
        self.writer.change(scope, work).await
    }

    pub async fn report_watcher(
        &self,
        scope: &ForChange<can::Curate>,
        name: &str,
        report: WatcherReport,
    ) -> Result<Tagged<WithEffect<Pack>>> {
        let detail =
            report.detail.as_deref().map(text::one_line).filter(|detail| !detail.is_empty());
        let failure =
            (!report.ok).then(|| text::clean(detail.as_deref().unwrap_or("A scan failed."), 1000));
        let work = async |mut change: Change| {
            let mut pack = own_pack(&mut change, name).await?;
            store::packs::set_health(change.conn(), pack.id, failure.as_deref(), None).await?;
            let before = health_of(&pack);
            let after = WatcherHealth { failure: failure.as_deref(), ..before };
            change.emit(ChangeEvent::WatcherReported { pack: name, before, after });
            let unchanged =
                Some(tagged(change.conn(), &pack).await?).filter(|_| scope.is_dry_run());
            pack.watcher_failure.clone_from(&failure);
            let reported = tagged(change.conn(), &pack).await?;
            Ok(reported.with_effect(change.finish(scope, OnBreak::Report).await?, unchanged))
        };
        self.writer.change(scope, work).await
    }

    pub async fn delete_pack(
        &self,
        scope: &ForChange<can::Curate>,
        name: &str,
        precondition: &Precondition,
    ) -> Result<Effect> {
        let work = async |mut change: Change| {
            let pack = own_pack(&mut change, name).await?;
            precondition.check(Some(&tagged(change.conn(), &pack).await?))?;
            change.guard().await?;
            refuse_candidate(change.conn(), &pack, None).await?;
            store::packs::delete(change.conn(), pack.id).await?;
            change.emit(ChangeEvent::PackDeleted { name, settings: settings_of(&pack) });
            change.finish(scope, OnBreak::Refuse).await
        };
        self.writer.change(scope, work).await
    }
}

/// What the pack offers differently, and the names that its new rank wins or loses.
pub(super) fn pack_changes(before: &Library, after: &Library, name: &str) -> Changes {
    let [old, new] =
        [before, after].map(|library| library.pack(name, 0).and_then(library::Pack::offered));
    let mut changes = PackVersion::diff(old, new);
    let winner = |library: &Library, name: &str| {
        library.lookup(name).found().map(|skill| skill.entry.revision)
    };
    let kept = new
        .into_iter()
        .flat_map(PackVersion::winners)
        .filter(|entry| old.is_some_and(|old| !old.copies(&entry.name).is_empty()));
    let moved = kept.filter(|entry| winner(before, &entry.name) != winner(after, &entry.name));
    changes.changed.extend(
        moved.map(|entry| ChangeItem { kind: "skill".to_owned(), id: entry.name.to_string() }),
    );
    changes.changed.sort();
    changes.changed.dedup();
    changes
}

/// A poll changes what a reader sees, and nothing that a writer depends on.
pub(super) async fn tagged(conn: &mut Connection, pack: &PackRow) -> Result<Tagged<Pack>> {
    let Some(source) = store::sources::get(conn, pack.id).await? else {
        return Ok(Tagged::new(pack.into()));
    };
    let settings = (Pack::from(pack), source.definition.clone());
    Ok(Tagged::with_settings(Pack { source: Some(source.into()), ..pack.into() }, settings))
}

async fn describe_all(conn: &mut Connection, packs: &[PackRow]) -> Result<Vec<Pack>> {
    let mut sources = store::sources::of_packs(conn, packs).await?;
    let describe =
        |pack: &PackRow| Pack { source: sources.remove(&pack.id).map(Into::into), ..pack.into() };
    Ok(packs.iter().map(describe).collect())
}

/// Without its source.
impl From<&PackRow> for Pack {
    fn from(row: &PackRow) -> Self {
        Self {
            name: row.name.clone(),
            workspace: row.workspace.clone(),
            description: row.description.clone(),
            active_version: row.active_version.clone(),
            previous_version: row.previous_version.clone(),
            enabled: row.enabled,
            rank: row.rank,
            skill_count: row.skill_count,
            watcher_failure: row.watcher_failure.clone(),
            created_at: row.created_at,
            required_checks: row.required_checks.clone(),
            source: None,
        }
    }
}
