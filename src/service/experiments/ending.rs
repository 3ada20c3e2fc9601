//! Stopping, promoting and deleting an experiment.

use super::ExperimentService;
use super::reading::{describe, find};
use crate::base::ErrorCode;
use crate::domain::experiment::{ExperimentState, StopReason};
use crate::domain::library::Effect;
use crate::service::access::{ForChange, InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::library::activate_version;
use crate::store::experiments::{self, ExperimentRow};
use crate::wire::{Experiment, WithEffect};

impl ExperimentService {
    /// Stopping one that is stopped changes nothing.
    pub async fn stop_experiment(
        &self,
        scope: &InWorkspace<can::Curate>,
        id: &str,
    ) -> Result<Experiment> {
        let work = async |mut change: Change| {
            let experiment = find(change.conn(), scope.workspace.id, id).await?;
            if experiment.state != ExperimentState::Stopped {
                require_running(&experiment)?;
                let detail = format!("`{}` stopped it.", scope.principal.actor());
                stop(&mut change, &experiment, StopReason::Requested, &detail).await?;
            }
            let stopped = find(change.conn(), scope.workspace.id, id).await?;
            change.commit().await.map(|()| describe(stopped, None))
        };
        self.writer.change(scope, work).await
    }

    /// Promoting one that is promoted changes nothing.
    pub async fn promote_experiment(
        &self,
        scope: &ForChange<can::Curate>,
        id: &str,
    ) -> Result<WithEffect<Experiment>> {
        let work = async |mut change: Change| {
            let experiment = find(change.conn(), scope.workspace.id, id).await?;
            if experiment.state == ExperimentState::Promoted {
                return Ok(WithEffect {
                    value: describe(experiment, None),
                    effect: Effect::none(),
                });
            }
            require_running(&experiment)?;
            change.guard().await?;
            let detail = format!("`{}` promoted it.", scope.principal.actor());
            promote(&mut change, &experiment, StopReason::Requested, &detail).await?;
            let value = describe(find(change.conn(), scope.workspace.id, id).await?, None);
            Ok(WithEffect { value, effect: change.finish(scope, OnBreak::Refuse).await? })
        };
        self.writer.change(scope, work).await
    }

    /// Its delegations still say which arm they were in. Garbage collection takes its runs.
    pub async fn delete_experiment(
        &self,
        scope: &InWorkspace<can::Curate>,
        id: &str,
    ) -> Result<()> {
        let work = async |mut change: Change| {
            let experiment = find(change.conn(), scope.workspace.id, id).await?;
            if experiment.state == ExperimentState::Running {
                let detail = format!("The experiment `{id}` is running. Stop it first.");
                return Err(Error::new(ErrorCode::ExperimentRunning, detail));
            }
            experiments::delete(change.conn(), experiment.key).await?;
            change.emit(ChangeEvent::ExperimentDeleted { name: id, design: &experiment.design });
            change.commit().await
        };
        self.writer.change(scope, work).await
    }
}

pub(super) fn require_running(experiment: &ExperimentRow) -> Result<()> {
    if experiment.state == ExperimentState::Running {
        return Ok(());
    }
    let detail = format!(
        "The experiment `{}` has been {}. Start another, under a new id.",
        experiment.name,
        experiment.state.as_str()
    );
    Err(Error::new(ErrorCode::ExperimentEnded, detail))
}

pub(super) async fn stop(
    change: &mut Change<'_>,
    ExperimentRow { key, name, .. }: &ExperimentRow,
    reason: StopReason,
    detail: &str,
) -> Result<()> {
    change.end_experiment(*key, name, ExperimentState::Stopped, reason, detail).await
}

/// The change must be guarded, and then finished.
pub(super) async fn promote(
    change: &mut Change<'_>,
    ExperimentRow { key, name, design, .. }: &ExperimentRow,
    reason: StopReason,
    detail: &str,
) -> Result<()> {
    if !design.candidate.is_promotable() {
        let advice = "Only a candidate of `packs` alone can be promoted. Change the grants \
                      yourself, and stop the experiment.";
        return Err(Error::invalid_field("candidate", advice));
    }
    change.end_experiment(*key, name, ExperimentState::Promoted, reason, detail).await?;
    for (pack, version) in &design.candidate.packs {
        activate_version(change, pack, version).await?;
    }
    Ok(())
}
