//! Starting an experiment, and changing its share.

use std::collections::BTreeSet;

use uuid::Uuid;

use super::ExperimentService;
use super::counting::CountRuns;
use super::ending::require_running;
use super::reading::{describe, find, look_up};
use crate::base::{ErrorCode, Name, text};
use crate::domain::experiment::{Design, SHARES};
use crate::domain::grant::Agent;
use crate::domain::library::did_you_mean;
use crate::service::access::{InWorkspace, can};
use crate::service::change::{Change, causes};
use crate::service::common::{Written, parse_name};
use crate::service::error::{Error, Result};
use crate::service::events::ChangeEvent;
use crate::service::jobs::Job;
use crate::service::library::find_servable_version;
use crate::store::experiments::{self, ExperimentRow, NewExperiment, Overlap};
use crate::wire::{Experiment, ExperimentPatch, ExperimentRequest};

const DEFAULT_SHARE: f64 = 0.5;
const DEFAULT_WINDOW_SECONDS: u32 = 3600;
/// Of the packs, the grants and the names in a candidate, and of the agents.
const MOST_LISTED: usize = 1000;

impl ExperimentService {
    /// Sent again for a running experiment, it changes the share and nothing else.
    pub async fn put_experiment(
        &self,
        scope: &InWorkspace<can::Curate>,
        id: &str,
        request: ExperimentRequest,
    ) -> Result<Written<Experiment>> {
        let name = parse_name(id)?;
        let share = request.share.map(checked_share).transpose()?;
        let design = checked_design(request)?;
        let work = async |mut change: Change| {
            let workspace_id = change.workspace.id;
            let earlier = look_up(change.conn(), workspace_id, id).await?;
            match &earlier {
                None => {
                    let share = share.unwrap_or(DEFAULT_SHARE);
                    self.start(&mut change, &name, &design, share, scope.principal.actor()).await?
                }
                Some(earlier) => {
                    require_running(earlier)?;
                    require_same(earlier, &design)?;
                    set_share(&mut change, earlier, share.unwrap_or(earlier.share)).await?;
                }
            }
            let reply = describe(find(change.conn(), workspace_id, id).await?, None);
            change.commit().await.map(|()| Written { is_new: earlier.is_none(), reply })
        };
        self.writer.change(scope, work).await
    }

    pub async fn update_experiment(
        &self,
        scope: &InWorkspace<can::Curate>,
        id: &str,
        patch: ExperimentPatch,
    ) -> Result<Experiment> {
        let share = checked_share(patch.share)?;
        let work = async |mut change: Change| {
            let experiment = find(change.conn(), scope.workspace.id, id).await?;
            require_running(&experiment)?;
            set_share(&mut change, &experiment, share).await?;
            change.commit().await.map(|()| describe(ExperimentRow { share, ..experiment }, None))
        };
        self.writer.change(scope, work).await
    }

    /// It is stored first, so that the checks see the libraries as dispatches would.
    async fn start(
        &self,
        change: &mut Change<'_>,
        name: &Name,
        design: &Design,
        share: f64,
        created_by: &str,
    ) -> Result<()> {
        change.guard().await?;
        check_agents(change, design)?;
        let (key, workspace_id) = (Uuid::now_v7(), change.workspace.id);
        let [candidate_versions, control_versions] = find_versions(change, design).await?;
        let new = NewExperiment {
            key,
            workspace_id,
            name,
            design,
            share,
            candidate_versions,
            control_versions,
            created_by,
        };
        experiments::insert(change.conn(), new).await?;
        check_overlap(change, key).await?;

        let (library, limits) = (change.after().await?, self.limits);
        if let Some(name) = library.experiment(key).and_then(|it| library.revoked_in(it)) {
            let advice = format!("Its `{name}` is revoked. Try a version that replaces that.");
            return Err(Error::invalid_field("candidate.packs", advice));
        }
        let skills = change.compute(move || library.skills_in_experiment(key, &limits)).await?;
        let skills = Vec::from_iter(skills.iter().map(Name::as_str));
        experiments::set_skills(change.conn(), key, &skills).await?;
        check_overlap(change, key).await?;
        check_effect(change, key, design).await?;

        change.emit(ChangeEvent::ExperimentStarted { name, design, share });
        // The job's row is written every second, so it is held only from the last moment.
        change.lock().await?;
        Ok(CountRuns.enqueue(change.conn()).await?)
    }
}

async fn set_share(change: &mut Change<'_>, experiment: &ExperimentRow, after: f64) -> Result<()> {
    experiments::set_share(change.conn(), experiment.key, after).await?;
    let (name, before) = (&experiment.name, experiment.share);
    change.emit(ChangeEvent::ExperimentShareChanged { name, before, after });
    Ok(())
}

fn checked_share(share: f64) -> Result<f64> {
    let refuse = || Error::invalid_field("share", "Give a number from 0.01 to 0.99.");
    // A run's share is compared with what JSON gives back, which is exact up to fifteen digits.
    let share = (share * 1e12).round() / 1e12;
    Some(share).filter(|share| SHARES.contains(share)).ok_or_else(refuse)
}

fn checked_design(request: ExperimentRequest) -> Result<Design> {
    let ExperimentRequest { candidate, agents, .. } = request;
    let lengths = [candidate.packs.len(), candidate.add.len(), candidate.remove.len()];
    if lengths.into_iter().chain(agents.as_ref().map(Vec::len)).any(|count| count > MOST_LISTED) {
        let advice = format!("Give {MOST_LISTED} packs, grants, names and agents at most, each.");
        return Err(Error::invalid_field("candidate", advice));
    }
    let design = Design {
        candidate,
        agents,
        window_seconds: request.window_seconds.unwrap_or(DEFAULT_WINDOW_SECONDS),
        metric: request.metric.unwrap_or_default(),
        on_worse: request.on_worse.unwrap_or_default(),
        on_better: request.on_better.unwrap_or_default(),
    };
    let faults = design.faults();
    if faults.is_empty() { Ok(design) } else { Err(Error::of(faults)) }
}

fn require_same(earlier: &ExperimentRow, design: &Design) -> Result<()> {
    if earlier.design.0 == *design {
        return Ok(());
    }
    let detail = format!(
        "The experiment `{}` is running, and only its `share` can change. Use another id.",
        earlier.name
    );
    Err(Error::new(ErrorCode::ExperimentExists, detail))
}

/// Each must exist here, or in a team below.
fn check_agents(change: &Change, design: &Design) -> Result<()> {
    let known: BTreeSet<_> = change.guarded_libraries().flat_map(|it| it.ids::<Agent>()).collect();
    let Some(unknown) = design.agents.iter().flatten().find(|agent| !known.contains(agent)) else {
        return Ok(());
    };
    let advice = did_you_mean(unknown, known).unwrap_or_else(|| "Check the name.".to_owned());
    let advice = format!("There is no agent `{unknown}` here or below. {advice}");
    Err(Error::invalid_field("agents", advice))
}

/// The ids of the candidate's versions, and of those that are active.
async fn find_versions(change: &mut Change<'_>, design: &Design) -> Result<[Vec<Uuid>; 2]> {
    let (mut candidates, mut controls) = (Vec::new(), Vec::new());
    for (pack, version) in &design.candidate.packs {
        let refuse =
            |advice: &str| Error::invalid_field(&format!("candidate.packs.{pack}"), advice);
        let (candidate, active) = match find_servable_version(change, pack, version).await {
            Err(error) if error.code == ErrorCode::ChecksRequired => return Err(error),
            Err(error) if !error.is_transient() => return Err(refuse(&error.detail)),
            found => found?,
        };
        if active == Some(candidate) {
            return Err(refuse(&format!("`{version}` is the active version. Name another.")));
        }
        candidates.push(candidate);
        controls.extend(active);
    }
    Ok([candidates, controls])
}

async fn check_overlap(change: &mut Change<'_>, key: Uuid) -> Result<()> {
    let workspace_id = change.workspace.id;
    let Some(overlap) = experiments::overlap(change.conn(), workspace_id, Some(key)).await? else {
        return Ok(());
    };
    let shared = match &overlap {
        Overlap { pack: Some(pack), .. } => format!("tries the pack `{pack}`"),
        Overlap { skills, .. } if !skills.is_empty() => {
            format!("concerns {}", text::quote_all(skills))
        }
        Overlap { hint: true, .. } => "tries a hint".to_owned(),
        _ => "has that id".to_owned(),
    };
    let detail = format!(
        "The experiment `{}` in `{}` is running, and {shared} too. It must end first.",
        overlap.other, overlap.other_workspace
    );
    Err(Error::new(ErrorCode::ExperimentOverlaps, detail))
}

/// The candidate must break no agent, and must change what some agent gets.
async fn check_effect(change: &mut Change<'_>, key: Uuid, design: &Design) -> Result<()> {
    let effect = change.effect_of_candidate(key).await?;
    if !effect.broken_agents.is_empty() {
        let broken: BTreeSet<_> = effect.broken_agents.iter().map(|broken| &broken.agent).collect();
        let detail = format!(
            "The candidate would break {}, so the experiment was not started. Mend it or \
             their grants, or leave them out of `agents`.",
            text::quote_all(broken)
        );
        let refusal = Error::new(ErrorCode::WouldBreakAgents, detail);
        return Err(refusal.with(causes(&effect)).with_effect(effect));
    }
    if effect.affected_agent_count == 0 && !design.candidate.hint {
        let detail = format!(
            "The candidate ({}) changes nothing for any agent that it covers, so there would be \
             nothing to compare. Check its names, and what those agents are granted.",
            design.candidate.parts().join(", ")
        );
        return Err(Error::new(ErrorCode::CandidateChangesNothing, detail));
    }
    let is_known = |name: &&Name| change.guarded_libraries().any(|it| it.names().contains(*name));
    match design.candidate.remove.iter().find(|name| !is_known(name)) {
        Some(unknown) => {
            let advice = format!("There is no skill `{unknown}` here or below. Check the name.");
            Err(Error::invalid_field("candidate.remove", advice))
        }
        None => Ok(()),
    }
}
