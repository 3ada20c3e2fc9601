//! The library as a whole: its catalog, its index and its diagnostics.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::LibraryService;
use crate::base::{Diagnostic, DiagnosticCode};
use crate::domain::library::{Finding, IndexMeta};
use crate::service::access::{InWorkspace, can};
use crate::service::common::{Tagged, Window, blocking};
use crate::service::error::Result;
use crate::service::serving::present_catalog;
use crate::store::delegations::count_abandoned_in;
use crate::store::workspaces::{self, Workspace};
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
        let findings = self.findings_in_reach(scope, reach).await?;
        let all =
            findings.iter().flat_map(|(place, found)| found.iter().map(|one| (&place.name, one)));
        let wanted = all.enumerate().filter(|(position, _)| window.admits(position));
        Ok(window.page(wanted.map(|(position, (name, found))| {
            (position, Finding { workspace: name.clone(), ..found.clone() })
        })))
    }

    /// Like `list_diagnostics`, without what a workspace has in common with its parent.
    pub async fn browse_diagnostics(
        &self,
        scope: &InWorkspace<can::Read>,
        reach: Reach,
    ) -> Result<Vec<Finding>> {
        let all = self.findings_in_reach(scope, reach).await?;
        let by_id: HashMap<_, _> = all.iter().map(|(place, found)| (place.id, found)).collect();
        let mut own = Vec::new();
        for (place, found) in &all {
            let above = place.chain.get(1).and_then(|parent| by_id.get(parent));
            let above = above.into_iter().flat_map(|found| found.iter());
            let above: BTreeSet<_> = above.map(|one| (&one.subject, &one.diagnostic)).collect();
            let new = found.iter().filter(|one| !above.contains(&(&one.subject, &one.diagnostic)));
            own.extend(new.map(|one| Finding { workspace: place.name.clone(), ..one.clone() }));
        }
        Ok(own)
    }

    /// Parents come before their children. The findings may name another workspace than their own.
    async fn findings_in_reach(
        &self,
        scope: &InWorkspace<can::Read>,
        reach: Reach,
    ) -> Result<Vec<(Workspace, Arc<Vec<Finding>>)>> {
        let mut places = vec![scope.workspace.clone()];
        if reach.descendants {
            let mut conn = self.database.acquire(&scope.share).await?;
            places = workspaces::subtree(&mut conn, scope.workspace.id).await?;
        }
        let mut findings = Vec::new();
        for place in places {
            let found = self.views.get(&scope.share, &place).await?.findings(self.limits).await?;
            findings.push((place, found));
        }
        let ids = Vec::from_iter(findings.iter().map(|(place, _)| place.id));
        let mut conn = self.database.acquire(&scope.share).await?;
        let counts = count_abandoned_in(&mut conn, &ids).await?;
        for (place, found) in &mut findings {
            if let Some(count) = counts.get(&place.id) {
                Arc::make_mut(found).push(abandoned(place, *count));
            }
        }
        drop(conn);
        // It is the server's, so it is said once.
        if let (Some(trouble), Some((place, found))) =
            (self.search.trouble(&scope.share).await?, findings.first_mut())
        {
            Arc::make_mut(found).push(finding(place, "search", trouble));
        }
        Ok(findings)
    }
}

fn finding(place: &Workspace, subject: &str, diagnostic: Diagnostic) -> Finding {
    let (workspace, subject) = (place.name.clone(), subject.to_owned());
    Finding { diagnostic, workspace, subject, contest: None }
}

fn abandoned(place: &Workspace, count: i64) -> Finding {
    let name = &place.name;
    let message = format!(
        "Delegations that are live, with no lease and no token that still works: {count}. Their \
         orchestrator may have crashed. End them with `skillhold delegation cancel --abandoned -w \
         {name}`, and give new ones `leaseSeconds`."
    );
    finding(place, "delegations", Diagnostic::new(DiagnosticCode::DelegationsAbandoned, message))
}
