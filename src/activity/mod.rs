//! The record of what a worker loaded: events, and what they add up to.

mod event;
mod markdown;
mod summary;

pub use event::{Call, Event, EventKind, Origin, Touch};
pub use summary::{Activity, Tally};
