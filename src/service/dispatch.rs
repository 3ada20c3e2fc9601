//! Turns a plan into delegations, exactly once however often it is asked for.

use std::sync::Arc;

use chrono::TimeDelta;
use uuid::Uuid;

use super::access::Context;
use super::fields::check_label;
use super::preflight::{Passed, preflight_failed};
use super::{Error, InWorkspace, Result, Service, Written, can, now, secrets};
use crate::base::{Diagnostic, DiagnosticCode, Digest, ErrorCode, text};
use crate::domain::delegation::{Frozen, Status, label};
use crate::store::dispatch::{Claimed, SESSION_ID_TAKEN, Worker};
use crate::wire::{Batch, Delegation, Dispatch, DispatchRequest, DispatchedDelegation};
use crate::{cache, store};

pub(super) const KEY_LIFE: TimeDelta = TimeDelta::days(7);
pub(super) const KEY_CLAIM: &str = "key:";

/// What makes a repeated request recognisable.
pub(super) struct RepeatKeys {
    key: Option<String>,
    plan: Option<String>,
    request: Digest,
}

/// Delegations with their ids and their secrets, ready to be inserted.
pub(super) struct Prepared {
    pub job: Arc<store::dispatch::Dispatch>,
    frozen: Vec<Arc<Frozen>>,
    tokens: Vec<String>,
}

impl Service {
    pub async fn dispatch(
        &self,
        scope: &InWorkspace<can::Delegate>,
        request: DispatchRequest,
        key: Option<&str>,
    ) -> Result<Written<Dispatch>> {
        key.iter().try_for_each(|key| check_label("Idempotency-Key", key, 256))?;
        let claims = RepeatKeys {
            key: key.map(|key| format!("{KEY_CLAIM}{key}")),
            plan: request.plan_id.map(|id| format!("plan:{id}")),
            request: if key.is_some() || request.plan_id.is_some() {
                fingerprint(&request)
            } else {
                RepeatKeys::none().request
            },
        };
        let passed = match parse(request)? {
            DispatchInput::Plan(id) => Box::pin(self.read_plan(scope, id)).await,
            DispatchInput::Batch(batch) => self.check_batch(scope, batch).await,
        };
        // A first request is the common case, so claims are looked up only once something has failed.
        let attempt = match passed {
            Ok(passed) => self.make_delegations(scope, passed, &claims).await,
            Err(error) => Err(error),
        };
        match attempt {
            Ok(reply) => Ok(Written { is_new: true, reply }),
            Err(error) => match Box::pin(self.find_earlier(scope, &claims)).await? {
                Some(earlier) => {
                    Ok(Written { is_new: false, reply: Box::pin(self.repeat(earlier)).await? })
                }
                None => Err(error),
            },
        }
    }

    async fn read_plan(&self, context: &Context, id: Uuid) -> Result<Passed> {
        let found = store::plans::get(&mut *self.conn().await?, id, context.workspace.id).await?;
        let (plan, expires_at) =
            found.ok_or_else(|| Error::not_found(ErrorCode::PlanNotFound, &id.to_string()))?;
        if expires_at <= now() {
            return Err(Error::new(
                ErrorCode::PlanExpired,
                "The plan has expired unused. Run the preflight again.",
            ));
        }
        let revocations = self.replica.views.revocations(&context.workspace).await?;
        let (mut frozen, mut causes) = (Vec::new(), Vec::new());
        for (index, assignment) in plan.assignments.iter().enumerate() {
            let planned = self.replica.content.frozen(assignment.provenance).await?;
            causes
                .extend(planned.revoked(&revocations).into_iter().map(|cause| cause.index(index)));
            frozen.push(planned);
        }
        if causes.is_empty() { Ok(Passed { plan, frozen }) } else { Err(preflight_failed(causes)) }
    }

    async fn make_delegations(
        &self,
        context: &Context,
        passed: Passed,
        claims: &RepeatKeys,
    ) -> Result<Dispatch> {
        let prepared = Prepared::new(context, passed, claims)?;
        let numbers = self.commit_dispatch(&prepared.job, &prepared.frozen, claims).await?;
        Ok(self.announce(context, prepared, numbers))
    }

    /// The reply, given the labels' numbers.
    pub(super) fn announce(
        &self,
        context: &Context,
        Prepared { job, frozen, tokens }: Prepared,
        numbers: Vec<i32>,
    ) -> Dispatch {
        let made = job.workers.iter().zip(frozen).zip(numbers).zip(tokens).map(
            |(((worker, frozen), number), token)| {
                let delegation = Delegation {
                    id: worker.token.delegation,
                    workspace: context.workspace.name.clone(),
                    run: job.run.clone(),
                    label: label(number),
                    session_id: worker.session_id.clone(),
                    agent: worker.assignment.agent.clone(),
                    stage: worker.assignment.stage.clone(),
                    objective: worker.assignment.objective.clone(),
                    metadata: worker.assignment.metadata.0.clone(),
                    status: Status::Starting,
                    snapshot: frozen.snapshot.digest,
                    skill_count: frozen.provenance.skills.len() as i32,
                    warning_count: frozen.provenance.diagnostics.len() as i32,
                    created_at: job.at,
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

    /// Shares a commit with other dispatches where it can. Where a snapshot is new, or the shared
    /// statement is refused, it goes alone, and stores all that it needs in the same transaction.
    async fn commit_dispatch(
        &self,
        job: &Arc<store::dispatch::Dispatch>,
        frozen: &[Arc<Frozen>],
        claims: &RepeatKeys,
    ) -> Result<Vec<i32>> {
        if frozen.iter().all(|frozen| self.replica.content.was_stored(frozen)) {
            match self.replica.dispatch.submit(job.clone()).await {
                Err(cache::Error::Database(error)) if constraint(&error).is_some() => {}
                outcome => return Ok(outcome?),
            }
        }
        Box::pin(self.commit_alone(job, frozen, claims)).await
    }

    async fn commit_alone(
        &self,
        job: &store::dispatch::Dispatch,
        frozen: &[Arc<Frozen>],
        claims: &RepeatKeys,
    ) -> Result<Vec<i32>> {
        let alone = async {
            let mut tx = self.pool.begin().await?;
            store::installation::hold_content(&mut tx).await?;
            store::frozen::insert(&mut tx, frozen.iter().map(|frozen| &**frozen)).await?;
            if let Some(key) = &claims.key {
                store::dispatch::release_claim(&mut tx, job.workspace_id, key, job.at - KEY_LIFE)
                    .await?;
            }
            let numbers = store::dispatch::insert(&mut tx, &[job]).await?;
            tx.commit().await.map(|()| numbers.concat())
        };
        match alone.await {
            Ok(numbers) => {
                frozen.iter().for_each(|frozen| self.replica.content.note_stored(frozen));
                Ok(numbers)
            }
            Err(error) => Err(self.dispatch_refusal(error, job).await),
        }
    }

    pub(super) async fn dispatch_refusal(
        &self,
        error: sqlx::Error,
        job: &store::dispatch::Dispatch,
    ) -> Error {
        if constraint(&error) != Some(SESSION_ID_TAKEN) {
            return error.into();
        }
        self.session_ids_taken(job).await.unwrap_or_else(|failure| failure)
    }

    async fn session_ids_taken(&self, job: &store::dispatch::Dispatch) -> Result<Error> {
        let ids: Vec<_> = job.workers.iter().map(|worker| worker.session_id.as_str()).collect();
        let taken =
            store::dispatch::taken_session_ids(&mut *self.conn().await?, job.workspace_id, &ids)
                .await?;
        let causes =
            ids.iter().enumerate().filter(|(_, id)| taken.iter().any(|taken| taken == *id)).map(
                |(index, id)| {
                    let message = format!(
                        "The session id {} is taken. Give another, or leave it out.",
                        text::quote(id)
                    );
                    Diagnostic::new(DiagnosticCode::SessionIdTaken, message).index(index)
                },
            );
        Ok(Error::summing(ErrorCode::SessionIdTaken, "No worker was made.", causes.collect()))
    }

    async fn find_earlier(
        &self,
        context: &Context,
        claims: &RepeatKeys,
    ) -> Result<Option<Claimed>> {
        if claims.key.is_none() && claims.plan.is_none() {
            return Ok(None);
        }
        let (workspace_id, mut conn) = (context.workspace.id, self.conn().await?);
        if let Some(key) = &claims.key
            && let Some(earlier) = store::dispatch::claimed(&mut conn, workspace_id, key).await?
            && earlier.created_at > now() - KEY_LIFE
        {
            if earlier.request != claims.request {
                let detail = "This `Idempotency-Key` was used for another request. Use a new key for each new request.";
                return Err(Error::new(ErrorCode::IdempotencyKeyReused, detail));
            }
            return Ok(Some(earlier));
        }
        let Some(plan) = &claims.plan else { return Ok(None) };
        if let Some(key) = &claims.key {
            store::dispatch::share_claim(&mut conn, workspace_id, plan, key).await?;
        }
        Ok(store::dispatch::claimed(&mut conn, workspace_id, plan).await?)
    }

    /// Secrets are not stored, so the same delegations come with further tokens.
    async fn repeat(&self, earlier: Claimed) -> Result<Dispatch> {
        let mut conn = self.conn().await?;
        let found = store::delegations::get(&mut conn, &earlier.delegation_ids).await?;
        if found.len() != earlier.delegation_ids.len() {
            let detail = "This request was carried out before, and its delegations have since been deleted. Make a new request.";
            return Err(Error::new(ErrorCode::DelegationDeleted, detail));
        }
        let expires_at = now() + TimeDelta::seconds(earlier.token_ttl_seconds.into());
        let (mut delegations, mut stored) = (Vec::new(), Vec::new());
        for delegation in found {
            let (token, row) = delegation
                .status
                .is_live()
                .then(|| secrets::new_worker_token(delegation.id, expires_at))
                .transpose()?
                .unzip();
            stored.extend(row);
            let url = token.as_deref().map(|token| self.worker_url(token));
            delegations.push(DispatchedDelegation {
                delegation,
                token_expires_at: token.as_ref().map(|_| expires_at),
                token,
                url,
            });
        }
        store::tokens::insert_worker_tokens(&mut conn, &stored).await?;
        Ok(Dispatch { delegations })
    }

    pub(super) fn worker_url(&self, token: &str) -> String {
        format!("{}/w/{token}", self.public_url)
    }
}

impl RepeatKeys {
    pub fn none() -> Self {
        Self { key: None, plan: None, request: Digest::of("") }
    }
}

impl Prepared {
    pub fn new(
        context: &Context,
        Passed { plan, frozen }: Passed,
        claims: &RepeatKeys,
    ) -> Result<Self> {
        let at = now();
        let expires_at = at + TimeDelta::seconds(plan.token_ttl_seconds.into());
        let (mut workers, mut tokens) = (Vec::new(), Vec::new());
        for mut assignment in plan.assignments {
            let (secret, token) = secrets::new_worker_token(Uuid::now_v7(), expires_at)?;
            let session_id =
                assignment.session_id.take().unwrap_or_else(|| Uuid::now_v7().to_string());
            workers.push(Worker { session_id, assignment, token });
            tokens.push(secret);
        }
        let job = Arc::new(store::dispatch::Dispatch {
            workspace_id: context.workspace.id,
            run: plan.run.unwrap_or_else(|| format!("run-{}", Uuid::now_v7().simple())),
            actor: context.caller.actor.clone(),
            at,
            claims: claims.key.iter().chain(&claims.plan).cloned().collect(),
            request: claims.request,
            token_ttl_seconds: plan.token_ttl_seconds,
            workers,
        });
        Ok(Self { job, frozen, tokens })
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
            assignments: Some(assignments),
            ..
        } => Ok(DispatchInput::Batch(Batch {
            run,
            available_mcp_servers,
            fail_on,
            token_ttl_seconds,
            assignments,
        })),
    }
}

/// The same for two requests that differ only in spacing or in the order of keys.
fn fingerprint(request: &DispatchRequest) -> Digest {
    let mut value = serde_json::to_value(request).unwrap_or_default();
    value.sort_all_objects();
    Digest::of(value.to_string())
}

fn constraint(error: &sqlx::Error) -> Option<&str> {
    error.as_database_error()?.constraint()
}
