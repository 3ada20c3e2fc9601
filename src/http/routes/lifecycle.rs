//! What happens to a delegation after its dispatch.

use crate::domain::delegation::Outcome;
use crate::http::body::WithScores;
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(set_status))
        .routes(routes!(issue_worker_token))
        .routes(routes!(heartbeat))
        .routes(routes!(set_outcome))
        .routes(routes!(make_children))
        .routes(routes!(cancel_delegations))
}

/// Set a delegation's status
///
/// `starting` may become anything. `active` may end. `completed` and `failed` may become
/// `starting`, which is a cold resume, or `cancelled`, which is final. If `observed` differs from
/// what was frozen, the delegation fails. Any end cancels its live descendants, and any other
/// status renews its lease. A worker token may set the status of its own children.
#[utoipa::path(
    put,
    path = "/v1/delegations/{id}/status",
    request_body = StatusRequest,
    responses((status = 200, description = "The delegation.", body = DelegationDetail)),
    extensions(("x-refusals" = json!([
        ErrorCode::InvalidTransition,
        DiagnosticCode::WorkerToolSurfaceInvalid,
        DiagnosticCode::WorkerSkillCatalogInvalid,
    ]))),
)]
async fn set_status(
    State(app): State<App>,
    scope: InDelegation<can::Cancel>,
    Json(request): Json<StatusRequest>,
) -> Result<Reply<DelegationDetail>> {
    app.delegations.set_status(&scope, request).await.map(Reply)
}

/// Issue a worker token
///
/// For a cold resume, or to replace one that has leaked or is about to expire.
/// `revokeOthers` also ends the tokens of the delegation's descendants.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/token",
    request_body = WorkerTokenRequest,
    responses((status = 201, description = "The token.", body = WorkerToken)),
    extensions(("x-refusals" = json!([ErrorCode::DelegationEnded]))),
)]
async fn issue_worker_token(
    State(app): State<App>,
    scope: InDelegation<can::Delegate>,
    OptionalJson(request): OptionalJson<WorkerTokenRequest>,
) -> Result<(StatusCode, Reply<WorkerToken>)> {
    Ok((StatusCode::CREATED, Reply(app.delegations.issue_worker_token(&scope, request).await?)))
}

/// Renew a lease
///
/// For as long as the delegation's `leaseSeconds`. Its worker may call this. With no lease, it
/// changes nothing.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/heartbeat",
    responses((status = 200, description = "When the lease now ends.", body = Heartbeat)),
    extensions(("x-refusals" = json!([ErrorCode::DelegationEnded]))),
)]
async fn heartbeat(
    State(app): State<App>,
    scope: InDelegation<can::Renew>,
) -> Result<Reply<Heartbeat>> {
    app.delegations.heartbeat(&scope).await.map(Reply)
}

/// Set a delegation's outcome
///
/// It replaces the last one, whatever the status. An orchestrator or a curator may set it, and
/// never a worker.
#[utoipa::path(
    put,
    path = "/v1/delegations/{id}/outcome",
    request_body = OutcomeRequest,
    responses((status = 200, description = "The outcome.", body = Outcome)),
)]
async fn set_outcome(
    State(app): State<App>,
    scope: InDelegation<can::Judge>,
    WithScores(request): WithScores<OutcomeRequest>,
) -> Result<Reply<Outcome>> {
    app.delegations.set_outcome(&scope, request).await.map(Reply)
}

/// Make child delegations
///
/// Each has its own token and record, and at most what its parent has, at the parent's revisions.
/// All are made or none. A worker token may make as many as `maxChildren` allows.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/children",
    request_body = ChildrenRequest,
    params(IdempotencyKey),
    responses(
        (status = 201, description = "The new children.", body = Dispatch),
        (status = 200, description = "The children that this key made before.", body = Dispatch),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::ChildrenNotAllowed,
        ErrorCode::Forbidden,
        ErrorCode::DelegationEnded,
        ErrorCode::SessionIdTaken,
        ErrorCode::IdempotencyKeyReused,
        ErrorCode::DelegationDeleted,
        ErrorCode::PreflightFailed,
    ]))),
)]
async fn make_children(
    State(app): State<App>,
    scope: InDelegation<can::Supervise>,
    IdempotencyKey(key): IdempotencyKey,
    Json(request): Json<ChildrenRequest>,
) -> Result<Written<Reply<Dispatch>>> {
    app.delegations.make_children(&scope, request, key.as_deref()).await.map(written)
}

/// Cancel many delegations
///
/// The live ones of this workspace that fit every filter, with their live descendants. Those that
/// have ended keep their status. With `descendants`, it covers the workspaces below too.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/delegations/cancel",
    request_body = CancelRequest,
    responses((status = 200, description = "How many were cancelled.", body = Cancellation)),
)]
async fn cancel_delegations(
    State(app): State<App>,
    scope: InWorkspace<can::Cancel>,
    Json(request): Json<CancelRequest>,
) -> Result<Reply<Cancellation>> {
    app.delegations.cancel_delegations(&scope, request).await.map(Reply)
}
