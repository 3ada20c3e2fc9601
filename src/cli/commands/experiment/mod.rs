//! `skillhold experiment`.

mod start;

use anyhow::Result;
use reqwest::Method;
pub use start::Canary;
use start::Start;

use crate::cli::Session;
use crate::cli::change::GuardedFlags;
use crate::cli::input::share;
use crate::cli::output::{self, diagnostics, fields, joined, or_blank, table, time};
use crate::client::Call;
use crate::domain::experiment::{ArmSummary, percent};
use crate::wire::{CountedRun, Experiment, ExperimentPatch, ExperimentQuestion, WithEffect};

#[derive(clap::Subcommand)]
pub enum ExperimentCommand {
    /// Give a share of runs a candidate, and compare their outcomes with the others'
    Start(Box<Start>),
    /// List the workspace's experiments, newest first
    #[command(alias = "ls")]
    List,
    /// Say what an experiment has shown so far
    Show {
        #[command(flatten)]
        which: Which,
        /// Say how many more runs this effect would need, in points; a negative one is for worse
        #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
        effect: Option<f64>,
    },
    /// List an experiment's counted runs, in order
    Runs {
        #[command(flatten)]
        which: Which,
        /// Print CSV, for a spreadsheet
        #[arg(long, conflicts_with = "json")]
        csv: bool,
    },
    /// Change the candidate's share of new runs
    Share {
        #[command(flatten)]
        which: Which,
        /// From 1% to 99%
        #[arg(value_parser = share)]
        share: f64,
    },
    /// End an experiment; new workers get the library as it is
    Stop(Which),
    /// End an experiment, and activate its candidate's versions
    Promote {
        #[command(flatten)]
        which: Which,
        #[command(flatten)]
        change: GuardedFlags,
    },
    /// Delete an experiment that has ended, with its result
    Delete(Which),
}

#[derive(clap::Args)]
pub struct Which {
    /// The experiment
    id: String,
}

impl ExperimentCommand {
    pub async fn run(self, session: &Session) -> Result<()> {
        let call = match self {
            Self::Start(start) => return start.run(session).await,
            Self::List => return list(session).await,
            Self::Runs { which, csv } => return runs(session, &which, csv).await,
            Self::Promote { which, change } => return promote(session, &which, change).await,
            Self::Delete(which) => {
                which.call(session, Method::DELETE, &[]).send().await?;
                return session.done(&format!("Deleted the experiment {}.", which.id));
            }
            Self::Show { which, effect } => {
                let effect = effect.map(|points| points / 100.0);
                which.call(session, Method::GET, &[]).query(&ExperimentQuestion { effect })
            }
            Self::Share { which, share } => {
                which.call(session, Method::PATCH, &[]).json(&ExperimentPatch { share })
            }
            Self::Stop(which) => which.call(session, Method::POST, &["stop"]),
        };
        session.show(&call.read().await?, describe)
    }
}

impl Which {
    fn call(&self, session: &Session, method: Method, path: &[&str]) -> Call {
        session.client.in_workspace(method, &[&["experiments", &self.id], path].concat())
    }
}

async fn list(session: &Session) -> Result<()> {
    let all = session.client.in_workspace(Method::GET, &["experiments"]).read_list(None).await?;
    let heads = ["ID", "CANDIDATE", "SHARE", "STATE", "VERDICT", "RUNS", "STARTED"];
    let advice = "This workspace has no experiments of its own. See `skillhold experiment start`.";
    session.show_list(&all, advice, heads, |one: &Experiment| {
        [
            one.id.to_string(),
            joined(one.design.candidate.parts()),
            percent(one.share),
            one.state.as_str().to_owned(),
            one.verdict.as_str().to_owned(),
            (one.arms.control.runs + one.arms.candidate.runs).to_string(),
            time(one.created_at),
        ]
    })
}

async fn runs(session: &Session, which: &Which, csv: bool) -> Result<()> {
    if csv {
        let reply = which.call(session, Method::GET, &["runs.csv"]).send().await?;
        return output::content(&reply.bytes().await?);
    }
    let all = which.call(session, Method::GET, &["runs"]).read_list(None).await?;
    let heads = ["RUN", "ARM", "SHARE", "VALUE", "DELEGATIONS"];
    session.show_list(&all, "No run has been counted.", heads, |one: &CountedRun| {
        let (arm, value) = (one.arm.as_str().to_owned(), format!("{:.3}", one.value));
        [one.run.clone(), arm, percent(one.share), value, one.delegations.to_string()]
    })
}

async fn promote(session: &Session, which: &Which, change: GuardedFlags) -> Result<()> {
    let flags = change.flags();
    let call = which.call(session, Method::POST, &["promote"]).query(&flags.options());
    let promoted: WithEffect<Experiment> = call.read().await?;
    let Experiment { design, summary, .. } = &promoted.value;
    let verb = flags.tense("Activated", "Would activate");
    let summary = format!("{verb} {}. {summary}", joined(design.candidate.parts()));
    flags.show(session, &promoted, &summary, &promoted.effect)
}

fn describe(experiment: &Experiment) -> String {
    let Experiment { id, design, arms, summary, .. } = experiment;
    let detail = or_blank(experiment.reason_detail.as_ref().map(|detail| format!(". {detail}")));
    let facts = fields([
        ("Experiment", id.to_string()),
        ("State", format!("{}{detail}", experiment.state.as_str())),
        ("Candidate", joined(design.candidate.parts())),
        ("Share", percent(experiment.share)),
        ("Agents", design.agents.as_ref().map_or_else(|| "all".to_owned(), joined)),
        ("Metric", format!("{}, {}", design.metric, design.window_in_words())),
        ("Pending runs", experiment.pending.to_string()),
    ]);
    let row = |(name, ArmSummary { runs, mean, missing }): (&str, ArmSummary)| {
        [name.to_owned(), runs.to_string(), or_blank(mean.map(percent)), missing.to_string()]
    };
    let rows = [("control", arms.control), ("candidate", arms.candidate)].map(row);
    let arms = table(["ARM", "RUNS", "MEAN", "MISSING"], rows);
    format!("{summary}\n{}\n{facts}\n{arms}", diagnostics(&experiment.warnings))
}
