//! A batch on its way from the checks to its plan or its delegations.

use std::sync::Arc;

use uuid::Uuid;

use super::coverage::Coverage;
use crate::base::{Diagnostic, DiagnosticCode, Limits};
use crate::domain::delegation::Frozen;
use crate::store::plans;

/// A batch that has passed, with what is frozen for each assignment.
pub(super) struct Passed {
    pub plan: plans::Plan,
    pub frozen: Vec<Arc<Frozen>>,
    /// The experiments that cover each assignment. It may be empty if none covers any.
    pub coverage: Vec<Coverage>,
    /// How many skills `add` has counted.
    skills: usize,
}

impl Passed {
    pub fn new(plan: plans::Plan, frozen: Vec<Arc<Frozen>>) -> Self {
        Self { plan, frozen, coverage: Vec::new(), skills: 0 }
    }

    /// Its run's name, which is a new one if it has none yet.
    pub fn name_run(&mut self) -> &str {
        self.plan.run.get_or_insert_with(|| format!("run-{}", Uuid::now_v7().simple()))
    }

    /// Fails once the batch holds too many skills, of which this assignment counts for `skills`.
    pub fn add(
        &mut self,
        assignment: plans::Assignment,
        frozen: Arc<Frozen>,
        skills: usize,
        limits: &Limits,
    ) -> Result<(), Box<Diagnostic>> {
        self.plan.assignments.push(assignment);
        self.frozen.push(frozen);
        self.skills += skills;
        let limit = limits.max_preflight_skills;
        if self.skills <= limit {
            return Ok(());
        }
        let message = format!(
            "The batch holds more than the limit of {limit} skills (--max-preflight-skills). Split \
             it."
        );
        Err(Diagnostic::new(DiagnosticCode::SnapshotTooLarge, message).into())
    }
}
