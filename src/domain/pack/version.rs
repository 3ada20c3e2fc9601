//! An immutable pack version, as resolution sees it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Analysis, Entry, SkillReport, paths};
use crate::base::{Digest, Name, text};
use crate::domain::grant::{Agent, Bundle, Definition, Grant};
use crate::domain::skill::{FileInfo, listing_digest};

const HEADER: &str = "skillhold-pack-v1";

/// For each bundle that should have had more skills, where those were.
pub type LostSkills = BTreeMap<Name, Vec<String>>;

#[derive(Clone, Debug)]
pub struct PackVersion {
    pub version: String,
    pub digest: Digest,
    /// The folder around everything in the archive, with its `/`, or nothing.
    pub wrapper: String,
    pub definitions: Definitions,
    pub lost_skills: LostSkills,
    /// Sorted by name, with each name's winner first.
    entries: Vec<Entry>,
}

/// What a pack holds besides skills.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Definitions {
    pub aliases: BTreeMap<String, Name>,
    pub bundles: BTreeMap<Name, Arc<Bundle>>,
    pub agents: BTreeMap<Name, Arc<Agent>>,
}

/// What a change adds, changes and removes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Changes {
    pub added: Vec<ChangeItem>,
    pub changed: Vec<ChangeItem>,
    pub removed: Vec<ChangeItem>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
pub struct ChangeItem {
    /// Such as `skill`, `bundle`, `agent` or `alias`.
    pub kind: String,
    pub id: String,
}

impl PackVersion {
    pub fn new(
        version: String,
        digest: Digest,
        wrapper: String,
        definitions: Definitions,
        lost_skills: LostSkills,
        mut entries: Vec<Entry>,
    ) -> Self {
        entries.sort_by(|a, b| {
            (&a.name, paths::precedence(&a.path)).cmp(&(&b.name, paths::precedence(&b.path)))
        });
        Self { version, digest, wrapper, definitions, lost_skills, entries }
    }

    /// The digest of a version that holds these files. They are sorted, and have no wrapper.
    pub(super) fn digest_of(files: &[FileInfo]) -> Digest {
        listing_digest(HEADER, files)
    }

    /// A digest of what was made of the files. Other options, or another release, may make
    /// something else of the same ones.
    pub fn reading(&self) -> Digest {
        let inside = |path: &'_ str| path.strip_prefix(&self.wrapper).unwrap_or(path).to_owned();
        let grants = |grants: &[Grant]| -> Vec<_> {
            let unwrapped =
                |old: &Grant| Grant { path: old.path.as_deref().map(inside), ..old.clone() };
            grants.iter().map(unwrapped).collect()
        };
        let entries = self.entries.iter().map(|entry| {
            let Entry { name, description, when_to_use, invocation, portable, analysis, .. } =
                entry;
            let listing = (name, description, when_to_use, invocation, portable);
            let needs = (&analysis.requires, Vec::from_iter(analysis.missing_files()));
            Digest::of(text::json(&(inside(&entry.path), listing, needs, &analysis.plugins)))
        });
        let Definitions { aliases, bundles, agents } = &self.definitions;
        let bundles = bundles.iter().map(|(id, old)| (id, &old.description, grants(&old.skills)));
        let agents = agents
            .iter()
            .map(|(id, old)| (id, Agent { skills: grants(&old.skills), ..Agent::clone(old) }));
        let definitions = (aliases, Vec::from_iter(bundles), Vec::from_iter(agents));
        Digest::of(text::json(&(Vec::from_iter(entries), definitions, &self.lost_skills)))
    }

    /// Takes an analysis for each entry, in order.
    pub(super) fn set_analysis(
        &mut self,
        analyses: impl Iterator<Item = Analysis>,
        lost_skills: LostSkills,
    ) {
        self.entries.iter_mut().zip(analyses).for_each(|(entry, found)| entry.analysis = found);
        self.lost_skills = lost_skills;
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Every entry of one name, the winner first.
    pub fn copies(&self, name: &str) -> &[Entry] {
        let rest =
            &self.entries[self.entries.partition_point(|entry| entry.name.as_str() < name)..];
        &rest[..rest.partition_point(|entry| entry.name.as_str() == name)]
    }

    /// The entries of one name that differ from its winner.
    pub fn shadowed<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        let copies = self.copies(name);
        copies.iter().filter(move |copy| copy.revision != copies[0].revision)
    }

    /// One entry for each name, in order.
    pub fn winners(&self) -> impl Iterator<Item = &Entry> {
        self.entries.chunk_by(|a, b| a.name == b.name).map(|copies| &copies[0])
    }

    /// An entry's path without the wrapper, whose name often differs from one upload to the next.
    pub fn inner_path<'a>(&self, entry: &'a Entry) -> &'a str {
        entry.path.strip_prefix(&self.wrapper).unwrap_or(&entry.path)
    }

    /// Whether `path` names an entry: by its file or its folder, with or without the wrapper.
    pub fn is_at(&self, entry: &Entry, path: &str) -> bool {
        let Some(path) = paths::normalise(path) else { return false };
        let spellings = [entry.path.as_str(), self.inner_path(entry)];
        spellings
            .iter()
            .any(|full| *full == path || paths::split(full).0.trim_end_matches('/') == path)
    }

    /// The outcome of every `SKILL.md`, in order of path.
    pub fn report(&self, rejected: &[SkillReport]) -> Vec<SkillReport> {
        let names = self.entries.chunk_by(|a, b| a.name == b.name);
        let accepted = names.flat_map(|copies| copies.iter().map(|entry| entry.report(&copies[0])));
        // A rejected skill that kept its last good revision is told of once, as rejected.
        let mut reports: Vec<_> = rejected.iter().cloned().chain(accepted).collect();
        reports.sort_by(|a, b| a.path.cmp(&b.path));
        reports.dedup_by(|a, b| a.path == b.path);
        reports
    }

    /// What differs between two versions. `None` offers nothing.
    pub fn diff(before: Option<&Self>, after: Option<&Self>) -> Changes {
        // Bundles grant shadowed skills by their paths, so a change to one is a change too.
        fn skills(version: Option<&PackVersion>) -> BTreeMap<&Name, Vec<(&str, Digest)>> {
            let names = version.into_iter().flat_map(|version| {
                version.winners().map(move |winner| {
                    let shadowed = version.shadowed(&winner.name);
                    let shadowed = shadowed.map(|copy| (version.inner_path(copy), copy.revision));
                    (&winner.name, std::iter::once(("", winner.revision)).chain(shadowed).collect())
                })
            });
            names.collect()
        }
        let nothing = Definitions::default();
        let [old, new] =
            [before, after].map(|version| version.map_or(&nothing, |version| &version.definitions));
        let mut changes = Changes::default();
        changes.compare("skill", &skills(before), &skills(after));
        changes.compare("bundle", &old.bundles, &new.bundles);
        changes.compare("agent", &old.agents, &new.agents);
        changes.compare("alias", &old.aliases, &new.aliases);
        changes
    }
}

impl Definitions {
    /// Those of every bundle and every agent.
    pub fn grants(&self) -> impl Iterator<Item = &Grant> {
        let of_bundles = self.bundles.values().flat_map(|bundle| bundle.grants());
        of_bundles.chain(self.agents.values().flat_map(|agent| agent.grants()))
    }
}

impl Changes {
    pub fn merge(&mut self, other: Self) {
        for (items, more) in [
            (&mut self.added, other.added),
            (&mut self.changed, other.changed),
            (&mut self.removed, other.removed),
        ] {
            items.extend(more);
            items.sort();
            items.dedup();
        }
    }

    pub fn compare<K: Ord + ToString, V: PartialEq>(
        &mut self,
        kind: &str,
        before: &BTreeMap<K, V>,
        after: &BTreeMap<K, V>,
    ) {
        let item = |id: &K| ChangeItem { kind: kind.to_owned(), id: id.to_string() };
        for (id, value) in after {
            match before.get(id) {
                None => self.added.push(item(id)),
                Some(old) if old != value => self.changed.push(item(id)),
                Some(_) => {}
            }
        }
        self.removed.extend(before.keys().filter(|id| !after.contains_key(id)).map(item));
    }
}

/// Why a string cannot label a version. Labels appear in URLs, so they need no escaping.
pub fn version_fault(version: &str) -> Option<String> {
    let is_valid = version.len() <= 64
        && version.starts_with(|c: char| c.is_ascii_alphanumeric())
        && version.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '_' | '+' | '-'));
    (!is_valid).then(|| {
        format!(
            "{} is not a valid version. Use up to 64 letters, digits and `._+-`, as in `4.1.0`.",
            text::quote(version)
        )
    })
}
