//! Checks on the fields of a request for delegations.

use std::ops::RangeInclusive;

use crate::base::{Diagnostic, DiagnosticCode, text};
use crate::service::common::{check_label, check_text};
use crate::service::error::{Error, Result};
use crate::wire::Batch;

const MOST_ASSIGNMENTS: usize = 100;
const MOST_CHILDREN: u32 = 1000;
const DAY: u32 = 24 * 60 * 60;
pub(super) const LONGEST_LABEL: usize = 256;

/// What `failOn` may name. A typo there would quietly turn a check off.
const WARNINGS: [DiagnosticCode; 14] = [
    DiagnosticCode::BundleIncomplete,
    DiagnosticCode::CatalogLarge,
    DiagnosticCode::GrantEmpty,
    DiagnosticCode::McpServerUnavailable,
    DiagnosticCode::RemovalUnmatched,
    DiagnosticCode::SkillAliasUsed,
    DiagnosticCode::SkillDuplicateName,
    DiagnosticCode::SkillIncomplete,
    DiagnosticCode::SkillMcpServerMissing,
    DiagnosticCode::SkillNotInvocable,
    DiagnosticCode::SkillNotPortable,
    DiagnosticCode::SkillRequirementMissing,
    DiagnosticCode::SkillRevoked,
    DiagnosticCode::SkillToolDenied,
];

pub(super) fn token_ttl(seconds: Option<u32>) -> Result<i32> {
    within("tokenTtlSeconds", seconds.unwrap_or(DAY), 1..=7 * DAY, "seconds, which is seven days")
}

pub(super) fn lease(seconds: Option<u32>) -> Result<Option<i32>> {
    let check = |seconds| within("leaseSeconds", seconds, 1..=DAY, "seconds, which is a day");
    seconds.map(check).transpose()
}

pub(super) fn max_children(index: usize, count: Option<u32>) -> Result<i32> {
    let Some(count) = count else { return Ok(0) };
    within(&format!("assignments[{index}].maxChildren"), count, 0..=MOST_CHILDREN, "children")
}

pub(super) fn check_batch_fields(batch: &Batch) -> Result<()> {
    check_count(batch.assignments.len())?;
    batch.run.iter().try_for_each(|run| check_label("run", run, LONGEST_LABEL))?;
    let warnings = WARNINGS.map(DiagnosticCode::as_str);
    if let Some(code) =
        batch.fail_on.iter().flatten().find(|code| !warnings.contains(&code.as_str()))
    {
        return Err(Error::invalid_field(
            "failOn",
            format!("{} is no warning. Choose from {}.", text::quote(code), warnings.join(", ")),
        ));
    }
    let session_ids = batch.assignments.iter().map(|assignment| &assignment.session_id);
    for (index, assignment) in batch.assignments.iter().enumerate() {
        let refuse = |name, advice| {
            Err(Error::invalid_field(&format!("assignments[{index}].{name}"), advice))
        };
        let is_fresh = assignment.agent.is_some()
            || assignment.stage.is_some()
            || assignment.allow_user_invocation;
        if assignment.replay_of.is_none() && assignment.agent.is_none() {
            return refuse("agent", "Name an agent, or a delegation in `replayOf`.");
        } else if assignment.replay_of.is_some() && is_fresh {
            let advice = "A replay reuses what was frozen. Leave out `agent`, `stage` and \
                          `allowUserInvocation`.";
            return refuse("replayOf", advice);
        }
        let labels = [
            ("agent", &assignment.agent),
            ("stage", &assignment.stage),
            ("sessionId", &assignment.session_id),
            ("onBehalfOf", &assignment.on_behalf_of),
        ];
        check_assignment(index, &labels, assignment.objective.as_deref(), session_ids.clone())?;
    }
    Ok(())
}

pub(super) fn check_count(assignments: usize) -> Result<()> {
    if (1..=MOST_ASSIGNMENTS).contains(&assignments) {
        return Ok(());
    }
    Err(Error::invalid_field("assignments", format!("Give 1 to {MOST_ASSIGNMENTS} assignments.")))
}

/// Checks the text of the assignment at `index`. `session_ids` are those of its whole request.
pub(super) fn check_assignment<'a>(
    index: usize,
    labels: &[(&str, &Option<String>)],
    objective: Option<&str>,
    session_ids: impl Iterator<Item = &'a Option<String>> + Clone,
) -> Result<()> {
    let field = |name: &str| format!("assignments[{index}].{name}");
    for (name, value) in labels {
        value.iter().try_for_each(|value| check_label(&field(name), value, LONGEST_LABEL))?;
    }
    if let Some(own @ Some(_)) = session_ids.clone().nth(index)
        && session_ids.take(index).any(|earlier| earlier == own)
    {
        let message = "An earlier assignment in this batch has the same `sessionId`. Give each \
                       its own, or leave it out.";
        let cause = Diagnostic::new(DiagnosticCode::SessionIdTaken, message).index(index);
        return Err(Error::of(vec![cause]));
    }
    objective.iter().try_for_each(|objective| check_text(&field("objective"), Some(objective)))
}

fn within(field: &str, value: u32, range: RangeInclusive<u32>, unit: &str) -> Result<i32> {
    if range.contains(&value) {
        return Ok(value as i32);
    }
    Err(Error::invalid_field(field, format!("Give {} to {} {unit}.", range.start(), range.end())))
}
