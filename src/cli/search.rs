//! `skillhold search` and `skillhold recommend`.

use std::io::Read;

use anyhow::{Context, Result};
use reqwest::Method;

use super::Session;
use super::output::{self, joined, shorten};
use crate::client::Call;
use crate::search::{Found, Hit, Mode, Recommendations};
use crate::wire::{RecommendationRequest, SearchOptions};

const DESCRIPTION_WIDTH: usize = 70;

#[derive(clap::Args)]
pub struct Search {
    /// What to look for
    #[arg(required = true)]
    keywords: Vec<String>,
    #[command(flatten)]
    place: Place,
    /// Search this pack alone, with its skills that other packs hide
    #[arg(long, short)]
    pack: Option<String>,
    /// `strict` gives only skills whose name, description or path hold every keyword, or failing that all but one
    #[arg(long, default_value = "ranked", value_parser = ["ranked", "strict"])]
    mode: String,
    /// Print one name a line
    #[arg(long, conflicts_with = "explain")]
    names_only: bool,
    /// Show where each keyword was found, and what it scored
    #[arg(long)]
    explain: bool,
}

#[derive(clap::Args)]
pub struct Recommend {
    /// What is to be done, in prose; `-` reads it from standard input
    #[arg(required = true)]
    task: Vec<String>,
    #[command(flatten)]
    place: Place,
    /// From 0 to 1: how much to prefer skills unlike those already chosen
    #[arg(long)]
    diversity: Option<f32>,
}

#[derive(clap::Args)]
struct Place {
    /// Look among this delegation's skills, and not in the library; `latest` is the newest
    #[arg(long, short, value_name = "ID")]
    delegation: Option<String>,
    /// How many to show, 40 at most
    #[arg(long, short = 'n', value_name = "N")]
    limit: Option<usize>,
}

impl Search {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self { keywords, place, pack, mode, names_only, explain } = self;
        let options = SearchOptions {
            q: keywords.join(" "),
            limit: place.limit,
            pack,
            names_only,
            explain,
            mode: (mode == "strict").then_some(Mode::Strict),
            signals: None,
        };
        let found: Found =
            place.call(session, Method::GET, "search").await?.query(&options).read().await?;
        if session.json {
            return output::json(&found);
        }
        if names_only {
            output::write(
                found
                    .hits
                    .iter()
                    .map(|hit| format!("{}\n", hit.name))
                    .collect::<String>()
                    .as_bytes(),
            )?;
        } else if !found.hits.is_empty() {
            let last = if explain { "SCORE" } else { "DESCRIPTION" };
            let rows = found.hits.iter().map(|hit| {
                [hit.name.to_string(), hit.pack.to_string(), hit.r#match.clone(), detail(hit)]
            });
            output::text(&output::table(["NAME", "PACK", "MATCH", last], rows))?;
        }
        output::note(&match found.total {
            0 => "No skill matches. Try other words, or fewer.".to_owned(),
            total => {
                format!("{} of {total} shown; {} with every keyword.", found.shown, found.strict)
            }
        });
        Ok(())
    }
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
            limit: self.place.limit,
            diversity: self.diversity,
            signals: None,
        };
        let reply = self
            .place
            .call(session, Method::POST, "recommendations")
            .await?
            .json(&request)
            .read()
            .await?;
        session.show(&reply, |Recommendations { tier, reason, candidates, .. }| {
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
            if self.place.delegation.is_none() && tier != "NONE" {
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

impl Place {
    async fn call(&self, session: &Session, method: Method, route: &str) -> Result<Call> {
        Ok(match &self.delegation {
            Some(id) => {
                session.client.in_delegation(method, &session.delegation_id(id).await?, &[route])
            }
            None => session.client.in_workspace(method, &[route]),
        })
    }
}

fn detail(hit: &Hit) -> String {
    let (Some(score), Some(why)) = (hit.score, &hit.why) else {
        return shorten(hit.description.as_deref().unwrap_or_default(), DESCRIPTION_WIDTH);
    };
    let reasons = why.iter().filter(|reason| reason.score > 0.0).map(|reason| {
        let synonyms = reason.synonym_fields.iter().map(|field| format!("a synonym in {field}"));
        format!(
            "{} {:.2} ({})",
            reason.keyword,
            reason.score,
            joined(reason.fields.iter().cloned().chain(synonyms))
        )
    });
    format!("{score:.2}: {}", reasons.collect::<Vec<_>>().join("; "))
}
