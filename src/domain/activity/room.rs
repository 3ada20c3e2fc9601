//! The limits on what one delegation's record keeps.

use std::collections::HashSet;

use super::event::{Call, Channel, EventKind, Fate, Touch};
use crate::domain::delegation::Snapshot;

/// The rows of a timeline. So many ids of reported events are remembered, too.
pub const MOST_EVENTS: i64 = 1_000_000;
/// The distinct names that the delegation was not granted.
pub const MOST_OUTSIDE_NAMES: usize = 1000;

/// What a record has room for.
pub struct Room<'a> {
    snapshot: &'a Snapshot,
    events: i64,
    outside_names: HashSet<String>,
}

impl<'a> Room<'a> {
    /// Room for so many more `events`, in a record that holds `names` already.
    pub fn new(snapshot: &'a Snapshot, events: i64, names: Vec<String>) -> Self {
        let outside_names = names.into_iter().filter(|name| snapshot.skill(name).is_none());
        Self { snapshot, events, outside_names: outside_names.collect() }
    }

    /// A look is only in the timeline, so it takes none of the room for names.
    pub fn admit_look(&mut self, touch: &mut Touch) {
        if self.events > 0 {
            self.events -= 1;
        } else {
            touch.set_fate(Fate::InTotals);
        }
    }

    /// Decides how much of a touch is stored.
    pub fn admit(&mut self, touch: &mut Touch) {
        let outside = touch.skill().filter(|_| touch.is_outside(self.snapshot));
        let name_fits = outside.is_none_or(|name| {
            self.outside_names.len() < MOST_OUTSIDE_NAMES || self.outside_names.contains(name)
        });
        if self.events > 0 && name_fits {
            self.events -= 1;
            self.outside_names.extend(outside.map(str::to_owned));
        } else if outside.is_none() && touch.skill().is_some() {
            touch.set_fate(Fate::InTotals);
        } else {
            touch.set_fate(Fate::Overflow);
        }
    }
}

impl Call {
    /// The skills that it loaded, and that were not granted.
    pub fn leaks<'a>(&'a self, snapshot: &Snapshot) -> impl Iterator<Item = &'a str> {
        let is_load = self.kind == EventKind::Load && self.channel != Channel::Look;
        let loaded = self.touches.iter().filter(move |touch| is_load && touch.refusal().is_none());
        loaded.filter(|touch| touch.is_outside(snapshot)).filter_map(Touch::skill)
    }
}

impl Touch {
    /// Whether it names a skill that was not granted.
    pub fn is_outside(&self, snapshot: &Snapshot) -> bool {
        self.skill().is_some_and(|name| snapshot.skill(name).is_none())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::Digest;
    use crate::domain::delegation::ManifestSkill;
    use crate::domain::skill::Invocation;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn the_limits_hold_and_a_granted_name_always_counts(
            known in 990..1010_usize,
            events in 0..60_i64,
            numbers in prop::collection::vec(prop::option::of(980..1040_usize), 0..50),
        ) {
            let invocation = Invocation { model_invocable: true, user_invocable: true };
            let name = "granted".parse().unwrap();
            let skill = ManifestSkill::new(name, String::new(), Digest::of(""), invocation);
            let snapshot = Snapshot::new(vec![skill], Vec::new());
            let mut names: HashSet<_> = (0..known).map(|number| number.to_string()).collect();
            let stored = names.iter().cloned().chain(["granted".to_owned()]).collect();
            let (mut room, mut kept) = (Room::new(&snapshot, events, stored), 0);
            for number in numbers {
                let name = number.map_or("granted".to_owned(), |number| number.to_string());
                let mut touch = Touch::new(&name, None, None);
                room.admit(&mut touch);
                let is_new = number.is_some() && !names.contains(&name);
                let fits = kept < events && !(is_new && names.len() >= MOST_OUTSIDE_NAMES);
                prop_assert_eq!(touch.fate() == Fate::Kept, fits);
                prop_assert_eq!(touch.skill().is_some(), fits || number.is_none());
                kept += i64::from(fits);
                names.extend(number.filter(|_| fits).map(|_| name));
            }
        }
    }
}
