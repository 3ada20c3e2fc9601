//! Resolves one workspace's agents before and after a change, and says how they differ.

use std::collections::{BTreeMap, BTreeSet};

use super::effect::{AffectedAgent, BrokenAgent, LocalEffect, Replacement};
use super::{Edits, Library, Resolution};
use crate::base::{Limits, Name};
use crate::domain::grant::Agent;

/// What a preflight of an agent would come to.
enum Standing<'a> {
    Absent,
    Failing(Box<Resolution<'a>>),
    Passing(Box<Resolution<'a>>),
}

/// A library, with the agents and the stages that it has.
struct Side<'a> {
    library: &'a Library,
    agents: BTreeSet<&'a Name>,
    stages: BTreeSet<&'a Name>,
    limits: &'a Limits,
}

impl LocalEffect {
    /// Resolves only what `edits` can have touched.
    pub fn of_change(before: &Library, after: &Library, edits: &Edits, limits: &Limits) -> Self {
        let stopped_experiments = after.failing_experiments(edits, limits);
        Self { stopped_experiments, ..Self::among(before, after, |_| true, edits, limits) }
    }

    /// How two libraries differ for some of their agents.
    pub(super) fn among(
        before: &Library,
        after: &Library,
        is_wanted: impl Fn(&Name) -> bool,
        edits: &Edits,
        limits: &Limits,
    ) -> Self {
        let touched = edits.spread_through(after);
        let (old, new) = (Side::of(before, limits), Side::of(after, limits));
        let stages = old.stages.union(&new.stages).copied().map(Some);
        let stages: Vec<_> = std::iter::once(None).chain(stages).collect();

        let chain = after.layers.iter().map(|layer| layer.workspace.clone()).collect();
        let mut effect = Self { chain, ..Self::default() };
        for agent in old.agents.union(&new.agents).filter(|agent| is_wanted(agent)) {
            for stage in stages.iter().filter(|stage| touched.covers(agent, **stage)) {
                effect.compare(&old, &new, agent, *stage);
            }
        }
        effect
    }

    /// An agent's turn with no stage must come before its stages'.
    fn compare(&mut self, old: &Side, new: &Side, agent: &Name, stage: Option<&Name>) {
        let workspace = new.library.workspace(0).clone();
        // A new stage is set against no stage, so that it is seen to add just its own.
        let is_new_stage = !old.has(stage);
        let before = old.standing(agent, stage.filter(|_| !is_new_stage));
        let after = new.standing(agent, stage);
        if let Standing::Failing(before) = &before {
            self.note_hidden_harm(before, &after);
        }
        let (state, before, after) = match (before, after) {
            (Standing::Passing(before), Standing::Passing(after)) => (None, before, after),
            (Standing::Absent, Standing::Passing(after)) => (Some("new"), Box::default(), after),
            (Standing::Failing(_), Standing::Passing(after)) => {
                (Some("mended"), Box::default(), after)
            }
            // The agent that a candidate lacks is still delegated to.
            (Standing::Passing(_), Standing::Absent) if !new.library.applied.is_empty() => {
                if stage.is_none() {
                    let diagnostics = new.library.resolve(agent, None, new.limits).diagnostics;
                    let agent = agent.clone();
                    self.broken.push(BrokenAgent { workspace, agent, stage: None, diagnostics });
                }
                return;
            }
            (Standing::Passing(before), Standing::Absent) => {
                (Some("deleted"), before, Box::default())
            }
            (Standing::Passing(_), Standing::Failing(after)) => {
                let diagnostics = after.errors().cloned().collect();
                let is_told = |last: &BrokenAgent| last.agent == *agent && last.stage.is_none();
                // Nobody has delegated to a new stage.
                if !is_new_stage && !self.broken.last().is_some_and(is_told) {
                    let (agent, stage) = (agent.clone(), stage.cloned());
                    self.broken.push(BrokenAgent { workspace, agent, stage, diagnostics });
                }
                return;
            }
            (Standing::Absent | Standing::Failing(_), _) => return,
        };

        let mut affected = AffectedAgent {
            workspace,
            agent: agent.clone(),
            stage: stage.cloned(),
            added: Vec::new(),
            changed: Vec::new(),
            removed: Vec::new(),
            replaced: Vec::new(),
            relocated: Vec::new(),
            settings: settings_that_differ(&before, &after),
            state: state.map(str::to_owned),
        };
        compare_skills(&mut affected, (old.library, &before), (new.library, &after));
        let Some(fingerprint) = affected.fingerprint() else { return };
        if self.fingerprints.get(&(agent.clone(), None)) != Some(&fingerprint) {
            self.affected.push(affected);
        }
        self.fingerprints.insert((agent.clone(), stage.cloned()), fingerprint);
    }

    /// No worker of a failing agent notices a change, but its later ones will once it is mended.
    fn note_hidden_harm(&mut self, before: &Resolution, after: &Standing) {
        let nothing = Resolution::default();
        let after = match after {
            Standing::Absent => &nothing,
            Standing::Failing(after) | Standing::Passing(after) => after,
        };
        let [old, new] = [before, after].map(|side| {
            let skills = side.skills.iter().map(|granted| &granted.skill);
            BTreeSet::from_iter(skills.map(|skill| (&skill.entry.name, &skill.pack.name)))
        });
        self.removes_skills |= !old.is_subset(&new);
        self.changes_settings |= !settings_that_differ(before, after).is_empty();
    }
}

impl<'a> Side<'a> {
    fn of(library: &'a Library, limits: &'a Limits) -> Self {
        Self { library, agents: library.ids::<Agent>(), stages: library.stages(), limits }
    }

    fn has(&self, stage: Option<&Name>) -> bool {
        stage.is_none_or(|stage| self.stages.contains(stage))
    }

    fn standing(&self, agent: &Name, stage: Option<&Name>) -> Standing<'a> {
        if !self.agents.contains(agent) {
            return Standing::Absent;
        }
        let resolution = self.library.resolve(agent, stage.map(Name::as_str), self.limits);
        let is_failing = resolution.errors().next().is_some();
        if is_failing {
            Standing::Failing(resolution.into())
        } else {
            Standing::Passing(resolution.into())
        }
    }
}

fn compare_skills(
    affected: &mut AffectedAgent,
    (old_library, before): (&Library, &Resolution),
    (new_library, after): (&Library, &Resolution),
) {
    let mut earlier: BTreeMap<_, _> =
        before.skills.iter().map(|granted| (&granted.skill.entry.name, granted)).collect();
    for new in &after.skills {
        let name = &new.skill.entry.name;
        match earlier.remove(name) {
            None => affected.added.push(name.clone()),
            Some(old) if old.skill.pack.name != new.skill.pack.name => {
                let [from, to] = [old, new].map(|granted| granted.skill.pack.name.clone());
                affected.replaced.push(Replacement { name: name.clone(), from, to });
            }
            Some(old) if old.skill.entry.revision != new.skill.entry.revision => {
                affected.changed.push(name.clone());
                let from = old_library.workspace(old.skill.pack.depth).clone();
                let to = new_library.workspace(new.skill.pack.depth).clone();
                if from != to {
                    affected.relocated.push(Replacement { name: name.clone(), from, to });
                }
            }
            Some(old) if old.on_demand != new.on_demand => affected.changed.push(name.clone()),
            Some(_) => {}
        }
    }
    affected.removed.extend(earlier.into_keys().cloned());
}

fn settings_that_differ(before: &Resolution, after: &Resolution) -> Vec<String> {
    let [old_servers, new_servers] = [before, after]
        .map(|side| side.mcp_servers.iter().map(|server| (&server.id, server.required)));
    let settings = [
        ("systemPrompt", before.system_prompt != after.system_prompt),
        ("mcpServers", old_servers.ne(new_servers)),
        ("tools", before.tools != after.tools),
    ];
    settings.into_iter().filter(|(_, differs)| *differs).map(|(name, _)| name.to_owned()).collect()
}
