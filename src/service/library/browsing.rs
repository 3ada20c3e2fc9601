//! The library as a person looks through it: with what is contested or revoked, and with each
//! skill's background.

use super::LibraryService;
use crate::base::{Digest, Limits, Name};
use crate::domain::grant::Agent;
use crate::domain::library::{GrantLayer, GrantedBy, Library, Lookup};
use crate::service::access::{InWorkspace, can};
use crate::service::common::{Window, blocking};
use crate::service::error::Result;
use crate::store::versions::{self, PastRevision};
use crate::wire::{Page, Paging, SearchOptions};

const MOST_FOUND: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SkillState {
    Contested,
    Revoked,
    Risky,
    NotPortable,
    Manual,
    Copied,
}

pub struct LibraryRow {
    pub name: Name,
    pub description: String,
    pub pack: Name,
    pub states: Vec<SkillState>,
}

/// What a skill's page shows beside the skill itself.
pub struct SkillContext {
    /// Each one's pack, path and revision, the winner first.
    pub copies: Vec<(Name, String, Digest)>,
    /// Each agent that has it, or `None` for the workers that share it.
    pub grants: Vec<(Option<Name>, GrantedBy)>,
    pub history: Vec<PastRevision>,
}

impl LibraryService {
    /// With `text`, the names that hold it, since it may be half typed, and then what search finds.
    pub async fn browse_library(
        &self,
        scope: &InWorkspace<can::Read>,
        text: &str,
        pack: Option<&str>,
        state: Option<SkillState>,
        paging: &Paging,
    ) -> Result<Page<LibraryRow>> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let rows = |name| {
            row(library, name, pack)
                .filter(|row| state.is_none_or(|state| row.states.contains(&state)))
        };
        if text.trim().is_empty() {
            let window = Window::<Name>::new(paging)?;
            let names = library.names().iter().filter(|name| window.admits(name));
            return Ok(window.page(names.filter_map(|name| Some((name.clone(), rows(name)?)))));
        }
        let options = SearchOptions {
            q: text.to_owned(),
            limit: Some(MOST_FOUND),
            pack: pack.map(str::to_owned),
            ..SearchOptions::default()
        };
        let hits = self.search.search_library(scope, options).await?.hits;
        let part = text.trim().to_lowercase().replace(' ', "-");
        let mut named: Vec<_> =
            library.names().iter().filter(|name| name.contains(&part)).collect();
        named.sort_by_key(|name| (!name.starts_with(&part), name.len()));
        let others = hits.iter().map(|hit| &hit.name).filter(|name| !name.contains(&part));
        let items =
            named.into_iter().filter_map(rows).take(MOST_FOUND).chain(others.filter_map(rows));
        Ok(Page { items: items.collect(), next_cursor: None })
    }

    pub async fn list_past_revisions(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &Name,
    ) -> Result<Vec<PastRevision>> {
        Ok(versions::history(
            &mut *self.database.acquire(&scope.share).await?,
            &scope.workspace.chain,
            name,
        )
        .await?)
    }

    pub async fn get_skill_context(
        &self,
        scope: &InWorkspace<can::Read>,
        name: &Name,
    ) -> Result<SkillContext> {
        let library = self.views.get(&scope.share, &scope.workspace).await?.library.clone();
        let copies = library
            .copies(name)
            .map(|copy| (copy.pack.name.clone(), copy.entry.path.clone(), copy.entry.revision))
            .collect();
        let history = self.list_past_revisions(scope, name).await?;
        let (name, limits) = (name.clone(), self.limits);
        Ok(SkillContext {
            copies,
            history,
            grants: blocking(&self.compute, &scope.share, move || {
                grants_of(&library, &name, &limits)
            })
            .await?,
        })
    }
}

fn row(library: &Library, name: &Name, pack: Option<&str>) -> Option<LibraryRow> {
    let skill = match library.lookup_at(name, pack, None) {
        Lookup::Found(skill) => skill,
        Lookup::Contested(tied) => *tied.first()?,
        Lookup::Absent => return None,
    };
    let entry = skill.entry;
    let states = [
        (SkillState::Contested, matches!(library.lookup(name), Lookup::Contested(_))),
        (SkillState::Revoked, library.revocations.withholds(name, &entry.revision)),
        (SkillState::Risky, !entry.risks.is_empty()),
        (SkillState::NotPortable, !entry.portable),
        (SkillState::Manual, !entry.invocation.model_invocable),
        (SkillState::Copied, library.copies(name).nth(1).is_some()),
    ];
    let states = states.into_iter().filter_map(|(state, holds)| holds.then_some(state)).collect();
    Some(LibraryRow {
        name: name.clone(),
        description: entry.description.clone(),
        pack: skill.pack.name.clone(),
        states,
    })
}

fn grants_of(library: &Library, name: &Name, limits: &Limits) -> Vec<(Option<Name>, GrantedBy)> {
    // With no agent, what resolves is what is shared.
    let shared = std::iter::once((None, None, GrantLayer::Global)).chain(
        library.stages().into_iter().map(|stage| (None, Some(stage.as_str()), GrantLayer::Stage)),
    );
    let own =
        library.ids::<Agent>().into_iter().map(|agent| (Some(agent), None, GrantLayer::Agent));
    let mut grants = Vec::new();
    for (agent, stage, layer) in shared.chain(own) {
        let skills = library.resolve(agent.map_or("", Name::as_str), stage, limits).skills;
        let ways = skills
            .into_iter()
            .filter(|granted| granted.skill.entry.name == *name)
            .flat_map(|granted| granted.granted_by);
        grants.extend(ways.filter(|by| by.layer == layer).map(|by| (agent.cloned(), by)));
    }
    grants
}
