//! The record of what a worker loaded: events, and what they add up to.

pub mod dsh;
mod event;
mod grouping;
mod markdown;
mod names;
pub mod otlp;
mod room;
mod summary;
mod totals;
mod usage;

pub use event::{Call, Channel, Event, EventKind, Fate, Origin, Touch};
pub use grouping::Grouping;
pub use names::{MOST_NAMES, split_names};
pub use room::{MOST_EVENTS, Room};
pub use summary::{Activity, RecordGap, Reports, Tally};
pub use totals::{ALL_TIME, Facet, Periods, month_of, start_of, times_of};
pub use usage::{CORRELATION, OutcomeCounts, Outcomes, Usage};
