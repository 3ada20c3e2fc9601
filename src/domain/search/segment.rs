//! An immutable inverted index of some skills: one tantivy segment, in memory.

use std::sync::Arc;

use tantivy::directory::RamDirectory;
use tantivy::schema::{IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::{
    Index, IndexSettings, IndexWriter, InvertedIndexReader, SegmentReader, TantivyDocument,
};

use super::sources::{FIELDS, Field, Listing, links};
use super::terms::{Analyser, TermRole, pair};
use crate::domain::skill::Revision;

/// Not allocated, and far above what we index at once, so that the writer never begins a second
/// segment.
const WRITER_BUDGET: usize = 2 << 30;

pub type IndexError = tantivy::TantivyError;

pub struct Segment {
    readers: Vec<Arc<InvertedIndexReader>>,
    pub(super) skills: Vec<IndexedSkill>,
    bytes: usize,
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
                let (terms, length) = join_terms(&mut analyser, &text, field.has_pairs());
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
        Ok(Self { readers, skills: indexed, bytes })
    }

    pub fn skill_count(&self) -> usize {
        self.skills.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Passes on the position of each skill that has `term` in `field`, and how often it does.
    pub(super) fn postings(
        &self,
        field: Field,
        term: &str,
        mut found: impl FnMut(usize, u32),
    ) -> Result<(), IndexError> {
        let reader = &self.readers[field as usize];
        let Some(info) = reader.terms().get(term)? else { return Ok(()) };
        let mut blocks =
            reader.read_block_postings_from_terminfo(&info, IndexRecordOption::WithFreqs)?;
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
}

impl IndexedSkill {
    fn bytes(&self) -> usize {
        let Listing { name, description, when_to_use, path, .. } = &self.listing;
        size_of::<Self>()
            + name.len()
            + description.len()
            + when_to_use.as_ref().map_or(0, String::len)
            + path.len()
            + self.links.len()
    }
}

/// A text's terms with a space after each, and its length in words and bigrams.
fn join_terms(analyser: &mut Analyser, text: &str, with_pairs: bool) -> (String, u32) {
    let (mut terms, mut length, mut previous) =
        (String::with_capacity(text.len()), 0, String::new());
    analyser.scan(text, |term| {
        terms.extend([term.text, " "]);
        length += u32::from(matches!(term.role, TermRole::Word | TermRole::Gram));
        if with_pairs && term.role == TermRole::Word {
            if !previous.is_empty() {
                terms.extend([&pair(&previous, term.text), " "]);
            }
            term.text.clone_into(&mut previous);
        }
    });
    (terms, length)
}
