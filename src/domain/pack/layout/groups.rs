//! Bundles that a pack's layout implies: `<id>.skills/` folders, and plugins.
//!
//! Skills are found first, and these only group them, so a wrong manifest cannot hide a skill.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::base::{Diagnostic, DiagnosticCode, Name, text};
use crate::domain::grant::{Bundle, Grant, GrantType};
use crate::domain::pack::files::reach;
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{NodeKind, Tree};
use crate::domain::pack::paths::BUNDLE_FOLDER;
use crate::domain::pack::{Definitions, Entry, LostSkills, paths};
use crate::domain::skill::{SKILL_MD, is_skill_md};

/// The most lost skills that are remembered for one bundle.
const MOST_LOST: usize = 50;

#[derive(Debug)]
pub struct Group {
    pub id: String,
    pub description: Option<String>,
    /// The manifest or the folder that declares it.
    pub origin: String,
    /// The plugin's folder, with its `/`. `None` for an `<id>.skills/` folder.
    pub plugin_root: Option<String>,
    /// Another vendor's plugin, which gives way to every other group of its id.
    pub is_fallback: bool,
    pub members: Vec<Member>,
}

/// One place that a group takes skills from.
#[derive(Debug)]
pub struct Member {
    /// The path that a manifest lists, which must hold a skill.
    pub listed: Option<String>,
    /// The paths of the skills' own files, usable or not.
    pub skills: Vec<String>,
}

/// Every skill that an upload's source has, by the path of its own file.
pub struct Roster<'a> {
    pub scope: &'a Scope,
    paths: Vec<String>,
}

impl<'a> Roster<'a> {
    /// Adds to `skills` one for each place that may hold a skill which did not arrive.
    pub fn new<'s>(tree: &Tree, scope: &'a Scope, skills: impl Iterator<Item = &'s str>) -> Self {
        let broken_links = tree.nodes().iter().filter(|node| match &node.kind {
            NodeKind::Link(_) => reach::target_of(tree, scope, node).is_err(),
            kind => matches!(kind, NodeKind::BrokenLink(_)),
        });
        let broken_links = broken_links.map(|node| node.path.as_str());
        let folders = broken_links.filter(|path| !paths::split(path).1.contains('.'));
        let absent = folders
            .chain(tree.omissions.submodules(""))
            .map(|folder| format!("{folder}/{SKILL_MD}"))
            .chain(tree.omissions.ignored_skills().map(str::to_owned))
            .filter(|path| tree.owner(path).is_none());
        let mut paths: Vec<_> = skills.map(str::to_owned).chain(absent).collect();
        paths.sort();
        Self { scope, paths }
    }

    /// The skills at any depth in a folder.
    pub fn below(&self, folder: &str) -> &[String] {
        let rest = &self.paths[self.paths.partition_point(|path| path.as_str() < folder)..];
        &rest[..rest.partition_point(|path| path.starts_with(folder))]
    }

    /// The same, less those that lie inside another, as samples and test fixtures do.
    pub fn outermost(&self, folder: &str) -> Vec<String> {
        let skills = self.below(folder);
        let places: BTreeSet<_> = skills.iter().map(|path| paths::skill_place(path)).collect();
        let is_nested = |path: &&String| {
            let own = paths::skill_place(path);
            paths::ancestors(path).any(|folder| folder != own && places.contains(folder))
        };
        skills.iter().filter(|path| !is_nested(path)).cloned().collect()
    }

    /// The skill at a path, or those in the folder that it names.
    pub fn at(&self, path: &str) -> Vec<String> {
        match self.below(path).first().filter(|skill| *skill == path) {
            Some(skill) => vec![skill.clone()],
            None => self.outermost(&paths::as_folder(path)),
        }
    }

    /// A group without what the import options leave out. `None` if that is all of it.
    pub fn narrow(&self, mut group: Group) -> Option<Group> {
        let had_skills = group.skills().next().is_some();
        group.members.retain_mut(|member| {
            if member.skills.is_empty() {
                return member
                    .listed
                    .as_ref()
                    .is_some_and(|path| self.scope.takes(&paths::as_folder(path)));
            }
            member.skills.retain(|path| self.scope.takes(paths::skill_place(path)));
            !member.skills.is_empty()
        });
        let is_wanted = match had_skills {
            true => group.skills().next().is_some(),
            false => self.scope.keeps(&group.origin),
        };
        is_wanted.then_some(group)
    }
}

impl Group {
    pub fn is_plugin(&self) -> bool {
        self.plugin_root.is_some()
    }

    pub fn skills(&self) -> impl Iterator<Item = &str> {
        self.members.iter().flat_map(|member| &member.skills).map(String::as_str)
    }
}

pub fn folder_groups(tree: &Tree, roster: &Roster) -> Vec<Group> {
    let folders: BTreeSet<_> = tree
        .nodes()
        .iter()
        .flat_map(|node| paths::ancestors(&node.path))
        .filter(|folder| paths::folder_name(folder).ends_with(BUNDLE_FOLDER))
        .collect();
    let group = |folder: &str| {
        let id =
            paths::folder_name(folder).strip_suffix(BUNDLE_FOLDER).filter(|id| !id.is_empty())?;
        roster.narrow(Group {
            id: id.to_owned(),
            description: None,
            origin: folder.to_owned(),
            plugin_root: None,
            is_fallback: false,
            members: vec![Member { listed: None, skills: roster.below(folder).to_vec() }],
        })
    };
    folders.into_iter().filter_map(group).collect()
}

/// Puts the winner of each id first.
pub fn sort(groups: &mut [Group]) {
    fn key(group: &Group) -> impl Ord {
        (group.is_fallback, paths::precedence(&group.origin))
    }
    groups.sort_by(|a, b| key(a).cmp(&key(b)));
}

/// Adds a bundle for each group. `pack.yaml`'s own bundles keep their ids.
pub fn add_bundles(
    groups: &[Group],
    pack: &Name,
    entries: &[Entry],
    definitions: &mut Definitions,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let by_path: BTreeMap<_, _> = entries.iter().map(|entry| (&entry.path, entry)).collect();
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
            let found: Vec<_> = member.skills.iter().filter_map(|path| by_path.get(path)).collect();
            if let Some(path) = member.listed.as_ref().filter(|_| found.is_empty()) {
                let message = format!(
                    "The plugin `{id}` lists {}, which holds no usable skill. Correct the path.",
                    text::quote(path)
                );
                warn(DiagnosticCode::PluginPathMissing, message);
            }
            found.iter().for_each(|entry| by_name.entry(&entry.name).or_default().push(entry));
        }

        let mut skills = Vec::new();
        for (name, mut copies) in by_name {
            copies.sort_by_key(|entry| paths::precedence(&entry.path));
            if copies.iter().any(|other| other.revision != copies[0].revision) {
                let message = format!(
                    "The bundle `{id}` holds different skills called `{name}`, and takes `{}`. \
                     Rename the others.",
                    copies[0].path
                );
                warn(DiagnosticCode::BundleSkillShadowed, message);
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
            None => {
                let bundle = Bundle { description: group.description.clone(), skills };
                definitions.bundles.insert(id, bundle.into());
            }
        }
    }
}

/// For each id whose winning group should have had more skills, where those were.
pub fn lost_skills(groups: &[Group], entries: &[Entry], wrapper: &str) -> LostSkills {
    let usable: BTreeSet<_> = entries.iter().map(|entry| entry.path.as_str()).collect();
    let mut lost = BTreeMap::new();
    for group in groups {
        let Ok(id) = group.id.parse::<Name>() else { continue };
        let dead = group.members.iter().filter(|member| member.skills.is_empty());
        let dead = dead.filter_map(|member| member.listed.as_deref());
        let places = group.skills().filter(|path| !usable.contains(path)).chain(dead).map(|path| {
            let (folder, name) = paths::split(path);
            let place = if is_skill_md(name) && folder != wrapper { folder } else { path };
            text::clean(place.strip_prefix(wrapper).unwrap_or(place).trim_end_matches('/'), 200)
        });
        let places: BTreeSet<_> = places.collect();
        lost.entry(id).or_insert_with(|| Vec::from_iter(places.into_iter().take(MOST_LOST)));
    }
    lost.retain(|_, places| !places.is_empty());
    lost
}

/// The id of the innermost plugin that holds a path. `None` if several share that folder.
pub fn plugin_of(groups: &[Group], path: &str) -> Option<Name> {
    let in_folder = |folder: &str| -> BTreeSet<_> {
        let here = groups.iter().filter(|group| group.plugin_root.as_deref() == Some(folder));
        here.map(|group| &group.id).collect()
    };
    let ids = paths::ancestors(path).map(in_folder).filter(|ids| !ids.is_empty()).last()?;
    ids.first().filter(|_| ids.len() == 1)?.parse().ok()
}

/// Whether a bundle is one that a group made, and not one of `pack.yaml`'s.
pub fn is_from_layout(bundle: Option<&Arc<Bundle>>) -> bool {
    bundle.is_some_and(|bundle| bundle.skills.iter().all(|grant| grant.path.is_some()))
}
