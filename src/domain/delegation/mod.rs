//! Freezing a resolution, and the rules of a delegation's life.

mod catalog;
mod child;
mod counterpart;
mod explain;
mod freeze;
mod giving;
mod holdings;
mod outcome;
mod render;
mod snapshot;
mod status;
mod tree;

pub use catalog::{Catalog, CatalogEntry};
pub use counterpart::Counterpart;
pub use explain::{Drift, Explanation};
pub use freeze::{Frozen, LARGE_CATALOG, Provenance};
pub use outcome::Outcome;
pub use render::render_load;
pub use snapshot::{Invoker, ManifestSkill, Snapshot};
pub use status::{LEASE_EXPIRED, Observed, PARENT_ENDED, Status, Transition, TransitionError};
pub use tree::in_tree_order;

/// The label of a run's `number`th delegation.
pub fn label(number: i32) -> String {
    format!("D-{number:03}")
}

#[cfg(test)]
mod tests;
