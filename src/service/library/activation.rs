//! The one way in which a version becomes active, and what stands in its way.

use uuid::Uuid;

use super::pack_rows::{find_version, own_pack};
use crate::base::{ErrorCode, text};
use crate::domain::library::{ExperimentFault, StoppedExperiment};
use crate::domain::review::ReviewState;
use crate::service::change::Change;
use crate::service::error::{Error, Result};
use crate::store::packs::PackRow;
use crate::store::versions::VersionRow;
use crate::store::{self, Connection};

/// A version of the workspace's own pack that may be served, with the id of the pack's active one.
pub(in crate::service) async fn find_servable_version(
    change: &mut Change<'_>,
    pack: &str,
    version: &str,
) -> Result<(Uuid, Option<Uuid>)> {
    let pack = own_pack(change, pack).await?;
    let version = find_version(change.conn(), &pack, version).await?;
    let found = (version.id, pack.active_version_id);
    obstacle(change.conn(), &pack, &version).await?.map_or(Ok(found), Err)
}

/// A version that may not be served is switched to all the same, so that a dry run shows its
/// effect. The change can then not be committed.
pub(super) async fn switch_to(
    change: &mut Change<'_>,
    pack: &PackRow,
    version: &VersionRow,
) -> Result<()> {
    if let Some(refusal) = obstacle(change.conn(), pack, version).await? {
        change.obstruct(refusal);
    }
    if version.review_state != ReviewState::Approved {
        let (by, approved) = (change.actor(), ReviewState::Approved);
        store::reviews::decide(change.conn(), version.id, approved, by, None).await?;
    }
    Ok(store::packs::activate(change.conn(), pack.id, version.id).await?)
}

/// Why no worker may be given a version yet. One that was once active has no obstacle, so that a
/// rollback is never blocked.
pub(super) async fn obstacle(
    conn: &mut Connection,
    PackRow { name: pack, .. }: &PackRow,
    VersionRow { id, version, review_state, .. }: &VersionRow,
) -> Result<Option<Error>> {
    if *review_state == ReviewState::Rejected {
        let detail = format!(
            "The version `{version}` of `{pack}` was rejected. To serve it after all, approve it."
        );
        return Ok(Some(Error::new(ErrorCode::VersionRejected, detail)));
    }
    let missing = store::reviews::missing_checks(conn, *id).await?;
    Ok((!missing.is_empty()).then(|| {
        let detail = format!(
            "The version `{version}` of `{pack}` awaits review, and cannot be served until it has \
             passed {}. Have each check sent, or waive it.",
            text::quote_all(missing)
        );
        Error::new(ErrorCode::ChecksRequired, detail)
    }))
}

/// Stops the experiment whose candidate, a version of the pack, has come to lack a required check.
pub(super) async fn stop_unchecked_trial(change: &mut Change<'_>, pack: &PackRow) -> Result<()> {
    let Some(candidate) = pack.candidate_version_id else { return Ok(()) };
    let missing = store::reviews::missing_checks(change.conn(), candidate).await?;
    let trial = store::experiments::trying(change.conn(), pack.id, Some(candidate)).await?;
    if let Some((key, id)) = trial.filter(|_| !missing.is_empty()) {
        let detail = format!("The candidate has not passed {}.", text::quote_all(missing));
        let (workspace, reason) = (pack.workspace.clone(), ExperimentFault::CandidateBroken);
        change.stop_experiment(StoppedExperiment { key, workspace, id, reason, detail }).await?;
    }
    Ok(())
}
