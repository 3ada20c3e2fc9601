//! The skills that one search may see, and their BM25F scores.

use std::sync::Arc;

use quick_cache::sync::Cache;
use quick_cache::{OptionsBuilder, Weighter};

use super::query::{Query, SynonymGroup, TermKind};
use super::segment::{IndexError, IndexedSkill, Segment};
use super::signals::{Signal, Signals};
use super::sources::{FIELDS, Field};
use super::terms::Analyser;
use crate::base::Name;

/// BM25's usual constants: how soon repeats stop counting, and how much a long field is discounted.
const K1: f32 = 1.2;
const B: f32 = 0.75;

/// How many of the best skills lend score to those that they link to, and what share of it.
const LENDERS: usize = 3;
const LENT: f32 = 0.1;

/// A term that this many skills have is common. Its gains are cached, since such terms take most of
/// a search's time.
const COMMON_TERM: usize = 256;
const KEPT_BYTES_PER_MEMBER: usize = 1024;

const ABSENT: u32 = u32::MAX;

/// Members are known by their place in the order of names, which therefore breaks ties.
pub struct Collection {
    members: Vec<Member>,
    /// Each segment, with the member at each of its positions.
    segments: Vec<(Arc<Segment>, Vec<u32>)>,
    /// For each field and member, what one occurrence counts for. Empty for a field that no member
    /// has.
    norms: [Vec<f32>; FIELDS.len()],
    synonyms: Vec<SynonymGroup>,
    common_terms: Cache<(String, Signals), Arc<Gains>, Scale>,
}

pub struct Member {
    pub place: SegmentPosition,
    pub pack: Name,
    pub copies: usize,
}

/// Where a skill is indexed.
#[derive(Clone)]
pub struct SegmentPosition {
    pub segment: Arc<Segment>,
    pub position: usize,
}

/// What one term adds to the score of each member that has it.
pub(super) struct Gains {
    pub all: Box<[Gain]>,
    /// The members for which it counts towards a full match, in order.
    pub listed: Vec<u32>,
}

#[derive(Clone)]
struct Scale;

pub(super) struct Gain {
    pub member: u32,
    /// The fraction of the term's weight that the member gets.
    pub share: f32,
    pub fields: FieldSet,
}

#[derive(Clone, Copy, Default)]
pub(super) struct FieldSet(u8);

impl Collection {
    pub fn new(mut members: Vec<Member>, synonyms: &[Vec<String>]) -> Self {
        members.sort_by(|a, b| a.name().cmp(b.name()));
        let mut segments: Vec<(Arc<Segment>, Vec<u32>)> = Vec::new();
        for (member, Member { place, .. }) in members.iter().enumerate() {
            let known =
                segments.iter().rposition(|(segment, _)| Arc::ptr_eq(segment, &place.segment));
            let slot = known.unwrap_or_else(|| {
                segments.push((place.segment.clone(), vec![ABSENT; place.segment.skill_count()]));
                segments.len() - 1
            });
            segments[slot].1[place.position] = member as u32;
        }

        let norms = FIELDS.map(|field| {
            let lengths = || members.iter().map(|member| member.skill().lengths[field as usize]);
            let filled = lengths().filter(|length| *length > 0).count();
            let mean = lengths().map(u64::from).sum::<u64>() as f32 / filled as f32;
            lengths()
                .take_while(|_| filled > 0)
                .map(|length| 1.0 / (1.0 - B + B * length as f32 / mean))
                .collect()
        });

        let mut analyser = Analyser::new();
        let mut phrases = |group: &Vec<String>| {
            group
                .iter()
                .map(|phrase| analyser.terms(phrase))
                .filter(|terms| !terms.is_empty())
                .collect()
        };
        let kept_bytes = (members.len() * KEPT_BYTES_PER_MEMBER) as u64;
        let options = OptionsBuilder::new()
            .shards(1)
            .weight_capacity(kept_bytes)
            .estimated_items_capacity(members.len() / 8)
            .build();
        let common_terms = Cache::with_options(
            options.expect("both capacities are set"),
            Scale,
            Default::default(),
            Default::default(),
        );
        Self {
            common_terms,
            synonyms: synonyms.iter().map(&mut phrases).collect(),
            members,
            segments,
            norms,
        }
    }

    pub fn segments(&self) -> impl Iterator<Item = &Arc<Segment>> {
        self.segments.iter().map(|(segment, _)| segment)
    }

    /// Estimated memory use, without the segments, which other collections may share.
    pub fn bytes(&self) -> usize {
        let positions: usize = self.segments.iter().map(|(_, members)| members.len()).sum();
        4096 + self.common_terms.weight() as usize
            + self.members.len() * (size_of::<Member>() + 4 * FIELDS.len())
            + 4 * positions
    }

    pub fn skill_count(&self) -> usize {
        self.members.len()
    }

    pub(super) fn member(&self, member: usize) -> &Member {
        &self.members[member]
    }

    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.members.binary_search_by(|member| member.name().as_str().cmp(name)).ok()
    }

    pub(super) fn query(&self, text: &str, signals: Signals) -> Query {
        Query::new(text, &self.synonyms, signals)
    }

    /// Every member's score. `watch` sees each term, its worth, and what it gave to whom.
    pub(super) fn score<'q>(
        &self,
        query: &'q Query,
        signals: Signals,
        mut watch: impl FnMut(&'q str, f32, &Gains),
    ) -> Result<Vec<f32>, IndexError> {
        let count = self.members.len();
        let (mut scores, mut slots) = (vec![0.0; count], Vec::new());
        for (term, weighted) in &query.terms {
            let gains = self.gains(term, weighted.kind == TermKind::Pair, signals, &mut slots)?;
            let holders = gains.all.len() as f32;
            let worth =
                weighted.weight() * (1.0 + (count as f32 - holders + 0.5) / (holders + 0.5)).ln();
            gains.all.iter().for_each(|gain| scores[gain.member as usize] += worth * gain.share);
            watch(term, worth, &gains);
        }
        if signals.has(Signal::Links) {
            self.follow_links(&mut scores);
        }
        Ok(scores)
    }

    /// `slots` is room to work in: for each member, its place among the gains.
    fn gains(
        &self,
        term: &str,
        is_pair: bool,
        signals: Signals,
        slots: &mut Vec<u32>,
    ) -> Result<Arc<Gains>, IndexError> {
        let key = (term.to_owned(), signals);
        if let Some(gains) = self.common_terms.get(&key) {
            return Ok(gains);
        }
        slots.resize(self.members.len(), ABSENT);
        let mut all: Vec<Gain> = Vec::new();
        for field in FIELDS {
            let (weight, norms) = (weight(field, is_pair, signals), &self.norms[field as usize]);
            for (segment, members) in
                self.segments.iter().filter(|_| weight > 0.0 && !norms.is_empty())
            {
                segment.postings(field, term, |position, occurrences| {
                    let member = members[position];
                    let Some(slot) = slots.get_mut(member as usize) else { return };
                    if *slot == ABSENT {
                        *slot = all.len() as u32;
                        all.push(Gain { member, share: 0.0, fields: FieldSet::default() });
                    }
                    let gain = &mut all[*slot as usize];
                    gain.share += weight * norms[member as usize] * occurrences as f32;
                    gain.fields.0 |= 1 << field as u8;
                })?;
            }
        }
        for gain in &mut all {
            gain.share /= gain.share + K1;
            slots[gain.member as usize] = ABSENT;
        }
        let mut listed: Vec<_> =
            all.iter().filter(|gain| gain.fields.is_listed()).map(|gain| gain.member).collect();
        listed.sort_unstable();
        let gains = Arc::new(Gains { all: all.into(), listed });
        if gains.all.len() >= COMMON_TERM {
            self.common_terms.insert(key, gains.clone());
        }
        Ok(gains)
    }

    /// Passes some of the best skills' score to the skills that they link to. It is divided among
    /// the links, so that a skill which links to everything lifts nothing.
    fn follow_links(&self, scores: &mut [f32]) {
        let lenders: Vec<_> = best(scores, LENDERS, |_| true)
            .into_iter()
            .map(|lender| (lender, scores[lender]))
            .collect();
        for (lender, score) in lenders {
            let names = self.members[lender].skill().links.split(' ');
            let linked: Vec<_> = names
                .filter_map(|name| self.find(name))
                .filter(|linked| *linked != lender)
                .collect();
            linked.iter().for_each(|member| scores[*member] += LENT * score / linked.len() as f32);
        }
    }
}

impl<K> Weighter<K, Arc<Gains>> for Scale {
    fn weight(&self, _: &K, gains: &Arc<Gains>) -> u64 {
        (size_of_val(&*gains.all) + size_of_val(&*gains.listed)) as u64
    }
}

impl Member {
    pub(super) fn skill(&self) -> &IndexedSkill {
        &self.place.segment.skills[self.place.position]
    }

    pub(super) fn name(&self) -> &Name {
        &self.skill().listing.name
    }
}

impl FieldSet {
    pub fn has(self, field: Field) -> bool {
        self.0 & 1 << field as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Field> {
        FIELDS.into_iter().filter(move |field| self.has(*field))
    }

    pub fn is_listed(self) -> bool {
        self.iter().any(Field::is_listed)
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

fn weight(field: Field, is_pair: bool, signals: Signals) -> f32 {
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
