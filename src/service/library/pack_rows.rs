//! Finding the pack or the version that a request names.

use uuid::Uuid;

use crate::base::{ErrorCode, Name, text};
use crate::domain::pack::{CUSTOM, version_fault};
use crate::service::change::Change;
use crate::service::error::{Error, Result};
use crate::service::events::{ChangeEvent, PackSettings, WatcherHealth};
use crate::store::packs::PackRow;
use crate::store::versions::VersionRow;
use crate::store::{self, Connection};

pub(super) const DEFAULT_RANK: i32 = 300;

pub(super) async fn nearest_pack(
    conn: &mut Connection,
    chain: &[i64],
    name: &str,
) -> Result<PackRow> {
    let not_found = || Error::not_found(ErrorCode::PackNotFound, name);
    let name: Name = name.parse().map_err(|_| not_found())?;
    store::packs::nearest(conn, chain, &name).await?.ok_or_else(not_found)
}

pub(in crate::service) async fn own_pack(change: &mut Change<'_>, name: &str) -> Result<PackRow> {
    let chain = change.workspace.chain.clone();
    owned_pack(change.conn(), &chain, name).await
}

/// Makes it, with no version, if the workspace has none of that name.
pub(super) async fn own_pack_or_new(change: &mut Change<'_>, name: &Name) -> Result<PackRow> {
    let workspace_id = change.workspace.id;
    if let Some(pack) = store::packs::nearest(change.conn(), &[workspace_id], name).await? {
        return Ok(pack);
    }
    store::packs::insert(change.conn(), workspace_id, name, DEFAULT_RANK).await?;
    let pack = own_pack(change, name).await?;
    change.emit(ChangeEvent::PackCreated { name, settings: settings_of(&pack) });
    Ok(pack)
}

/// A pack can be seen from below, but changed only where it lives.
pub(in crate::service) async fn owned_pack(
    conn: &mut Connection,
    chain: &[i64],
    name: &str,
) -> Result<PackRow> {
    let pack = nearest_pack(conn, chain, name).await?;
    if pack.depth > 0 {
        let detail = format!(
            "The pack `{name}` belongs to the workspace `{}`. Change it there.",
            pack.workspace
        );
        return Err(Error::new(ErrorCode::PackNotFound, detail));
    }
    Ok(pack)
}

pub(in crate::service) async fn find_version(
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

/// `what` is what the pack of custom skills cannot have, since each of those is served at once.
pub(super) fn refuse_custom(pack: &PackRow, what: &str) -> Result<()> {
    if pack.name.as_str() != CUSTOM {
        return Ok(());
    }
    let detail = format!("The pack `custom` holds single skills, and cannot have {what}.");
    Err(Error::new(ErrorCode::PackReserved, detail))
}

/// Refuses to do away with a pack, or with one version of it, that a running experiment tries.
pub(super) async fn refuse_candidate(
    conn: &mut Connection,
    pack: &PackRow,
    version_id: Option<Uuid>,
) -> Result<()> {
    let Some((_, experiment)) = store::experiments::trying(conn, pack.id, version_id).await? else {
        return Ok(());
    };
    let detail = format!(
        "The experiment `{experiment}` is trying a version of `{}`. Stop it first.",
        pack.name
    );
    Err(Error::new(ErrorCode::ExperimentRunning, detail))
}

pub(super) fn settings_of(pack: &PackRow) -> PackSettings<'_> {
    let PackRow { active_version, enabled, rank, required_checks, .. } = pack;
    PackSettings {
        active_version: active_version.as_deref(),
        enabled: *enabled,
        rank: *rank,
        required_checks,
    }
}

pub(super) fn health_of(pack: &PackRow) -> WatcherHealth<'_> {
    WatcherHealth { failure: pack.watcher_failure.as_deref(), troubles: &pack.troubles }
}
