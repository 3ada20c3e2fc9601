//! Small things that every feature uses.

use std::sync::Arc;

use crate::capacity::{Quota, Share};
use crate::service::error::Result;

mod fields;
mod json;
mod outbound;
mod paging;
mod tag;

pub use fields::{check_label, check_text, parse_name, remark};
pub use json::parse_json;
pub use outbound::Outbound;
pub use paging::Window;
pub use tag::{Precondition, Tagged};

/// The reply to a write, and whether the write made something new.
pub struct Written<T> {
    pub is_new: bool,
    pub reply: T,
}

/// Runs `work` off the async threads, once `quota` has room for it.
pub async fn blocking<T: Send + 'static>(
    quota: &Quota,
    share: &Share,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    Ok(Arc::new(quota.acquire(share).await?).run(work).await?)
}

/// The time, as precisely as PostgreSQL keeps it, so that a reply equals what is read back later.
pub fn now() -> chrono::DateTime<chrono::Utc> {
    chrono::SubsecRound::trunc_subsecs(chrono::Utc::now(), 6)
}
