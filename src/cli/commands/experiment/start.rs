//! `skillhold experiment start`, and the short way in from `pack activate`.

use anyhow::{Context, Result};
use reqwest::Method;

use super::Which;
use crate::base::{ErrorCode, Name};
use crate::cli::Session;
use crate::cli::input::{seconds, share};
use crate::cli::output::joined;
use crate::client::Refusal;
use crate::domain::experiment::{Metric, OnBetter, OnWorse, percent};
use crate::domain::grant::Grant;
use crate::domain::library::ExperimentCandidate;
use crate::wire::{Experiment, ExperimentRequest};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("candidate").required(true).multiple(true))]
pub struct Start {
    /// A name for the experiment
    id: String,
    /// Try this version in place of the active one, as in `team@2`
    #[arg(long, group = "candidate", value_name = "PACK@VERSION", value_parser = version)]
    pack: Vec<(Name, String)>,
    /// Try one more skill, or `bundle:ID` or `pack:ID`
    #[arg(long, group = "candidate", value_delimiter = ',', value_name = "GRANT")]
    add: Vec<String>,
    /// Try going without this skill
    #[arg(long, group = "candidate", value_delimiter = ',', value_name = "SKILL")]
    remove: Vec<Name>,
    /// Try pointing the worker to the skill that fits its objective
    #[arg(long, group = "candidate")]
    hint: bool,
    /// Cover this agent [default: all]
    #[arg(long, short, value_delimiter = ',')]
    agent: Vec<Name>,
    /// The candidate's share of runs [default: 50%]
    #[arg(long, value_parser = share)]
    share: Option<f64>,
    /// Count a run so long after its first dispatch [default: 1h]
    #[arg(long, value_name = "TIME", value_parser = seconds)]
    window: Option<u32>,
    /// `success`, `loaded`, or the name of a score in the outcomes
    #[arg(long, default_value = "success", value_name = "NAME")]
    metric: String,
    /// The low end of a score's range
    #[arg(long, requires = "max", allow_negative_numbers = true, value_name = "NUMBER")]
    min: Option<f64>,
    /// Its high end
    #[arg(long, requires = "min", allow_negative_numbers = true, value_name = "NUMBER")]
    max: Option<f64>,
    /// For a score such as a cost
    #[arg(long, requires = "min")]
    lower_is_better: bool,
    /// What to do if the candidate is worse [default: stop]
    #[arg(long, value_name = "ACTION")]
    on_worse: Option<OnWorse>,
    /// What to do if it is better [default: hold]
    #[arg(long, value_name = "ACTION")]
    on_better: Option<OnBetter>,
}

/// One version of one pack, on a share of all runs.
pub struct Canary<'a> {
    pub pack: &'a str,
    pub version: String,
    pub share: f64,
}

impl Start {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self { id, pack, add, remove, hint, metric: name, min, max, lower_is_better, .. } =
            self;
        let add = add.iter().map(|grant| Grant::from(grant.as_str())).collect();
        let request = ExperimentRequest {
            candidate: ExperimentCandidate { packs: pack.into_iter().collect(), add, remove, hint },
            agents: Some(self.agent).filter(|agents| !agents.is_empty()),
            share: self.share,
            window_seconds: self.window,
            metric: Some(Metric { name, min, max, lower_is_better }),
            on_worse: self.on_worse,
            on_better: self.on_better,
        };
        start(session, id, &request).await
    }
}

impl Canary<'_> {
    /// With another share, it changes that of the canary that is running.
    pub async fn start(self, session: &Session) -> Result<()> {
        let (pack, mut attempt): (Name, _) = (self.pack.parse()?, 1);
        let candidate = ExperimentCandidate::of_version(pack.clone(), self.version.clone());
        let request =
            ExperimentRequest { candidate, share: Some(self.share), ..Default::default() };
        loop {
            let id = ExperimentCandidate::id_for_version(&pack, &self.version, attempt);
            let is_taken = [ErrorCode::ExperimentEnded, ErrorCode::ExperimentExists];
            match start(session, id, &request).await {
                Err(error) if Refusal::is_any_of(&error, &is_taken) => attempt += 1,
                outcome => return outcome,
            }
        }
    }
}

async fn start(session: &Session, id: String, request: &ExperimentRequest) -> Result<()> {
    let started = Which { id }.call(session, Method::PUT, &[]).json(request).read().await?;
    session.show(&started, |Experiment { id, design, share, .. }| {
        format!(
            "The experiment {id} gives {} of new runs the candidate ({}). Each is counted {}.\n\
             See the result with `skillhold experiment show {id}`.",
            percent(*share),
            joined(design.candidate.parts()),
            design.window_in_words(),
        )
    })
}

fn version(text: &str) -> Result<(Name, String)> {
    let parts = text.split_once(['@', '=']).context("give a pack and a version, as in `team@2`")?;
    Ok((parts.0.parse()?, parts.1.to_owned()))
}
