//! `skillhold search`.

use anyhow::Result;
use reqwest::Method;

use crate::cli::Session;
use crate::cli::output::{self, joined, shorten};
use crate::cli::search_scope::{DESCRIPTION_WIDTH, SearchScope, note_fallback};
use crate::domain::search::{Found, Hit, Mode};
use crate::wire::SearchOptions;

#[derive(clap::Args)]
pub struct Search {
    /// What to look for
    #[arg(required = true)]
    keywords: Vec<String>,
    #[command(flatten)]
    scope: SearchScope,
    /// Search this pack alone, with its skills that other packs hide
    #[arg(long, short)]
    pack: Option<String>,
    /// `strict` gives only skills whose name, description or path hold every keyword, or failing
    /// that all but one
    #[arg(long, default_value = "ranked", value_parser = ["ranked", "strict"])]
    mode: String,
    /// Print one name a line
    #[arg(long, conflicts_with = "explain")]
    names_only: bool,
    /// Show where each keyword was found, and what it scored
    #[arg(long)]
    explain: bool,
}

impl Search {
    pub async fn run(self, session: &Session) -> Result<()> {
        let Self { keywords, scope, pack, mode, names_only, explain } = self;
        let options = SearchOptions {
            q: keywords.join(" "),
            limit: scope.limit,
            pack,
            names_only,
            explain,
            mode: (mode == "strict").then_some(Mode::Strict),
            signals: scope.signals.clone(),
        };
        let found: Found =
            scope.call(session, Method::GET, "search").await?.query(&options).read().await?;
        if session.json {
            return output::json(&found);
        }
        note_fallback(&found.diagnostics);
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

fn detail(hit: &Hit) -> String {
    let (Some(score), Some(why)) = (hit.score, &hit.why) else {
        return shorten(hit.description.as_deref().unwrap_or_default(), DESCRIPTION_WIDTH);
    };
    let reasons = why.iter().filter(|reason| reason.score > 0.0).map(|reason| {
        let synonyms = reason.synonym_fields.iter().map(|field| format!("a synonym in {field}"));
        let prefixes =
            reason.prefix_fields.iter().map(|field| format!("a word's start in {field}"));
        format!(
            "{} {:.2} ({})",
            reason.keyword,
            reason.score,
            joined(reason.fields.iter().cloned().chain(synonyms).chain(prefixes))
        )
    });
    let meaning = hit.meaning_score.zip(hit.similarity);
    let meaning = meaning.map(|(score, cosine)| format!("meaning {score:.2} (cosine {cosine:.2})"));
    format!("{score:.2}: {}", reasons.chain(meaning).collect::<Vec<_>>().join("; "))
}
