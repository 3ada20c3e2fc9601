//! `skillhold delegation outcome`.

use anyhow::{Context, Result};
use reqwest::Method;

use crate::cli::Session;
use crate::cli::which::Which;
use crate::domain::delegation::Outcome;
use crate::wire::OutcomeRequest;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("content").multiple(true).required(true))]
pub struct SetOutcome {
    #[command(flatten)]
    which: Which,
    /// The work succeeded [default: as its status says]
    #[arg(long, group = "content")]
    success: bool,
    /// The work failed
    #[arg(long, conflicts_with = "success", group = "content")]
    failure: bool,
    /// A measure of it, as in `tests=0.9`. Repeat it for up to 16
    #[arg(long, value_name = "NAME=NUMBER", value_parser = score, group = "content")]
    score: Vec<(String, f64)>,
    /// A remark, for people
    #[arg(long, group = "content")]
    note: Option<String>,
}

impl SetOutcome {
    pub async fn run(self, session: &Session) -> Result<()> {
        let request = OutcomeRequest {
            success: (self.success || self.failure).then_some(self.success),
            scores: Some(self.score.into_iter().collect()),
            note: self.note,
        };
        let call = self.which.call(session, Method::PUT, &["outcome"]).await?.json(&request);
        session.show(&call.read().await?, |_: &Outcome| "Recorded the outcome.".to_owned())
    }
}

fn score(text: &str) -> Result<(String, f64)> {
    let parts = text.rsplit_once('=');
    let parsed = parts.and_then(|(name, number)| Some((name.to_owned(), number.parse().ok()?)));
    parsed
        .filter(|(_, number): &(_, f64)| number.is_finite())
        .context("give a name and a finite number, as in `tests=0.9`")
}
