//! Gives each covered assignment what its run's arms call for.

use std::collections::BTreeMap;
use std::sync::Arc;

use sqlx::types::Json;
use uuid::Uuid;

use super::DelegationService;
use super::coverage::Coverage;
use super::passed::Passed;
use crate::base::{Diagnostic, ErrorCode};
use crate::cache::{Standing, View};
use crate::domain::delegation::Frozen;
use crate::domain::experiment::{Arm, Enrolment};
use crate::domain::library::RunningExperiment;
use crate::service::access::{DelegationContext, WorkspaceContext};
use crate::service::error::{Error, Result};
use crate::store::{self, Connection, plans};
use crate::wire::ExperimentArm;

impl DelegationService {
    /// The experiments in whose candidate arm a delegation's tree is.
    pub(super) async fn tree_candidates(&self, context: &DelegationContext) -> Result<Vec<Uuid>> {
        let mut conn = self.database.acquire(&context.share).await?;
        let enrolments = store::delegations::enrolments_of_tree(&mut conn, context.id).await?;
        Ok(enrolments.iter().filter(|it| it.is_candidate()).map(|it| it.key).collect())
    }

    /// What an agent comes to now, with those of the candidates that are still running. An agent
    /// that fails with them is taken as it is.
    pub(super) async fn freeze_in_arms(
        &self,
        candidates: &[Uuid],
        view: &View<'_>,
        agent: &str,
        stage: Option<&str>,
    ) -> Result<Arc<Frozen>> {
        let mut keys = candidates.to_vec();
        keys.retain(|key| view.library.experiment(*key).is_some_and(|it| it.covers(agent)));
        let frozen = view.freeze_with(&keys, agent, stage, false, self.limits).await?;
        if !frozen.provenance.diagnostics.iter().any(Diagnostic::is_error) {
            return Ok(frozen);
        }
        Ok(view.freeze(agent, stage, false, self.limits).await?)
    }

    /// Takes the run to be new, unless this replica knows better. The `INSERT` checks that.
    pub(super) fn assume_arms(&self, context: &WorkspaceContext, passed: &mut Passed) {
        let (workspace_id, run) = (context.workspace.id, passed.name_run().to_owned());
        passed.give_arms(|experiment| {
            let known = self.known_arms.get(experiment.key, workspace_id, &run);
            known.unwrap_or_else(|| drawn(experiment, workspace_id, &run))
        });
    }

    /// Stores the run's arms if it has none, and uses those that it has then.
    pub(super) async fn reserve_arms(
        &self,
        context: &WorkspaceContext,
        passed: &mut Passed,
    ) -> Result<()> {
        let (workspace_id, run) = (context.workspace.id, passed.name_run().to_owned());
        let mut draws = Vec::<Enrolment>::new();
        for experiment in passed.coverage.iter().flat_map(|coverage| &coverage.experiments) {
            if draws.iter().all(|draw| draw.key != experiment.key) {
                draws.extend(enrolment(experiment, drawn(experiment, workspace_id, &run)));
            }
        }
        let mut conn = self.database.acquire(&context.share).await?;
        let stored = store::run_arms::reserve(&mut conn, workspace_id, &run, &draws).await?;
        passed.give_arms(|experiment| {
            let standing = Standing(stored.get(experiment.key));
            if standing != drawn(experiment, workspace_id, &run) {
                self.known_arms.note(experiment.key, workspace_id, &run, standing);
            }
            standing
        });
        Ok(())
    }
}

impl Passed {
    pub(super) fn is_covered(&self) -> bool {
        !self.coverage.iter().all(Coverage::is_empty)
    }

    fn give_arms(&mut self, standing: impl Fn(&RunningExperiment) -> Standing) {
        let each = self.plan.assignments.iter_mut().zip(&mut self.frozen).zip(&self.coverage);
        for ((assignment, frozen), coverage) in each.filter(|(_, coverage)| !coverage.is_empty()) {
            let arms = coverage.experiments.iter().map(|it| enrolment(it, standing(it)));
            let arms: Vec<_> = arms.collect();
            let bits =
                arms.iter().rev().map(|arm| arm.as_ref().is_some_and(Enrolment::is_candidate));
            let position = bits.fold(0, |position, is_set| position << 1 | usize::from(is_set));
            let mix = coverage.mixes[position].clone();
            let arms: Vec<_> = arms.into_iter().flatten().collect();
            assignment.experiments = (!arms.is_empty()).then_some(Json(arms));
            (assignment.provenance, assignment.hint) = (mix.frozen.digest, mix.hint);
            *frozen = mix.frozen;
        }
    }
}

fn drawn(experiment: &RunningExperiment, workspace_id: i64, run: &str) -> Standing {
    let RunningExperiment { salt, share, .. } = *experiment;
    Standing(Some((Arm::draw(salt, workspace_id, run, share), share)))
}

fn enrolment(experiment: &RunningExperiment, standing: Standing) -> Option<Enrolment> {
    standing.0.map(|(arm, share)| Enrolment::new(experiment, arm, share))
}

/// A candidate that has been stopped must reach no new worker, not even by an earlier plan.
pub(super) async fn check_candidates(conn: &mut Connection, plan: &plans::Plan) -> Result<()> {
    let arms = plan.assignments.iter().flat_map(plans::Assignment::enrolments);
    let candidates = arms.filter(|arm| arm.is_candidate()).map(|arm| (arm.key, &arm.id));
    let mut candidates = BTreeMap::from_iter(candidates);
    if !candidates.is_empty() {
        let keys = Vec::from_iter(candidates.keys().copied());
        let alive = store::experiments::not_stopped(conn, &keys).await?;
        candidates.retain(|key, _| !alive.contains(key));
    }
    let Some(id) = candidates.values().next() else { return Ok(()) };
    let detail = format!(
        "The plan holds the candidate of the experiment `{id}`, which has stopped. Run the \
         preflight again."
    );
    Err(Error::new(ErrorCode::PlanExpired, detail))
}

pub(in crate::service) fn describe_arms(enrolments: &[Enrolment]) -> Vec<ExperimentArm> {
    let describe = |Enrolment { id, arm, workspace, .. }: &Enrolment| ExperimentArm {
        id: id.clone(),
        arm: *arm,
        workspace: Some(workspace.clone()),
    };
    enrolments.iter().map(describe).collect()
}
