//! Which skills of a segment have each term in one field, and how often.
//!
//! Scoring is ours, and a segment never changes, so sorted arrays are all that is needed. A search
//! library took three times as long to fill, which was most of an import's time.

use indexmap::IndexMap;

#[derive(Default)]
pub(super) struct Postings {
    /// Every term's text, in order.
    texts: String,
    terms: Box<[Term]>,
    /// For each term in turn, the skills that have it.
    positions: Box<[u16]>,
    /// Beside `positions`. A skill stands there several times if one byte cannot count its uses.
    counts: Box<[u8]>,
}

/// Where a term's text and its postings are.
#[derive(Clone, Copy)]
struct Term {
    text_start: u32,
    text_end: u32,
    postings_end: u32,
}

#[derive(Default)]
pub(super) struct PostingsBuilder {
    /// Each term, with how often the present skill has it.
    terms: IndexMap<Box<str>, u32, foldhash::fast::RandomState>,
    /// The present skill's terms, by their places in `terms`.
    present: Vec<usize>,
    /// A term's place, a skill's position and a count.
    postings: Vec<(u32, u16, u8)>,
}

impl PostingsBuilder {
    pub fn add(&mut self, term: &str) {
        let place = self.terms.get_index_of(term);
        let place = place.unwrap_or_else(|| self.terms.insert_full(term.into(), 0).0);
        if self.terms[place] == 0 {
            self.present.push(place);
        }
        self.terms[place] += 1;
    }

    /// The terms since the last call are those of the skill at this position.
    pub fn end_skill(&mut self, position: u16) {
        for place in self.present.drain(..) {
            let left = &mut self.terms[place];
            while *left > 0 {
                let count = u8::try_from(*left).unwrap_or(u8::MAX);
                self.postings.push((place as u32, position, count));
                *left -= u32::from(count);
            }
        }
    }

    pub fn finish(self) -> Postings {
        let mut sizes = vec![0; self.terms.len()];
        self.postings.iter().for_each(|(place, ..)| sizes[*place as usize] += 1);
        let mut in_order = Vec::from_iter(self.terms.keys().map(|text| &**text).zip(0..));
        in_order.sort_unstable();

        // Where each term's next posting goes.
        let (mut next, mut end) = (vec![0; sizes.len()], 0);
        let mut texts = String::with_capacity(in_order.iter().map(|(text, _)| text.len()).sum());
        let terms = in_order.into_iter().map(|(text, place): (&str, usize)| {
            let text_start = texts.len() as u32;
            texts.push_str(text);
            (next[place], end) = (end, end + sizes[place]);
            Term { text_start, text_end: texts.len() as u32, postings_end: end as u32 }
        });
        let terms = terms.collect();
        let (mut positions, mut counts) = (vec![0; end], vec![0; end]);
        for (place, position, count) in self.postings {
            let at = &mut next[place as usize];
            (positions[*at], counts[*at]) = (position, count);
            *at += 1;
        }
        Postings { texts, terms, positions: positions.into(), counts: counts.into() }
    }
}

impl Postings {
    /// Passes on the position of each skill that has `term`, with how often it does.
    pub fn of(&self, term: &str, found: impl FnMut(usize, u32)) {
        if let Ok(place) = self.terms.binary_search_by(|other| self.text(other).cmp(term)) {
            self.read(place, place + 1, found);
        }
    }

    /// The same for each term that starts with `prefix`.
    pub fn of_prefix(&self, prefix: &str, found: impl FnMut(usize, u32)) {
        let first = self.terms.partition_point(|term| self.text(term) < prefix);
        let count = self.terms[first..].partition_point(|it| self.text(it).starts_with(prefix));
        self.read(first, first + count, found);
    }

    pub fn bytes(&self) -> usize {
        let Self { texts, terms, positions, counts } = self;
        texts.len() + size_of_val(&**terms) + size_of_val(&**positions) + counts.len()
    }

    fn text(&self, term: &Term) -> &str {
        &self.texts[term.text_start as usize..term.text_end as usize]
    }

    /// The postings of the terms from the place `first` up to `end`.
    fn read(&self, first: usize, end: usize, mut found: impl FnMut(usize, u32)) {
        let [start, end] = [first, end]
            .map(|place| self.terms[..place].last().map_or(0, |it| it.postings_end as usize));
        for (&position, &count) in self.positions[start..end].iter().zip(&self.counts[start..end]) {
            found(position.into(), count.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn postings_count_what_a_scan_counts(
            skills in vec(vec(("[abé]{1,3}", prop_oneof![1..3_u32, 250..600_u32]), 0..5), 0..6),
            asked in "[abé]{1,2}",
        ) {
            let mut builder = PostingsBuilder::default();
            for (position, terms) in (0..).zip(&skills) {
                terms.iter().for_each(|(term, count)| (0..*count).for_each(|_| builder.add(term)));
                builder.end_skill(position);
            }
            let postings = builder.finish();
            let mut found = vec![[0, 0]; skills.len()];
            postings.of(&asked, |position, count| found[position][0] += count);
            postings.of_prefix(&asked, |position, count| found[position][1] += count);
            for (terms, found) in skills.iter().zip(found) {
                let longer = terms.iter().filter(|(term, _)| term.starts_with(&asked));
                let equal = longer.clone().filter(|(term, _)| *term == asked);
                prop_assert_eq!(found, [equal.map(|it| it.1).sum::<u32>(), longer.map(|it| it.1).sum()]);
            }
        }
    }
}
