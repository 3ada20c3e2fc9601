//! What one process keeps in memory. A restart loses none of it, since all of it is PostgreSQL's.

mod allowance;
mod arms;
mod bounded;
mod content;
mod error;
mod index;
mod resolutions;
mod segments;
mod versions;
mod views;
mod weights;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use arms::{KnownArms, Standing};
pub use bounded::Cache;
pub use content::Content;
pub use error::{Error, Result};
pub use index::{CollectionKey, Index, Indexing};
pub use resolutions::View;
pub use segments::{CollectionPlan, PlannedSkill};
pub use versions::fetch_version;
pub use views::{KnownLayers, Views};

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
