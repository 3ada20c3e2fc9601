//! The background work of experiments: counting runs, acting on a verdict, and stopping one whose
//! candidate no longer resolves.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::ExperimentService;
use super::ending::{promote, stop};
use crate::base::{ErrorKind, Name};
use crate::capacity::Share;
use crate::domain::event::EventData;
use crate::domain::experiment::{
    Action, ExperimentState, Sample, SequentialTest, StopReason, Verdict,
};
use crate::domain::library::StoppedExperiment;
use crate::service::access::{InWorkspace, can};
use crate::service::change::{Change, OnBreak};
use crate::service::error::Result;
use crate::service::feed;
use crate::service::jobs::Job;
use crate::store::experiment_runs::{self, RunValue};
use crate::store::experiments::{self, ActiveExperiment, ExperimentRow};
use crate::store::feed::NewEvent;
use crate::store::{Connection, installation, workspaces};
use crate::wire::ChangeOptions;

/// Who an experiment's own acts are by, in the audit list.
const ACTOR: &str = "experiment";
const PAUSE: Duration = Duration::from_millis(500);
const RUNS_PER_TRANSACTION: i64 = 2000;

/// Counts the runs of all experiments. It asks for its own next run for as long as any is active.
#[derive(Serialize, Deserialize)]
pub(super) struct CountRuns;

/// A change stops the experiments that it breaks in its own workspace. This finds the rest: those
/// that a revocation, a move, or a change in another workspace has broken.
#[derive(Serialize, Deserialize)]
pub(super) struct CheckCandidates;

/// An experiment after some of its runs were counted.
struct Counted {
    experiment: ExperimentRow,
    has_more: bool,
    /// The verdict, if these runs gave it.
    decision: Option<EventData>,
}

impl Job for CountRuns {
    const KIND: &str = "count_runs";
    // A run must be counted within five seconds, although a replica has died with this job.
    const LEASE: Duration = Duration::from_secs(2);
    const TIMEOUT: Duration = Duration::from_secs(10 * 60);
    const MOST_ATTEMPTS: i32 = i32::MAX;
    type Context = ExperimentService;

    async fn run(self, service: &ExperimentService) -> anyhow::Result<()> {
        let mut conn = service.database.acquire(&Share::SERVER).await?;
        let active = experiments::active(&mut conn).await?;
        if !active.is_empty() {
            Self.enqueue_after(&mut conn, PAUSE).await?;
        }
        if active.iter().any(|experiment| experiment.is_running) {
            let stamp = installation::stamp(&mut conn).await?;
            let mut checked = service.checked_stamp.lock().await;
            if *checked != stamp {
                CheckCandidates.enqueue(&mut conn).await?;
                *checked = stamp;
            }
        }
        drop(conn);

        // One batch of each, so that one's backlog or failure holds up no other.
        let (mut is_behind, mut failure) = (false, None);
        for experiment in &active {
            match service.advance(experiment).await {
                Ok(has_more) => is_behind |= has_more,
                Err(error) => failure = Some(error),
            }
        }
        if is_behind {
            Self.enqueue(&mut *service.database.acquire(&Share::SERVER).await?).await?;
        }
        failure.map_or(Ok(()), |error| Err(error.into()))
    }
}

impl Job for CheckCandidates {
    const KIND: &str = "check_candidates";
    type Context = ExperimentService;

    async fn run(self, service: &ExperimentService) -> anyhow::Result<()> {
        let share = Share::SERVER;
        let active = experiments::active(&mut *service.database.acquire(&share).await?).await?;
        let running = active.into_iter().filter(|experiment| experiment.is_running);
        for id in BTreeSet::from_iter(running.map(|it| it.workspace_id)) {
            let mut conn = service.database.acquire(&share).await?;
            let below = workspaces::defining_subtree(&mut conn, id).await?;
            drop(conn);
            for (workspace, _) in below {
                let view = service.views.get(&share, &workspace).await?;
                for failing in view.failing_experiments(service.limits).await?.iter() {
                    service.stop_failing(failing, &workspace.name).await?;
                }
            }
        }
        Ok(())
    }
}

impl ExperimentService {
    /// Counts one batch, and returns whether more runs are due.
    async fn advance(&self, active: &ActiveExperiment) -> Result<bool> {
        let mut tx = self.database.begin(&Share::SERVER).await?;
        let Some(Counted { experiment, has_more, decision }) =
            count_batch(&mut tx, active.key).await?
        else {
            return Ok(false);
        };
        if action_of(&experiment).is_none() {
            let workspace_id = active.workspace_id;
            let event = decision.map(|data| NewEvent { workspace_id, actor: ACTOR.into(), data });
            feed::publish(&mut tx, event.as_slice()).await?;
            tx.commit().await?;
            return Ok(has_more);
        }
        // It is counted again in a change, so that nobody sees the verdict without what it led to.
        tx.rollback().await?;
        drop(tx);
        match self.count_and_act(active).await {
            Err(refusal) if refusal.kind == ErrorKind::Conflict => {
                let mut conn = self.database.acquire(&Share::SERVER).await?;
                experiments::set_promotion_refusal(&mut conn, active.key, &refusal.detail).await?;
            }
            outcome => outcome?,
        }
        Ok(true)
    }

    async fn count_and_act(&self, active: &ActiveExperiment) -> Result<()> {
        let scope = self.as_server(&active.workspace).await?.for_change(ChangeOptions::default());
        let work = async |mut change: Change| {
            let Some(Counted { experiment, decision, .. }) =
                count_batch(change.conn(), active.key).await?
            else {
                return Ok(());
            };
            decision.into_iter().for_each(|data| change.announce(data));
            match action_of(&experiment) {
                Some(Action::Stop) => {
                    let (reason, detail) =
                        (Verdict::Worse, "It stopped by itself, on the verdict.");
                    stop(&mut change, &experiment, StopReason::Verdict(reason), detail).await?;
                }
                Some(Action::Promote) => {
                    change.guard().await?;
                    let (reason, detail) = (Verdict::Better, "It was promoted on the verdict.");
                    promote(&mut change, &experiment, StopReason::Verdict(reason), detail).await?;
                }
                None => {}
            }
            change.finish(&scope, OnBreak::Refuse).await.map(drop)
        };
        self.writer.change(&scope, work).await
    }

    async fn stop_failing(&self, failing: &StoppedExperiment, found_in: &Name) -> Result<()> {
        let detail = match *found_in == failing.workspace {
            true => failing.detail.clone(),
            false => format!("In the workspace `{found_in}`: {}", failing.detail),
        };
        let scope = self.as_server(&failing.workspace).await?;
        let work = async |mut change: Change| {
            let found = experiments::by_key(change.conn(), failing.key).await?;
            if let Some(experiment) = found.filter(|it| it.state == ExperimentState::Running) {
                let reason = StopReason::Fault(failing.reason);
                stop(&mut change, &experiment, reason, &detail).await?;
            }
            change.commit().await
        };
        self.writer.change(&scope, work).await
    }

    async fn as_server(&self, workspace: &str) -> Result<InWorkspace<can::Curate>> {
        self.access.enter_as_server(ACTOR, workspace).await
    }
}

/// The lock on the results makes each run count once, whichever replicas try. `None` if the
/// experiment has been deleted.
async fn count_batch(conn: &mut Connection, key: Uuid) -> Result<Option<Counted>> {
    experiments::lock_results(conn, key).await?;
    let Some(mut experiment) = experiments::by_key(conn, key).await? else { return Ok(None) };
    let metric = &experiment.design.metric;
    let due = experiment_runs::take_due(conn, key, metric, RUNS_PER_TRANSACTION).await?;
    let (mut counted, mut decision) = (Vec::new(), None);
    for run in due {
        let (value, missing) = metric.value_of_run(&run.delegations);
        let (arm, share, at) = (run.arm, run.share, run.closes_at);
        experiment.progress.add(Sample { arm, share, value, has_missing: missing > 0, at });
        let SequentialTest { runs, verdict, decided_at_run, .. } = experiment.progress.test;
        if decided_at_run == Some(runs) {
            let (experiment, effect) = (experiment.name.to_string(), experiment.progress.effect());
            decision = Some(EventData::ExperimentDecided { experiment, verdict, runs, effect });
        }
        let position = runs as i64;
        counted.push((run, RunValue { position, value, missing: missing as i32 }));
    }
    if !counted.is_empty() {
        experiment_runs::insert_counted(conn, key, &counted).await?;
        experiments::set_progress(conn, key, &experiment.progress).await?;
    }
    let has_more = counted.len() as i64 >= RUNS_PER_TRANSACTION;
    Ok(Some(Counted { experiment, has_more, decision }))
}

fn action_of(experiment: &ExperimentRow) -> Option<Action> {
    let ExperimentRow { design, progress, state, promotion_refusal, .. } = experiment;
    let may_act = *state == ExperimentState::Running
        && promotion_refusal.is_none()
        && progress.is_verdict_sound();
    design.action_on(progress.test.verdict).filter(|_| may_act)
}
