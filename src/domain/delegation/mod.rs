//! Freezing a resolution, and the rules of a delegation's life.

mod catalog;
mod explain;
mod freeze;
mod render;
mod snapshot;
mod status;

pub use catalog::{Catalog, CatalogEntry};
pub use explain::{Drift, Explanation};
pub use freeze::{Frozen, LARGE_CATALOG};
pub use render::render_load;
pub use snapshot::{Invoker, ManifestSkill, Snapshot};
pub use status::{Observed, Status};

/// The label of a run's `number`th delegation.
pub fn label(number: i32) -> String {
    format!("D-{number:03}")
}

#[cfg(test)]
mod tests;
