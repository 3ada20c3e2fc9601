//! The library as a whole: its catalog, its index, its diagnostics, and word that it has changed.

use std::time::Duration;

use uuid::Uuid;

use super::paging::Window;
use super::serving::present_catalog;
use super::{InWorkspace, Result, Service, Tagged, blocking, can};
use crate::domain::library::{Finding, IndexMeta};
use crate::store;
use crate::wire::{Catalog, CatalogOptions, Page, Paging, Reach};

/// How often a change stream reads its stamp. Streams share the statement that requests use.
const STREAM_POLL: Duration = Duration::from_millis(250);

/// Follows one workspace. It asks as its caller each time, so it ends with the caller's token.
pub struct Follower {
    secret: String,
    workspace: String,
    stamp: Uuid,
}

impl Service {
    pub async fn get_live_catalog(
        &self,
        scope: &InWorkspace<can::Read>,
        options: &CatalogOptions,
    ) -> Result<Tagged<Catalog>> {
        let view = self.replica.views.get(&scope.workspace).await?;
        let Tagged { tag, value } = present_catalog(&*view.catalog().await?, options);
        let complete = view.library.is_complete();
        Ok(Tagged {
            tag: format!("{tag}-{complete}"),
            value: Catalog { complete: Some(complete), ..value },
        })
    }

    pub async fn get_index(&self, scope: &InWorkspace<can::Read>) -> Result<(String, IndexMeta)> {
        let library = self.replica.views.get(&scope.workspace).await?.library.clone();
        blocking(move || library.index()).await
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
                store::workspaces::subtree(&mut *self.conn().await?, scope.workspace.id).await?
            }
            false => vec![scope.workspace.clone()],
        };
        let mut findings = Vec::new();
        for workspace in &workspaces {
            findings.push(self.replica.views.get(workspace).await?.findings(self.limits).await?);
        }
        let numbered = findings.iter().flat_map(|findings| findings.iter()).enumerate();
        Ok(window.page(
            numbered
                .filter(|(position, _)| window.admits(position))
                .map(|(position, found)| (position, found.clone())),
        ))
    }

    /// `last_seen` is the stamp that an earlier stream ended at, so that a change in between is told.
    pub fn follow(
        &self,
        scope: &InWorkspace<can::Read>,
        secret: &str,
        last_seen: Option<&str>,
    ) -> Follower {
        let stamp =
            last_seen.map_or(scope.workspace.stamp, |stamp| stamp.parse().unwrap_or_default());
        Follower { secret: secret.to_owned(), workspace: scope.workspace.name.to_string(), stamp }
    }

    /// Waits for a change, and returns the new stamp. `None` ends the stream.
    pub async fn next_change(&self, follower: &mut Follower) -> Option<Uuid> {
        loop {
            self.stopping.run_until_cancelled(tokio::time::sleep(STREAM_POLL)).await?;
            let stamp = self.stamp_for(&follower.secret, &follower.workspace).await?;
            if std::mem::replace(&mut follower.stamp, stamp) != stamp {
                return Some(stamp);
            }
        }
    }
}

impl Follower {
    pub fn stamp(&self) -> Uuid {
        self.stamp
    }
}
