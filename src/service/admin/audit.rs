//! Reading the list of changes.

use super::AdminService;
use crate::service::access::{InWorkspace, can};
use crate::service::common::Window;
use crate::service::error::Result;
use crate::store::audit::{AuditQuery, AuditRow};
use crate::store::{self};
use crate::wire::{AuditEntry, AuditFilter, Page, Paging};

impl AdminService {
    pub async fn list_audit(
        &self,
        scope: &InWorkspace<can::Oversee>,
        filter: AuditFilter,
        paging: &Paging,
    ) -> Result<Page<AuditEntry>> {
        let window = Window::new(paging)?;
        let mut conn = self.database.acquire(&scope.share).await?;
        let filter = AuditQuery {
            workspaces: &scope.workspace_ids(&mut conn, filter.descendants).await?,
            // Only admins may list tokens, so only they see them here.
            with_tokens: scope.principal.may::<can::Administer>(),
            newest_first: filter.newest_first,
            after: window.after,
        };
        let rows = store::audit::list(&mut conn, filter, window.rows()).await?;
        Ok(window.page(rows.into_iter().map(|row| (row.id, row.into()))))
    }

    /// How many entries `list_audit` has on all of its pages.
    pub async fn count_audit(
        &self,
        scope: &InWorkspace<can::Oversee>,
        filter: AuditFilter,
    ) -> Result<usize> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let workspaces = scope.workspace_ids(&mut conn, filter.descendants).await?;
        let with_tokens = scope.principal.may::<can::Administer>();
        Ok(store::audit::count(&mut conn, &workspaces, with_tokens).await? as usize)
    }
}

impl From<AuditRow> for AuditEntry {
    fn from(row: AuditRow) -> Self {
        let AuditRow { at, workspace, actor, action, target, before, after, forced, .. } = row;
        let broken_agents = row.broken_agents.unwrap_or_default().0;
        let [before, after] = [before, after].map(Option::unwrap_or_default);
        Self { at, workspace, actor, action, target, before, after, forced, broken_agents }
    }
}
