//! Freezes a child delegation from what its parent can give.

use std::collections::{BTreeMap, BTreeSet};

use super::counterpart::candidate_of;
use super::freeze::{Provenance, measure_catalog};
use super::giving::{Given, Wish};
use super::holdings::Holdings;
use super::{Counterpart, Frozen, Snapshot};
use crate::base::{Diagnostic, DiagnosticCode, Name};
use crate::domain::library::{EffectiveSkill, Revocations};

impl Frozen {
    /// A child with these of its skills, and all of its other capabilities. A refusal repeats only
    /// the names that were asked for, so it is safe to show to a worker.
    pub fn child_with(
        &self,
        names: &[String],
        revocations: &Revocations,
    ) -> Result<Self, Vec<Diagnostic>> {
        let names =
            BTreeSet::from_iter(names.iter().map(|written| self.bare_name_in_any_arm(written)));
        let [given, in_control] =
            self.holdings_by_arm().map(|arm| arm.give(Wish::Skills(&names), revocations));
        self.child(given, &in_control, None)
    }

    /// A child with the names and the settings that an agent resolves to now: `in_arms` with the
    /// candidates of its tree, and `as_it_is` without them.
    pub fn child_like(
        &self,
        in_arms: &Self,
        as_it_is: &Self,
        revocations: &Revocations,
    ) -> Result<Self, Vec<Diagnostic>> {
        let [own, control] = self.holdings_by_arm();
        // A candidate may give the agent more than the parent has.
        let [first, second] = [in_arms, as_it_is].map(|Self { provenance: agent, .. }| {
            (own.give(Wish::Agent(agent), revocations), agent)
        });
        let (given, agent) = std::cmp::min_by_key(first, second, |(given, _)| given.lacks.len());
        let in_control = control.give(Wish::Agent(&as_it_is.provenance), revocations);
        self.child(given, &in_control, Some(agent))
    }

    /// Its own, and then those of its counterpart in the control arm.
    fn holdings_by_arm(&self) -> [Holdings; 2] {
        let own = self.provenance.holdings();
        let control = self.provenance.counterpart.holdings(&own);
        [own, control]
    }

    /// It goes without what its parent lacks, unless the control arm would refuse it too.
    fn child(
        &self,
        Given { holdings, lacks }: Given,
        in_control: &Given,
        agent: Option<&Provenance>,
    ) -> Result<Self, Vec<Diagnostic>> {
        if !lacks.is_empty() && !in_control.lacks.is_empty() {
            return Err(lacks.into_values().collect());
        }
        let settings = agent.unwrap_or(&self.provenance);
        let experiments =
            &self.provenance.counterpart.experiments | &settings.counterpart.experiments;
        let candidate = candidate_of(&experiments);
        let warn = |thing| {
            let message = format!("The child goes without {thing}, because of {candidate}.");
            Diagnostic::new(DiagnosticCode::WithheldByExperiment, message)
        };
        let warnings = lacks.into_keys().map(warn).collect();
        let counterpart = Counterpart::between(&holdings, &in_control.holdings, experiments);
        Ok(self.narrowed(&holdings, settings, warnings, counterpart))
    }

    /// The held skills, in order. Each is granted as `settings` has it, if that has it at all.
    fn skills_for(&self, holdings: &Holdings, settings: &Provenance) -> Vec<EffectiveSkill> {
        let wanted =
            settings.skills.iter().filter_map(|it| Some((holdings.skill(&it.name)?.0, it)));
        let wanted = BTreeMap::from_iter(wanted);
        let held = holdings.skills.keys().filter_map(|name| self.provenance.skill(name));
        let grant = |held: &EffectiveSkill| {
            let wanted = wanted.get(&held.name).copied().unwrap_or(held);
            let on_demand = held.on_demand || wanted.on_demand;
            EffectiveSkill { on_demand, granted_by: wanted.granted_by.clone(), ..held.clone() }
        };
        held.map(grant).collect()
    }

    /// The prompt, servers and tools are those of `settings`, as far as `holdings` allow.
    fn narrowed(
        &self,
        holdings: &Holdings,
        settings: &Provenance,
        mut diagnostics: Vec<Diagnostic>,
        counterpart: Counterpart,
    ) -> Self {
        let skills = self.skills_for(holdings, settings);
        let frozen = |on_demand| {
            let alike = skills.iter().filter(|skill| skill.on_demand == on_demand);
            alike.filter_map(|skill| self.snapshot.skill(&skill.name).cloned()).collect()
        };
        let snapshot = Snapshot::new(frozen(false), frozen(true));
        let is_kept = |name: &str| snapshot.skill(name).is_some();
        let held = &self.provenance;
        let warnings = held.diagnostics.iter();
        diagnostics.extend(warnings.filter(|it| it.skill.as_deref().is_some_and(is_kept)).cloned());

        let (mut mcp_servers, mut tools) = (settings.mcp_servers.clone(), settings.tools.clone());
        mcp_servers.retain(|server| holdings.mcp_servers.contains(&server.id));
        tools.required.retain(|tool| !holdings.denied_tools.contains(tool));
        tools.denied = holdings.denied_tools.iter().cloned().collect();
        let provenance = Provenance {
            snapshot: snapshot.digest,
            skills: skills.into(),
            mcp_servers,
            tools,
            system_prompt: settings.system_prompt.clone(),
            catalog_chars: measure_catalog(&snapshot, &mut diagnostics),
            diagnostics: diagnostics.into(),
            left_out: settings.left_out.clone(),
            when_to_use: only(&held.when_to_use, is_kept),
            synonyms: held.synonyms.clone(),
            plugins: only(&held.plugins, is_kept),
            needed_servers: BTreeMap::new(),
            counterpart,
        };
        Self::seal(snapshot.into(), provenance)
    }
}

fn only<T: Clone>(all: &BTreeMap<Name, T>, is_kept: impl Fn(&str) -> bool) -> BTreeMap<Name, T> {
    let kept = all.iter().filter(|(name, _)| is_kept(name));
    kept.map(|(name, value)| (name.clone(), value.clone())).collect()
}
