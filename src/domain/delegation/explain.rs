//! Why a delegation has or lacks a skill, and how it would differ if it were frozen now.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counterpart::candidate_of;
use super::{Frozen, Provenance};
use crate::base::{Diagnostic, Name};
use crate::domain::library::{GrantedBy, Revocations, Verdict, did_you_mean};
use crate::domain::pack::Changes;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Explanation {
    /// `catalog`, `on_demand`, `not_invocable`, `revoked`, `removed`, `excepted`, `contested` or
    /// `not_granted`.
    pub verdict: String,
    /// The same, for people.
    pub detail: String,
    /// The grants that gave it or, for `removed` and `excepted`, the agent or the grant that took
    /// it away.
    pub grants: Vec<GrantedBy>,
}

/// The names that would differ if the delegation were frozen now.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Drift {
    pub added: Vec<String>,
    /// Another revision, or a move into or out of the catalog.
    pub changed: Vec<String>,
    pub removed: Vec<String>,
    /// Why a preflight would fail now, if it would.
    pub diagnostics: Vec<Diagnostic>,
}

const UNREACHED: &str = "No grant reached this name.";
const TAKEN: &str = "An experiment's candidate took it away.";

impl Explanation {
    /// A child has only what it was asked for, whatever its parent's grants reached.
    pub fn of_child(self) -> Self {
        let reason = "It is a child, and this name is not among those that it was given.";
        Self { detail: self.detail.replace(UNREACHED, reason), ..self }
    }
}

impl Frozen {
    /// Reads what was frozen. Only a revocation is as of now.
    pub fn explain(&self, name: &str, revocations: &Revocations) -> Explanation {
        let name = self.bare_name_in_any_arm(name);
        let mut explanation = self.explain_grants(name, revocations);
        let counterpart = &self.provenance.counterpart;
        let granting = explanation.grants.iter().filter_map(GrantedBy::experiment);
        let granting = BTreeSet::from_iter(granting.filter_map(|id| id.parse().ok()));
        let candidate = match granting.is_empty() {
            true if !counterpart.differs_in(name) => return explanation,
            true => candidate_of(&counterpart.experiments),
            false => candidate_of(&granting),
        };
        if explanation.verdict == "not_granted" {
            (explanation.verdict, explanation.detail) = ("removed".into(), TAKEN.into());
        }
        explanation.detail += &match (self.provenance.skill(name), counterpart.renamed.get(name)) {
            (Some(_), _) => format!(" It is from {candidate}."),
            (None, Some(new_name)) => format!(" It is called `{new_name}` in {candidate}."),
            (None, None) => format!(" The worker would have it but for {candidate}."),
        };
        explanation
    }

    fn explain_grants(&self, name: &str, revocations: &Revocations) -> Explanation {
        let explanation = |verdict: &str, detail: &str, grants: &[GrantedBy]| Explanation {
            verdict: verdict.to_owned(),
            detail: detail.to_owned(),
            grants: grants.to_vec(),
        };
        if let Some((granted, skill)) = self.provenance.skill(name).zip(self.snapshot.skill(name)) {
            let (verdict, detail) =
                match (skill.invocation.model_invocable, skill.invocation.user_invocable) {
                    _ if revocations.withholds(name, &skill.revision) => {
                        ("revoked", "It was frozen, and has since been revoked.")
                    }
                    (false, true) => (
                        "not_invocable",
                        "It was frozen, but its author lets only users invoke it.",
                    ),
                    (false, false) => (
                        "not_invocable",
                        "It was frozen, but neither the model nor a user may invoke it.",
                    ),
                    _ if granted.on_demand => {
                        ("on_demand", "It can be loaded by name, and is kept out of the catalog.")
                    }
                    _ => ("catalog", "It is in the catalog."),
                };
            let reason = granted.granted_by.iter().find_map(GrantedBy::requirer);
            let reason =
                reason.map(|requirer| format!(" It was given since `{requirer}` needs it."));
            let detail = format!("{detail}{}", reason.unwrap_or_default());
            return explanation(verdict, &detail, &granted.granted_by);
        }
        let Some(left_out) = self.provenance.left_out.iter().find(|left_out| left_out.name == name)
        else {
            let near = did_you_mean(name, self.provenance.skills.iter().map(|skill| &skill.name));
            let advice = near.map(|near| format!(" {near}")).unwrap_or_default();
            return explanation("not_granted", &format!("{UNREACHED}{advice}"), &[]);
        };
        let (verdict, detail) = match left_out.verdict {
            Verdict::Revoked => {
                ("revoked", "It was revoked at the time, so a broad grant left it out.")
            }
            Verdict::Contested => (
                "contested",
                "Packs of one rank held different skills of this name, so a library grant left it \
                 out.",
            ),
            Verdict::Removed if left_out.grants.iter().any(|by| by.experiment().is_some()) => {
                ("removed", TAKEN)
            }
            Verdict::Removed => ("removed", "An agent's `skillsRemove` took it away."),
            Verdict::Excepted => ("excepted", "A grant's `except` left it out."),
        };
        explanation(verdict, detail, &left_out.grants)
    }

    /// A child is meant to lack what it was not given. It may also hold a name that its agent has
    /// only in the library `as_it_is`, since it is frozen from that if a candidate does not fit.
    pub fn drift_of_child(&self, in_arms: &Self, as_it_is: &Self) -> Drift {
        let mut drift = self.drift(in_arms);
        drift.added.clear();
        if !drift.diagnostics.is_empty() {
            drift.diagnostics = self.drift(as_it_is).diagnostics;
        }
        let Provenance { counterpart, .. } = &self.provenance;
        let kept = |name: &mut String| as_it_is.provenance.skill(name).is_some();
        for name in Vec::from_iter(drift.removed.extract_if(.., kept)) {
            let own = || self.provenance.skill(&name).map(|skill| skill.revision);
            let then = counterpart.skill(&name).map(|held| held.revision).or_else(own);
            if then != as_it_is.provenance.skill(&name).map(|skill| skill.revision) {
                drift.changed.push(name);
            }
        }
        drift.changed.sort();
        drift
    }

    pub fn drift(&self, now: &Self) -> Drift {
        fn skills(frozen: &Frozen) -> BTreeMap<&Name, impl PartialEq> {
            frozen
                .provenance
                .skills
                .iter()
                .map(|skill| (&skill.name, (skill.revision, skill.on_demand)))
                .collect()
        }
        let mut changes = Changes::default();
        changes.compare("skill", &skills(self), &skills(now));
        let [added, changed, removed] = [changes.added, changes.changed, changes.removed]
            .map(|items| items.into_iter().map(|item| item.id).collect());
        Drift {
            added,
            changed,
            removed,
            diagnostics: now
                .provenance
                .diagnostics
                .iter()
                .filter(|found| found.is_error())
                .cloned()
                .collect(),
        }
    }
}
