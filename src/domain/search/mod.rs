//! Finds skills by keyword and by meaning, and ranks them for a task.
//!
//! Collections share immutable segments of postings. Every statistic is one collection's own, so
//! that nothing outside it can affect a result.

mod collection;
mod embedding_text;
mod gains;
mod keywords;
mod meaning;
mod postings;
mod query;
mod recommend;
mod scoring;
mod segment;
mod signals;
mod sources;
mod terms;
#[cfg(test)]
mod tests;
mod vector;

pub use collection::{Collection, Member, SegmentPosition};
pub use embedding_text::EmbeddingText;
pub use keywords::{Found, Hit, KeywordSearch, Mode};
pub use meaning::QueryMeaning;
pub use recommend::Recommendations;
pub use segment::Segment;
pub use signals::{Signal, Signals};
pub use sources::Listing;
pub use vector::{MOST_DIMENSIONS, Vector};
