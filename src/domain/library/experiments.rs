//! The library as an experiment's candidate arm sees it.

use std::collections::BTreeSet;
use std::sync::Arc;

use uuid::Uuid;

use super::effect::StoppedExperiment;
use super::{
    Edits, ExperimentCandidate, ExperimentFault, Library, LocalEffect, Pack, RunningExperiment,
};
use crate::base::{Limits, Name};
use crate::domain::grant::Agent;
use crate::domain::pack::Entry;

impl Library {
    /// Those that run here and above, each with its depth. The outermost and oldest come first.
    pub fn experiments(&self) -> impl Iterator<Item = (usize, &Arc<RunningExperiment>)> {
        let layers = self.layers.iter().enumerate().rev();
        layers.flat_map(|(depth, layer)| layer.experiments.iter().map(move |one| (depth, one)))
    }

    pub fn experiment(&self, key: Uuid) -> Option<&RunningExperiment> {
        self.experiments().map(|(_, experiment)| &**experiment).find(|it| it.key == key)
    }

    /// The library with the candidates of the experiments that have these keys.
    pub fn with_candidates(&self, keys: &[Uuid]) -> Self {
        let chosen = self.experiments().filter(|(_, experiment)| keys.contains(&experiment.key));
        let applied: Vec<_> = chosen.map(|(depth, one)| (depth, one.clone())).collect();
        let mut packs = self.packs.clone();
        for pack in &mut packs {
            let replaces = |(depth, experiment): &(usize, Arc<RunningExperiment>)| {
                *depth == pack.depth && experiment.candidate.packs.contains_key(&pack.name)
            };
            if applied.iter().any(replaces) {
                pack.active = pack.candidate.clone();
            }
        }
        Self { packs, applied, names: Arc::default(), ..self.clone() }
    }

    /// The experiments whose candidates it holds, but for those that only give a hint.
    pub fn changed_by(&self) -> BTreeSet<Name> {
        let only_a_hint = ExperimentCandidate { hint: true, ..ExperimentCandidate::default() };
        let applied = self.applied.iter().map(|(_, experiment)| experiment);
        applied.filter(|it| it.candidate != only_a_hint).map(|it| it.id.clone()).collect()
    }

    /// What the candidate does to the agents that it covers, or to those of them in `edits`.
    pub fn candidate_effect(
        &self,
        experiment: &RunningExperiment,
        edits: &Edits,
        limits: &Limits,
    ) -> LocalEffect {
        let candidate = self.with_candidates(&[experiment.key]);
        // An agent that only the candidate defines cannot be delegated to.
        let agents = self.ids::<Agent>();
        let is_covered = |agent: &Name| agents.contains(agent) && experiment.covers(agent);
        LocalEffect::among(self, &candidate, is_covered, edits, limits)
    }

    /// A skill that a revocation withholds in one of the candidate's versions, and not in the
    /// active one.
    pub fn revoked_in(&self, experiment: &RunningExperiment) -> Option<&Name> {
        if self.revocations.is_empty() {
            return None;
        }
        let (depth, _) = self.experiments().find(|(_, other)| other.key == experiment.key)?;
        let is_tried = |pack: &&Pack| {
            pack.depth == depth && experiment.candidate.packs.contains_key(&pack.name)
        };
        let is_withheld = |entry: &Entry| self.revocations.withholds(&entry.name, &entry.revision);
        self.packs.iter().filter(is_tried).find_map(|pack| {
            let (active, candidate) = (pack.active.as_ref()?, pack.candidate.as_ref()?);
            let is_served = |name: &&Name| active.copies(name).iter().any(|it| !is_withheld(it));
            candidate.winners().filter(|it| is_withheld(it)).map(|it| &it.name).find(is_served)
        })
    }

    /// The running experiments that cannot go on, as far as the agents in `edits` show.
    pub fn failing_experiments(&self, edits: &Edits, limits: &Limits) -> Vec<StoppedExperiment> {
        let failing = self.experiments().filter_map(|(_, experiment)| {
            let (reason, detail) = if let Some(pack) = &experiment.outdated_pack {
                let detail =
                    format!("It needs the version of `{pack}` that was active at its start.");
                (ExperimentFault::ActiveVersionChanged, detail)
            } else if let Some(name) = self.revoked_in(experiment) {
                (ExperimentFault::CandidateBroken, format!("The candidate's `{name}` is revoked."))
            } else {
                let broken = self.candidate_effect(experiment, edits, limits).broken.pop()?;
                let cause = broken.diagnostics.first().map_or("", |cause| &cause.message);
                let detail = format!("The candidate breaks the agent `{}`. {cause}", broken.agent);
                (ExperimentFault::CandidateBroken, detail)
            };
            let RunningExperiment { key, id, workspace, .. } = RunningExperiment::clone(experiment);
            Some(StoppedExperiment { key, workspace, id, reason, detail })
        });
        failing.collect()
    }

    /// The names that an experiment of this workspace concerns: those that it adds or removes, and
    /// all in both versions of its packs.
    pub fn skills_in_experiment(&self, key: Uuid, limits: &Limits) -> BTreeSet<Name> {
        let Some(RunningExperiment { candidate, .. }) = self.experiment(key) else {
            return BTreeSet::new();
        };
        let packs = candidate.packs.keys().filter_map(|name| self.own_pack(name));
        let versions = packs.flat_map(|pack| pack.active.iter().chain(&pack.candidate));
        let in_packs = versions.flat_map(|version| version.entries());
        let library = self.with_candidates(&[key]);
        let added = library.resolve_candidates(limits);
        let names = in_packs.chain(added.entries()).map(|entry| &entry.name);
        names.chain(&candidate.remove).cloned().collect()
    }
}
