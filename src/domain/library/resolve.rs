//! Settles an agent's, the global and a stage's claims into what a worker gets.

use std::collections::{BTreeMap, BTreeSet};

use super::claims::{Claim, ClaimTarget, Claims};
use super::expand::{Expander, GrantOwner, too_deep};
use super::layers::winner;
use super::lookup::{MOST_ADVISED, did_you_mean, line_ends_remark};
use super::provenance::{EXPERIMENT, GrantLayer};
use super::required::{Requirer, give_required};
use super::{
    Defined, EffectiveMcpServer, Granted, GrantedBy, LeftOut, Library, Located, Lookup, Resolution,
    Verdict,
};
use crate::base::{Diagnostic, DiagnosticCode, Limits, Severity, text};
use crate::domain::grant::{Agent, Bundle, Capabilities, McpServer, Tools};

/// What is wrong with one definition in this library.
#[derive(Debug, Default)]
pub struct Check {
    pub diagnostics: Vec<Diagnostic>,
    /// It is on a cycle, or nests too deep, and must not be stored.
    pub refusal: Option<Diagnostic>,
}

impl Library {
    /// Agent ∪ global ∪ stage, over the workspace and its ancestors.
    pub fn resolve(&self, agent: &str, stage: Option<&str>, limits: &Limits) -> Resolution<'_> {
        let mut resolver = Resolver::new(self, limits);
        resolver.add_agent(agent);
        for (depth, layer) in self.layers.iter().enumerate() {
            if let Some(global) = &layer.global {
                resolver.add_shared(global, GrantLayer::Global, depth, None);
            }
            if let Some(shared) = stage.and_then(|stage| layer.stages.get(stage)) {
                resolver.add_shared(shared, GrantLayer::Stage, depth, stage);
            }
        }
        resolver.add_candidates();
        if let Some(stage) =
            stage.filter(|stage| self.layers.iter().all(|layer| !layer.stages.contains_key(*stage)))
        {
            let advice = did_you_mean(stage, self.stages())
                .unwrap_or_else(|| "Create it, even empty, or correct the name.".to_owned());
            resolver.expander.fail(
                DiagnosticCode::StageNotFound,
                format!("There is no stage {}. {advice}", text::quote(stage)),
            );
        }

        let mut resolution = resolver.settle();
        resolution.check_size(limits);
        resolution
    }

    /// What the applied candidates' own grants come to.
    pub(super) fn resolve_candidates(&self, limits: &Limits) -> Resolution<'_> {
        let mut resolver = Resolver::new(self, limits);
        resolver.add_candidates();
        resolver.settle()
    }

    /// Checks an agent without the shared capabilities.
    pub fn check_agent(&self, id: &str, limits: &Limits) -> Check {
        let mut resolver = Resolver::new(self, limits);
        resolver.add_agent(id);
        Check { refusal: resolver.agent_refusal.take(), diagnostics: resolver.settle().diagnostics }
    }

    pub fn check_bundle(&self, id: &str, limits: &Limits) -> Check {
        let mut resolver = Resolver::new(self, limits);
        match self.definition::<Bundle>(id) {
            Ok(bundle) => {
                resolver.claims =
                    bundle.map(|bundle| resolver.expander.bundle(&bundle)).unwrap_or_default()
            }
            Err(contest) => resolver.expander.report(*contest),
        }
        Check {
            refusal: resolver.expander.refusal.take(),
            diagnostics: resolver.settle().diagnostics,
        }
    }

    /// Checks capabilities that the layer at `depth` shares.
    pub fn check_shared<'a>(
        &'a self,
        shared: &'a Capabilities,
        depth: usize,
        limits: &Limits,
    ) -> Check {
        let mut resolver = Resolver::new(self, limits);
        resolver.add_shared(shared, GrantLayer::Global, depth, None);
        Check { refusal: None, diagnostics: resolver.settle().diagnostics }
    }
}

struct Resolver<'a> {
    expander: Expander<'a>,
    claims: Claims<'a>,
    servers: BTreeMap<&'a str, EffectiveMcpServer>,
    required_tools: BTreeSet<&'a str>,
    denied_tools: BTreeSet<&'a str>,
    agent_refusal: Option<Diagnostic>,
    unknown_names: usize,
    /// The granted skills whose requirements are to be given too.
    requirers: Vec<Requirer<'a>>,
    resolution: Resolution<'a>,
}

impl<'a> Resolver<'a> {
    fn new(library: &'a Library, limits: &Limits) -> Self {
        Self {
            expander: Expander::new(library, limits),
            claims: Claims::default(),
            servers: BTreeMap::new(),
            required_tools: BTreeSet::new(),
            denied_tools: BTreeSet::new(),
            agent_refusal: None,
            unknown_names: 0,
            requirers: Vec::new(),
            resolution: Resolution::default(),
        }
    }

    /// Adds the agent's grants. Must come first, so that `skillsRemove` meets inherited skills
    /// only.
    fn add_agent(&mut self, id: &str) {
        let lineage = self.lineage(id);
        let steps: Vec<_> = lineage.iter().map(|agent| format!("agent:{}", agent.id)).collect();
        for (generation, agent) in lineage.iter().enumerate() {
            self.add_servers(
                &agent.value.mcp_servers,
                GrantLayer::Agent,
                agent.depth,
                &steps[..=generation],
            );
        }
        for (agent, step) in lineage.iter().zip(&steps).rev() {
            self.remove_inherited(agent);
            let mut own = self
                .expander
                .grants(&agent.value.skills, GrantOwner { depth: agent.depth, pack: agent.pack });
            own.each(|claim| claim.origin = (GrantLayer::Agent, agent.depth));
            self.claims.extend(own);
            self.claims.through(step);
            self.required_tools.extend(agent.value.tools.required.iter().map(String::as_str));
            self.denied_tools.extend(agent.value.tools.denied.iter().map(String::as_str));
        }
        self.resolution.system_prompt =
            lineage.iter().find_map(|agent| agent.value.system_prompt.as_deref());
    }

    fn remove_inherited(&mut self, agent: &Defined<'a, Agent>) {
        let mut removed = Vec::new();
        for name in &agent.value.skills_remove {
            self.expander.exclusions.insert(name, Verdict::Removed);
            if let Some(name) = self.expander.claimed_name(&self.claims, name) {
                removed.push(name);
                continue;
            }
            let message = format!(
                "The agent `{}` removes {}, which it does not inherit. Check the name; shared \
                 skills cannot be removed.",
                agent.id,
                text::quote(name)
            );
            self.expander
                .report(Diagnostic::new(DiagnosticCode::RemovalUnmatched, message).skill(name));
        }
        removed
            .into_iter()
            .for_each(|name| self.claims.drop_name(name, Verdict::Removed, agent.depth));
    }

    /// The agent and its ancestors, nearest first, as far as they can be followed.
    fn lineage(&mut self, id: &str) -> Vec<Defined<'a, Agent>> {
        let mut lineage: Vec<Defined<'a, Agent>> = Vec::new();
        let found = self.expander.library.definition(id);
        let mut next = found.and_then(|found| {
            found.ok_or_else(|| {
                self.expander.undefined::<Agent>(DiagnosticCode::AgentNotFound, id).into()
            })
        });
        let failure = loop {
            let agent = match next {
                Ok(agent) => agent,
                Err(failure) => break *failure,
            };
            if let Some(start) = lineage.iter().position(|seen| seen.place() == agent.place()) {
                let ids: Vec<_> = lineage[start..]
                    .iter()
                    .chain([&agent])
                    .map(|agent| agent.id.as_str())
                    .collect();
                let message = format!(
                    "These agents extend each other: {}. Change one `extends`.",
                    ids.join(" → ")
                );
                let failure = Diagnostic::new(DiagnosticCode::AgentInheritanceCycle, message);
                self.agent_refusal = (start == 0).then(|| failure.clone());
                break failure;
            }
            if lineage.len() == self.expander.max_nesting {
                break self.agent_refusal.insert(too_deep::<Agent>(id, lineage.len())).clone();
            }
            let parent = agent.value.extends.as_deref().map(|parent| self.parent(&agent, parent));
            lineage.push(agent);
            let Some(parent) = parent else { return lineage };
            next = parent;
        };
        self.expander.report(failure);
        lineage
    }

    fn parent(
        &self,
        agent: &Defined<'a, Agent>,
        id: &str,
    ) -> Result<Defined<'a, Agent>, Box<Diagnostic>> {
        let outward = self.expander.library.definitions::<Agent>(id, agent.depth);
        let found = if agent.id.as_str() == id {
            winner(outward.skip_while(|other| other.place() != agent.place()).skip(1))?
        } else if let Some(own) = agent.pack.and_then(|pack| pack.definition(id)) {
            Some(own)
        } else {
            winner(outward)?
        };
        found.ok_or_else(|| {
            let mut missing =
                self.expander.undefined::<Agent>(DiagnosticCode::AgentBaseMissing, id);
            missing.message = format!(
                "The agent `{}` extends `{id}`, which nothing further out defines. {}",
                agent.id, missing.message
            );
            missing.into()
        })
    }

    fn add_shared(
        &mut self,
        shared: &'a Capabilities,
        source: GrantLayer,
        depth: usize,
        stage: Option<&str>,
    ) {
        let step = stage.map(|stage| format!("stage:{stage}"));
        let mut claims = self.expander.grants(&shared.skills, GrantOwner { depth, pack: None });
        claims.each(|claim| claim.origin = (source, depth));
        if let Some(step) = &step {
            claims.through(step);
        }
        self.claims.extend(claims);
        self.add_servers(&shared.mcp_servers, source, depth, step.as_slice());
    }

    /// Must come last, so that a candidate's `remove` meets every grant.
    fn add_candidates(&mut self) {
        for (depth, experiment) in &self.expander.library.applied {
            let (candidate, step) =
                (&experiment.candidate, format!("{EXPERIMENT}{}", experiment.id));
            let owner = GrantOwner { depth: *depth, pack: None };
            let mut added = self.expander.grants(&candidate.add, owner);
            added.each(|claim| claim.origin = (GrantLayer::Agent, *depth));
            added.through(&step);
            self.claims.extend(added);
            for name in &candidate.remove {
                self.expander.exclusions.insert(name, Verdict::Removed);
                self.claims.drop_name(name, Verdict::Removed, *depth);
                let notes = self.claims.0.get_mut(name.as_str()).into_iter().flatten();
                notes.for_each(|note| note.via.push(step.as_str().into()));
            }
        }
    }

    /// The shortest way to a server must be added first.
    fn add_servers(
        &mut self,
        servers: &'a [McpServer],
        layer: GrantLayer,
        depth: usize,
        via: &[String],
    ) {
        let workspace = self.expander.library.workspace(depth);
        for server in servers {
            let effective = self.servers.entry(&server.id).or_insert_with(|| EffectiveMcpServer {
                id: server.id.clone(),
                required: false,
                granted_by: Vec::new(),
            });
            effective.required |= server.required;
            if !effective
                .granted_by
                .iter()
                .any(|by| by.layer == layer && by.workspace == *workspace)
            {
                effective.granted_by.push(GrantedBy {
                    layer,
                    workspace: workspace.clone(),
                    via: via.to_vec(),
                });
            }
        }
    }

    fn settle(mut self) -> Resolution<'a> {
        let claims = std::mem::take(&mut self.claims);
        claims.0.iter().for_each(|(name, claims)| self.settle_name(name, claims));
        give_required(self.requirers, &claims, &mut self.expander, &mut self.resolution);
        for tool in self.required_tools.intersection(&self.denied_tools) {
            let message = format!(
                "The tool {} is both required and denied. Take it out of one list.",
                text::quote(tool)
            );
            self.expander.fail(DiagnosticCode::ToolConflict, message);
        }
        let owned = |tools: BTreeSet<&str>| tools.into_iter().map(str::to_owned).collect();
        Resolution {
            mcp_servers: self.servers.into_values().collect(),
            tools: Tools { required: owned(self.required_tools), denied: owned(self.denied_tools) },
            diagnostics: self.expander.diagnostics.into_iter().collect(),
            shortfalls: self.expander.shortfalls.into_iter().collect(),
            synonyms: self.expander.library.synonyms(),
            ..self.resolution
        }
    }

    fn settle_name(&mut self, name: &str, claims: &[Claim<'a>]) {
        let is_exact = claims.iter().any(|claim| claim.is_exact);
        let (mut offers, mut contest) = (Vec::new(), None);
        for claim in claims.iter().filter(|claim| claim.is_exact == is_exact) {
            match &claim.target {
                ClaimTarget::Skill(skill) => offers.push(*skill),
                ClaimTarget::Contested(tied) => contest = Some(Lookup::contest(name, tied)),
                ClaimTarget::Failed(failure) => self.expander.report(Diagnostic::clone(failure)),
                ClaimTarget::Unknown => {
                    self.unknown_names += 1;
                    let absence =
                        self.expander.library.absence(name, self.unknown_names <= MOST_ADVISED);
                    self.expander.report(absence);
                }
                ClaimTarget::Dropped(_) => {}
            }
        }
        offers.sort_by_key(|offer| {
            (
                offer.pack.precedence(),
                &offer.pack.name,
                offer.entry.path.len(),
                &offer.entry.path,
                offer.version,
            )
        });

        let left_out = match (Lookup::among(offers.iter().copied()), contest) {
            (_, Some(contest)) if is_exact || offers.is_empty() => {
                Some((Verdict::Contested, contest))
            }
            (Lookup::Absent, _) => return self.note_dropped(name, claims),
            _ if is_exact
                && offers.iter().any(|offer| offer.entry.revision != offers[0].entry.revision) =>
            {
                self.expander.report(conflict(name, &offers));
                return;
            }
            (Lookup::Contested(tied), _) => {
                return self.expander.report(Lookup::contest(name, &tied));
            }
            (Lookup::Found(skill), _) => {
                match self.expander.library.revocations.check(name, &skill.entry.revision) {
                    Ok(()) => return self.grant(skill, claims),
                    Err(revoked) => Some((Verdict::Revoked, *revoked)),
                }
            }
        };
        // A broad grant takes what it can, but a skill that is asked for by name must be there.
        if let Some((verdict, diagnostic)) = left_out {
            let severity = if is_exact { Severity::Error } else { Severity::Warning };
            self.expander.report(diagnostic.severity(severity));
            let grants = self.granted_by(
                claims.iter().filter(|claim| !matches!(claim.target, ClaimTarget::Dropped(_))),
            );
            self.resolution.left_out.push(LeftOut { name: name.to_owned(), verdict, grants });
        }
    }

    fn grant(&mut self, skill: Located<'a>, claims: &[Claim]) {
        let gives_name = |claim: &&Claim| matches!(claim.target, ClaimTarget::Skill(_));
        let gives_revision = |claim: &&Claim| {
            matches!(
                claim.target,
                ClaimTarget::Skill(other) if other.entry.revision == skill.entry.revision
            )
        };
        let requiring = claims.iter().filter(gives_revision).filter(|claim| claim.with_required);
        let grants = self.granted_by(requiring);
        self.requirers.extend(grants.into_iter().map(|grant| Requirer { skill, grant }));
        self.resolution.skills.push(Granted {
            skill,
            on_demand: claims.iter().filter(gives_name).all(|claim| claim.on_demand),
            granted_by: self.granted_by(claims.iter().filter(gives_revision)),
        });
    }

    fn note_dropped(&mut self, name: &str, claims: &[Claim]) {
        let verdict_of = |claim: &Claim| {
            if let ClaimTarget::Dropped(verdict) = claim.target { Some(verdict) } else { None }
        };
        if let Some(verdict) = claims.iter().filter_map(verdict_of).min() {
            let grants =
                self.granted_by(claims.iter().filter(|claim| verdict_of(claim) == Some(verdict)));
            self.resolution.left_out.push(LeftOut { name: name.to_owned(), verdict, grants });
        }
    }

    /// The shortest grant path for each layer and workspace.
    fn granted_by<'c>(&self, claims: impl Iterator<Item = &'c Claim<'c>>) -> Vec<GrantedBy> {
        let mut claims: Vec<_> = claims.collect();
        claims.sort_by_key(|claim| (claim.origin, claim.distance()));
        claims.dedup_by_key(|claim| claim.origin);
        let describe = |claim: &Claim| GrantedBy {
            layer: claim.origin.0,
            workspace: self.expander.library.workspace(claim.origin.1).clone(),
            via: claim.via.iter().map(ToString::to_string).collect(),
        };
        claims.into_iter().map(describe).collect()
    }
}

fn conflict(name: &str, offers: &[Located]) -> Diagnostic {
    let mut places: Vec<_> = offers
        .iter()
        .map(|offer| format!("{}@{}: {}", offer.pack.name, offer.version, offer.entry.path))
        .collect();
    places.dedup();
    let message = format!(
        "Grants ask for different skills called `{name}`: {}.{} Keep one, or leave the others out \
         with `except`.",
        text::quote_all(places),
        line_ends_remark(offers),
    );
    Diagnostic::new(DiagnosticCode::SkillNameConflict, message).skill(name)
}
