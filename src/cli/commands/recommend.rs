//! `skillhold recommend`.

use std::io::Read;

use anyhow::{Context, Result};
use reqwest::Method;

use crate::cli::Session;
use crate::cli::output::{self, shorten};
use crate::cli::search_scope::{DESCRIPTION_WIDTH, SearchScope, note_fallback};
use crate::domain::search::Recommendations;
use crate::wire::RecommendationRequest;

#[derive(clap::Args)]
pub struct Recommend {
    /// What is to be done, in prose; `-` reads it from standard input
    #[arg(required = true)]
    task: Vec<String>,
    #[command(flatten)]
    scope: SearchScope,
    /// From 0 to 1: how much to prefer skills unlike those already chosen
    #[arg(long)]
    diversity: Option<f32>,
}

impl Recommend {
    pub async fn run(self, session: &Session) -> Result<()> {
        let mut task = self.task.join(" ");
        if task == "-" {
            let mut bytes = Vec::new();
            std::io::stdin().read_to_end(&mut bytes).context("cannot read the task")?;
            task = String::from_utf8_lossy(&bytes).into_owned();
        }
        let request = RecommendationRequest {
            task,
            limit: self.scope.limit,
            diversity: self.diversity,
            signals: self.scope.signals.clone(),
        };
        let reply = self
            .scope
            .call(session, Method::POST, "recommendations")
            .await?
            .json(&request)
            .read()
            .await?;
        session.show(&reply, |Recommendations { tier, reason, candidates, diagnostics, .. }| {
            note_fallback(diagnostics);
            let mut shown = format!("{tier}: {reason}\n");
            let Some(first) = candidates.first() else { return shown };
            let rows = candidates.iter().map(|skill| {
                [
                    skill.name.to_string(),
                    format!("{:.1}", skill.score),
                    shorten(&skill.description, DESCRIPTION_WIDTH),
                ]
            });
            shown += &format!("\n{}", output::table(["NAME", "SCORE", "DESCRIPTION"], rows));
            if self.scope.delegation.is_none() && tier != "NONE" {
                let near = candidates.iter().filter(|skill| skill.score * 4.0 >= first.score * 3.0);
                let names: Vec<_> = near.map(|skill| skill.name.as_str()).collect();
                shown += &format!(
                    "\nTo give an agent the best of them:\n  skillhold grant {} --agent NAME",
                    names.join(" ")
                );
            }
            shown
        })
    }
}
