//! Reads the `marketplace.json` and `plugin.json` of Claude Code, Codex and Cursor. Nothing is
//! fetched, and no fault refuses the pack.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::groups::{Group, Member, Roster};
use crate::base::{Diagnostic, DiagnosticCode, Limits, text, yaml};
use crate::domain::pack::files::tree::Tree;
use crate::domain::pack::{ArchiveError, paths};
use crate::domain::skill::Encoding;

/// The folders that hold manifests. Of those that describe one plugin, the first wins.
const VENDORS: [&str; 3] = [".claude-plugin", ".codex-plugin", ".cursor-plugin"];

/// A manifest's own path, and what it says.
type Manifest<'a> = (&'a str, Value);

struct Reader<'a> {
    tree: &'a Tree,
    roster: &'a Roster<'a>,
    limits: &'a Limits,
    diagnostics: &'a mut Vec<Diagnostic>,
    groups: Vec<Group>,
    /// The folders of the plugins and the marketplaces that earlier vendors describe.
    plugins_taken: BTreeSet<String>,
    marketplaces_taken: BTreeSet<&'a str>,
}

/// A group for each local plugin.
pub fn plugin_groups(
    tree: &Tree,
    roster: &Roster,
    limits: &Limits,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Group>, ArchiveError> {
    let (groups, plugins_taken, marketplaces_taken) = Default::default();
    let mut reader =
        Reader { tree, roster, limits, diagnostics, groups, plugins_taken, marketplaces_taken };
    VENDORS.into_iter().try_for_each(|vendor| reader.read_vendor(vendor))?;
    Ok(reader.groups.into_iter().filter_map(|group| roster.narrow(group)).collect())
}

/// The nearest folder with a plugin's manifest, at or above `folder`.
pub fn root_of<'a>(tree: &Tree, folder: &'a str) -> Option<&'a str> {
    let is_root = |root: &&str| {
        VENDORS.iter().any(|vendor| !tree.below(&format!("{root}{vendor}/")).is_empty())
    };
    paths::ancestors(folder).filter(is_root).last()
}

impl<'a> Reader<'a> {
    fn read_vendor(&mut self, vendor: &str) -> Result<(), ArchiveError> {
        let taken = std::mem::take(&mut self.marketplaces_taken);
        let marketplaces =
            self.manifests(vendor, "marketplace.json", |root| taken.contains(root))?;
        self.marketplaces_taken = taken.into_iter().chain(marketplaces.keys().copied()).collect();
        let taken = self.plugins_taken.clone();
        let plugins = self.manifests(vendor, "plugin.json", |folder| taken.contains(folder))?;
        let is_fallback = vendor != VENDORS[0];

        for (root, (origin, marketplace)) in &marketplaces {
            let plugin_root = marketplace["metadata"]["pluginRoot"].as_str();
            let plugin_root = plugin_root.and_then(|folder| paths::join(root, folder));
            for listing in marketplace["plugins"].as_array().into_iter().flatten() {
                let folder = self.source_of(listing, [plugin_root.as_deref(), Some(root)], origin);
                let Some(folder) = folder.filter(|folder| !taken.contains(folder)) else {
                    continue;
                };
                let own = plugins.get(folder.as_str()).map_or(&Value::Null, |(_, own)| own);
                // Entries at a marketplace's root share one `skills/`, which their lists divide.
                let members = match folder == *root && !listing["skills"].is_null() {
                    true => self.listed(&folder, &listing["skills"]),
                    false => self.members(&folder, [&own["skills"], &listing["skills"]]),
                };
                self.add(origin, &folder, [listing, own], members, is_fallback);
            }
        }
        for (folder, (origin, own)) in &plugins {
            if !self.plugins_taken.contains(*folder) {
                let members = self.members(folder, [&own["skills"], &Value::Null]);
                self.add(origin, folder, [own, own], members, is_fallback);
            }
        }
        Ok(())
    }

    /// One vendor's manifests of one name, by the folder that each describes.
    fn manifests(
        &mut self,
        vendor: &str,
        file_name: &str,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<BTreeMap<&'a str, Manifest<'a>>, ArchiveError> {
        let mut manifests = BTreeMap::new();
        for node in self.tree.nodes().iter().filter(|node| node.path.ends_with(file_name)) {
            let (folder, name) = paths::split(&node.path);
            if name != file_name || paths::folder_name(folder) != vendor {
                continue;
            }
            let described = folder[..folder.len() - vendor.len() - 1].trim_end_matches('/');
            if is_taken(described) {
                continue;
            }
            let most = self.limits.max_json;
            let fault = match self.tree.read(node, most)?.as_deref().map(parse_json) {
                Some(Ok(value)) if value.is_object() => {
                    manifests.insert(described, (node.path.as_str(), value));
                    continue;
                }
                Some(Ok(_)) => "it is not a JSON object".to_owned(),
                Some(Err(fault)) => fault,
                None => format!("it must be a plain file of {most} at most"),
            };
            let message = format!("No bundle was made from this file: {fault}. Correct it.");
            self.warn(DiagnosticCode::PluginManifestInvalid, &node.path, message);
        }
        Ok(manifests)
    }

    /// The folder of a marketplace's plugin, if it is in the archive.
    fn source_of(
        &mut self,
        listing: &Value,
        mut roots: [Option<&str>; 2],
        origin: &str,
    ) -> Option<String> {
        let name = text::quote(listing["name"].as_str().unwrap_or_default());
        let source = &listing["source"];
        let local =
            if source["source"] == "local" { source["path"].as_str() } else { source.as_str() };
        let Some(local) = local.filter(|local| !local.contains("://")) else {
            let message = format!(
                "The plugin {name} lives elsewhere, and was not fetched. Push it as a pack of its \
                 own."
            );
            self.warn(DiagnosticCode::PluginSourceRemote, origin, message);
            return None;
        };
        // `pluginRoot` is for bare names. A path that starts with a dot most likely starts at the
        // marketplace.
        if local.starts_with('.') {
            roots.reverse();
        }
        let mut folders = roots.into_iter().flatten().filter_map(|root| paths::join(root, local));
        let folder = folders.find(|folder| !self.tree.below(&paths::as_folder(folder)).is_empty());
        if folder.is_none() {
            let message = format!(
                "The plugin {name} has its source at {}, which is not here. Correct the path.",
                text::quote(local)
            );
            self.warn(DiagnosticCode::PluginPathMissing, origin, message);
        }
        folder
    }

    /// `skills/` is always scanned, and the manifests' `lists` add to it.
    fn members(&self, folder: &str, lists: [&Value; 2]) -> Vec<Member> {
        let root = paths::as_folder(folder);
        let usual = format!("{root}skills/");
        let mut skills = self.roster.outermost(&usual);
        if lists.iter().any(|list| !list.is_null()) {
            // An author who sorts skills into folders and lists some does not mean the others.
            skills.retain(|path| path[usual.len()..].matches('/').count() <= 1);
        } else if skills.is_empty() && self.tree.below(&usual).is_empty() {
            skills = self.roster.below(&root).to_vec();
        }
        let mut members = vec![Member { listed: None, skills }];
        members.extend(self.listed(folder, lists[0]));
        if lists[1] != lists[0] {
            members.extend(self.listed(folder, lists[1]));
        }
        members
    }

    fn listed(&self, folder: &str, list: &Value) -> Vec<Member> {
        let items = list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice);
        let member = |item: &Value| match item.as_str().and_then(|path| paths::join(folder, path)) {
            Some(path) => Member { skills: self.roster.at(&path), listed: Some(path) },
            // What cannot be a path in the archive is reported as it is written.
            None => Member { skills: Vec::new(), listed: Some(item.to_string()) },
        };
        items.iter().filter(|_| !list.is_null()).map(member).collect()
    }

    /// Of the `manifests`, the marketplace's listing comes first, and wins.
    fn add(
        &mut self,
        origin: &str,
        folder: &str,
        manifests: [&Value; 2],
        members: Vec<Member>,
        is_fallback: bool,
    ) {
        let field = |name| manifests.iter().find_map(|manifest| manifest[name].as_str());
        self.groups.push(Group {
            id: field("name").unwrap_or(paths::folder_name(folder)).to_owned(),
            description: field("description").map(str::to_owned),
            origin: origin.to_owned(),
            plugin_root: Some(paths::as_folder(folder)),
            is_fallback,
            members,
        });
        self.plugins_taken.insert(folder.to_owned());
    }

    fn warn(&mut self, code: DiagnosticCode, path: &str, message: String) {
        if self.roster.scope.keeps(path) {
            let path = text::clean(path, paths::LONGEST);
            self.diagnostics.push(Diagnostic::new(code, message).path(&path));
        }
    }
}

/// JSON, or failing that YAML, which forgives the trailing commas of a file edited by hand.
pub fn parse_json(bytes: &[u8]) -> Result<Value, String> {
    let text = Encoding::detect(bytes).decode(bytes);
    serde_json::from_str(&text).or_else(|error| yaml::parse(&text).map_err(|_| error.to_string()))
}
