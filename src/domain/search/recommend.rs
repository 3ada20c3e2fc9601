//! Ranks skills for a task in prose, and says how far to trust the first.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::collection::Collection;
use super::meaning::QueryMeaning;
use super::query::TermKind;
use super::scoring::{Scored, best, rounded};
use super::signals::{Signal, Signals};
use super::sources::Field;
use super::terms::Analyser;
use crate::base::{Diagnostic, Name, text};

/// What a skill gains when the task has every word of its name.
const WHOLE_NAME: f32 = 0.2;
/// How many of the best candidates are reranked for diversity.
const POOL: usize = 60;
/// The first candidate stands out if the mean of the next few has this share of its score at most.
const RIVALS: usize = 3;
const CLEAR_LEAD: f32 = 0.62;
/// This many terms in common are no coincidence, however long the task.
const ENOUGH_TERMS: u16 = 4;
const HINTED: usize = 3;
const HINT_DESCRIPTION: usize = 60;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Recommendations {
    /// How far to trust the first candidate: `HIGH`, `MEDIUM` or `NONE`.
    pub tier: String,
    pub reason: String,
    pub candidates: Vec<Candidate>,
    /// With `HIGH`, one line that a host may show the model.
    pub hint: Option<String>,
    /// `used`, or `unavailable` when the reply is by keywords alone. Absent if the server has no
    /// embeddings endpoint, or the signal was switched off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meaning: Option<String>,
    /// Why it is unavailable.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Candidate {
    pub name: Name,
    pub description: String,
    /// Comparable within one reply only.
    pub score: f64,
    /// If meaning was used: the cosine of its vector and the task's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub similarity: Option<f64>,
}

/// What speaks for the first candidate.
struct Evidence {
    shared: Shared,
    task_terms: usize,
    /// The mean score by keyword of the best few others, as a share of its own.
    rivalry: f32,
    /// Whether its keywords score more than any one word could.
    is_past_chance: bool,
    /// Whether it is among the nearest in meaning.
    is_near: bool,
    /// Whether no skill is near enough in meaning.
    fits_nothing: bool,
}

/// How many of the task's terms are in a skill's name, and how many in all that says what it is
/// for.
#[derive(Clone, Copy, Default)]
struct Shared {
    in_name: u16,
    in_purpose: u16,
}

impl Collection {
    /// `diversity`, from 0 to 1, trades relevance for skills unlike those already chosen.
    pub fn recommend(
        &self,
        task: &str,
        limit: usize,
        diversity: f32,
        signals: Signals,
        meaning: Option<&QueryMeaning>,
    ) -> Recommendations {
        let query = self.task_query(task, signals);
        let mut shared = vec![Shared::default(); self.skill_count()];
        let scored = self.score(&query, signals, |term, _, gains| {
            if matches!(query.terms[term].kind, TermKind::Typed | TermKind::Synonym) {
                for gain in &gains.all {
                    let shared = &mut shared[gain.member as usize];
                    shared.in_name += u16::from(gain.fields.has(Field::Name));
                    shared.in_purpose += u16::from(gain.fields.describes());
                }
            }
        });
        let Scored { scores: mut by_keyword, coverage, .. } = scored;
        let name_share = |member: usize| {
            let length = self.member(member).skill().lengths[Field::Name as usize];
            (f32::from(shared[member].in_name) / length.max(1) as f32).min(1.0)
        };
        if signals.has(Signal::Names) {
            for member in (0..shared.len()).filter(|member| shared[*member].in_name > 0) {
                by_keyword[member] *= 1.0 + WHOLE_NAME * name_share(member).powi(2);
            }
        }

        let near = meaning.map(|meaning| self.similarities(meaning));
        let blended = near.as_ref().map(|near| near.blend(&by_keyword, coverage));
        let scores = blended.as_ref().unwrap_or(&by_keyword);

        let ranked = best(scores, POOL.max(limit), |_| true);
        let (tier, reason) = match ranked.first() {
            None => ("NONE", "No skill shares a word with the task."),
            Some(&first) => {
                let rivals = best(&by_keyword, RIVALS, |member| member != first);
                let rivalry = rivals.iter().map(|rival| by_keyword[*rival]).sum::<f32>()
                    / rivals.len().max(1) as f32
                    / by_keyword[first];
                let typed = query.terms.values().filter(|term| term.kind == TermKind::Typed);
                judge(Evidence {
                    shared: shared[first],
                    task_terms: typed.count(),
                    rivalry,
                    is_past_chance: by_keyword[first] * coverage > self.rarity(1),
                    is_near: near.as_ref().is_some_and(|near| near.nearest.contains(&first)),
                    fits_nothing: near.as_ref().is_some_and(|near| near.fits_nothing),
                })
            }
        };
        let chosen =
            if diversity > 0.0 { self.diversify(ranked, scores, limit, diversity) } else { ranked };
        let candidates = chosen.into_iter().take(limit).map(|member| {
            let listing = &self.member(member).skill().listing;
            Candidate {
                name: listing.name.clone(),
                description: listing.description.clone(),
                score: rounded(scores[member]),
                similarity: near.as_ref().map(|near| rounded(near.cosines[member])),
            }
        });
        let candidates: Vec<_> = candidates.collect();
        Recommendations {
            tier: tier.to_owned(),
            reason: reason.to_owned(),
            hint: (tier == "HIGH").then(|| hint(&candidates)),
            candidates,
            meaning: None,
            diagnostics: Vec::new(),
        }
    }

    /// Maximal marginal relevance, with likeness as the cosine of names' and descriptions' terms.
    fn diversify(
        &self,
        ranked: Vec<usize>,
        scores: &[f32],
        limit: usize,
        diversity: f32,
    ) -> Vec<usize> {
        struct Choice {
            member: usize,
            terms: HashSet<String>,
            likeness: f32,
        }

        let top = ranked.first().map_or(1.0, |first| scores[*first]);
        let mut analyser = Analyser::new();
        let choices = ranked.into_iter().map(|member| {
            let listing = &self.member(member).skill().listing;
            let terms = analyser.terms(&format!("{} {}", listing.name, listing.description));
            Choice { member, terms: terms.into_iter().collect(), likeness: 0.0 }
        });
        let mut left: Vec<_> = choices.collect();
        let mut chosen = Vec::new();
        let worth = |choice: &Choice| {
            (1.0 - diversity) * scores[choice.member] / top - diversity * choice.likeness
        };
        while chosen.len() < limit
            && let Some(next) =
                (0..left.len()).min_by(|a, b| worth(&left[*b]).total_cmp(&worth(&left[*a])))
        {
            let next = left.remove(next);
            for other in &mut left {
                let common = other.terms.intersection(&next.terms).count() as f32;
                other.likeness = other
                    .likeness
                    .max(common / ((other.terms.len() * next.terms.len()).max(1) as f32).sqrt());
            }
            chosen.push(next.member);
        }
        chosen
    }
}

/// The confidence in the first candidate, and the reason. A lead alone proves nothing: in a small
/// collection, one chance word gives it.
fn judge(evidence: Evidence) -> (&'static str, &'static str) {
    let Evidence { shared, task_terms, rivalry, is_past_chance, is_near, fits_nothing } = evidence;
    let is_described =
        shared.in_purpose >= ENOUGH_TERMS || usize::from(shared.in_purpose) * 2 > task_terms;
    if is_described && rivalry <= CLEAR_LEAD {
        ("HIGH", "The task has the words that describe the first skill, and no other comes near.")
    } else if is_described {
        ("MEDIUM", "Several skills fit about as well. Read their descriptions.")
    } else if fits_nothing && !is_past_chance {
        ("NONE", "No skill is near the task in meaning, and few of its words point to one.")
    } else if shared.in_purpose >= 2 || shared.in_name > 0 {
        ("MEDIUM", "Only a few words point to the first skill. Read its description.")
    } else if is_near {
        ("MEDIUM", "The first skill is among the nearest in meaning. Read its description.")
    } else {
        (
            "NONE",
            "The task has next to nothing in common with the first skill's name or description.",
        )
    }
}

fn hint(candidates: &[Candidate]) -> String {
    let entries = candidates
        .iter()
        .take(HINTED)
        .filter(|other| 2.0 * other.score >= candidates[0].score)
        .map(|candidate| {
            let description =
                text::clean(&text::one_line(&candidate.description), HINT_DESCRIPTION);
            format!("`{}` ({description})", candidate.name)
        });
    format!("Skills that may fit this task: {}", entries.collect::<Vec<_>>().join("; "))
}
