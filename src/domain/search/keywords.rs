//! Keyword search, whose labels never let a near miss pass for a match.

use std::collections::{BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::collection::Collection;
use super::gains::FieldSet;
use super::meaning::{QueryMeaning, Similarities, keyword_weight};
use super::query::{Query, TermKind};
use super::scoring::{Scored, best, rounded};
use super::signals::Signals;
use crate::base::{Diagnostic, Digest, Name};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Ranked,
    Strict,
}

#[derive(Clone, Copy)]
pub struct KeywordSearch {
    pub mode: Mode,
    pub limit: usize,
    pub signals: Signals,
    pub explain: bool,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Found {
    /// How many hits there are, shown or not.
    pub total: usize,
    /// How many of them are full matches.
    pub strict: usize,
    pub shown: usize,
    /// Whether there are hits past the limit.
    pub more: bool,
    /// `none` with a full match, `partial` with only others, `weak` with no hit.
    pub fallback: String,
    pub hits: Vec<Hit>,
    /// `used`, or `unavailable` when the reply is by keywords alone. Absent if the server has no
    /// embeddings endpoint, or the signal was switched off.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meaning: Option<String>,
    /// Why it is unavailable.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Hit {
    pub name: Name,
    /// Left out with `namesOnly`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Null if the skill has none, and with `namesOnly`.
    pub when_to_use: Option<String>,
    pub pack: Name,
    pub path: String,
    pub revision: Digest,
    /// With `SKILL.md`.
    pub file_count: usize,
    /// How many skills of this name there are, this one included. In a delegation, one.
    pub copies: usize,
    /// `full` when name, description, `whenToUse` and path hold every keyword between them,
    /// otherwise `partial`.
    pub r#match: String,
    /// How many keywords they hold.
    pub match_count: usize,
    /// With `explain`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// With `explain`: a reason for each keyword.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub why: Option<Vec<Reason>>,
    /// With `explain`, if meaning was used: the cosine of its vector and the query's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub similarity: Option<f64>,
    /// What that added to the score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meaning_score: Option<f64>,
}

/// What one keyword added to a hit's score.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Reason {
    pub keyword: String,
    /// Where it was found: `name`, `description`, `whenToUse`, `path`, `labels`, `opening` or
    /// `body`.
    pub fields: BTreeSet<String>,
    /// Where a synonym of it was found.
    #[serde(rename = "synonymFields")]
    pub synonym_fields: BTreeSet<String>,
    /// Where it is the start of a longer word.
    #[serde(rename = "prefixFields", default, skip_serializing_if = "BTreeSet::is_empty")]
    pub prefix_fields: BTreeSet<String>,
    pub score: f64,
}

struct Ranking {
    scores: Vec<f32>,
    /// What the keywords' part of them was multiplied by.
    weight: f32,
    near: Option<Similarities>,
}

impl Collection {
    pub fn search(
        &self,
        text: &str,
        KeywordSearch { mode, limit, signals, explain }: KeywordSearch,
        meaning: Option<&QueryMeaning>,
    ) -> Found {
        let query = self.keyword_query(text, signals);
        let mut holders = HashMap::new();
        let scored = self.score(&query, signals, |term, _, gains| {
            if query.terms[term].kind == TermKind::Typed {
                holders.insert(term, gains.listed.clone());
            }
        });
        let Ranking { mut scores, weight, near } = self.with_meaning(&query, scored, meaning);
        let (keyword_count, mut held) = self.count_keywords(&query, &holders);

        // A name may be made of stop words, which no term stands for.
        let exact = self.named_by(text);
        let needed = keyword_count.max(1);
        if let Some(exact) = exact {
            scores[exact] = scores[exact].max(f32::MIN_POSITIVE);
            held[exact] = needed;
        }
        let strict = held.iter().map(|held| u32::from(*held == needed)).sum::<u32>() as usize;
        let least = match mode {
            Mode::Ranked => 0,
            Mode::Strict if strict == 0 && needed >= 2 => needed - 1,
            Mode::Strict => needed,
        };
        let total = scores
            .iter()
            .zip(&held)
            .map(|(score, held)| u32::from((*score > 0.0) & (*held >= least)))
            .sum::<u32>() as usize;
        let others = best(&scores, limit, |member| held[member] >= least && Some(member) != exact);
        let shown: Vec<_> = exact.into_iter().chain(others).take(limit).collect();

        let reasons = explain.then(|| self.explain(&query, signals, weight, &shown));
        let (mut reasons, near) = (reasons.into_iter().flatten(), near.filter(|_| explain));
        let hits = shown.iter().map(|&member| {
            let (found, skill) = (self.member(member), self.member(member).skill());
            Hit {
                name: skill.listing.name.clone(),
                description: Some(skill.listing.description.clone()),
                when_to_use: skill.listing.when_to_use.clone(),
                pack: found.pack.clone(),
                path: skill.listing.path.clone(),
                revision: skill.listing.revision,
                file_count: skill.file_count,
                copies: found.copies,
                r#match: if held[member] == needed { "full" } else { "partial" }.to_owned(),
                match_count: held[member].into(),
                score: explain.then(|| rounded(scores[member])),
                why: reasons.next(),
                similarity: near.as_ref().map(|near| rounded(near.cosines[member])),
                meaning_score: near.as_ref().map(|near| rounded(near.gains[member])),
            }
        });
        let fallback = match (strict, total) {
            (1.., _) => "none",
            (0, 1..) => "partial",
            (0, 0) => "weak",
        };
        Found {
            total,
            strict,
            shown: shown.len(),
            more: total > shown.len(),
            fallback: fallback.to_owned(),
            hits: hits.collect(),
            meaning: None,
            diagnostics: Vec::new(),
        }
    }

    /// The name of every hit, the best first.
    pub fn rank(&self, text: &str, meaning: Option<&QueryMeaning>) -> Vec<Name> {
        let signals = Signals::FOR_KEYWORDS;
        let query = self.keyword_query(text, signals);
        let scored = self.score(&query, signals, |_, _, _| {});
        let Ranking { scores, .. } = self.with_meaning(&query, scored, meaning);
        let mut hits: Vec<_> = (0..scores.len()).filter(|member| scores[*member] > 0.0).collect();
        hits.sort_by(|a, b| scores[*b].total_cmp(&scores[*a]));
        hits.into_iter().map(|member| self.member(member).name().clone()).collect()
    }

    fn with_meaning(
        &self,
        query: &Query,
        scored: Scored,
        meaning: Option<&QueryMeaning>,
    ) -> Ranking {
        let Scored { scores, coverage, is_all_found } = scored;
        let Some(meaning) = meaning.filter(|_| !query.terms.is_empty()) else {
            return Ranking { scores, weight: 1.0, near: None };
        };
        // Keywords are chosen with care. If each is found, even one in a body is no chance match.
        let coverage = if is_all_found { 1.0 } else { coverage };
        let mut near = self.similarities(meaning);
        near.drop_far(meaning);
        if is_all_found && query.keywords.len() == 1 {
            near.yield_to_keywords(&scores);
        }
        let scores = near.blend(&scores, coverage);
        Ranking { scores, weight: keyword_weight(coverage), near: Some(near) }
    }

    /// How many different keywords there are, and how many of them each member holds.
    fn count_keywords(&self, query: &Query, holders: &HashMap<&str, Vec<u32>>) -> (u16, Vec<u16>) {
        // `test` and `tests` are one keyword.
        let keywords: BTreeSet<_> = query
            .keywords
            .iter()
            .map(|keyword| &keyword.terms)
            .filter(|terms| !terms.is_empty())
            .collect();

        let mut held = vec![0; self.skill_count()];
        for terms in &keywords {
            // Pairs of characters overlap, so every other one covers a run. The rest may straddle
            // two words.
            let holds = |position: usize, member: &u32| {
                holders[terms[position].as_str()].binary_search(member).is_ok()
            };
            let covers = |member: &&u32| {
                holds(terms.len() - 1, member)
                    && (1..terms.len())
                        .all(|position| holds(position, member) || holds(position - 1, member))
            };
            holders[terms[0].as_str()]
                .iter()
                .filter(|member| terms.len() == 1 || covers(member))
                .for_each(|member| held[*member as usize] += 1);
        }
        (keywords.len() as u16, held)
    }

    fn explain(
        &self,
        query: &Query,
        signals: Signals,
        weight: f32,
        shown: &[usize],
    ) -> Vec<Vec<Reason>> {
        let blank = query.keywords.iter().map(|keyword| Reason {
            keyword: keyword.text.clone(),
            fields: BTreeSet::new(),
            synonym_fields: BTreeSet::new(),
            prefix_fields: BTreeSet::new(),
            score: 0.0,
        });
        let mut reasons = vec![blank.collect::<Vec<_>>(); shown.len()];
        self.score(query, signals, |term, worth, gains| {
            let term = &query.terms[term];
            for gain in &gains.all {
                let Some(hit) = shown.iter().position(|member| *member == gain.member as usize)
                else {
                    continue;
                };
                let reason = &mut reasons[hit][term.keyword];
                reason.score = rounded(reason.score as f32 + weight * worth * gain.share);
                let names = |set: FieldSet| set.iter().map(|field| field.name().to_owned());
                reason.prefix_fields.extend(names(gain.prefix_fields));
                match term.kind {
                    TermKind::Typed => reason.fields.extend(names(gain.fields)),
                    TermKind::Synonym => reason.synonym_fields.extend(names(gain.fields)),
                    TermKind::Hint | TermKind::Pair => {}
                }
            }
        });
        reasons
    }
}
