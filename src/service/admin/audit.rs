//! Reading the list of changes.

use super::AdminService;
use crate::service::access::{InWorkspace, can};
use crate::service::common::Window;
use crate::service::error::Result;
use crate::store::{self};
use crate::wire::{AuditEntry, AuditFilter, Page, Paging};

impl AdminService {
    pub async fn list_audit(
        &self,
        scope: &InWorkspace<can::Read>,
        filter: AuditFilter,
        paging: &Paging,
    ) -> Result<Page<AuditEntry>> {
        let window = Window::new(paging)?;
        let mut conn = self.pool.acquire().await?;
        let filter = store::audit::Filter {
            workspaces: &scope.workspace_ids(&mut conn, filter.descendants).await?,
            // Only admins may list tokens, so only they see them here.
            with_tokens: scope.principal.may::<can::Administer>(),
            newest_first: filter.newest_first,
            after: window.after,
        };
        Ok(window.page(store::audit::list(&mut conn, filter, window.rows()).await?))
    }
}
