//! Which skills of a segment have each term in one field, and how often.
//!
//! Scoring is ours, and a segment never changes, so sorted arrays are all that is needed. A search
//! library is much slower to fill, and filling is the longest part of an import.

use std::hash::BuildHasher;

use indexmap::IndexSet;

/// How many terms each entry of `Postings::heads` stands for.
const BLOCK: usize = 16;

pub(super) struct Postings {
    filter: BloomFilter,
    /// The start of each block's first term. It is small enough to stay in the processor's cache,
    /// so a look-up reads little of the rest.
    heads: Box<[u64]>,
    /// Every term's text, in order.
    texts: Box<str>,
    /// Where each term's text starts, and then where the last ends.
    text_starts: Box<[u32]>,
    /// The same for their postings.
    starts: Box<[u32]>,
    /// For each term in turn, the skills that have it.
    positions: Box<[u16]>,
    /// Beside `positions`. A skill stands there several times if one byte cannot count its uses.
    counts: Box<[u8]>,
}

/// Rules out most absent terms with one read of memory, at a byte for each term. A query's terms
/// are sought in every field of every segment, and most are in few of them.
struct BloomFilter(Box<[u64]>);

#[derive(Default)]
pub(super) struct PostingsBuilder {
    terms: IndexSet<Box<str>, foldhash::fast::RandomState>,
    /// Places in `terms`, by the numbers that words came with. It saves looking each up again.
    places: Vec<Option<u32>>,
    /// Beside `terms`, how often the present skill has each.
    counts: Vec<u32>,
    /// The places of the present skill's terms.
    present: Vec<u32>,
    /// A term's place, a skill's position and a count.
    postings: Vec<(u32, u16, u8)>,
}

impl PostingsBuilder {
    /// Terms that come with one `number` must be the same.
    pub fn add(&mut self, term: &str, number: Option<u32>) {
        let Self { terms, places, counts, present, .. } = self;
        let mut look_up = || {
            let place =
                terms.get_index_of(term).unwrap_or_else(|| terms.insert_full(term.into()).0);
            counts.resize(terms.len(), 0);
            place as u32
        };
        let place = match number.map(|number| number as usize) {
            Some(number) => {
                places.resize(places.len().max(number + 1), None);
                *places[number].get_or_insert_with(look_up)
            }
            None => look_up(),
        };
        let count = &mut counts[place as usize];
        present.extend((*count == 0).then_some(place));
        *count += 1;
    }

    /// The terms since the last call are those of the skill at this position.
    pub fn end_skill(&mut self, position: u16) {
        for place in self.present.drain(..) {
            let left = &mut self.counts[place as usize];
            while *left > 0 {
                let count = u8::try_from(*left).unwrap_or(u8::MAX);
                self.postings.push((place, position, count));
                *left -= u32::from(count);
            }
        }
    }

    pub fn finish(self) -> Postings {
        let mut sizes = vec![0; self.terms.len()];
        self.postings.iter().for_each(|(place, ..)| sizes[*place as usize] += 1);
        let mut in_order = Vec::from_iter(self.terms.iter().map(|text| &**text).zip(0_usize..));
        in_order.sort_unstable();

        let heads = in_order.iter().step_by(BLOCK).map(|(text, _)| head_of(text)).collect();
        // Where each term's next posting goes.
        let (mut next, mut end) = (vec![0; sizes.len()], 0);
        let (mut texts, mut text_starts, mut starts) = (String::new(), vec![0], vec![0]);
        for (text, place) in in_order {
            texts.push_str(text);
            (next[place], end) = (end, end + sizes[place]);
            text_starts.push(texts.len() as u32);
            starts.push(end as u32);
        }
        let (mut positions, mut counts) = (vec![0; end], vec![0; end]);
        for (place, position, count) in self.postings {
            let at = &mut next[place as usize];
            (positions[*at], counts[*at]) = (position, count);
            *at += 1;
        }
        Postings {
            filter: BloomFilter::of(self.terms.iter().map(|text| &**text)),
            heads,
            texts: texts.into(),
            text_starts: text_starts.into(),
            starts: starts.into(),
            positions: positions.into(),
            counts: counts.into(),
        }
    }
}

impl Postings {
    /// Passes on the position of each skill that has `term`, with how often it does.
    pub fn of(&self, term: &str, found: impl FnMut(usize, u32)) {
        if !self.filter.may_have(term) {
            return;
        }
        let place = self.count_before(term);
        if self.text(place) == Some(term) {
            self.read(place, place + 1, found);
        }
    }

    /// The same for each term that starts with `prefix`.
    pub fn of_prefix(&self, prefix: &str, found: impl FnMut(usize, u32)) {
        let first = self.count_before(prefix);
        let terms = (first..).map_while(|place| self.text(place));
        self.read(first, first + terms.take_while(|term| term.starts_with(prefix)).count(), found);
    }

    pub fn bytes(&self) -> usize {
        let Self { filter, heads, texts, starts, positions, counts, .. } = self;
        let of_terms = size_of_val(&**heads) + texts.len() + 2 * size_of_val(&**starts);
        size_of_val(&*filter.0) + of_terms + size_of_val(&**positions) + counts.len()
    }

    fn text(&self, place: usize) -> Option<&str> {
        let end = *self.text_starts.get(place + 1)?;
        Some(&self.texts[self.text_starts[place] as usize..end as usize])
    }

    /// How many terms sort before this one, by bisection.
    fn count_before(&self, term: &str) -> usize {
        let head = head_of(term);
        let mut low = BLOCK * self.heads.partition_point(|other| *other < head).saturating_sub(1);
        let mut high = BLOCK * self.heads.partition_point(|other| *other <= head);
        while low < high {
            let middle = low.midpoint(high);
            match self.text(middle).is_some_and(|other| other < term) {
                true => low = middle + 1,
                false => high = middle,
            }
        }
        low
    }

    /// The postings of the terms from the place `first` up to `end`.
    fn read(&self, first: usize, end: usize, mut found: impl FnMut(usize, u32)) {
        let [start, end] = [first, end].map(|place| self.starts[place] as usize);
        for (&position, &count) in self.positions[start..end].iter().zip(&self.counts[start..end]) {
            found(position.into(), count.into());
        }
    }
}

impl BloomFilter {
    fn of<'a>(terms: impl ExactSizeIterator<Item = &'a str>) -> Self {
        let mut filter = Self(vec![0; terms.len() / 8 + 1].into());
        for term in terms {
            let (word, bits) = filter.bits_of(term);
            filter.0[word] |= bits;
        }
        filter
    }

    fn may_have(&self, term: &str) -> bool {
        let (word, bits) = self.bits_of(term);
        self.0[word] & bits == bits
    }

    /// Three bits, all in one word.
    fn bits_of(&self, term: &str) -> (usize, u64) {
        let hash = foldhash::quality::FixedState::default().hash_one(term);
        let bits = [40, 48, 56].iter().fold(0, |bits, shift| bits | 1 << (hash >> shift & 63));
        ((hash as u32 % self.0.len() as u32) as usize, bits)
    }
}

/// A term's first eight bytes, as a number that sorts as they do.
fn head_of(term: &str) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|at| term.as_bytes().get(at).copied().unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    /// Many share their first eight bytes, so several blocks may have one head.
    const TERM: &str = "(abababab)?[abé]{1,3}";

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn postings_count_what_a_scan_counts(
            skills in vec(vec((TERM, prop_oneof![9 => 1..3_u32, 1 => 250..600_u32]), 0..40), 0..6),
            asked in TERM,
        ) {
            let mut builder = PostingsBuilder::default();
            for (position, terms) in (0..).zip(&skills) {
                for (term, count) in terms {
                    (0..*count).for_each(|_| builder.add(term, None));
                }
                builder.end_skill(position);
            }
            let postings = builder.finish();
            let mut found = vec![[0, 0]; skills.len()];
            postings.of(&asked, |position, count| found[position][0] += count);
            postings.of_prefix(&asked, |position, count| found[position][1] += count);
            for (terms, found) in skills.iter().zip(found) {
                let longer = terms.iter().filter(|(term, _)| term.starts_with(&asked));
                let equal = longer.clone().filter(|(term, _)| *term == asked);
                prop_assert_eq!(found[0], equal.map(|(_, count)| count).sum::<u32>());
                prop_assert_eq!(found[1], longer.map(|(_, count)| count).sum::<u32>());
            }
        }
    }
}
