//! The effect of a revocation, which is worked out apart from its transaction: no revocation may
//! wait for another's agents to be resolved.

use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::timeout;
use uuid::Uuid;

use super::survey::{LONGEST_REPORT, Survey};
use super::writer::ChangeWriter;
use crate::cache::KnownLayers;
use crate::capacity::Lane;
use crate::domain::library::{Edits, Effect, LocalEffect};
use crate::service::access::WorkspaceContext;
use crate::service::common::blocking;
use crate::service::error::Result;
use crate::store::revocations::{self, RevocationTarget, Supposed};
use crate::store::{audit, workspaces};

/// For the workspace that is being surveyed when the time is up.
const GRACE: Duration = Duration::from_secs(2);

impl ChangeWriter {
    /// The effect of a revocation, or of lifting one, that has been committed. It cannot fail,
    /// since the caller must learn that it is in force.
    pub async fn report_on_revoking(
        &self,
        context: &WorkspaceContext,
        target: &RevocationTarget,
        reasons: [Option<&str>; 2],
    ) -> Effect {
        let survey = self.effect_of_revoking(context, target, reasons, false);
        match timeout(LONGEST_REPORT + GRACE, survey).await {
            Ok(Ok(effect)) => return effect,
            Ok(Err(error)) => tracing::warn!(%error, "a revocation's effect is not known"),
            Err(_) => {}
        }
        Effect { effect_incomplete: true, ..Effect::none() }
    }

    /// Adds whom a committed revocation broke to its audit rows. That cannot fail the request.
    pub async fn note_breakage(&self, context: &WorkspaceContext, rows: &[Uuid], effect: &Effect) {
        if effect.broken_agents.is_empty() {
            return;
        }
        let note = async {
            let mut conn = self.database.acquire(&context.share.in_lane(Lane::Revocations)).await?;
            Result::<()>::Ok(
                audit::note_breakage(&mut conn, rows, false, &effect.broken_agents).await?,
            )
        };
        if let Err(error) = note.await {
            tracing::warn!(%error, "the audit lacks whom a revocation broke");
        }
    }

    /// Compares the libraries here and below under two reasons for revoking `target`, where `None`
    /// is for not revoking it. What is stored for it does not matter.
    ///
    /// If nothing depends on the effect, the revocation has been made, and its reply waits for
    /// nothing that other traffic can use up.
    pub async fn effect_of_revoking(
        &self,
        context: &WorkspaceContext,
        target: &RevocationTarget,
        reasons: [Option<&str>; 2],
        is_decisive: bool,
    ) -> Result<Effect> {
        if reasons[0].is_some() == reasons[1].is_some() {
            return Ok(Effect::none());
        }
        let lane = if is_decisive { Lane::General } else { Lane::Revocations };
        let (share, top, limits) = (context.share.in_lane(lane), context.workspace.id, self.limits);
        let [old, new] = reasons.map(|reason| Some(Supposed { workspace_id: top, target, reason }));

        let (mut survey, mut known) = (Survey::new(is_decisive), KnownLayers::new());
        let below =
            workspaces::defining_subtree(&mut *self.database.acquire(&share).await?, top).await?;
        for (workspace, _) in below {
            if survey.passes_over(&workspace) {
                continue;
            }
            // Taken anew for each workspace, so that other revocations can go in between.
            let mut conn = self.database.acquire(&share).await?;
            let mut before = match self.views.load(&mut conn, workspace.id, &mut known).await {
                // The workspace, or a version in it, has been deleted meanwhile.
                Err(sqlx::Error::RowNotFound) if !is_decisive => continue,
                loaded => loaded?,
            };
            let mut after = before.clone();
            before.revocations =
                revocations::in_force_if(&mut conn, workspace.id, old).await?.into();
            after.revocations =
                revocations::in_force_if(&mut conn, workspace.id, new).await?.into();
            drop(conn);

            let compare =
                move || LocalEffect::of_change(&before, &after, &Edits::anything(), &limits);
            let effect = match is_decisive {
                true => blocking(&self.compute, &share, compare).await?,
                false => spawn_blocking(compare).await?,
            };
            survey.add(&workspace, effect);
        }
        survey.finish(&mut *self.database.acquire(&share).await?, top).await
    }
}
