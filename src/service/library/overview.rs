//! The library as a whole: its catalog, its index and its diagnostics.

use super::LibraryService;
use crate::domain::library::{Finding, IndexMeta};
use crate::service::access::{InWorkspace, can};
use crate::service::common::{Tagged, Window, blocking};
use crate::service::error::Result;
use crate::service::serving::present_catalog;
use crate::store;
use crate::wire::{Catalog, CatalogOptions, Page, Paging, Reach};

impl LibraryService {
    pub async fn get_live_catalog(
        &self,
        scope: &InWorkspace<can::Read>,
        options: &CatalogOptions,
    ) -> Result<Tagged<Catalog>> {
        let view = self.views.get(&scope.share, &scope.workspace).await?;
        let Tagged { tag, value } = present_catalog(&*view.catalog().await?, options);
        let complete = view.library.is_complete();
        Ok(Tagged {
            tag: format!("{tag}-{complete}"),
            value: Catalog { complete: Some(complete), ..value },
        })
    }

    pub async fn get_index(&self, scope: &InWorkspace<can::Read>) -> Result<(String, IndexMeta)> {
        let library = self.views.get(&scope.share, &scope.workspace).await?.library.clone();
        blocking(&self.compute, &scope.share, move || library.index()).await
    }

    pub async fn list_diagnostics(
        &self,
        scope: &InWorkspace<can::Read>,
        reach: Reach,
        paging: &Paging,
    ) -> Result<Page<Finding>> {
        let window = Window::<usize>::new(paging)?;
        let workspaces = match reach.descendants {
            true => {
                store::workspaces::subtree(
                    &mut *self.database.acquire(&scope.share).await?,
                    scope.workspace.id,
                )
                .await?
            }
            false => vec![scope.workspace.clone()],
        };
        let mut findings = Vec::new();
        for workspace in &workspaces {
            let view = self.views.get(&scope.share, workspace).await?;
            findings.push((&workspace.name, view.findings(self.limits).await?));
        }
        let all =
            findings.iter().flat_map(|(name, found)| found.iter().map(move |one| (*name, one)));
        let wanted = all.enumerate().filter(|(position, _)| window.admits(position));
        Ok(window.page(wanted.map(|(position, (name, found))| {
            (position, Finding { workspace: name.clone(), ..found.clone() })
        })))
    }
}
