//! What a child delegation gets, which is never more than its parent has.

use std::collections::{BTreeMap, BTreeSet};

use super::freeze::{Provenance, measure_catalog};
use super::{Forgone, Frozen, Snapshot};
use crate::base::{Diagnostic, DiagnosticCode, Name, text};
use crate::domain::library::EffectiveSkill;

/// Errors about how the library stands to a name now. They do not matter to a child whose parent
/// holds that name, since it gets the parent's revision.
const LIBRARY_FAULTS: [DiagnosticCode; 5] = [
    DiagnosticCode::SkillDuplicateName,
    DiagnosticCode::SkillNameConflict,
    DiagnosticCode::SkillNotAvailable,
    DiagnosticCode::SkillPackRequired,
    DiagnosticCode::SkillRevoked,
];

impl Frozen {
    /// A candidate's freeze, with a record of what it lacks of the control's.
    pub fn in_place_of(mut self, control: &Self) -> Self {
        let (ours, theirs) = (&self.provenance, &control.provenance);
        let denied = |one: &Provenance| BTreeSet::from_iter(one.tools.denied.iter().cloned());
        self.provenance.forgone = Forgone {
            skills: &theirs.spellings() - &ours.spellings(),
            mcp_servers: &theirs.server_ids() - &ours.server_ids(),
            tools: &denied(ours) - &denied(theirs),
        };
        Self::seal(self.snapshot, self.provenance)
    }

    /// A child with these of its skills, and all of its other capabilities. A refusal repeats only
    /// the names that were asked for, so it is safe to show to a worker.
    pub fn child_with(&self, names: &[String]) -> Result<Self, Vec<Diagnostic>> {
        let names = names.iter().map(|written| match written.split_once(':') {
            Some((_, name)) if self.has_forgone(written) => name,
            _ => self.bare_name(written),
        });
        let names = BTreeSet::from_iter(names);
        let excess = self.skills_lacking(names.iter().copied());
        if !excess.is_empty() {
            return Err(excess);
        }
        let skills = names.into_iter().filter_map(|name| self.granted(name).cloned());
        Ok(self.narrowed(skills.collect(), &self.provenance))
    }

    /// A child with the names and the settings that an agent resolves to now.
    pub fn child_like(&self, agent: &Self) -> Result<Self, Vec<Diagnostic>> {
        let (held, wanted) = (&self.provenance, &agent.provenance);
        let (mut skills, mut causes) = (BTreeMap::new(), Vec::new());
        for error in wanted.diagnostics.iter().filter(|found| found.is_error()) {
            let name = error.skill.as_deref().filter(|_| error.code.is_any_of(&LIBRARY_FAULTS));
            match name.and_then(|name| self.granted(name)) {
                Some(skill) => _ = skills.insert(&skill.name, skill.clone()),
                None if name.is_some_and(|name| self.has_forgone(name)) => {}
                None => causes.push(error.clone()),
            }
        }
        let names = wanted.skills.iter().map(|skill| skill.name.as_str());
        causes.extend(self.skills_lacking(names));
        let mut settings = wanted.clone();
        settings.mcp_servers.retain(|server| !held.forgone.mcp_servers.contains(&server.id));
        settings.tools.required.retain(|tool| !held.forgone.tools.contains(tool));
        causes.extend(held.settings_lacking(&settings));
        if !causes.is_empty() {
            return Err(causes);
        }

        for wanted in wanted.skills.iter() {
            skills.extend(self.granted(&wanted.name).map(|held| {
                let on_demand = held.on_demand || wanted.on_demand;
                let granted_by = wanted.granted_by.clone();
                (&held.name, EffectiveSkill { on_demand, granted_by, ..held.clone() })
            }));
        }
        settings.tools.denied.extend_from_slice(&held.tools.denied);
        settings.tools.denied.sort();
        settings.tools.denied.dedup();
        Ok(self.narrowed(skills.into_values().collect(), &settings))
    }

    fn granted(&self, name: &str) -> Option<&EffectiveSkill> {
        let skills = &self.provenance.skills;
        skills.get(skills.binary_search_by(|skill| skill.name.as_str().cmp(name)).ok()?)
    }

    fn has_forgone(&self, written: &str) -> bool {
        self.provenance.forgone.skills.contains(written)
    }

    fn skills_lacking<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<Diagnostic> {
        let lacking = names.filter(|name| self.granted(name).is_none() && !self.has_forgone(name));
        let excess = |name| exceeds("has no skill", name).skill(&text::clean(name, 256));
        lacking.map(excess).collect()
    }

    /// `skills` are some of this one's, in order. The prompt, servers and tools are `settings`'.
    fn narrowed(&self, skills: Vec<EffectiveSkill>, settings: &Provenance) -> Self {
        let frozen = |on_demand| {
            let alike = skills.iter().filter(|skill| skill.on_demand == on_demand);
            alike.filter_map(|skill| self.snapshot.skill(&skill.name).cloned()).collect()
        };
        let snapshot = Snapshot::new(frozen(false), frozen(true));
        let is_kept = |name: &str| snapshot.skill(name).is_some();
        let held = &self.provenance;
        let warnings = held.diagnostics.iter();
        let warnings = warnings.filter(|found| found.skill.as_deref().is_some_and(is_kept));
        let mut diagnostics = warnings.cloned().collect();
        let provenance = Provenance {
            snapshot: snapshot.digest,
            skills: skills.into(),
            mcp_servers: settings.mcp_servers.clone(),
            tools: settings.tools.clone(),
            system_prompt: settings.system_prompt.clone(),
            catalog_chars: measure_catalog(&snapshot, &mut diagnostics),
            diagnostics: diagnostics.into(),
            left_out: settings.left_out.clone(),
            when_to_use: only(&held.when_to_use, is_kept),
            synonyms: held.synonyms.clone(),
            plugins: only(&held.plugins, is_kept),
            needed_servers: BTreeMap::new(),
            forgone: held.forgone.union(&settings.forgone),
        };
        Self::seal(snapshot.into(), provenance)
    }
}

impl Provenance {
    /// The name of each skill: bare, after its pack's, and after its plugins'.
    fn spellings(&self) -> BTreeSet<String> {
        let each = self.skills.iter().flat_map(|EffectiveSkill { name, pack, .. }| {
            let prefixes = self.plugins.get(name).into_iter().flatten().chain([pack]);
            prefixes.map(move |prefix| format!("{prefix}:{name}")).chain([name.to_string()])
        });
        each.collect()
    }

    fn server_ids(&self) -> BTreeSet<String> {
        self.mcp_servers.iter().map(|server| server.id.clone()).collect()
    }

    /// The MCP servers and the tools that `child` asks for, and may not have.
    fn settings_lacking<'a>(&'a self, child: &'a Self) -> impl Iterator<Item = Diagnostic> + 'a {
        let servers = child.mcp_servers.iter().map(|server| &server.id);
        let servers = servers.filter(|id| self.mcp_servers.iter().all(|held| held.id != **id));
        let tools = child.tools.required.iter().filter(|tool| self.tools.denied.contains(tool));
        let servers = servers.map(|id| exceeds("has no MCP server", id));
        servers.chain(tools.map(|tool| exceeds("is denied the tool", tool)))
    }
}

fn exceeds(lack: &str, name: &str) -> Diagnostic {
    let name = text::quote(name);
    let message = format!("The parent {lack} {name}, so its child cannot have it. Ask for less.");
    Diagnostic::new(DiagnosticCode::ExceedsParent, message)
}

fn only<T: Clone>(all: &BTreeMap<Name, T>, is_kept: impl Fn(&str) -> bool) -> BTreeMap<Name, T> {
    let kept = all.iter().filter(|(name, _)| is_kept(name));
    kept.map(|(name, value)| (name.clone(), value.clone())).collect()
}
