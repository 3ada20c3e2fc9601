//! Reads a delegation that another system froze as folders: `<name>.skill/` or
//! `input/skills/<name>/`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use serde_json::Value;

use super::finder::Finder;
use super::links;
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text};
use crate::domain::pack::files::archive;
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::Tree;
use crate::domain::pack::layout::plugins::parse_json;
use crate::domain::pack::{ArchiveError, Draft, Entry, paths};
use crate::domain::skill::is_skill_md;

#[derive(Debug, Default)]
pub struct FrozenFolders {
    /// One entry for each name. An error among its diagnostics refuses the whole.
    pub draft: Draft,
    pub on_demand: BTreeSet<Name>,
}

/// One name in `manifest.json`.
struct Listing {
    name: String,
    folder: Option<String>,
    on_demand: bool,
    user_invocable: bool,
}

impl FrozenFolders {
    /// `aliases` are the library's, for the names that it does not have.
    pub fn read(
        input: impl Read,
        aliases: &BTreeMap<String, Name>,
        limits: &Limits,
    ) -> Result<Self, ArchiveError> {
        let (mut tree, scope) = (archive::unpack(input, None, limits)?, Scope::default());
        links::expand(&mut tree, &scope, limits)?;
        let mut frozen = Self::default();
        let listings = frozen.listings(&tree, limits)?;
        let finder = Finder::new(&tree, &scope, aliases, limits);
        let current = |name: &str| aliases.get(name).map_or(name, Name::as_str).to_owned();
        let mut empty: BTreeSet<_> =
            tree.nodes().iter().filter_map(|node| frozen_folder(&node.path)).collect();
        let (mut matched, mut taken) = (BTreeSet::new(), BTreeMap::new());

        for candidate in finder.candidates()? {
            let path = &candidate.skill_md.path;
            match frozen_folder(path) {
                Some(folder)
                    if paths::split(path).0 == folder && is_skill_md(paths::split(path).1) =>
                {
                    empty.remove(folder)
                }
                // A nested skill is part of the one around it.
                Some(_) => continue,
                None => {
                    frozen.note(
                        Diagnostic::new(
                            DiagnosticCode::SkillSkipped,
                            "This is in neither `<name>.skill/` nor `input/skills/`, so it was \
                             left out.",
                        ),
                        path,
                    );
                    continue;
                }
            };
            let verdict = finder.judge(&candidate, candidate.folder, &[])?;
            let name = verdict
                .as_ref()
                .map_or_else(|report| report.name.as_deref(), |(entry, _)| Some(&entry.name))
                .map(current);
            let stem = candidate.folder.trim_end_matches(".skill");
            let is_this = |listing: &Listing| {
                Some(current(&listing.name)) == name
                    || listing.name == stem
                    || listing.folder.as_deref() == Some(candidate.folder)
            };
            let positions: Vec<_> = listings
                .iter()
                .flatten()
                .enumerate()
                .filter(|(_, listing)| is_this(listing))
                .collect();
            matched.extend(positions.iter().map(|(position, _)| *position));
            let listing = positions.first().map(|(_, listing)| *listing);
            match verdict {
                _ if listings.is_some() && listing.is_none() => frozen.note(
                    Diagnostic::new(
                        DiagnosticCode::SkillSkipped,
                        "manifest.json does not list this, so it was left out.",
                    ),
                    path,
                ),
                Err(report) => frozen
                    .draft
                    .diagnostics
                    .extend(report.diagnostics.into_iter().filter(Diagnostic::is_error)),
                Ok((entry, revision)) => {
                    let entry = frozen.adopt(entry, listing, aliases);
                    match taken.insert(entry.name.clone(), entry.revision) {
                        None => frozen.draft.add(entry, revision.into()),
                        Some(other) if other == entry.revision => {}
                        Some(_) => frozen.note(
                            Diagnostic::new(
                                DiagnosticCode::SkillNameConflict,
                                format!(
                                    "Another folder holds a different `{}`. Keep one.",
                                    entry.name
                                ),
                            ),
                            path,
                        ),
                    }
                }
            }
        }

        for folder in empty.into_iter().filter(|_| listings.is_none()) {
            frozen.note(
                Diagnostic::new(
                    DiagnosticCode::SkillNotAvailable,
                    "This folder has no SKILL.md. Add it, or remove the folder.",
                ),
                folder,
            );
        }
        for (_, listing) in listings
            .iter()
            .flatten()
            .enumerate()
            .filter(|(position, _)| !matched.contains(position))
        {
            let message = format!(
                "manifest.json lists {}, and no folder holds it. Add the folder, or an alias if \
                 it was renamed.",
                text::quote(&listing.name)
            );
            frozen.draft.diagnostics.push(
                Diagnostic::new(DiagnosticCode::SkillNotAvailable, message)
                    .skill(&text::clean(&listing.name, 256)),
            );
        }
        frozen.draft.contents = tree.contents;
        Ok(frozen)
    }

    fn adopt(
        &mut self,
        mut entry: Entry,
        listing: Option<&Listing>,
        aliases: &BTreeMap<String, Name>,
    ) -> Entry {
        // A name that came from the folder gives way to the alias of the name that was listed.
        let is_from_folder =
            entry.diagnostics.iter().any(|found| found.code == DiagnosticCode::SkillNameFromFolder);
        let listed =
            listing.filter(|_| is_from_folder).and_then(|listing| aliases.get(&listing.name));
        let alias = aliases.get(entry.name.as_str()).or(listed);
        if let Some(name) = alias {
            (entry.name, entry.portable) = (name.clone(), false);
        }
        if alias.is_some()
            || entry.diagnostics.iter().any(|found| found.code == DiagnosticCode::SkillAliasUsed)
        {
            self.note(
                Diagnostic::new(
                    DiagnosticCode::SkillAliasUsed,
                    format!("Its old name is an alias, so it is frozen as `{}`.", entry.name),
                )
                .skill(&entry.name),
                &entry.path,
            );
        }
        entry.invocation.user_invocable &= listing.is_some_and(|listing| listing.user_invocable);
        if listing.is_some_and(|listing| listing.on_demand) {
            self.on_demand.insert(entry.name.clone());
        }
        entry
    }

    /// `None` if there is no manifest, and every folder counts.
    fn listings(
        &mut self,
        tree: &Tree,
        limits: &Limits,
    ) -> Result<Option<Vec<Listing>>, ArchiveError> {
        let beside_skills: BTreeSet<_> = tree
            .nodes()
            .iter()
            .filter_map(|node| frozen_folder(&node.path))
            .map(|folder| paths::split(folder.trim_end_matches('/')).0)
            .collect();
        let is_manifest = |path: &str| {
            let (folder, file_name) = paths::split(path);
            let is_placed = beside_skills.contains(folder)
                || folder == tree.wrapper()
                || folder.ends_with("input/")
                || folder.ends_with("input/skills/");
            file_name == "manifest.json" && is_placed && frozen_folder(path).is_none()
        };
        // The one nearest the skills is theirs. One further out may describe the whole job.
        let manifests = tree.nodes().iter().filter(|node| is_manifest(&node.path));
        let Some(node) = manifests.max_by_key(|node| {
            (beside_skills.contains(paths::split(&node.path).0), node.path.len())
        }) else {
            return Ok(None);
        };
        let value = match tree.read(node, limits.max_skill)? {
            Some(bytes) => parse_json(&bytes),
            None => Err("it is not a plain file".to_owned()),
        };
        let listings = value.and_then(|value| {
            Listing::all(&value).ok_or_else(|| "it has no `skills` array of names".to_owned())
        });
        Ok(listings
            .map_err(|fault| {
                self.note(
                    Diagnostic::new(
                        DiagnosticCode::ManifestInvalid,
                        format!("It cannot be read: {fault}. Correct or remove it."),
                    ),
                    &node.path,
                )
            })
            .ok())
    }

    fn note(&mut self, diagnostic: Diagnostic, path: &str) {
        self.draft.diagnostics.push(diagnostic.path(&text::clean(path, paths::LONGEST)));
    }
}

impl Listing {
    /// From an array, or from `skills` and `onDemand`. An item is a name, or an object that has
    /// one.
    fn all(manifest: &Value) -> Option<Vec<Self>> {
        let listed =
            manifest.as_array().or(manifest["skills"].as_array())?.iter().map(|item| (item, false));
        let on_demand =
            manifest["onDemand"].as_array().into_iter().flatten().map(|item| (item, true));
        let read = |(item, on_demand): (&Value, bool)| {
            Some(Self {
                name: item.as_str().or(item["name"].as_str()).or(item["id"].as_str())?.to_owned(),
                folder: item["relativeBundle"]
                    .as_str()
                    .map(|folder| paths::folder_name(folder).to_owned()),
                on_demand,
                user_invocable: item["invocation"]["userInvocable"] == true,
            })
        };
        listed.chain(on_demand).map(read).collect()
    }
}

/// The outermost frozen folder that holds a path, with its `/`.
fn frozen_folder(path: &str) -> Option<&str> {
    paths::ancestors(path).find(|folder| {
        let (parent, name) = paths::split(folder.trim_end_matches('/'));
        name.ends_with(".skill") || parent == "input/skills/" || parent.ends_with("/input/skills/")
    })
}
