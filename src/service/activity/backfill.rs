//! Notes the pack versions of what release 0.1.0 froze, which usage by version needs.

use super::ActivityService;
use crate::capacity::Share;
use crate::service::error::Result;
use crate::store;

impl ActivityService {
    pub(super) async fn fill_in_versions(&self, share: &Share) -> Result<()> {
        let mut after = Some(Vec::new());
        while let Some(digest) = after {
            let mut conn = self.database.acquire(share).await?;
            after = store::frozen::fill_in_versions(&mut conn, &digest).await?;
        }
        Ok(())
    }
}
