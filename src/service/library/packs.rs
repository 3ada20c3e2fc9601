//! Reading packs, and switching, ranking and deleting them.

use uuid::Uuid;

use super::LibraryService;
use crate::base::{ErrorCode, Name, text};
use crate::domain::library::{self, Effect, Library};
use crate::domain::pack::{ChangeItem, Changes, PackVersion, version_fault};
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::common::{Precondition, Tagged, Window};
use crate::service::error::{Error, Result};
use crate::service::events::{ChangeEvent, PackSettings, WatcherHealth};
use crate::store::packs::PackRow;
use crate::store::versions::VersionRow;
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
        let keyed = packs
            .into_iter()
            .map(|pack| (format!("{} {}", pack.name, pack.depth), Pack::from(&pack)));
        Ok(window.page(keyed.filter(|(key, _)| window.admits(key))))
    }

    pub async fn get_pack(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &str,
    ) -> Result<Tagged<Pack>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let pack = nearest_pack(&mut conn, &scope.workspace.chain, name).await?;
        Ok(tagged(&pack))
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
            precondition.check(Some(&tagged(&old)))?;
            let before = change.guard().await?;
            let new = apply_patch(&mut change, &old, &patch).await?;
            let changes = pack_changes(&before, &*change.after().await?, name);
            let effect = change.finish(scope, OnBreak::Refuse).await?;
            let tag = tagged(if scope.is_dry_run() { &old } else { &new }).tag;
            Ok(Tagged { tag, value: PatchedPack { pack: Pack::from(&new), changes, effect } })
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
            let effect = change.finish(scope, OnBreak::Report).await?;
            let unchanged = scope.is_dry_run().then(|| tagged(&pack));
            pack.watcher_failure.clone_from(&failure);
            Ok(tagged(&pack).with_effect(effect, unchanged))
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
            precondition.check(Some(&tagged(&pack)))?;
            change.guard().await?;
            refuse_candidate(change.conn(), &pack, None).await?;
            store::packs::delete(change.conn(), pack.id).await?;
            change.emit(ChangeEvent::PackDeleted { name, settings: settings_of(&pack) });
            change.finish(scope, OnBreak::Refuse).await
        };
        self.writer.change(scope, work).await
    }
}

/// The id of a version of the workspace's own pack, and that of the pack's active one.
pub(in crate::service) async fn find_own_version(
    change: &mut Change<'_>,
    pack: &str,
    version: &str,
) -> Result<(Uuid, Option<Uuid>)> {
    let pack = own_pack(change, pack).await?;
    Ok((find_version(change.conn(), &pack, version).await?.id, pack.active_version_id))
}

pub(in crate::service) async fn activate_version(
    change: &mut Change<'_>,
    pack: &str,
    version: &str,
) -> Result<()> {
    let patch = PackPatch { active_version: Some(version.to_owned()), ..PackPatch::default() };
    let pack = own_pack(change, pack).await?;
    apply_patch(change, &pack, &patch).await.map(drop)
}

/// Refuses to delete a pack, or one version of it, that a running experiment tries.
pub(super) async fn refuse_candidate(
    conn: &mut Connection,
    pack: &PackRow,
    version_id: Option<Uuid>,
) -> Result<()> {
    let Some(experiment) = store::experiments::trying(conn, pack.id, version_id).await? else {
        return Ok(());
    };
    let detail = format!(
        "The experiment `{experiment}` is trying a version of `{}`. Stop it first.",
        pack.name
    );
    Err(Error::new(ErrorCode::ExperimentRunning, detail))
}

pub(super) fn settings_of(pack: &PackRow) -> PackSettings<'_> {
    let PackRow { active_version, enabled, rank, .. } = pack;
    PackSettings { active_version: active_version.as_deref(), enabled: *enabled, rank: *rank }
}

pub(super) fn health_of(pack: &PackRow) -> WatcherHealth<'_> {
    WatcherHealth { failure: pack.watcher_failure.as_deref(), troubles: &pack.troubles }
}

pub(super) async fn nearest_pack(
    conn: &mut Connection,
    chain: &[i64],
    name: &str,
) -> Result<PackRow> {
    let not_found = || Error::not_found(ErrorCode::PackNotFound, name);
    let name: Name = name.parse().map_err(|_| not_found())?;
    store::packs::nearest(conn, chain, &name).await?.ok_or_else(not_found)
}

/// A pack can be seen from below, but changed only where it lives.
pub(super) async fn own_pack(change: &mut Change<'_>, name: &str) -> Result<PackRow> {
    let chain = change.workspace.chain.clone();
    let pack = nearest_pack(change.conn(), &chain, name).await?;
    if pack.depth > 0 {
        let detail = format!(
            "The pack `{name}` belongs to the workspace `{}`. Change it there.",
            pack.workspace
        );
        return Err(Error::new(ErrorCode::PackNotFound, detail));
    }
    Ok(pack)
}

pub(super) async fn apply_patch(
    change: &mut Change<'_>,
    pack: &PackRow,
    patch: &PackPatch,
) -> Result<PackRow> {
    let name = &pack.name;
    if let Some(version) = &patch.active_version {
        let id = find_version(change.conn(), pack, version).await?.id;
        store::packs::activate(change.conn(), pack.id, id).await?;
    }
    store::packs::update(change.conn(), pack.id, patch.enabled, patch.rank).await?;
    if patch
        .active_version
        .as_ref()
        .is_some_and(|version| Some(version) != pack.active_version.as_ref())
    {
        // The troubles were those of the version that is no longer active.
        store::packs::set_health(
            change.conn(),
            pack.id,
            pack.watcher_failure.as_deref(),
            Some(&[]),
        )
        .await?;
    }
    let new = own_pack(change, name).await?;
    let (before, after) = (settings_of(pack), settings_of(&new));
    let event = ChangeEvent::PackUpdated { name, before, after };
    change.emit(event);
    Ok(new)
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

pub(super) async fn find_version(
    conn: &mut Connection,
    pack: &PackRow,
    version: &str,
) -> Result<VersionRow> {
    let found = match version_fault(version) {
        Some(_) => None,
        None => store::versions::find(conn, pack, version).await?,
    };
    found.ok_or_else(|| {
        let detail = format!(
            "The pack `{}` has no version {}. List its versions.",
            pack.name,
            text::quote(version)
        );
        Error::new(ErrorCode::VersionNotFound, detail)
    })
}

fn tagged(pack: &PackRow) -> Tagged<Pack> {
    Tagged::new(pack.into())
}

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
        }
    }
}
