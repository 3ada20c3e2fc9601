//! The library as a person looks through it: with what is contested or revoked.

use super::LibraryService;
use crate::base::{Diagnostic, Name};
use crate::domain::glossary::Glossary;
use crate::domain::grant::{Bundle, Grant, GrantType};
use crate::domain::library::{Library, Lookup, NamedDefinition};
use crate::domain::pack::PastRevision;
use crate::service::access::{InWorkspace, can};
use crate::service::error::Result;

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
    /// The pack that wins the name, or all that tie for it.
    pub packs: Vec<Name>,
    pub states: Vec<SkillState>,
}

pub struct Browsed {
    pub rows: Vec<LibraryRow>,
    /// Why search went by keywords alone.
    pub diagnostics: Vec<Diagnostic>,
}

/// What a grant can be narrowed to.
#[derive(Default)]
pub struct GrantChoices {
    /// Each pack that has it, and again with a path for each copy that the pack itself shadows.
    pub copies: Vec<(Name, Option<String>)>,
    /// The revisions that it can pin, newest first.
    pub revisions: Vec<PastRevision>,
    pub is_contested: bool,
}

impl LibraryService {
    /// With `text`, the names that hold it, since it may be half typed, and then what search finds.
    pub async fn browse_library(
        &self,
        scope: &InWorkspace<can::Read>,
        text: &str,
        pack: Option<&str>,
        state: Option<SkillState>,
    ) -> Result<Browsed> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let part = text.trim().to_lowercase().replace(' ', "-");
        let mut names = names_with(library, &part);
        let mut diagnostics = Vec::new();
        if !part.is_empty() {
            let (hits, status) = self.search.rank_for_browsing(scope, text, pack).await?;
            diagnostics = status.diagnostics;
            names.extend(hits.into_iter().filter(|name| !name.contains(&part)));
        }
        let rows = names.iter().filter_map(|name| row(library, name, pack));
        let rows = rows.filter(|row| state.is_none_or(|state| row.states.contains(&state)));
        Ok(Browsed { rows: rows.collect(), diagnostics })
    }

    /// The names alone that hold `part`, with no search.
    pub async fn complete_name(
        &self,
        scope: &InWorkspace<can::Read>,
        part: &str,
    ) -> Result<Vec<LibraryRow>> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        Ok(names_with(library, part).iter().filter_map(|name| row(library, name, None)).collect())
    }

    /// The workspace's glossary, with what its ancestors' add.
    pub async fn get_glossary(&self, scope: &InWorkspace<can::Read>) -> Result<Glossary> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        Ok(Glossary::new(library.layers.iter().map(|layer| &layer.glossary)))
    }

    /// The choices for each of `grants`, in their order.
    pub async fn list_grant_choices(
        &self,
        scope: &InWorkspace<can::Read>,
        grants: &[Grant],
    ) -> Result<Vec<GrantChoices>> {
        let library = &self.views.get(&scope.share, &scope.workspace).await?.library;
        let names = grants.iter().filter(|grant| grant.id().parse::<Name>().is_ok()).map(Grant::id);
        let history = self.list_past_revisions(scope, &Vec::from_iter(names)).await?;
        let choices = |grant: &Grant| match grant.kind {
            GrantType::Skill => skill_choices(library, grant.id(), &history),
            GrantType::Bundle => bundle_choices(library, grant.id()),
            GrantType::Pack | GrantType::Library => GrantChoices::default(),
        };
        Ok(grants.iter().map(choices).collect())
    }
}

/// Those that start with `part` come first, and then the shortest.
fn names_with(library: &Library, part: &str) -> Vec<Name> {
    let mut names: Vec<_> =
        library.names().iter().filter(|name| name.contains(part)).cloned().collect();
    if !part.is_empty() {
        names.sort_by_key(|name| (!name.starts_with(part), name.len()));
    }
    names
}

fn row(library: &Library, name: &Name, pack: Option<&str>) -> Option<LibraryRow> {
    let tied = match library.lookup_at(name, pack, None) {
        Lookup::Contested(tied) => tied,
        other => vec![other.found()?],
    };
    let entry = tied.first()?.entry;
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
        packs: tied.iter().map(|skill| skill.pack.name.clone()).collect(),
        states,
    })
}

fn skill_choices(library: &Library, name: &str, history: &[PastRevision]) -> GrantChoices {
    let mut copies = Vec::new();
    for (pack, version) in library.nameable().filter(|(_, all)| !all.copies(name).is_empty()) {
        let paths = version.shadowed(name).map(|other| Some(version.inner_path(other).to_owned()));
        copies.extend([None].into_iter().chain(paths).map(|path| (pack.name.clone(), path)));
    }
    let pinnable = history.iter().filter(|past| past.name.as_str() == name && past.was_active);
    GrantChoices {
        copies,
        revisions: pinnable.cloned().collect(),
        is_contested: matches!(library.lookup(name), Lookup::Contested(_)),
    }
}

fn bundle_choices(library: &Library, id: &str) -> GrantChoices {
    let holders = library
        .nameable()
        .filter(|(_, version)| Bundle::in_pack(&version.definitions).contains_key(id));
    GrantChoices {
        copies: holders.map(|(pack, _)| (pack.name.clone(), None)).collect(),
        revisions: Vec::new(),
        is_contested: library.definition::<Bundle>(id).is_err(),
    }
}
