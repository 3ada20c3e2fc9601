//! The skills that one search may see.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use quick_cache::OptionsBuilder;
use quick_cache::sync::Cache;

use super::embedding_text::EmbeddingText;
use super::gains::{ABSENT, Gains, Scale};
use super::query::{Query, SynonymGroup};
use super::segment::{IndexedSkill, Segment};
use super::signals::{Signal, Signals};
use super::sources::FIELDS;
use super::terms::{Analyser, is_filler};
use super::vector::Vector;
use crate::base::Name;

const KEPT_BYTES_PER_MEMBER: usize = 1024;

/// BM25's usual constant for how much a long field is discounted.
const B: f32 = 0.75;
/// A task of no more words than this is keywords, and not prose.
const FEW_WORDS: usize = 3;

/// Members are known by their place in the order of names, which therefore breaks ties.
pub struct Collection {
    members: Vec<Member>,
    /// Each segment, with the member at each of its positions.
    pub(super) segments: Vec<(Arc<Segment>, Vec<u32>)>,
    /// For each field and member, what one occurrence counts for. Empty for a field that no member
    /// has.
    pub(super) norms: [Vec<f32>; FIELDS.len()],
    synonyms: Vec<SynonymGroup>,
    /// Those of the synonyms' terms that a query would otherwise leave out.
    fillers: BTreeSet<String>,
    pub(super) common_terms: Cache<(String, Option<String>, Signals), Arc<Gains>, Scale>,
    /// Set once every member is known to have its vector.
    is_embedded: AtomicBool,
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
        let synonyms: Vec<SynonymGroup> = synonyms.iter().map(&mut phrases).collect();
        let terms = synonyms.iter().flatten().flatten();
        Self {
            fillers: terms.filter(|term| is_filler(term)).cloned().collect(),
            common_terms,
            is_embedded: false.into(),
            synonyms,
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

    /// The member whose name a whole text spells.
    pub(super) fn named_by(&self, text: &str) -> Option<usize> {
        // No name has so many words, and a task may have millions.
        let words: Vec<_> = text.split_whitespace().take(64).collect();
        self.find(&words.join("-").to_lowercase())
    }

    /// Words such as `make` count only where they name a skill, have synonyms, or are all there is.
    pub(super) fn keyword_query(&self, text: &str, signals: Signals) -> Query {
        let is_name = self.named_by(text).is_some();
        let query = Query::new(text, &self.synonyms, signals, |stem, word| {
            is_name || self.find(word).is_some() || self.fillers.contains(stem)
        });
        match query.terms.is_empty() {
            true => self.whole_query(text, signals),
            false => query,
        }
    }

    /// A task of a few words is read as keywords. In prose, words such as `make` decide nothing,
    /// the pairs that they are part of help to rank, and no word is half typed.
    pub(super) fn task_query(&self, text: &str, signals: Signals) -> Query {
        let query = self.whole_query(text, signals.without(Signal::Prefixes));
        if query.keywords.len() > FEW_WORDS { query } else { self.keyword_query(text, signals) }
    }

    fn whole_query(&self, text: &str, signals: Signals) -> Query {
        Query::new(text, &self.synonyms, signals, |_, _| true)
    }

    /// Up to `most` of the members that have no vector yet, each with its text.
    pub fn without_vectors(&self, most: usize) -> Vec<(usize, EmbeddingText)> {
        if self.is_embedded.load(Ordering::Acquire) {
            return Vec::new();
        }
        let lacking = self.places().filter(|(_, segment, at)| segment.vector(*at).is_none());
        let texts = lacking.take(most).map(|(member, ..)| {
            let listing = &self.members[member].skill().listing;
            (member, EmbeddingText::of_skill(&listing.name, &listing.description))
        });
        let texts: Vec<_> = texts.collect();
        self.is_embedded.fetch_or(texts.is_empty(), Ordering::Release);
        texts
    }

    /// It goes into the member's segment, so other collections get it too.
    pub fn set_vector(&self, member: usize, vector: Vector) {
        let SegmentPosition { segment, position } = &self.members[member].place;
        segment.set_vector(*position, vector);
    }

    /// The size of its vectors, if it has any.
    pub fn dimensions(&self) -> Option<usize> {
        self.vectors().next().map(|(_, vector)| vector.dimensions())
    }

    pub(super) fn vectors(&self) -> impl Iterator<Item = (usize, &Vector)> {
        self.places().filter_map(|(member, segment, at)| Some((member, segment.vector(at)?)))
    }

    /// Each member with its segment and position, in the order in which they lie in memory.
    fn places(&self) -> impl Iterator<Item = (usize, &Segment, usize)> {
        self.segments.iter().flat_map(|(segment, members)| {
            let present = members.iter().enumerate().filter(|(_, member)| **member != ABSENT);
            present.map(|(position, member)| (*member as usize, &**segment, position))
        })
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
