//! Times as people and programs write them.

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Utc};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

pub const ADVICE: &str = "a day such as 2026-03-01, or a time such as 2026-03-01T12:00:00Z";

/// A time in RFC 3339, or the start of a day in UTC.
pub fn parse(text: &str) -> Option<DateTime<Utc>> {
    let day = || Some(text.parse::<NaiveDate>().ok()?.and_time(NaiveTime::MIN).and_utc());
    text.parse().ok().or_else(day).filter(|at| (1..=9999).contains(&at.year()))
}

/// The same, for a field that may be left out.
pub fn optional<'de, D: Deserializer<'de>>(field: D) -> Result<Option<DateTime<Utc>>, D::Error> {
    let read = |text: String| parse(&text).ok_or_else(|| Error::custom(format!("give {ADVICE}")));
    Option::deserialize(field)?.map(read).transpose()
}
