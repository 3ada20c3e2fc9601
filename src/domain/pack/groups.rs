//! Bundles that a pack's layout implies: `<id>.skills/` folders, and plugins.
//!
//! Skills are found first, and these only group them, so a wrong manifest cannot hide a skill.

use std::collections::{BTreeMap, BTreeSet};

use super::paths::BUNDLE_FOLDER;
use super::tree::Tree;
use super::{Definitions, Entry, paths};
use crate::base::{Diagnostic, DiagnosticCode, Name, text};
use crate::domain::grant::{Bundle, Grant, GrantType};

#[derive(Debug)]
pub struct Group {
    pub id: String,
    pub description: Option<String>,
    /// The manifest or the folder that declares it.
    pub origin: String,
    pub members: Vec<GroupPath>,
}

/// A path in the archive, with no closing `/`.
#[derive(Debug)]
pub enum GroupPath {
    /// Every skill below a folder, which may be none.
    Below(String),
    /// One skill, or a folder of skills. It must hold something.
    Listed(String),
}

pub fn folder_groups(tree: &Tree) -> impl Iterator<Item = Group> {
    let folders: BTreeSet<_> = tree
        .nodes
        .iter()
        .flat_map(|node| paths::ancestors(&node.path))
        .filter(|folder| paths::folder_name(folder).ends_with(BUNDLE_FOLDER))
        .collect();
    folders.into_iter().filter_map(|folder| {
        let id =
            paths::folder_name(folder).strip_suffix(BUNDLE_FOLDER).filter(|id| !id.is_empty())?;
        let members = vec![GroupPath::Below(folder.trim_end_matches('/').to_owned())];
        Some(Group { id: id.to_owned(), description: None, origin: folder.to_owned(), members })
    })
}

/// Adds a bundle for each group. `pack.yaml`'s own bundles keep their ids.
pub fn add_bundles(
    mut groups: Vec<Group>,
    pack: &Name,
    entries: &[Entry],
    definitions: &mut Definitions,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let mut by_path: Vec<_> = entries.iter().collect();
    by_path.sort_by_key(|entry| &entry.path);
    groups.sort_by(|a, b| paths::precedence(&a.origin).cmp(&paths::precedence(&b.origin)));

    for group in groups {
        let mut warn = |code, message: String| {
            diagnostics.push(
                Diagnostic::new(code, message).path(&text::clean(&group.origin, paths::LONGEST)),
            )
        };
        let id = match group.id.parse::<Name>() {
            Ok(id) => id,
            Err(error) => {
                warn(DiagnosticCode::BundleNameInvalid, format!("No bundle was made: {error}."));
                continue;
            }
        };
        let mut by_name = BTreeMap::<&Name, Vec<&Entry>>::new();
        for member in &group.members {
            let found = member.select(&by_path);
            if let (GroupPath::Listed(path), []) = (member, found) {
                warn(
                    DiagnosticCode::PluginPathMissing,
                    format!(
                        "The plugin `{id}` lists {}, which holds no usable skill. Correct the \
                         path.",
                        text::quote(path)
                    ),
                );
            }
            found.iter().for_each(|entry| by_name.entry(&entry.name).or_default().push(entry));
        }

        let mut skills = Vec::new();
        for (name, mut copies) in by_name {
            copies.sort_by_key(|entry| paths::precedence(&entry.path));
            if copies.iter().any(|other| other.revision != copies[0].revision) {
                warn(
                    DiagnosticCode::BundleSkillShadowed,
                    format!(
                        "The bundle `{id}` holds different skills called `{name}`, and takes \
                         `{}`. Rename the others.",
                        copies[0].path
                    ),
                );
            }
            skills.push(Grant {
                pack: Some(pack.clone()),
                path: Some(copies[0].path.clone()),
                ..Grant::new(GrantType::Skill, Some(name))
            });
        }
        match definitions.bundles.get(&id) {
            Some(first) if first.skills == skills => {}
            Some(_) => warn(
                DiagnosticCode::BundleShadowed,
                format!("The pack has another bundle `{id}`, which wins. Rename one of them."),
            ),
            None => drop(
                definitions
                    .bundles
                    .insert(id, Bundle { description: group.description, skills }.into()),
            ),
        }
    }
}

impl GroupPath {
    fn select<'a>(&self, by_path: &'a [&'a Entry]) -> &'a [&'a Entry] {
        let starting = |prefix: &str| {
            let rest = &by_path[by_path.partition_point(|entry| entry.path.as_str() < prefix)..];
            &rest[..rest.partition_point(|entry| entry.path.starts_with(prefix))]
        };
        let (Self::Below(path) | Self::Listed(path)) = self;
        let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
        let below = starting(&folder);
        if matches!(self, Self::Below(_)) {
            return below;
        }
        let as_file = starting(path).first().filter(|entry| entry.path == *path);
        let as_folder = below.iter().find(|entry| {
            paths::split(&entry.path).0 == folder
                && crate::domain::skill::is_skill_md(paths::split(&entry.path).1)
        });
        as_file.or(as_folder).map_or(below, std::slice::from_ref)
    }
}
