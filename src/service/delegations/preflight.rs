//! Decides what each worker of a batch would get, or names every reason why it cannot.

use std::sync::Arc;

use chrono::TimeDelta;
use sqlx::types::Json;
use uuid::Uuid;

use super::DelegationService;
use crate::base::{Diagnostic, DiagnosticCode, ErrorCode, Severity, text};
use crate::cache::View;
use crate::domain::delegation::Frozen;
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::common::{check_label, check_text, now};
use crate::service::error::{Error, Result};
use crate::store::{self, plans};
use crate::wire::{Assignment, Batch, FrozenCapabilities, Plan};

const PLAN_LIFE: TimeDelta = TimeDelta::minutes(15);
const MOST_ASSIGNMENTS: usize = 100;
const DEFAULT_TOKEN_TTL: u32 = 24 * 60 * 60;
const LONGEST_TOKEN_TTL: u32 = 7 * DEFAULT_TOKEN_TTL;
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

/// A batch that has passed, with what is frozen for each assignment.
pub(super) struct Passed {
    pub plan: plans::Plan,
    pub frozen: Vec<Arc<Frozen>>,
}

impl DelegationService {
    pub async fn preflight(
        &self,
        scope: &InWorkspace<can::Delegate>,
        batch: Batch,
    ) -> Result<Plan> {
        let Passed { plan, frozen } = self.check_batch(scope, batch).await?;
        let (plan_id, expires_at) = (Uuid::now_v7(), now() + PLAN_LIFE);
        let mut tx = self.database.begin(&scope.share).await?;
        store::installation::hold_content(&mut tx).await?;
        store::frozen::insert(&mut tx, frozen.iter().map(|frozen| &**frozen)).await?;
        plans::insert(&mut tx, plan_id, scope.workspace.id, &plan, expires_at).await?;
        tx.commit().await?;
        drop(tx);

        frozen.iter().for_each(|frozen| self.content.note_stored(frozen));
        let pairs = plan.assignments.into_iter().zip(&frozen);
        let assignments =
            pairs.map(|(one, frozen)| describe(one.agent, one.stage, frozen)).collect();
        Ok(Plan { plan_id, expires_at, assignments })
    }

    pub(super) async fn check_batch(
        &self,
        context: &WorkspaceContext,
        batch: Batch,
    ) -> Result<Passed> {
        check_fields(&batch)?;
        let token_ttl_seconds = token_ttl(batch.token_ttl_seconds)?;
        let view = self.views.get(&context.share, &context.workspace).await?;
        let fail_on = batch.fail_on.unwrap_or_default();
        let mut passed = Passed {
            plan: plans::Plan { run: batch.run, token_ttl_seconds, assignments: Vec::new() },
            frozen: Vec::new(),
        };
        let (mut causes, mut skill_count) = (Vec::new(), 0);

        for (index, mut assignment) in batch.assignments.into_iter().enumerate() {
            let frozen = match self.freeze(context, &view, &mut assignment).await? {
                Ok(frozen) => frozen,
                Err(failures) => {
                    causes.extend(failures.into_iter().map(|failure| failure.index(index)));
                    continue;
                }
            };
            let available =
                assignment.available_mcp_servers.as_ref().or(batch.available_mcp_servers.as_ref());
            let frozen = view.for_host(frozen, available.map_or(&[], Vec::as_slice)).await?;
            let failures = frozen.provenance.diagnostics.iter().filter(|found| {
                found.is_error() || fail_on.iter().any(|code| code == found.code.as_str())
            });
            causes.extend(
                failures.map(|failure| failure.clone().severity(Severity::Error).index(index)),
            );

            skill_count += frozen.provenance.skills.len();
            if skill_count > self.limits.max_preflight_skills {
                let limit = self.limits.max_preflight_skills;
                let message = format!(
                    "The batch holds more than the limit of {limit} skills \
                     (--max-preflight-skills). Split it."
                );
                causes
                    .push(Diagnostic::new(DiagnosticCode::SnapshotTooLarge, message).index(index));
                break;
            }
            passed.plan.assignments.push(plans::Assignment {
                provenance: frozen.digest,
                agent: assignment.agent.unwrap_or_default(),
                stage: assignment.stage,
                objective: assignment.objective,
                session_id: assignment.session_id,
                metadata: Json(assignment.metadata.unwrap_or_default()),
            });
            passed.frozen.push(frozen);
        }
        if causes.is_empty() { Ok(passed) } else { Err(preflight_failed(causes)) }
    }

    /// Resolves an assignment's agent, or takes what was frozen for the delegation that it replays.
    async fn freeze(
        &self,
        context: &WorkspaceContext,
        view: &View<'_>,
        assignment: &mut Assignment,
    ) -> Result<Result<Arc<Frozen>, Vec<Diagnostic>>> {
        let Some(original) = assignment.replay_of else {
            let agent = assignment.agent.as_deref().unwrap_or_default();
            return Ok(Ok(view
                .freeze(
                    agent,
                    assignment.stage.as_deref(),
                    assignment.allow_user_invocation,
                    self.limits,
                )
                .await?));
        };
        let header = Box::pin(store::delegations::header(
            &mut *Box::pin(self.database.acquire(&context.share)).await?,
            original,
        ))
        .await?;
        let Some(header) = header.filter(|header| header.workspace_id == context.workspace.id)
        else {
            let message =
                format!("This workspace has no delegation `{original}` to replay. Check the id.");
            return Ok(Err(vec![Diagnostic::new(DiagnosticCode::DelegationNotFound, message)]));
        };
        (assignment.agent, assignment.stage) = (Some(header.agent), header.stage);
        let frozen = self.content.frozen(&context.share, header.provenance).await?;
        let revoked = frozen.revoked(&view.library.revocations);
        Ok(if revoked.is_empty() { Ok(frozen) } else { Err(revoked) })
    }
}

pub(super) fn preflight_failed(causes: Vec<Diagnostic>) -> Error {
    Error::summing(
        ErrorCode::PreflightFailed,
        "The preflight failed, and no worker was made.",
        causes,
    )
}

pub(super) fn token_ttl(seconds: Option<u32>) -> Result<i32> {
    match seconds.unwrap_or(DEFAULT_TOKEN_TTL) {
        seconds @ 1..=LONGEST_TOKEN_TTL => Ok(seconds as i32),
        _ => Err(Error::invalid_field(
            "tokenTtlSeconds",
            format!("Give 1 to {LONGEST_TOKEN_TTL} seconds, which is seven days."),
        )),
    }
}

pub(super) fn describe(
    agent: String,
    stage: Option<String>,
    frozen: &Frozen,
) -> FrozenCapabilities {
    let provenance = &frozen.provenance;
    FrozenCapabilities {
        agent,
        stage,
        snapshot: provenance.snapshot,
        system_prompt: provenance.system_prompt.clone(),
        skills: provenance.skills.clone(),
        mcp_servers: provenance.mcp_servers.clone(),
        tools: provenance.tools.clone(),
        catalog_chars: provenance.catalog_chars,
        warnings: provenance.diagnostics.clone(),
    }
}

fn check_fields(batch: &Batch) -> Result<()> {
    if !(1..=MOST_ASSIGNMENTS).contains(&batch.assignments.len()) {
        return Err(Error::invalid_field(
            "assignments",
            format!("Give 1 to {MOST_ASSIGNMENTS} assignments."),
        ));
    }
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
    for (index, assignment) in batch.assignments.iter().enumerate() {
        let field = |name: &str| format!("assignments[{index}].{name}");
        match (&assignment.agent, assignment.replay_of) {
            (None, None) => {
                return Err(Error::invalid_field(
                    &field("agent"),
                    "Name an agent, or a delegation in `replayOf`.",
                ));
            }
            (agent, Some(_))
                if agent.is_some()
                    || assignment.stage.is_some()
                    || assignment.allow_user_invocation =>
            {
                let advice = "A replay reuses what was frozen. Leave out `agent`, `stage` and \
                              `allowUserInvocation`.";
                return Err(Error::invalid_field(&field("replayOf"), advice));
            }
            _ => {}
        }
        for (name, value) in [
            ("agent", &assignment.agent),
            ("stage", &assignment.stage),
            ("sessionId", &assignment.session_id),
        ] {
            value.iter().try_for_each(|value| check_label(&field(name), value, LONGEST_LABEL))?;
        }
        if assignment.session_id.is_some()
            && batch.assignments[..index]
                .iter()
                .any(|earlier| earlier.session_id == assignment.session_id)
        {
            let message = "An earlier assignment in this batch has the same `sessionId`. Give \
                           each its own, or leave it out.";
            return Err(Error::of(vec![
                Diagnostic::new(DiagnosticCode::SessionIdTaken, message).index(index),
            ]));
        }
        assignment
            .objective
            .iter()
            .try_for_each(|objective| check_text(&field("objective"), Some(objective)))?;
    }
    Ok(())
}
