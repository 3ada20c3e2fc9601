//! Reads `.claude-plugin/marketplace.json` and `plugin.json`. Nothing is fetched, and no fault
//! refuses the pack.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::groups::{Group, GroupPath};
use super::tree::Tree;
use super::{ArchiveError, paths};
use crate::base::{Diagnostic, DiagnosticCode, Limits, text, yaml};
use crate::domain::skill::Encoding;

const FOLDER: &str = ".claude-plugin";

/// A manifest's own path, and what it says.
type Manifest<'a> = (&'a str, Value);

struct Reader<'a> {
    tree: &'a Tree,
    diagnostics: &'a mut Vec<Diagnostic>,
}

/// A group for each local plugin.
pub fn plugin_groups(
    tree: &Tree,
    limits: &Limits,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Group>, ArchiveError> {
    let mut reader = Reader { tree, diagnostics };
    let marketplaces = reader.manifests("marketplace.json", limits)?;
    let plugins = reader.manifests("plugin.json", limits)?;
    let mut listed = BTreeSet::new();
    let mut groups = Vec::new();

    for (root, (origin, marketplace)) in &marketplaces {
        let plugin_root =
            marketplace["metadata"]["pluginRoot"].as_str().and_then(|folder| join(root, folder));
        for listing in marketplace["plugins"].as_array().into_iter().flatten() {
            let Some(folder) =
                reader.source_of(listing, [plugin_root.as_deref(), Some(root)], origin)
            else {
                continue;
            };
            let own = plugins.get(folder.as_str()).map_or(&Value::Null, |(_, own)| own);

            groups.push(reader.group(origin, &folder, listing, own));
            listed.insert(folder);
        }
    }
    let unlisted = plugins.iter().filter(|(folder, _)| !listed.contains(**folder));
    groups.extend(unlisted.map(|(folder, (origin, own))| reader.group(origin, folder, own, own)));
    Ok(groups)
}

impl<'a> Reader<'a> {
    /// The manifests of one name, by the folder that each describes.
    fn manifests(
        &mut self,
        file_name: &str,
        limits: &Limits,
    ) -> Result<BTreeMap<&'a str, Manifest<'a>>, ArchiveError> {
        let mut manifests = BTreeMap::new();
        for node in &self.tree.nodes {
            let (folder, name) = paths::split(&node.path);
            if name != file_name || paths::folder_name(folder) != FOLDER {
                continue;
            }
            let value = match self.tree.read(node, limits.max_json)? {
                Some(bytes) => parse_json(&bytes),
                None => Err(format!("it must be a plain file of {} at most", limits.max_json)),
            };
            let is_object = |value: Value| {
                if value.is_object() {
                    Ok(value)
                } else {
                    Err("it is not a JSON object".to_owned())
                }
            };
            match value.and_then(is_object) {
                Ok(value) => drop(manifests.insert(
                    folder[..folder.len() - FOLDER.len() - 1].trim_end_matches('/'),
                    (node.path.as_str(), value),
                )),
                Err(fault) => self.warn(
                    DiagnosticCode::PluginManifestInvalid,
                    &node.path,
                    format!("No bundle was made from this file: {fault}. Correct it."),
                ),
            }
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
            self.warn(
                DiagnosticCode::PluginSourceRemote,
                origin,
                format!(
                    "The plugin {name} lives elsewhere, and was not fetched. Push it as a pack of \
                     its own."
                ),
            );
            return None;
        };
        // `pluginRoot` is for bare names. A path that starts with a dot most likely starts at the
        // marketplace.
        if local.starts_with('.') {
            roots.reverse();
        }
        let mut folders = roots.into_iter().flatten().filter_map(|root| join(root, local));
        let folder = folders
            .find(|folder| folder.is_empty() || !self.tree.below(&format!("{folder}/")).is_empty());
        if folder.is_none() {
            self.warn(
                DiagnosticCode::PluginPathMissing,
                origin,
                format!(
                    "The plugin {name} has its source at {}, which is not here. Correct the path.",
                    text::quote(local)
                ),
            );
        }
        folder
    }

    /// The marketplace's listing wins over the plugin's own manifest.
    fn group(&mut self, origin: &str, folder: &str, listing: &Value, own: &Value) -> Group {
        let field =
            |name| Some(&listing[name]).filter(|value| !value.is_null()).unwrap_or(&own[name]);
        let members = match field("skills") {
            Value::Null => vec![GroupPath::Below(folder.to_owned())],
            listed => {
                let listed = listed.as_array().map_or(std::slice::from_ref(listed), Vec::as_slice);
                // What cannot be a path in the archive is kept as it is written, and then reported
                // as dead.
                let path = |path: &Value| {
                    path.as_str()
                        .and_then(|path| join(folder, path))
                        .unwrap_or_else(|| path.to_string())
                };
                listed.iter().map(path).map(GroupPath::Listed).collect()
            }
        };
        Group {
            id: field("name").as_str().unwrap_or(paths::folder_name(folder)).to_owned(),
            description: field("description").as_str().map(str::to_owned),
            origin: origin.to_owned(),
            members,
        }
    }

    fn warn(&mut self, code: DiagnosticCode, path: &str, message: String) {
        self.diagnostics
            .push(Diagnostic::new(code, message).path(&text::clean(path, paths::LONGEST)));
    }
}

/// JSON, or failing that YAML, which forgives the trailing commas of a file edited by hand.
pub(super) fn parse_json(bytes: &[u8]) -> Result<Value, String> {
    let text = Encoding::detect(bytes).decode(bytes);
    serde_json::from_str(&text).or_else(|error| yaml::parse(&text).map_err(|_| error.to_string()))
}

/// `None` if the path is absolute, or climbs out of the archive.
fn join(folder: &str, relative: &str) -> Option<String> {
    let mut segments: Vec<_> = folder.split('/').filter(|segment| !segment.is_empty()).collect();
    for segment in relative.trim().split(['/', '\\']) {
        match segment {
            ".." => segments.truncate(segments.len().checked_sub(1)?),
            "." | "" => {}
            segment => segments.push(segment),
        }
    }
    paths::normalise(&segments.join("/")).filter(|_| !relative.starts_with('/'))
}
