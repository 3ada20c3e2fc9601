//! A reader's place among the events.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use chrono::{DateTime, NaiveDate, NaiveTime, Utc};
use uuid::Uuid;

/// And the attempts to deliver them.
pub(in crate::service) const EVENTS_KEPT: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// It names an event by its id, since a position would tell how many events other teams have.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// Nil before the first.
    pub after: Uuid,
    /// No event that follows is from before this day. It keeps a reader of a quiet workspace from
    /// growing old with the last event.
    pub unread_from: NaiveDate,
}

impl Cursor {
    /// For a cursor whose event is not stored: whether just those that are stored follow it.
    pub fn precedes_all_kept(self, now: DateTime<Utc>) -> bool {
        let oldest_kept = now - EVENTS_KEPT;
        // An event that is gone although it is too young was lost in a restore.
        let made_at = self.after.get_timestamp().map_or(0, |time| time.to_unix().0 as i64);
        made_at <= oldest_kept.timestamp()
            && self.unread_from.and_time(NaiveTime::MIN).and_utc() >= oldest_kept
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.after.simple(), self.unread_from)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (after, day) = text.split_once(' ').ok_or(())?;
        Ok(Self { after: after.parse().map_err(drop)?, unread_from: day.parse().map_err(drop)? })
    }
}

#[cfg(test)]
mod tests {
    use chrono::TimeDelta;

    use super::*;

    #[test]
    fn a_cursor_outlives_its_event_only_if_nothing_after_that_can_be_gone() {
        let now = DateTime::from_timestamp(1_800_000_000, 0).unwrap();
        for (event_age, read_ago, is_good) in
            [(90, 0, true), (90, 29, true), (90, 31, false), (5, 0, false)]
        {
            let [made, read] = [event_age, read_ago].map(|days| now - TimeDelta::days(days));
            let id =
                uuid::Builder::from_unix_timestamp_millis(made.timestamp_millis() as u64, &[0; 10]);
            let cursor = Cursor { after: id.into_uuid(), unread_from: read.date_naive() };
            let cursor: Cursor = cursor.to_string().parse().unwrap();
            assert_eq!(cursor.precedes_all_kept(now), is_good, "{event_age} {read_ago}");
        }
    }
}
