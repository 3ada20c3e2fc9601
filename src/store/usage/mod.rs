//! Usage, from provenances, tallies and the totals made of them. It never reads the timeline.

mod counting;
mod reading;
pub mod totals;

pub use counting::{Sources, UsageQuery};
pub use reading::{list, loads_by_day};
