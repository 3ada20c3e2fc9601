//! What one term adds to the scores of the skills that have it.

use std::sync::Arc;

use quick_cache::Weighter;

use super::sources::{FIELDS, Field};

/// BM25's usual constant for how soon repeats stop counting.
const K1: f32 = 1.2;

/// In a list of members or of places, none.
pub(super) const ABSENT: u32 = u32::MAX;

/// What one term adds to the score of each member that has it.
pub(super) struct Gains {
    pub all: Box<[Gain]>,
    /// The members for which it counts towards a full match, in order.
    pub listed: Vec<u32>,
    /// Whether it is part of what any member is said to be for.
    pub describes_any: bool,
}

#[derive(Default)]
pub(super) struct Gain {
    pub member: u32,
    /// The fraction of the term's weight that the member gets.
    pub share: f32,
    pub fields: FieldSet,
    /// Where it is only the start of a word.
    pub prefix_fields: FieldSet,
}

#[derive(Clone, Copy, Default)]
pub(super) struct FieldSet(u8);

/// One term's gains, while they are gathered.
pub(super) struct Tally<'a> {
    all: Vec<Gain>,
    /// For each member, its place in `all`.
    slots: &'a mut [u32],
}

/// Weighs gains for a cache.
#[derive(Clone)]
pub(super) struct Scale;

impl<'a> Tally<'a> {
    /// `slots` must be `ABSENT` for each member.
    pub fn new(slots: &'a mut [u32]) -> Self {
        Self { all: Vec::new(), slots }
    }

    /// `None` for a skill that is in a segment, and not in the collection.
    pub fn gain_of(&mut self, member: u32) -> Option<&mut Gain> {
        let slot = self.slots.get_mut(member as usize)?;
        if *slot == ABSENT {
            *slot = self.all.len() as u32;
            self.all.push(Gain { member, ..Gain::default() });
        }
        Some(&mut self.all[*slot as usize])
    }

    /// Leaves the slots empty for the next term.
    pub fn finish(self) -> Gains {
        let Self { mut all, slots } = self;
        for gain in &mut all {
            gain.share /= gain.share + K1;
            slots[gain.member as usize] = ABSENT;
        }
        let mut listed: Vec<_> =
            all.iter().filter(|gain| gain.fields.is_listed()).map(|gain| gain.member).collect();
        listed.sort_unstable();
        let describes = |gain: &Gain| gain.fields.describes() || gain.prefix_fields.describes();
        Gains { describes_any: all.iter().any(describes), all: all.into(), listed }
    }
}

impl FieldSet {
    pub fn add(&mut self, field: Field) {
        self.0 |= 1 << field as u8;
    }

    pub fn describes(self) -> bool {
        self.iter().any(Field::describes)
    }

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

impl<K> Weighter<K, Arc<Gains>> for Scale {
    fn weight(&self, _: &K, gains: &Arc<Gains>) -> u64 {
        (size_of_val(&*gains.all) + size_of_val(&*gains.listed)) as u64
    }
}
