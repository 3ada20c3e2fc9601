//! Writes a pack's settings, for a `PATCH`, a configuration, an approval or a promotion.

use std::collections::BTreeSet;

use super::LibraryService;
use super::activation::{stop_unchecked_trial, switch_to};
use super::checks::MOST_CHECKS;
use super::pack_rows::{find_version, own_pack, refuse_custom, settings_of};
use crate::base::Name;
use crate::service::change::Change;
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::jobs::{Job, JudgeVersion};
use crate::store;
use crate::store::packs::PackRow;
use crate::wire::PackPatch;

impl LibraryService {
    pub(super) async fn patch_pack(
        &self,
        change: &mut Change<'_>,
        pack: &PackRow,
        patch: &PackPatch,
    ) -> Result<PackRow> {
        if let Some(source) = &patch.source {
            self.set_source(change, pack, source.as_ref()).await?;
        }
        apply_patch(change, pack, patch).await
    }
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

/// Writes each setting that the patch has, apart from the source.
async fn apply_patch(
    change: &mut Change<'_>,
    pack: &PackRow,
    patch: &PackPatch,
) -> Result<PackRow> {
    let name = &pack.name;
    if let Some(names) = &patch.required_checks {
        require_checks(change, pack, names).await?;
    }
    if let Some(version) = &patch.active_version {
        let version = find_version(change.conn(), pack, version).await?;
        switch_to(change, pack, &version).await?;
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

async fn require_checks(change: &mut Change<'_>, pack: &PackRow, names: &[Name]) -> Result<()> {
    let names = Vec::from_iter(BTreeSet::from_iter(names.iter().map(Name::as_str)));
    if names.len() > MOST_CHECKS {
        return Err(Error::invalid_field("requiredChecks", format!("Name {MOST_CHECKS} at most.")));
    }
    if !names.is_empty() {
        refuse_custom(pack, "required checks")?;
    }
    if names.iter().copied().ne(pack.required_checks.iter().map(Name::as_str)) {
        store::packs::require_checks(change.conn(), pack.id, &names).await?;
        stop_unchecked_trial(change, pack).await?;
        JudgeVersion { pack: pack.id }.enqueue(change.conn()).await?;
    }
    Ok(())
}
