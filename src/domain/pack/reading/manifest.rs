//! Reads what a pack says about itself: `pack.yaml` and `agents/<id>/profile.yml`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text, yaml};
use crate::domain::grant::{Agent, Bundle, Definition, GrantType};
use crate::domain::pack::files::scope::Scope;
use crate::domain::pack::files::tree::{Node, Tree};
use crate::domain::pack::options::guessed_encoding;
use crate::domain::pack::{ArchiveError, Definitions, Entry, version_fault};
use crate::domain::skill::{Encoding, Requirements};

#[derive(Debug, Default)]
pub struct Manifest {
    pub version: Option<String>,
    pub description: Option<String>,
    pub definitions: Definitions,
    /// What it says that each skill needs.
    pub requirements: BTreeMap<Name, Requirements>,
    /// The paths of the files that were read.
    pub files: BTreeSet<String>,
    /// Any error among these refuses the upload, since a half-read agent could widen a grant.
    pub diagnostics: Vec<Diagnostic>,
    path: String,
    /// The keys under `requires` that gave nothing.
    unread: Vec<String>,
    /// The text of the file that is being read, to find lines in.
    source: String,
    /// Of the files that are not in Unicode.
    encoding: Option<Encoding>,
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
    /// Other tools have a key of this name too, so no shape of it is an error.
    #[serde(default)]
    requires: Value,
}

impl Manifest {
    pub fn read(
        tree: &Tree,
        scope: &Scope,
        encoding: Option<Encoding>,
        limits: &Limits,
    ) -> Result<Self, ArchiveError> {
        let mut manifest = Self { encoding, ..Self::default() };
        let in_folder = |top: &str| {
            ["pack.yaml", "pack.yml"].iter().find_map(|name| tree.get(&format!("{top}{name}")))
        };
        // A `subdir` without one of its own has the repository's.
        let top =
            [scope.top(tree), tree.wrapper()].into_iter().find(|top| in_folder(top).is_some());
        let top = top.unwrap_or(scope.top(tree));
        let node = in_folder(top);
        if let Some(node) = node {
            let file: PackYaml = manifest.parse(tree, node, limits)?.unwrap_or_default();
            manifest.path.clone_from(&node.path);
            manifest.version = file.version;
            manifest.description = file
                .description
                .map(|description| text::trim(&description).replace('\0', "\u{fffd}"));
            manifest.definitions.aliases = file.aliases.unwrap_or_default();
            manifest.read_requirements(&file.requires);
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
        manifest.read_profiles(tree, top, limits)?;
        Ok(manifest)
    }

    /// Checks the names that it gives against the pack's skills.
    pub fn check_names(&mut self, entries: &[Entry]) {
        let names: BTreeSet<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
        self.check_aliases(&names);
        let unknown = self.requirements.keys().filter(|name| !names.contains(name.as_str()));
        let keys = text::quote_all(unknown.map(Name::to_string).chain(self.unread.drain(..)));
        if !keys.is_empty() {
            let message = format!(
                "Under `requires`, {keys} has no effect. Give the name of one of this pack's \
                 skills, and under it lists called `skills`, `mcpServers` or `tools`."
            );
            let warning = Diagnostic::new(DiagnosticCode::RequiresUnmatched, message);
            self.diagnostics.push(warning.path(&self.path));
        }
    }

    fn read_requirements(&mut self, by_skill: &Value) {
        for (skill, value) in by_skill.as_object().into_iter().flatten() {
            let declared = Requirements::of(value);
            let name = self.definitions.aliases.get(skill).cloned().or_else(|| skill.parse().ok());
            match name.filter(|_| !declared.is_empty()) {
                Some(name) => self.requirements.entry(name).or_default().extend(&declared),
                // A plain value, as in `node: 18`, is another tool's.
                None if value.is_object() || value.is_array() => self.unread.push(skill.clone()),
                None => {}
            }
        }
    }

    /// Aliases are one step, from a name that no skill has to a name that one has.
    fn check_aliases(&mut self, names: &BTreeSet<&str>) {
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

    fn read_profiles(
        &mut self,
        tree: &Tree,
        top: &str,
        limits: &Limits,
    ) -> Result<(), ArchiveError> {
        // An archive of `agents/` alone looks wrapped in it.
        let folder = match top {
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
        self.files.insert(node.path.clone());
        let Some(bytes) = tree.read(node, limits.max_json)? else {
            let message =
                format!("This must be a plain file of {} at most (--max-json).", limits.max_json);
            self.refuse(&node.path, message);
            return Ok(None);
        };
        let source = Encoding::decode_surely(&bytes, self.encoding).unwrap_or_else(|| {
            self.diagnostics.push(guessed_encoding(&node.path));
            Encoding::detect(&bytes).decode(&bytes)
        });
        self.source = source.into_owned();
        Ok(yaml::parse_pasted(&self.source).unwrap_or_else(|error| {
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
