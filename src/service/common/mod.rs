//! Small things that every feature uses.

use crate::service::error::{Error, Result};

mod fields;
mod paging;
mod slots;
mod tag;

pub use fields::{check_label, check_text, parse_name};
pub use paging::Window;
pub use slots::Slots;
pub use tag::{Precondition, Tagged};

/// The reply to a write, and whether the write made something new.
pub struct Written<T> {
    pub is_new: bool,
    pub reply: T,
}

/// Runs hashing, unpacking or resolving off the async threads.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)
}

/// The time, as precisely as PostgreSQL keeps it, so that a reply equals what is read back later.
pub fn now() -> chrono::DateTime<chrono::Utc> {
    chrono::SubsecRound::trunc_subsecs(chrono::Utc::now(), 6)
}
