//! An immutable inverted index of some skills, in memory. Their vectors join it as they become
//! known.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::postings::{Postings, PostingsBuilder};
use super::sources::{FIELDS, Field, Listing, links};
use super::terms::{Analyser, TermRole, pair, spelling};
use super::vector::Vector;
use crate::domain::skill::Revision;

pub struct Segment {
    postings: [Postings; FIELDS.len()],
    pub(super) skills: Vec<IndexedSkill>,
    vectors: Box<[OnceLock<Vector>]>,
    bytes: AtomicUsize,
}

pub(super) struct IndexedSkill {
    pub listing: Listing,
    pub file_count: usize,
    /// The length of each field, in terms.
    pub lengths: [u32; FIELDS.len()],
    pub links: Box<str>,
}

impl Segment {
    /// It takes no more, so that a position fits in two bytes.
    pub const MOST_SKILLS: u16 = 8192;

    /// Indexes some skills, each with its revision and its body. They keep their order.
    pub fn build(skills: impl Iterator<Item = (Listing, Arc<Revision>, String)>) -> Self {
        let (mut analyser, mut indexed) = (Analyser::new(), Vec::new());
        let mut builders = FIELDS.map(|_| PostingsBuilder::default());
        for (position, (listing, revision, body)) in (0..Self::MOST_SKILLS).zip(skills) {
            let mut lengths = [0; FIELDS.len()];
            for (field, text) in FIELDS.into_iter().zip(listing.texts(&revision.frontmatter, &body))
            {
                let builder = &mut builders[field as usize];
                lengths[field as usize] = add_terms(&mut analyser, &text, field, builder);
                builder.end_skill(position);
            }
            let (file_count, links) = (revision.files.len(), links(&body));
            indexed.push(IndexedSkill { listing, file_count, lengths, links });
        }
        let postings = builders.map(PostingsBuilder::finish);
        let bytes =
            postings.iter().map(Postings::bytes).chain(indexed.iter().map(IndexedSkill::bytes));
        let bytes = bytes.sum::<usize>().into();
        let vectors = indexed.iter().map(|_| OnceLock::new()).collect();
        Self { postings, skills: indexed, vectors, bytes }
    }

    pub fn skill_count(&self) -> usize {
        self.skills.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    pub(super) fn vector(&self, position: usize) -> Option<&Vector> {
        self.vectors[position].get()
    }

    pub(super) fn set_vector(&self, position: usize, vector: Vector) {
        let bytes = vector.dimensions();
        if self.vectors[position].set(vector).is_ok() {
            self.bytes.fetch_add(bytes, Ordering::Relaxed);
        }
    }

    pub(super) fn postings(&self, field: Field) -> &Postings {
        &self.postings[field as usize]
    }
}

impl IndexedSkill {
    fn bytes(&self) -> usize {
        let Listing { name, description, when_to_use, path, .. } = &self.listing;
        size_of::<(Self, OnceLock<Vector>)>()
            + name.len()
            + description.len()
            + when_to_use.as_ref().map_or(0, String::len)
            + path.len()
            + self.links.len()
    }
}

/// Returns the text's length in words and bigrams.
fn add_terms(analyser: &mut Analyser, text: &str, field: Field, to: &mut PostingsBuilder) -> u32 {
    let (mut length, mut previous) = (0, String::new());
    analyser.scan(text, |term| {
        to.add(term.text, term.number);
        length += u32::from(matches!(term.role, TermRole::Word | TermRole::Gram));
        if field.has_spellings() && term.role == TermRole::Word {
            to.add(&spelling(term.source), None);
        }
        if field.has_pairs() && term.role == TermRole::Word {
            if !previous.is_empty() {
                to.add(&pair(&previous, term.text), None);
            }
            term.text.clone_into(&mut previous);
        }
    });
    length
}
