//! Decides what each worker of a batch would get, or names every reason why it cannot.

use std::sync::Arc;

use chrono::TimeDelta;
use sqlx::types::Json;
use uuid::Uuid;

use super::DelegationService;
use super::arms::describe_arms;
use super::coverage::{Conditions, Coverage};
use super::fields::{check_batch_fields, lease, max_children, token_ttl};
use super::members::person_for;
use super::passed::Passed;
use crate::base::{Diagnostic, DiagnosticCode, ErrorCode, Severity};
use crate::cache::View;
use crate::domain::delegation::Frozen;
use crate::service::access::{InWorkspace, WorkspaceContext, can};
use crate::service::common::now;
use crate::service::error::{Error, Result};
use crate::store::{self, plans};
use crate::wire::{Assignment, Batch, ExperimentArm, FrozenCapabilities, Plan};

const PLAN_LIFE: TimeDelta = TimeDelta::minutes(15);

impl DelegationService {
    pub async fn preflight(
        &self,
        scope: &InWorkspace<can::Delegate>,
        batch: Batch,
    ) -> Result<Plan> {
        let mut passed = self.check_batch(scope, batch).await?;
        if passed.plan.run.is_some() {
            self.claim_run(scope, &mut passed).await?;
        }
        if passed.is_covered() {
            self.reserve_arms(scope, &mut passed).await?;
        }
        let Passed { plan, frozen, .. } = passed;
        let is_new = |one: &plans::Assignment| one.on_behalf_of.is_some() || one.max_children > 0;
        // Release 0.1.0 would dispatch the plan without these.
        if plan.lease_seconds.is_some() || plan.assignments.iter().any(is_new) {
            self.shut_out_old_replicas(&scope.share).await?;
        }
        let (plan_id, expires_at) = (Uuid::now_v7(), now() + PLAN_LIFE);
        let mut tx = self.database.begin(&scope.share).await?;
        store::installation::hold_content(&mut tx).await?;
        store::frozen::insert(&mut tx, frozen.iter().map(|frozen| &**frozen)).await?;
        plans::insert(&mut tx, plan_id, scope.workspace.id, &plan, expires_at).await?;
        tx.commit().await?;
        drop(tx);

        frozen.iter().for_each(|frozen| self.content.note_stored(frozen));
        let pairs = plan.assignments.into_iter().zip(&frozen);
        let assignments = pairs.map(|(one, frozen)| {
            let experiments = describe_arms(one.enrolments());
            describe(one.agent, one.stage, frozen, experiments)
        });
        Ok(Plan { plan_id, expires_at, run: plan.run, assignments: assignments.collect() })
    }

    pub(super) async fn check_batch(
        &self,
        context: &WorkspaceContext,
        batch: Batch,
    ) -> Result<Passed> {
        check_batch_fields(&batch)?;
        let plan = plans::Plan {
            run: batch.run,
            token_ttl_seconds: token_ttl(batch.token_ttl_seconds)?,
            lease_seconds: lease(batch.lease_seconds)?,
            owner: context.principal.member_key(),
            assignments: Vec::new(),
        };
        let view = self.views.get(&context.share, &context.workspace).await?;
        let fail_on = batch.fail_on.unwrap_or_default();
        let (mut passed, mut causes) = (Passed::new(plan, Vec::new()), Vec::new());
        let may_enrol = batch.experiments != Some(false)
            && passed.plan.owner.is_none()
            && view.library.experiments().next().is_some();

        for (index, mut assignment) in batch.assignments.into_iter().enumerate() {
            let max_children = max_children(index, assignment.max_children)?;
            let on_behalf_of = person_for(context, assignment.on_behalf_of.take())?;
            let frozen = match self.freeze(context, &view, &mut assignment).await? {
                Ok(frozen) => frozen,
                Err(failures) => {
                    causes.extend(failures.into_iter().map(|failure| failure.index(index)));
                    continue;
                }
            };
            let available =
                assignment.available_mcp_servers.as_ref().or(batch.available_mcp_servers.as_ref());
            let conditions = Conditions {
                agent: assignment.agent.as_deref().unwrap_or_default(),
                stage: assignment.stage.as_deref(),
                objective: assignment.objective.as_deref(),
                allow_user_invocation: assignment.allow_user_invocation,
                servers: available.map_or(&[], Vec::as_slice),
                fail_on: &fail_on,
            };
            let frozen = view.for_host(frozen, conditions.servers).await?;
            let failures = conditions.failures(&frozen).cloned();
            causes.extend(failures.map(|failure| failure.severity(Severity::Error).index(index)));
            if may_enrol && causes.is_empty() {
                passed.coverage.push(match assignment.replay_of {
                    Some(_) => Coverage::default(),
                    None => Box::pin(self.cover(context, &view, &conditions, frozen.clone())).await,
                });
            }

            let assignment = plans::Assignment {
                provenance: frozen.digest,
                agent: assignment.agent.unwrap_or_default(),
                stage: assignment.stage,
                objective: assignment.objective,
                session_id: assignment.session_id,
                metadata: Json(assignment.metadata.unwrap_or_default()),
                on_behalf_of,
                max_children,
                experiments: None,
                hint: None,
            };
            let skills = frozen.provenance.skills.len();
            if let Err(too_large) = passed.add(assignment, frozen, skills, &self.limits) {
                causes.push(too_large.index(index));
                break;
            }
        }
        // The batch must be within its limit whichever arms it gets.
        let sizes = passed.coverage.iter().zip(&passed.frozen);
        let sizes =
            sizes.map(|(it, control)| it.most_skills().max(control.provenance.skills.len()));
        if sizes.sum::<usize>() > self.limits.max_preflight_skills {
            passed.coverage.clear();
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
        let mut conn = Box::pin(self.database.acquire(&context.share)).await?;
        if let Some(member) = context.principal.member_key()
            && Box::pin(store::personal::owner_of(&mut conn, original)).await? != Some(member)
        {
            return Err(Error::not_found(ErrorCode::DelegationNotFound, &original.to_string()));
        }
        let header = Box::pin(store::delegations::header(&mut conn, original)).await?;
        drop(conn);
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

pub(super) fn describe(
    agent: String,
    stage: Option<String>,
    frozen: &Frozen,
    experiments: Vec<ExperimentArm>,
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
        experiments,
    }
}
