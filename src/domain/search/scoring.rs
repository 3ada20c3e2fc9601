//! BM25F: what each term of a query adds to the score of each skill.

use std::sync::Arc;

use super::collection::Collection;
use super::gains::{ABSENT, Gains, Tally};
use super::query::{Query, TermKind, Weighted};
use super::signals::{Signal, Signals};
use super::sources::{FIELDS, Field};

/// How many of the best skills lend score to those that they link to, and what share of it.
const LENDERS: usize = 3;
const LENT: f32 = 0.1;

/// What a word counts for when a keyword is only its start.
const PREFIX: f32 = 0.3;

/// A term that this many skills have is common. Its gains are cached, since such terms take most of
/// a search's time.
const COMMON_TERM: usize = 256;

pub(super) struct Scored {
    /// For each member.
    pub scores: Vec<f32>,
    /// The share of the typed terms that describe some member, themselves or by a synonym.
    pub coverage: f32,
    /// Whether each typed term is somewhere in the collection, if only in a body.
    pub is_all_found: bool,
}

impl Collection {
    /// `watch` sees each term, its worth, and what it gave to whom.
    pub(super) fn score<'q>(
        &self,
        query: &'q Query,
        signals: Signals,
        mut watch: impl FnMut(&'q str, f32, &Gains),
    ) -> Scored {
        let count = self.skill_count();
        let (mut scores, mut slots) = (vec![0.0; count], Vec::new());
        let (mut typed, mut is_all_found) = (Vec::new(), true);
        let mut has_synonym = vec![false; query.keywords.len()];
        for (term, weighted) in &query.terms {
            let gains = self.gains(term, weighted, signals, &mut slots);
            let worth = weighted.weight() * self.rarity(gains.all.len());
            gains.all.iter().for_each(|gain| scores[gain.member as usize] += worth * gain.share);
            watch(term, worth, &gains);
            match weighted.kind {
                TermKind::Typed => {
                    typed.push((weighted.keyword, gains.describes_any));
                    is_all_found &= !gains.all.is_empty();
                }
                TermKind::Synonym => has_synonym[weighted.keyword] |= gains.describes_any,
                TermKind::Hint | TermKind::Pair => {}
            }
        }
        if signals.has(Signal::Links) {
            self.follow_links(&mut scores);
        }
        let covered =
            typed.iter().filter(|(keyword, describes)| *describes || has_synonym[*keyword]);
        let coverage = covered.count() as f32 / typed.len().max(1) as f32;
        Scored { scores, coverage, is_all_found }
    }

    /// The most that a term with so many holders can add: its inverse document frequency.
    pub(super) fn rarity(&self, holders: usize) -> f32 {
        let (count, holders) = (self.skill_count() as f32, holders as f32);
        (1.0 + (count - holders + 0.5) / (holders + 0.5)).ln()
    }

    /// `slots` is room to work in, which a query's terms share.
    fn gains(
        &self,
        term: &str,
        Weighted { kind, prefix, .. }: &Weighted,
        signals: Signals,
        slots: &mut Vec<u32>,
    ) -> Arc<Gains> {
        let key = (term.to_owned(), prefix.clone(), signals);
        if let Some(gains) = self.common_terms.get(&key) {
            return gains;
        }
        slots.resize(self.skill_count(), ABSENT);
        let mut tally = Tally::new(slots);
        let searched = || {
            let fields = FIELDS.map(|field| (field, weight(field, *kind, signals)));
            let fields = fields
                .into_iter()
                .filter(|(field, weight)| *weight > 0.0 && !self.norms[*field as usize].is_empty());
            fields.flat_map(|field| self.segments.iter().map(move |segment| (field, segment)))
        };
        for ((field, weight), (segment, members)) in searched() {
            let norms = &self.norms[field as usize];
            segment.postings(field).of(term, |position, occurrences| {
                if let Some(gain) = tally.gain_of(members[position]) {
                    gain.share += weight * norms[gain.member as usize] * occurrences as f32;
                    gain.fields.add(field);
                }
            });
        }
        for ((field, weight), (segment, members)) in searched() {
            let Some(prefix) = prefix.as_ref().filter(|_| field.has_spellings()) else { continue };
            let norms = &self.norms[field as usize];
            segment.postings(field).of_prefix(prefix, |position, occurrences| {
                let gain = tally.gain_of(members[position]);
                if let Some(gain) = gain.filter(|gain| !gain.fields.describes()) {
                    gain.share +=
                        PREFIX * weight * norms[gain.member as usize] * occurrences as f32;
                    gain.prefix_fields.add(field);
                }
            });
        }
        let gains = Arc::new(tally.finish());
        if gains.all.len() >= COMMON_TERM {
            self.common_terms.insert(key, gains.clone());
        }
        gains
    }

    /// Passes some of the best skills' score to the skills that they link to. It is divided among
    /// the links, so that a skill which links to everything lifts nothing.
    fn follow_links(&self, scores: &mut [f32]) {
        let lenders: Vec<_> = best(scores, LENDERS, |_| true)
            .into_iter()
            .map(|lender| (lender, scores[lender]))
            .collect();
        for (lender, score) in lenders {
            let names = self.member(lender).skill().links.split(' ');
            let linked: Vec<_> = names
                .filter_map(|name| self.find(name))
                .filter(|linked| *linked != lender)
                .collect();
            linked.iter().for_each(|member| scores[*member] += LENT * score / linked.len() as f32);
        }
    }
}

/// The admitted members that score highest, best first.
pub(super) fn best(scores: &[f32], most: usize, admits: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut best, mut bar): (Vec<usize>, f32) = (Vec::with_capacity(most + 1), 0.0);
    for (member, &score) in scores.iter().enumerate() {
        if score > bar && admits(member) {
            best.insert(best.partition_point(|other| scores[*other] >= score), member);
            if best.len() >= most {
                best.truncate(most);
                bar = best.last().map_or(f32::MAX, |last| scores[*last]);
            }
        }
    }
    best
}

/// A score as it is shown.
pub(super) fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1e4).round() / 1e4
}

fn weight(field: Field, kind: TermKind, signals: Signals) -> f32 {
    let is_pair = kind == TermKind::Pair;
    match field {
        _ if is_pair && !field.has_pairs() => 0.0,
        Field::Name => 3.0,
        Field::Description | Field::WhenToUse => 1.0,
        Field::Path => 0.05,
        Field::Labels if signals.has(Signal::Labels) => 1.0,
        Field::Opening if signals.has(Signal::Opening) => 0.2,
        Field::Headings if is_pair => 0.5,
        Field::Body if signals.has(Signal::Body) => 0.1,
        _ => 0.0,
    }
}
