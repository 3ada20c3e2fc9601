//! What a person wants to know about one skill, besides its text.

use std::collections::HashSet;
use std::sync::Arc;

use super::LibraryService;
use crate::base::{Digest, Limits, Name};
use crate::domain::grant::Agent;
use crate::domain::library::{GrantLayer, GrantedBy, Library, Revocations};
use crate::service::access::{InWorkspace, can};
use crate::service::common::blocking;
use crate::service::error::Result;
use crate::store::workspaces;

/// One skill of a name, in an active pack.
pub struct SkillCopy {
    pub pack: Name,
    pub path: String,
    pub revision: Digest,
}

/// A grant that gives some revision of a name.
pub struct Holding {
    /// The topmost workspace in which it gives this revision.
    pub workspace: Name,
    /// `None` for the workers that share it.
    pub agent: Option<Name>,
    pub by: GrantedBy,
    pub revision: Digest,
}

impl LibraryService {
    /// The winner comes first.
    pub async fn list_copies(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &Name,
    ) -> Result<Vec<SkillCopy>> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let copies = library.copies(name).map(|copy| SkillCopy {
            pack: copy.pack.name.clone(),
            path: copy.entry.path.clone(),
            revision: copy.entry.revision,
        });
        Ok(copies.collect())
    }

    /// Who is granted a name, here and below.
    pub async fn list_holdings(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &Name,
    ) -> Result<Vec<Holding>> {
        let mut conn = self.database.acquire(&scope.share).await?;
        let below = workspaces::defining_subtree(&mut conn, scope.workspace.id).await?;
        drop(conn);
        let (mut holdings, mut seen) = (Vec::new(), HashSet::new());
        for (workspace, _) in below {
            let library = self.views.get(&scope.share, &workspace).await?.library.clone();
            let (name, limits) = (name.clone(), self.limits);
            let find = move || holdings_in(&library, &name, &limits);
            let found = blocking(&self.compute, &scope.share, find).await?;
            holdings.extend(found.into_iter().filter(|Holding { agent, by, revision, .. }| {
                seen.insert((agent.clone(), by.workspace.clone(), by.way(), *revision))
            }));
        }
        Ok(holdings)
    }

    /// All that is withheld here.
    pub async fn get_withheld(&self, scope: &InWorkspace<can::Read>) -> Result<Arc<Revocations>> {
        Ok(self.views.revocations(&scope.share, &scope.workspace).await?)
    }
}

fn holdings_in(library: &Library, name: &Name, limits: &Limits) -> Vec<Holding> {
    // With no agent, what resolves is what is shared.
    let shared = std::iter::once((None, None, GrantLayer::Global)).chain(
        library.stages().into_iter().map(|stage| (None, Some(stage.as_str()), GrantLayer::Stage)),
    );
    let own =
        library.ids::<Agent>().into_iter().map(|agent| (Some(agent), None, GrantLayer::Agent));
    let mut holdings = Vec::new();
    for (agent, stage, layer) in shared.chain(own) {
        let skills = library.resolve(agent.map_or("", Name::as_str), stage, limits).skills;
        let Some(granted) = skills.into_iter().find(|one| one.skill.entry.name == *name) else {
            continue;
        };
        let ways = granted.granted_by.into_iter().filter(|by| by.layer == layer);
        holdings.extend(ways.map(|by| Holding {
            workspace: library.workspace(0).clone(),
            agent: agent.cloned(),
            by,
            revision: granted.skill.entry.revision,
        }));
    }
    holdings
}
