//! Turns a plan into delegations, exactly once however often it is asked for.

use std::sync::Arc;

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::DelegationService;
use super::arms::{check_candidates, describe_arms};
use super::passed::Passed;
use super::preflight::preflight_failed;
use super::repeats::{RepeatKeys, token_expiry};
use crate::base::{Diagnostic, DiagnosticCode, ErrorCode, text};
use crate::capacity::{MOST_SHARED_ROWS, Share};
use crate::domain::delegation::{Frozen, Status, label};
use crate::service::access::{InWorkspace, WorkspaceContext, can, new_worker_token};
use crate::service::common::{Written, now};
use crate::service::error::{Error, Result};
use crate::store::delegations::DelegationHeader;
use crate::store::dispatch::{SESSION_ID_TAKEN, Worker};
use crate::store::personal::{plain_session_id, stored_session_id};
use crate::store::run_arms::WRONG_ARM;
use crate::store::{self, DatabaseError};
use crate::wire::{Batch, Delegation, Dispatch, DispatchRequest, DispatchedDelegation};

/// Delegations with their ids and their secrets, ready to be inserted.
pub(super) struct Prepared {
    pub rows: Arc<store::dispatch::Dispatch>,
    frozen: Vec<Arc<Frozen>>,
    tokens: Vec<String>,
}

impl DelegationService {
    pub async fn dispatch(
        &self,
        scope: &InWorkspace<can::Delegate>,
        request: DispatchRequest,
        key: Option<&str>,
    ) -> Result<Written<Dispatch>> {
        let claims = RepeatKeys::of(scope, &request, key)?;
        let passed = match parse(request)? {
            DispatchInput::Plan(id) => Box::pin(self.read_plan(scope, id)).await,
            DispatchInput::Batch(batch) => self.check_batch(scope, batch).await,
        };
        // A first request is the common case, so claims are looked up only once something has
        // failed.
        let attempt = match passed {
            Ok(passed) => self.make_delegations(scope, passed, &claims).await,
            Err(error) => Err(error),
        };
        match attempt {
            Ok(reply) => Ok(Written { is_new: true, reply }),
            Err(error) => {
                let earlier = Box::pin(self.find_earlier(scope, &claims)).await?.ok_or(error)?;
                let mut conn = Box::pin(self.database.acquire(&scope.share)).await?;
                let reply = Box::pin(self.repeat(&mut conn, earlier, None)).await?;
                Ok(Written { is_new: false, reply })
            }
        }
    }

    async fn read_plan(&self, context: &WorkspaceContext, id: Uuid) -> Result<Passed> {
        let mut conn = self.database.acquire(&context.share).await?;
        let owner = context.principal.member_key();
        let found = store::plans::get(&mut conn, id, context.workspace.id, owner).await?;
        let (plan, expires_at) =
            found.ok_or_else(|| Error::not_found(ErrorCode::PlanNotFound, &id.to_string()))?;
        if expires_at <= now() {
            return Err(Error::new(
                ErrorCode::PlanExpired,
                "The plan has expired unused. Run the preflight again.",
            ));
        }
        check_candidates(&mut conn, &plan).await?;
        drop(conn);
        let revocations = self.views.revocations(&context.share, &context.workspace).await?;
        let (mut frozen, mut causes) = (Vec::new(), Vec::new());
        for (index, assignment) in plan.assignments.iter().enumerate() {
            let planned = self.content.frozen(&context.share, assignment.provenance).await?;
            causes
                .extend(planned.revoked(&revocations).into_iter().map(|cause| cause.index(index)));
            frozen.push(planned);
        }
        if causes.is_empty() {
            Ok(Passed::new(plan, frozen))
        } else {
            Err(preflight_failed(causes))
        }
    }

    async fn make_delegations(
        &self,
        context: &WorkspaceContext,
        mut passed: Passed,
        claims: &RepeatKeys,
    ) -> Result<Dispatch> {
        if passed.plan.lease_seconds.is_some() {
            self.shut_out_old_replicas(&context.share).await?;
        }
        if passed.plan.owner.is_some() {
            Box::pin(self.claim_run(context, &mut passed)).await?;
        }
        if passed.is_covered() {
            self.assume_arms(context, &mut passed);
            let assumed = Passed::new(passed.plan.clone(), passed.frozen.clone());
            if let Some(reply) = Box::pin(self.try_to_make(context, assumed, claims)).await? {
                return Ok(reply);
            }
            Box::pin(self.reserve_arms(context, &mut passed)).await?;
        }
        // A reserved arm holds for longer than a plan does.
        self.try_to_make(context, passed, claims).await?.ok_or_else(Error::concurrent_change)
    }

    /// `None` if the run's arms are not those in `passed`. Nothing has then been made.
    async fn try_to_make(
        &self,
        context: &WorkspaceContext,
        passed: Passed,
        claims: &RepeatKeys,
    ) -> Result<Option<Dispatch>> {
        let prepared = Prepared::new(context, passed, claims, None)?;
        let numbers =
            self.commit_dispatch(&context.share, &prepared.rows, &prepared.frozen, claims).await?;
        Ok(numbers.map(|numbers| self.announce(context, prepared, numbers)))
    }

    /// The reply, given the labels' numbers.
    pub(super) fn announce(
        &self,
        context: &WorkspaceContext,
        Prepared { rows, frozen, tokens }: Prepared,
        numbers: Vec<i32>,
    ) -> Dispatch {
        let made = rows.workers.iter().zip(frozen).zip(numbers).zip(tokens).map(
            |(((worker, frozen), number), token)| {
                self.content.note_new(DelegationHeader {
                    id: worker.token.delegation,
                    workspace_id: rows.workspace_id,
                    run: rows.run.clone(),
                    number,
                    agent: worker.assignment.agent.clone(),
                    stage: worker.assignment.stage.clone(),
                    provenance: frozen.digest,
                    snapshot: frozen.snapshot.digest,
                    record_size: 0,
                });
                let delegation = Delegation {
                    id: worker.token.delegation,
                    workspace: context.workspace.name.clone(),
                    run: rows.run.clone(),
                    label: label(number),
                    session_id: plain_session_id(&worker.session_id).to_owned(),
                    agent: worker.assignment.agent.clone(),
                    stage: worker.assignment.stage.clone(),
                    objective: worker.assignment.objective.clone(),
                    metadata: worker.assignment.metadata.0.clone(),
                    status: Status::Starting,
                    snapshot: frozen.snapshot.digest,
                    skill_count: frozen.provenance.skills.len() as i32,
                    warning_count: frozen.provenance.diagnostics.len() as i32,
                    created_at: rows.at,
                    on_behalf_of: worker.assignment.on_behalf_of.clone(),
                    parent_id: None,
                    max_children: worker.assignment.max_children,
                    lease_seconds: rows.lease_seconds,
                    succeeded: None,
                    outcome: None,
                    experiments: describe_arms(worker.assignment.enrolments()),
                    sync: false,
                };
                DispatchedDelegation {
                    delegation,
                    url: Some(self.worker_url(&token)),
                    token: Some(token),
                    token_expires_at: Some(worker.token.expires_at),
                }
            },
        );
        Dispatch { delegations: made.collect() }
    }

    /// Shares a commit with other dispatches where it can. If it is large or a member's, or a
    /// snapshot is new, or the shared statement fails, it goes alone, and stores all that it needs
    /// in one transaction.
    async fn commit_dispatch(
        &self,
        share: &Share,
        rows: &Arc<store::dispatch::Dispatch>,
        frozen: &[Arc<Frozen>],
        claims: &RepeatKeys,
    ) -> Result<Option<Vec<i32>>> {
        let weight = rows.weight();
        if weight <= MOST_SHARED_ROWS
            && rows.owner.is_none()
            && frozen.iter().all(|one| self.content.was_stored(one))
        {
            match self.queue.write(rows.clone(), weight, &self.queued, share).await {
                Err(DatabaseError::Sql(error)) if constraint(&error) == Some(WRONG_ARM) => {
                    return Ok(None);
                }
                Err(DatabaseError::Sql(error)) if constraint(&error).is_some() => {}
                Err(error) if error.is_blocked() => {}
                outcome => return Ok(Some(outcome?)),
            }
        }
        Box::pin(self.commit_alone(share, rows, frozen, claims)).await
    }

    async fn commit_alone(
        &self,
        share: &Share,
        rows: &store::dispatch::Dispatch,
        frozen: &[Arc<Frozen>],
        claims: &RepeatKeys,
    ) -> Result<Option<Vec<i32>>> {
        let mut tx = self.database.begin(share).await?;
        let alone = async move {
            store::installation::hold_content(&mut tx).await?;
            store::frozen::insert(&mut tx, frozen.iter().map(|frozen| &**frozen)).await?;
            let numbers = claims.insert(&mut tx, rows).await?;
            tx.commit().await.map(|()| numbers)
        };
        match alone.await {
            Ok(numbers) => {
                frozen.iter().for_each(|frozen| self.content.note_stored(frozen));
                Ok(Some(numbers))
            }
            Err(error) if constraint(&error) == Some(WRONG_ARM) => Ok(None),
            Err(error) => Err(self.dispatch_refusal(share, error, rows).await),
        }
    }

    pub(super) async fn dispatch_refusal(
        &self,
        share: &Share,
        error: sqlx::Error,
        rows: &store::dispatch::Dispatch,
    ) -> Error {
        if constraint(&error) != Some(SESSION_ID_TAKEN) {
            return error.into();
        }
        self.session_ids_taken(share, rows).await.unwrap_or_else(|failure| failure)
    }

    async fn session_ids_taken(
        &self,
        share: &Share,
        rows: &store::dispatch::Dispatch,
    ) -> Result<Error> {
        let ids: Vec<_> = rows.workers.iter().map(|worker| worker.session_id.as_str()).collect();
        let mut conn = self.database.acquire(share).await?;
        let taken = store::dispatch::taken_session_ids(&mut conn, rows.workspace_id, &ids).await?;
        let causes =
            ids.iter().enumerate().filter(|(_, id)| taken.iter().any(|taken| taken == *id)).map(
                |(index, id)| {
                    let message = format!(
                        "The session id {} is taken. Give another, or leave it out.",
                        text::quote(plain_session_id(id))
                    );
                    Diagnostic::new(DiagnosticCode::SessionIdTaken, message).index(index)
                },
            );
        Ok(Error::summing(ErrorCode::SessionIdTaken, "No worker was made.", causes.collect()))
    }

    pub(super) fn worker_url(&self, token: &str) -> String {
        format!("{}/w/{token}", self.public_url)
    }
}

impl Prepared {
    /// No token outlasts `latest_expiry`.
    pub fn new(
        context: &WorkspaceContext,
        mut passed: Passed,
        claims: &RepeatKeys,
        latest_expiry: Option<DateTime<Utc>>,
    ) -> Result<Self> {
        let (at, run) = (now(), passed.name_run().to_owned());
        let Passed { plan, frozen, .. } = passed;
        let expires_at = token_expiry(at, plan.token_ttl_seconds, latest_expiry);
        let (mut workers, mut tokens) = (Vec::new(), Vec::new());
        for mut assignment in plan.assignments {
            let (secret, token) = new_worker_token(Uuid::now_v7(), expires_at)?;
            let chosen = assignment.session_id.take().map(|id| stored_session_id(id, plan.owner));
            let session_id = chosen.unwrap_or_else(|| Uuid::now_v7().to_string());
            workers.push(Worker { session_id, assignment, token });
            tokens.push(secret);
        }
        let rows = Arc::new(store::dispatch::Dispatch {
            workspace_id: context.workspace.id,
            run,
            actor: context.principal.actor().to_owned(),
            creator: context.principal.key(),
            owner: plan.owner,
            at,
            claims: claims.key.iter().chain(&claims.plan).cloned().collect(),
            request: claims.request,
            token_ttl_seconds: plan.token_ttl_seconds,
            lease_seconds: plan.lease_seconds,
            workers,
        });
        Ok(Self { rows, frozen, tokens })
    }
}

enum DispatchInput {
    Plan(Uuid),
    Batch(Batch),
}

fn parse(request: DispatchRequest) -> Result<DispatchInput> {
    match request {
        DispatchRequest {
            plan_id: Some(id),
            run: None,
            available_mcp_servers: None,
            fail_on: None,
            token_ttl_seconds: None,
            lease_seconds: None,
            experiments: None,
            assignments: None,
        } => Ok(DispatchInput::Plan(id)),
        DispatchRequest { plan_id: Some(_), .. } => Err(Error::invalid_field(
            "planId",
            "A plan is dispatched as it is. Send `planId` alone.",
        )),
        DispatchRequest { assignments: None, .. } => {
            Err(Error::invalid_field("assignments", "Send either `assignments` or a `planId`."))
        }
        DispatchRequest {
            run,
            available_mcp_servers,
            fail_on,
            token_ttl_seconds,
            lease_seconds,
            experiments,
            assignments: Some(assignments),
            ..
        } => Ok(DispatchInput::Batch(Batch {
            run,
            available_mcp_servers,
            fail_on,
            token_ttl_seconds,
            lease_seconds,
            experiments,
            assignments,
        })),
    }
}

fn constraint(error: &sqlx::Error) -> Option<&str> {
    error.as_database_error()?.constraint()
}
