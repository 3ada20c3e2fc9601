//! Which stored totals answer a question about usage.

use std::collections::BTreeSet;
use std::ops::Range;

use chrono::{DateTime, Datelike, Days, Months, NaiveDate, NaiveTime, Utc};

use super::Grouping;

/// A grouping for which totals are kept.
///
/// One cannot serve for all. A delegation that loads two skills of a pack counts once for that
/// pack, so the rows of skills do not add up to those of packs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facet {
    Skills,
    Packs,
    Versions,
    Agents,
    People,
}

impl Facet {
    pub const ALL: [Self; 5] =
        [Self::Skills, Self::Packs, Self::Versions, Self::Agents, Self::People];

    /// The one whose rows add up to those of a grouping, if any does.
    pub fn serving(keys: Grouping) -> Option<Self> {
        Self::ALL.into_iter().find(|facet| {
            let kept = facet.keys();
            // Other keys only part the delegations. These say what a row is about.
            let is_alike = match kept.skill {
                true => keys.skill && !keys.version,
                false => (keys.skill, keys.pack, keys.version) == (false, kept.pack, kept.version),
            };
            is_alike
                && kept.agent >= keys.agent
                && kept.stage >= keys.stage
                && kept.person >= keys.person
        })
    }

    pub fn keys(self) -> Grouping {
        let none = Grouping::default();
        match self {
            Self::Skills => Grouping { skill: true, revision: true, pack: true, ..none },
            Self::Packs => Grouping { pack: true, ..none },
            Self::Versions => Grouping { pack: true, version: true, ..none },
            Self::Agents => Grouping { agent: true, stage: true, ..none },
            Self::People => Grouping { person: true, ..none },
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Skills => "skills",
            Self::Packs => "packs",
            Self::Versions => "versions",
            Self::Agents => "agents",
            Self::People => "people",
        }
    }
}

/// A window of time, in parts that do not overlap. Days are those of UTC.
#[derive(Debug, Default)]
pub struct Periods {
    /// To be read from monthly totals.
    pub months: Vec<Range<NaiveDate>>,
    /// To be read from daily totals.
    pub days: Vec<Range<NaiveDate>>,
    /// To be counted from their delegations.
    pub rest: Vec<Range<DateTime<Utc>>>,
}

/// Stands for a window with no bounds.
pub const ALL_TIME: Range<DateTime<Utc>> = DateTime::UNIX_EPOCH
    ..start_of(NaiveDate::from_ymd_opt(9999, 1, 1).expect("it is a valid date"));

impl Periods {
    /// Takes the longest periods that fit in `window`, and hold no `stale` day.
    pub fn of(window: &Range<DateTime<Utc>>, stale: &BTreeSet<NaiveDate>, by_day: bool) -> Self {
        let [since, until] =
            [window.start, window.end].map(|at| at.clamp(ALL_TIME.start, ALL_TIME.end));
        let is_midnight = since.time() == NaiveTime::MIN;
        let (first, end) =
            (since.date_naive() + Days::new((!is_midnight).into()), until.date_naive());
        let mut periods = Self::default();
        if first >= end {
            periods.add_rest(since..until);
            return periods;
        }
        periods.add_rest(since..start_of(first));
        let mut next = first;
        for &day in stale.range(first..end) {
            periods.add_totals(next..day, by_day);
            periods.add_rest(times_of(day));
            next = day + Days::new(1);
        }
        periods.add_totals(next..end, by_day);
        periods.add_rest(start_of(end)..until);
        periods
    }

    fn add_totals(&mut self, Range { start, end }: Range<NaiveDate>, by_day: bool) {
        let first = if start.day() == 1 { start } else { month_of(start).end };
        let months = first..month_of(end).start;
        if by_day || months.is_empty() {
            self.days.push(start..end);
        } else {
            self.days.extend([start..months.start, months.end..end]);
            self.months.push(months);
        }
        self.days.retain(|days| !days.is_empty());
    }

    fn add_rest(&mut self, times: Range<DateTime<Utc>>) {
        match self.rest.last_mut() {
            _ if times.is_empty() => {}
            Some(last) if last.end == times.start => last.end = times.end,
            _ => self.rest.push(times),
        }
    }
}

pub const fn start_of(day: NaiveDate) -> DateTime<Utc> {
    day.and_time(NaiveTime::MIN).and_utc()
}

pub fn times_of(day: NaiveDate) -> Range<DateTime<Utc>> {
    start_of(day)..start_of(day + Days::new(1))
}

pub fn month_of(day: NaiveDate) -> Range<NaiveDate> {
    let first = day - Days::new(day.day0().into());
    first..first + Months::new(1)
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn periods_cover_a_window_once_and_hold_no_stale_day(
            half_days in [0..400_i64, 0..400_i64],
            stale in prop::collection::btree_set(0..200_u64, 0..5),
            by_day: bool,
        ) {
            let first = NaiveDate::from_ymd_opt(2027, 12, 20).unwrap();
            let [since, until] = half_days.map(|n| start_of(first) + TimeDelta::hours(12 * n));
            let stale = stale.into_iter().map(|n| first + Days::new(n)).collect();
            let Periods { months, days, rest } = Periods::of(&(since..until), &stale, by_day);

            prop_assert!(!by_day || months.is_empty());
            prop_assert!(months.iter().all(|it| it.start.day() == 1 && it.end.day() == 1));
            let totals = Vec::from_iter(months.into_iter().chain(days));
            prop_assert!(totals.iter().all(|days| stale.range(days.clone()).next().is_none()));
            let totals = totals.into_iter().map(|days| start_of(days.start)..start_of(days.end));
            let mut parts = Vec::from_iter(totals.chain(rest));
            parts.sort_by_key(|part| part.start);
            let end = parts.iter().try_fold(since, |at, it| (it.start == at).then_some(it.end));
            prop_assert_eq!(end, Some(until.max(since)));
        }
    }
}
