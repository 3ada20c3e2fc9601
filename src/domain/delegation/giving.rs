//! The rule that a child is never wider than its parent.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::Provenance;
use super::holdings::Holdings;
use crate::base::{Diagnostic, DiagnosticCode, text};
use crate::domain::library::Revocations;

/// Errors about how the library stands to a name now. They do not matter to a child whose parent
/// holds that name, since it gets the parent's revision.
const LIBRARY_FAULTS: [DiagnosticCode; 5] = [
    DiagnosticCode::SkillDuplicateName,
    DiagnosticCode::SkillNameConflict,
    DiagnosticCode::SkillNotAvailable,
    DiagnosticCode::SkillPackRequired,
    DiagnosticCode::SkillRevoked,
];

/// What a child is asked to have.
#[derive(Clone, Copy)]
pub(super) enum Wish<'a> {
    /// These skills, with the parent's MCP servers and tools.
    Skills(&'a BTreeSet<&'a str>),
    /// What an agent resolves to.
    Agent(&'a Provenance),
}

/// As much of a wish as a parent can give.
#[derive(Default)]
pub(super) struct Given {
    pub holdings: Holdings,
    /// The error for each thing that it cannot give, by a phrase that names the thing.
    pub lacks: IndexMap<String, Diagnostic>,
}

impl Holdings {
    pub fn give(&self, wish: Wish, revocations: &Revocations) -> Given {
        let mut given = Given::default();
        given.holdings.denied_tools.clone_from(&self.denied_tools);
        match wish {
            Wish::Skills(names) => {
                names.iter().for_each(|name| self.give_skill(name, revocations, &mut given));
                given.holdings.mcp_servers.clone_from(&self.mcp_servers);
            }
            Wish::Agent(agent) => {
                self.give_skills_of(agent, revocations, &mut given);
                self.give_settings_of(agent, &mut given);
            }
        }
        let Holdings { skills, renamed, .. } = &mut given.holdings;
        renamed.clone_from(&self.renamed);
        renamed.retain(|_, name| skills.contains_key(name));
        given
    }

    fn give_skill(&self, asked: &str, revocations: &Revocations, given: &mut Given) {
        let Some((name, held)) = self.skill(asked) else {
            let error = exceeds("has no skill", asked).skill(&text::clean(asked, 256));
            return given.lack("skill", asked, error);
        };
        match [asked, name].iter().try_for_each(|name| revocations.check(name, &held.revision)) {
            Ok(()) => _ = given.holdings.skills.insert(name.clone(), held.clone()),
            Err(revoked) => given.lack("skill", asked, *revoked),
        }
    }

    fn give_skills_of(&self, agent: &Provenance, revocations: &Revocations, given: &mut Given) {
        for error in agent.diagnostics.iter().filter(|found| found.is_error()) {
            match error.skill.as_deref().filter(|_| error.code.is_any_of(&LIBRARY_FAULTS)) {
                Some(name) if self.skill(name).is_some() => {
                    self.give_skill(name, revocations, given);
                }
                Some(name) => given.lack("skill", name, error.clone()),
                None => _ = given.lacks.insert(error.message.clone(), error.clone()),
            }
        }
        agent.skills.iter().for_each(|skill| self.give_skill(&skill.name, revocations, given));
    }

    fn give_settings_of(&self, agent: &Provenance, given: &mut Given) {
        for id in agent.mcp_servers.iter().map(|server| &server.id) {
            if self.mcp_servers.contains(id) {
                given.holdings.mcp_servers.insert(id.clone());
            } else {
                given.lack("MCP server", id, exceeds("has no MCP server", id));
            }
        }
        for tool in agent.tools.required.iter().filter(|tool| self.denied_tools.contains(*tool)) {
            given.lack("tool", tool, exceeds("is denied the tool", tool));
        }
        given.holdings.denied_tools.extend(agent.tools.denied.iter().cloned());
    }
}

impl Given {
    fn lack(&mut self, kind: &str, name: &str, error: Diagnostic) {
        self.lacks.insert(format!("the {kind} {}", text::quote(name)), error);
    }
}

fn exceeds(lack: &str, name: &str) -> Diagnostic {
    let name = text::quote(name);
    let message = format!("The parent {lack} {name}, so its child cannot have it. Ask for less.");
    Diagnostic::new(DiagnosticCode::ExceedsParent, message)
}
