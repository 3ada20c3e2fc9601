//! Finds skills by keyword and by meaning, and ranks them for a task.
//!
//! Tantivy holds the postings, in immutable segments that collections share. Scoring is ours, so
//! that every statistic is one collection's own and nothing outside it can affect a result.

mod collection;
mod embedding_text;
mod gains;
mod keywords;
mod meaning;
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
pub use segment::{IndexError, Segment};
pub use signals::{Signal, Signals};
pub use sources::Listing;
pub use vector::{MOST_DIMENSIONS, Vector};
