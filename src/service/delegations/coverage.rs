//! Decides which experiments cover an assignment.
//!
//! Nothing here may fail a request that would pass with no experiment, and coverage never depends
//! on an arm.

use std::sync::Arc;

use super::DelegationService;
use crate::base::Diagnostic;
use crate::cache::View;
use crate::domain::delegation::Frozen;
use crate::domain::experiment::MOST_AT_ONCE;
use crate::domain::library::{RunningExperiment, Verdict};
use crate::service::access::WorkspaceContext;

/// What one assignment asks for, and what its request holds it to.
pub(super) struct Conditions<'a> {
    pub agent: &'a str,
    pub stage: Option<&'a str>,
    pub objective: Option<&'a str>,
    pub allow_user_invocation: bool,
    /// The MCP servers that its host offers.
    pub servers: &'a [String],
    pub fail_on: &'a [String],
}

impl Conditions<'_> {
    pub fn failures<'a>(&self, frozen: &'a Frozen) -> impl Iterator<Item = &'a Diagnostic> {
        let is_asked = |found: &Diagnostic| self.fail_on.iter().any(|it| it == found.code.as_str());
        frozen
            .provenance
            .diagnostics
            .iter()
            .filter(move |found| found.is_error() || is_asked(found))
    }
}

/// The experiments that cover one assignment, and what it would get in each mix of their arms.
#[derive(Default)]
pub(super) struct Coverage {
    pub experiments: Vec<Arc<RunningExperiment>>,
    /// Bit `n` of a position is set if that mix has the candidate of the `n`th experiment.
    pub mixes: Vec<Mix>,
}

#[derive(Clone)]
pub(super) struct Mix {
    pub frozen: Arc<Frozen>,
    pub hint: Option<String>,
}

impl Coverage {
    pub fn is_empty(&self) -> bool {
        self.experiments.is_empty()
    }

    pub fn most_skills(&self) -> usize {
        self.mixes.iter().map(|mix| mix.frozen.provenance.skills.len()).max().unwrap_or(0)
    }

    /// The experiments whose candidates a mix has.
    fn candidates_in(&self, position: usize) -> impl Iterator<Item = &Arc<RunningExperiment>> {
        let all = self.experiments.iter().enumerate();
        all.filter(move |(bit, _)| position >> bit & 1 == 1).map(|(_, experiment)| experiment)
    }
}

impl DelegationService {
    /// `control` is what the assignment gets from the library as it is.
    pub(super) async fn cover(
        &self,
        context: &WorkspaceContext,
        view: &View<'_>,
        conditions: &Conditions<'_>,
        control: Arc<Frozen>,
    ) -> Coverage {
        let mixes = vec![Mix { frozen: control, hint: None }];
        let mut coverage = Coverage { experiments: Vec::new(), mixes };
        let running = view.library.experiments().map(|(_, experiment)| experiment);
        for experiment in running.filter(|experiment| experiment.covers(conditions.agent)) {
            if coverage.experiments.len() < MOST_AT_ONCE
                && let Some(mixes) =
                    self.mixes_with(context, view, conditions, &coverage, experiment).await
            {
                coverage.experiments.push(experiment.clone());
                coverage.mixes.extend(mixes);
            }
        }
        coverage
    }

    /// Each mix so far with one more candidate. `None` if that alone changes nothing, or any mix
    /// would fail the preflight or cannot be worked out now.
    async fn mixes_with(
        &self,
        context: &WorkspaceContext,
        view: &View<'_>,
        conditions: &Conditions<'_>,
        so_far: &Coverage,
        experiment: &Arc<RunningExperiment>,
    ) -> Option<Vec<Mix>> {
        let Conditions { agent, stage, objective, allow_user_invocation, .. } = *conditions;
        let mut mixes = Vec::new();
        for position in 0..so_far.mixes.len() {
            let candidates: Vec<_> = so_far.candidates_in(position).chain([experiment]).collect();
            let keys: Vec<_> = candidates.iter().map(|candidate| candidate.key).collect();
            let frozen = view.freeze_with(&keys, agent, stage, allow_user_invocation, self.limits);
            let frozen = view.for_host(frozen.await.ok()?, conditions.servers).await.ok()?;
            let control = &so_far.mixes[0].frozen;
            if conditions.failures(&frozen).next().is_some()
                || loses_to_revocation(&frozen, control)
            {
                return None;
            }
            let hint = match objective.filter(|_| candidates.iter().any(|it| it.candidate.hint)) {
                Some(task) => {
                    Box::pin(self.search.hint(&context.share, &frozen, task)).await.ok()?
                }
                None => None,
            };
            if position == 0 && hint.is_none() && !frozen.differs_from(control) {
                return None;
            }
            mixes.push(Mix { frozen, hint });
        }
        Some(mixes)
    }
}

/// A broad grant passes over a revoked skill with a warning, so no preflight would fail for it.
fn loses_to_revocation(candidate: &Frozen, control: &Frozen) -> bool {
    let mut revoked =
        candidate.provenance.left_out.iter().filter(|it| it.verdict == Verdict::Revoked);
    revoked.any(|lost| control.snapshot.skill(&lost.name).is_some())
}
