//! An immutable inverted index of some skills: one tantivy segment, in memory. Their vectors
//! join it as they become known.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use tantivy::directory::RamDirectory;
use tantivy::postings::TermInfo;
use tantivy::schema::{IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::{
    Index, IndexSettings, IndexWriter, InvertedIndexReader, SegmentReader, TantivyDocument,
};

use super::sources::{FIELDS, Field, Listing, links};
use super::terms::{Analyser, TermRole, pair, spelling};
use super::vector::Vector;
use crate::domain::skill::Revision;

/// Not allocated, and far above what we index at once, so that the writer never begins a second
/// segment.
const WRITER_BUDGET: usize = 2 << 30;

pub type IndexError = tantivy::TantivyError;

pub struct Segment {
    readers: Vec<Arc<InvertedIndexReader>>,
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
    /// Indexes at least one skill, each with its revision and its body. They keep their order.
    pub fn build(
        skills: impl Iterator<Item = (Listing, Arc<Revision>, String)>,
    ) -> Result<Self, IndexError> {
        let indexing = TextFieldIndexing::default()
            .set_tokenizer("whitespace")
            .set_fieldnorms(false)
            .set_index_option(IndexRecordOption::WithFreqs);
        let options = TextOptions::default().set_indexing_options(indexing);
        let mut schema = Schema::builder();
        let fields = FIELDS.map(|field| schema.add_text_field(field.name(), options.clone()));
        let directory = RamDirectory::create();
        let index = Index::create(directory.clone(), schema.build(), IndexSettings::default())?;
        let mut writer: IndexWriter = index.writer_with_num_threads(1, WRITER_BUDGET)?;

        let mut analyser = Analyser::new();
        let mut indexed = Vec::new();
        for (listing, revision, body) in skills {
            let (mut document, mut lengths) = (TantivyDocument::new(), [0; FIELDS.len()]);
            for (field, text) in FIELDS.into_iter().zip(listing.texts(&revision.frontmatter, &body))
            {
                let (terms, length) = join_terms(&mut analyser, &text, field);
                document.add_text(fields[field as usize], terms);
                lengths[field as usize] = length;
            }
            writer.add_document(document)?;
            indexed.push(IndexedSkill {
                listing,
                file_count: revision.files.len(),
                lengths,
                links: links(&body),
            });
        }
        writer.commit()?;
        writer.wait_merging_threads()?;

        let [segment] = &index.searchable_segments()?[..] else {
            return Err(IndexError::InternalError("tantivy made more than one segment".to_owned()));
        };
        let segment = SegmentReader::open(segment)?;
        let readers =
            fields.iter().map(|field| segment.inverted_index(*field)).collect::<Result<_, _>>()?;
        let bytes =
            directory.total_mem_usage() + indexed.iter().map(IndexedSkill::bytes).sum::<usize>();
        let vectors = indexed.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { readers, skills: indexed, vectors, bytes: bytes.into() })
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

    /// Passes on the position of each skill that has `term` in `field`, and how often it does.
    pub(super) fn postings(
        &self,
        field: Field,
        term: &str,
        mut found: impl FnMut(usize, u32),
    ) -> Result<(), IndexError> {
        let reader = &self.readers[field as usize];
        reader.terms().get(term)?.map_or(Ok(()), |info| read_postings(reader, &info, &mut found))
    }

    /// The same for each term that starts with `prefix`.
    pub(super) fn postings_from(
        &self,
        field: Field,
        prefix: &str,
        mut found: impl FnMut(usize, u32),
    ) -> Result<(), IndexError> {
        let reader = &self.readers[field as usize];
        // UTF-8 has no such byte, so this sorts after all that start so.
        let end = [prefix.as_bytes(), &[u8::MAX]].concat();
        let mut terms = reader.terms().range().ge(prefix).lt(end).into_stream()?;
        while terms.advance() {
            read_postings(reader, terms.value(), &mut found)?;
        }
        Ok(())
    }
}

fn read_postings(
    reader: &InvertedIndexReader,
    term: &TermInfo,
    found: &mut impl FnMut(usize, u32),
) -> Result<(), IndexError> {
    let mut blocks =
        reader.read_block_postings_from_terminfo(term, IndexRecordOption::WithFreqs)?;
    while !blocks.docs().is_empty() {
        blocks
            .docs()
            .iter()
            .zip(blocks.freqs())
            .for_each(|(&position, &count)| found(position as usize, count));
        blocks.advance();
    }
    Ok(())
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

/// A text's terms with a space after each, and its length in words and bigrams.
fn join_terms(analyser: &mut Analyser, text: &str, field: Field) -> (String, u32) {
    let (mut terms, mut length, mut previous) =
        (String::with_capacity(text.len()), 0, String::new());
    analyser.scan(text, |term| {
        terms.extend([term.text, " "]);
        length += u32::from(matches!(term.role, TermRole::Word | TermRole::Gram));
        if field.has_spellings() && term.role == TermRole::Word {
            terms.extend([&spelling(term.source), " "]);
        }
        if field.has_pairs() && term.role == TermRole::Word {
            if !previous.is_empty() {
                terms.extend([&pair(&previous, term.text), " "]);
            }
            term.text.clone_into(&mut previous);
        }
    });
    (terms, length)
}
