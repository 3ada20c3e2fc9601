//! About how much memory each kind of cached value keeps alive.

use bytes::Bytes;

use super::bounded::Cached;
use crate::base::{CachedJson, Diagnostic, text};
use crate::domain::delegation::{Catalog, Frozen, Snapshot};
use crate::domain::library::{Finding, Layer, Revocations};
use crate::domain::pack::{Entry, PackVersion};
use crate::domain::skill::Revision;
use crate::store::delegations::DelegationHeader;
use crate::store::workspaces::Workspace;

/// Parsed values take a few times the room of their JSON.
fn parsed(value: &impl serde::Serialize) -> usize {
    4 * text::json(value).len()
}

pub(super) fn of_diagnostic(diagnostic: &Diagnostic) -> usize {
    300 + diagnostic.message.len()
}

pub(super) fn of_entry(entry: &Entry) -> usize {
    let texts = entry.path.len()
        + entry.description.len()
        + entry.when_to_use.as_ref().map_or(0, String::len);
    let analysis = if entry.analysis.is_empty() { 0 } else { 600 + parsed(&entry.analysis) };
    480 + texts
        + analysis
        + 200 * entry.risks.len()
        + entry.diagnostics.iter().map(of_diagnostic).sum::<usize>()
}

pub(super) fn of_layer(layer: &Layer) -> usize {
    let experiments = layer.experiments.iter().map(|it| parsed(&(&it.candidate, &it.agents)));
    parsed(&(&layer.bundles, &layer.agents, &layer.global, &layer.stages, &layer.synonyms))
        + parsed(&layer.glossary)
        + experiments.sum::<usize>()
}

/// A file.
impl Cached for Bytes {
    const IS_COSTLY: bool = false;

    fn bytes(&self) -> usize {
        self.len()
    }
}

/// A skill's body, which keeps its JSON too.
impl Cached for CachedJson<String> {
    const IS_COSTLY: bool = false;

    fn bytes(&self) -> usize {
        2 * self.len()
    }
}

impl Cached for Revision {
    const IS_COSTLY: bool = false;

    fn bytes(&self) -> usize {
        self.files.iter().map(|file| 80 + file.path.len()).sum::<usize>()
            + parsed(&self.frontmatter)
    }
}

impl Cached for Snapshot {
    fn bytes(&self) -> usize {
        2 * self.canonical.len()
    }
}

impl Cached for Catalog {
    fn bytes(&self) -> usize {
        self.entries.iter().map(|entry| 160 + 2 * entry.description.len()).sum()
    }
}

impl Cached for Frozen {
    /// With its snapshot, which it keeps alive even if that has been evicted.
    fn bytes(&self) -> usize {
        self.snapshot.bytes() + 2 * text::json(&self.provenance).len()
    }
}

impl Cached for DelegationHeader {
    fn bytes(&self) -> usize {
        200 + self.run.len()
    }
}

impl Cached for Workspace {
    fn bytes(&self) -> usize {
        200
    }
}

impl Cached for Revocations {
    fn bytes(&self) -> usize {
        self.names.values().chain(self.revisions.values()).map(|reason| 150 + reason.len()).sum()
    }
}

impl Cached for PackVersion {
    fn bytes(&self) -> usize {
        self.entries().iter().map(of_entry).sum::<usize>()
            + parsed(&(&self.definitions, &self.lost_skills))
    }
}

impl Cached for Vec<Finding> {
    fn bytes(&self) -> usize {
        self.iter().map(|finding| 150 + of_diagnostic(&finding.diagnostic)).sum()
    }
}
