//! What a change knows of experiments.

use uuid::Uuid;

use super::Change;
use super::survey::{Guarded, Survey};
use crate::cache::KnownLayers;
use crate::domain::experiment::{ExperimentState, StopReason};
use crate::domain::library::{Edits, Effect, StoppedExperiment};
use crate::service::error::Result;
use crate::service::events::ChangeEvent;
use crate::store;

impl Change<'_> {
    /// What the candidate of an experiment that has just been stored does to the agents that it
    /// covers, here and below. The change must be guarded.
    pub async fn effect_of_candidate(&mut self, key: Uuid) -> Result<Effect> {
        let (mut survey, mut known, limits) =
            (Survey::new(true), KnownLayers::new(), self.writer.limits);
        for Guarded { workspace, .. } in self.guarded.clone() {
            let library = self.writer.views.load(&mut self.conn, workspace.id, &mut known).await?;
            let compare = move || {
                let experiment = library.experiment(key)?;
                Some(library.candidate_effect(experiment, &Edits::anything(), &limits))
            };
            survey.add(&workspace, self.compute(compare).await?.unwrap_or_default());
        }
        survey.finish(&mut self.conn, self.workspace.id).await
    }

    /// Ends a running experiment of the change's own workspace.
    pub async fn end_experiment(
        &mut self,
        key: Uuid,
        name: &str,
        state: ExperimentState,
        reason: StopReason,
        detail: &str,
    ) -> Result<()> {
        store::experiments::end(&mut self.conn, key, state, reason, detail).await?;
        self.emit(ChangeEvent::ExperimentEnded { name, state, reason });
        Ok(())
    }

    /// Stops one of the workspace's own for a fault, and has the change's effect say so.
    pub async fn stop_experiment(&mut self, stopped: StoppedExperiment) -> Result<()> {
        let StoppedExperiment { key, id, reason, detail, .. } = &stopped;
        let (state, reason) = (ExperimentState::Stopped, StopReason::Fault(*reason));
        self.end_experiment(*key, id, state, reason, detail).await?;
        self.stopped.push(stopped);
        Ok(())
    }

    /// Another workspace's are not ours to write. A job stops those, and until then they cover no
    /// worker that they would cost.
    pub(super) async fn stop_own(&mut self, failing: &[StoppedExperiment]) -> Result<()> {
        for one in failing {
            let is_done = self.stopped.iter().any(|stopped| stopped.key == one.key);
            if one.workspace == self.workspace.name && !is_done {
                self.stop_experiment(one.clone()).await?;
            }
        }
        Ok(())
    }
}
