//! The names and descriptions that a model sees on every turn.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Snapshot;
use crate::base::{CachedJson, Digest, Name, text};
use crate::domain::library::{Library, Revocations};

/// The longest description in a catalog, in UTF-16 units, as DeepSeek Harness counts them.
const LONGEST_DESCRIPTION: usize = 500;
const ELLIPSIS: &str = "...";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CatalogEntry {
    pub name: Name,
    /// On one line, and 500 UTF-16 units at most.
    pub description: String,
}

#[derive(Debug)]
pub struct Catalog {
    /// Changes with a name or a description, and not with a body.
    pub digest: Digest,
    pub entries: CachedJson<Vec<CatalogEntry>>,
    pub on_demand_count: usize,
}

impl Catalog {
    pub fn new(entries: Vec<CatalogEntry>, on_demand_count: usize) -> Self {
        let lines: Vec<_> =
            entries.iter().map(|entry| text::json(&(&entry.name, &entry.description))).collect();
        Self { digest: Digest::of(lines.join("\n")), entries: entries.into(), on_demand_count }
    }

    /// A snapshot's model-invocable skills that are not revoked.
    pub fn of(snapshot: &Snapshot, revocations: &Revocations) -> Self {
        let [listed, on_demand] = [&snapshot.skills, &snapshot.on_demand].map(|skills| {
            skills.iter().filter(|skill| {
                skill.invocation.model_invocable
                    && !revocations.withholds(&skill.name, &skill.revision)
            })
        });
        Self::new(
            listed.map(|skill| CatalogEntry::new(&skill.name, &skill.description)).collect(),
            on_demand.count(),
        )
    }

    /// A library's current model-invocable skills that are not revoked.
    pub fn live(library: &Library) -> Self {
        let entries = library.served(library.names(), None).map(|skill| skill.entry);
        let listed = entries.filter(|entry| entry.invocation.model_invocable);
        Self::new(
            listed.map(|entry| CatalogEntry::new(&entry.name, &entry.description)).collect(),
            0,
        )
    }

    pub fn chars(&self) -> usize {
        self.entries.iter().map(CatalogEntry::chars).sum()
    }
}

impl CatalogEntry {
    pub fn new(name: &Name, description: &str) -> Self {
        let mut description = text::one_line(description);
        if description.encode_utf16().count() > LONGEST_DESCRIPTION {
            let mut units = 0;
            let kept = description.chars().take_while(|c| {
                units += c.len_utf16();
                units <= LONGEST_DESCRIPTION - ELLIPSIS.len()
            });
            description = kept.chain(ELLIPSIS.chars()).collect();
        }
        Self { name: name.clone(), description }
    }

    /// The entry as the rendered catalog has it.
    pub fn line(&self) -> String {
        format!("- `{}`: {}\n", self.name, text::escape_markup(&self.description))
    }

    /// What the entry costs on every turn.
    pub fn chars(&self) -> usize {
        self.line().chars().count()
    }
}
