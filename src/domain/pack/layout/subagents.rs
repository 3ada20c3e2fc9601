//! Reads Claude Code's subagent files as agents.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::Value;

use super::plugins;
use crate::base::{Diagnostic, DiagnosticCode, Limits, Name, text};
use crate::domain::grant::{Agent, Definition, Grant, GrantType, McpServer, Tools};
use crate::domain::pack::files::tree::{Node, Tree};
use crate::domain::pack::options::guessed_encoding;
use crate::domain::pack::{ArchiveError, Definitions, Entry, ImportOptions, paths};
use crate::domain::skill::{Document, Encoding, list_items, skill_name, tool_names};

const FOLDER: &str = "agents";

#[derive(Debug)]
pub struct Subagent {
    pub path: String,
    name: String,
    agent: Agent,
    is_guessed: bool,
}

/// The agent that a subagent file describes. `None` unless its frontmatter has a name and a
/// description, as Claude Code requires.
pub fn subagent_of(document: &Document) -> Option<Agent> {
    document.declared_name.as_ref().filter(|_| document.declares_skill())?;
    let field = |key: &str| document.frontmatter.get(key).unwrap_or(&Value::Null);
    let denied: BTreeSet<_> = tool_names(field("disallowedTools")).collect();
    let allowed: BTreeSet<_> = tool_names(field("tools")).filter(|tool| tool != "*").collect();
    // A server is named, or defined in place under its name.
    let in_place =
        field("mcpServers").as_array().into_iter().flatten().chain([field("mcpServers")]);
    let in_place = in_place.filter_map(Value::as_object).flat_map(|servers| servers.keys());
    let servers = list_items(field("mcpServers")).chain(in_place.map(String::as_str));
    let grant = |written| Grant::new(GrantType::Skill, Some(&*skill_name(written)?)).into();
    Some(Agent {
        description: document.description.clone(),
        system_prompt: Some(document.text[document.body.clone()].to_owned())
            .filter(|prompt| !prompt.is_empty()),
        skills: list_items(field("skills")).filter_map(grant).collect(),
        mcp_servers: servers.map(|id| McpServer { id: id.to_owned(), required: false }).collect(),
        tools: Tools {
            required: allowed.difference(&denied).cloned().collect(),
            denied: denied.into_iter().collect(),
        },
        ..Agent::default()
    })
}

/// The subagent files among some nodes, in order of precedence.
pub fn find<'a>(
    tree: &Tree,
    nodes: impl Iterator<Item = &'a Node>,
    options: &ImportOptions,
    limits: &Limits,
) -> Result<Vec<Subagent>, ArchiveError> {
    let read = |node: &Node| {
        let Some(bytes) = tree.read(node, limits.max_skill_md)? else { return Ok(None) };
        let known = Encoding::known(&bytes, options.encoding);
        let encoding = known.unwrap_or_else(|| Encoding::detect(&bytes));
        let document = Document::parse_as(&bytes, encoding, limits);
        Ok(subagent_of(&document).zip(document.declared_name).map(|(agent, name)| {
            let tidy = Name::tidy(&name).filter(|_| options.tidy_names);
            let name = tidy.map_or(name, |tidy| tidy.to_string());
            Subagent { path: node.path.clone(), name, agent, is_guessed: known.is_none() }
        }))
    };
    let placed = Vec::from_iter(nodes.filter(|node| is_placed(tree, &node.path)));
    let found = placed.into_par_iter().map(read).filter_map(Result::transpose);
    let mut found = found.collect::<Result<Vec<_>, ArchiveError>>()?;
    found.sort_by(|a, b| paths::precedence(&a.path).cmp(&paths::precedence(&b.path)));
    Ok(found)
}

/// An `agents/` folder in a skill is that skill's own affair, unless the skill is a plugin too.
pub fn is_placed(tree: &Tree, path: &str) -> bool {
    let mut folders = paths::ancestors(path).filter(|folder| paths::folder_name(folder) == FOLDER);
    path.ends_with(".md")
        && path.contains(FOLDER)
        && folders.any(|folder| {
            let parent = &folder[..folder.len() - FOLDER.len() - 1];
            tree.owner(path).is_none_or(|skill| {
                skill == parent && plugins::root_of(tree, parent) == Some(parent)
            })
        })
}

pub fn passed_over(count: usize) -> Diagnostic {
    let message = format!(
        "Subagent files that were passed over: {count}. `agents` (--agents) reads them as agents."
    );
    Diagnostic::new(DiagnosticCode::AgentsSkipped, message)
}

impl Subagent {
    /// Adds it to a pack's agents, with the bundle of its `plugin`. Returns what to warn of.
    pub fn add_to(
        self,
        definitions: &mut Definitions,
        plugin: Option<&Name>,
        pack: &Name,
        entries: &[Entry],
    ) -> Vec<Diagnostic> {
        let Self { path, name, mut agent, is_guessed } = self;
        let warning = |code, message: String| {
            Diagnostic::new(code, message).path(&text::clean(&path, paths::LONGEST))
        };
        let fault = match (name.parse::<Name>(), agent.faults().first()) {
            (Err(error), _) => Err(format!("{error}, or pass `tidyNames` (--tidy-names).")),
            (_, Some(fault)) => Err(fault.message.clone()),
            (Ok(id), _) if definitions.agents.contains_key(&id) => {
                Err(format!("The pack has another agent `{id}`, which wins. Rename one of them."))
            }
            (Ok(id), None) => Ok(id),
        };
        let id = match fault {
            Ok(id) => id,
            Err(fault) => {
                let message = format!("No agent was made. {fault}");
                return vec![warning(DiagnosticCode::AgentFileInvalid, message)];
            }
        };

        let mut warnings = Vec::new();
        if is_guessed {
            warnings.push(guessed_encoding(&path));
        }
        let bundle = plugin.and_then(|plugin| definitions.bundles.get(plugin));
        for grant in &mut agent.skills {
            // The plugin's own copy, or the two grants could ask for different skills of one name.
            let mut own = bundle.into_iter().flat_map(|bundle| &bundle.skills);
            if let Some(own) = own.find(|own| own.kind == GrantType::Skill && own.id == grant.id) {
                grant.clone_from(own);
            } else if entries.iter().all(|entry| entry.name.as_str() != grant.id()) {
                let message = format!(
                    "The agent `{id}` names the skill `{}`, which this pack lacks. Its preflight \
                     fails unless another pack has it.",
                    grant.id()
                );
                warnings.push(warning(DiagnosticCode::AgentSkillMissing, message));
            }
        }
        if bundle.is_some_and(|bundle| !bundle.skills.is_empty()) {
            let grant = Grant::new(GrantType::Bundle, plugin.map(Name::as_str));
            agent.skills.push(Grant { pack: Some(pack.clone()), ..grant });
        }
        definitions.agents.insert(id, agent.into());
        warnings
    }
}
