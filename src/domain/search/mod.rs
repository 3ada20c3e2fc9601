//! Finds skills by keyword, and ranks them for a task.
//!
//! Tantivy holds the postings, in immutable segments that collections share. Scoring is ours, so
//! that every statistic is one collection's own and nothing outside it can affect a result.

mod collection;
mod keywords;
mod query;
mod recommend;
mod segment;
mod signals;
mod sources;
mod terms;
#[cfg(test)]
mod tests;

pub use collection::{Collection, Member, SegmentPosition};
pub use keywords::{Found, Hit, Mode};
pub use recommend::Recommendations;
pub use segment::{IndexError, Segment};
pub use signals::Signals;
pub use sources::Listing;
