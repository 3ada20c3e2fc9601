//! Reads what a pack says about itself: `pack.yaml` and `agents/<id>/profile.yml`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::tree::{Node, Tree};
use super::{ArchiveError, Definitions, Entry, version_fault};
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text, yaml};
use crate::domain::grant::{Agent, Bundle, Definition, GrantType};
use crate::domain::skill::Encoding;

#[derive(Debug, Default)]
pub struct Manifest {
    pub version: Option<String>,
    pub description: Option<String>,
    pub definitions: Definitions,
    /// Any error among these refuses the upload, since a half-read agent could widen a grant.
    pub diagnostics: Vec<Diagnostic>,
    path: String,
    /// The text of the file that is being read, to find lines in.
    source: String,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct PackYaml {
    /// The pack is named by the upload, but authors like to say it here too.
    #[serde(rename = "name")]
    _name: Option<String>,
    version: Option<String>,
    description: Option<String>,
    aliases: Option<BTreeMap<String, Name>>,
    bundles: Option<BTreeMap<Name, Bundle>>,
    agents: Option<BTreeMap<Name, Agent>>,
}

impl Manifest {
    pub fn read(tree: &Tree, limits: &Limits) -> Result<Self, ArchiveError> {
        let top = tree.wrapper();
        let mut manifest = Self::default();
        let node =
            ["pack.yaml", "pack.yml"].iter().find_map(|name| tree.get(&format!("{top}{name}")));
        if let Some(node) = node {
            let file: PackYaml = manifest.parse(tree, node, limits)?.unwrap_or_default();
            manifest.path.clone_from(&node.path);
            manifest.version = file.version;
            manifest.description = file
                .description
                .map(|description| text::trim(&description).replace('\0', "\u{fffd}"));
            manifest.definitions.aliases = file.aliases.unwrap_or_default();
            if let Some(fault) = manifest.version.as_deref().and_then(version_fault) {
                manifest.refuse_field(&node.path, "version", &fault);
            }
            for (id, bundle) in file.bundles.unwrap_or_default() {
                manifest.check(&node.path, &format!("bundles.{id}."), &bundle);
                manifest.definitions.bundles.insert(id, bundle.into());
            }
            for (id, agent) in file.agents.unwrap_or_default() {
                manifest.check(&node.path, &format!("agents.{id}."), &agent);
                manifest.definitions.agents.insert(id, agent.into());
            }
        }
        manifest.read_profiles(tree, limits)?;
        Ok(manifest)
    }

    /// Aliases are one step, from a name that no skill has to a name that one has.
    pub fn check_aliases(&mut self, entries: &[Entry]) {
        let names: BTreeSet<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
        let aliases = &self.definitions.aliases;
        for (old, new) in aliases.iter().filter(|(old, new)| old.as_str() != new.as_str()) {
            let alias = text::quote(old);
            let diagnostic = if names.contains(old.as_str()) {
                Diagnostic::new(
                    DiagnosticCode::AliasCollision,
                    format!("The alias {alias} is also a skill's name. Remove the alias."),
                )
            } else if let Some(next) = aliases.get(new.as_str()).filter(|next| *next != new) {
                let message = format!(
                    "The alias {alias} leads to `{new}`, which is an alias too. Point it at \
                     `{next}`."
                );
                Diagnostic::new(DiagnosticCode::AliasChain, message)
            } else if !names.contains(new.as_str()) {
                let message = format!(
                    "The alias {alias} leads to `{new}`, which this pack lacks. Correct or remove \
                     it."
                );
                Diagnostic::new(DiagnosticCode::AliasTargetMissing, message)
            } else {
                continue;
            };
            self.diagnostics.push(diagnostic.path(&self.path));
        }
    }

    fn read_profiles(&mut self, tree: &Tree, limits: &Limits) -> Result<(), ArchiveError> {
        // An archive of `agents/` alone looks wrapped in it.
        let folder = match tree.wrapper() {
            "agents/" if tree.below("agents/agents/").is_empty() => "agents/".to_owned(),
            top => format!("{top}agents/"),
        };
        for node in tree.below(&folder) {
            let Some((id, "profile.yml" | "profile.yaml")) =
                node.path[folder.len()..].split_once('/')
            else {
                continue;
            };
            let agent: Agent = self.parse(tree, node, limits)?.unwrap_or_default();
            self.check(&node.path, "", &agent);
            match id.parse::<Name>() {
                Err(error) => self.refuse(&node.path, format!("{error}. Rename the folder.")),
                Ok(id) if self.definitions.agents.contains_key(&id) => {
                    self.refuse(
                        &node.path,
                        format!("The agent `{id}` is defined twice. Keep one definition."),
                    );
                }
                Ok(id) => drop(self.definitions.agents.insert(id, agent.into())),
            }
        }
        Ok(())
    }

    fn parse<T: DeserializeOwned>(
        &mut self,
        tree: &Tree,
        node: &Node,
        limits: &Limits,
    ) -> Result<Option<T>, ArchiveError> {
        let Some(bytes) = tree.read(node, limits.max_json)? else {
            let message =
                format!("This must be a plain file of {} at most (--max-json).", limits.max_json);
            self.refuse(&node.path, message);
            return Ok(None);
        };
        self.source = Encoding::detect(&bytes).decode(&bytes).into_owned();
        Ok(yaml::parse(&self.source).unwrap_or_else(|error| {
            let message = format!(
                "{}. Correct the file and upload again.",
                error.message.trim_end_matches('.')
            );
            let path = text::clean(&node.path, 1024);
            self.diagnostics.push(
                Diagnostic::new(DiagnosticCode::PackManifestInvalid, message)
                    .path(&path)
                    .line(error.line),
            );
            None
        }))
    }

    fn check(&mut self, path: &str, field: &str, definition: &impl Definition) {
        for fault in definition.faults() {
            self.refuse_field(
                path,
                &format!("{field}{}", fault.path.unwrap_or_default()),
                &fault.message,
            );
        }
        if let Some(position) =
            definition.grants().iter().position(|grant| grant.kind == GrantType::Library)
        {
            self.refuse_field(
                path,
                &format!("{field}skills[{position}]"),
                "A pack cannot grant the whole library. Grant the pack instead.",
            );
        }
    }

    fn refuse_field(&mut self, path: &str, field: &str, message: &str) {
        // Finding a line parses the file again, so only the first few faults get one.
        let line =
            (self.diagnostics.len() < 20).then(|| yaml::line_of(&self.source, field)).flatten();
        self.diagnostics.push(
            Diagnostic::new(DiagnosticCode::PackManifestInvalid, format!("{field}: {message}"))
                .path(&text::clean(path, 1024))
                .line(line),
        );
    }

    fn refuse(&mut self, path: &str, message: String) {
        self.diagnostics.push(
            Diagnostic::new(DiagnosticCode::PackManifestInvalid, message)
                .path(&text::clean(path, 1024)),
        );
    }
}
