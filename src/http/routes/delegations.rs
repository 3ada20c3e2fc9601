//! Preflight, dispatch, and the delegations that they make.

use crate::domain::delegation::{Drift, Explanation};
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(preflight))
        .routes(routes!(dispatch, list_delegations))
        .routes(routes!(get_delegation, delete_delegation))
        .routes(routes!(get_frozen_capabilities))
        .routes(routes!(explain))
        .routes(routes!(get_drift))
        .routes(routes!(import_delegation))
        .routes(routes!(list_runs))
}

/// Check a batch, and freeze it as a plan
///
/// Passes only if every worker can get all that it is granted. The plan lasts 15 minutes, and later
/// changes to the library do not alter it.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/preflight",
    request_body = Batch,
    responses((status = 201, description = "The plan.", body = Plan)),
    extensions(("x-refusals" = json!([ErrorCode::PreflightFailed]))),
)]
async fn preflight(
    State(app): State<App>,
    scope: InWorkspace<can::Delegate>,
    Json(batch): Json<Batch>,
) -> Result<(StatusCode, Response)> {
    let plan = app.delegations.preflight(&scope, batch);
    Ok((StatusCode::CREATED, large_json(&app, &scope.share, plan).await?))
}

/// Make delegations
///
/// From a plan, or from a preflight's body in one step. All are made or none. Dispatching a plan
/// again, or repeating a request with its key, gives the same delegations with further tokens.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/delegations",
    request_body = DispatchRequest,
    params(IdempotencyKey),
    responses(
        (status = 201, description = "The new delegations.", body = Dispatch),
        (
            status = 200,
            description = "The delegations that this plan or key made before.",
            body = Dispatch,
        ),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::SessionIdTaken,
        ErrorCode::IdempotencyKeyReused,
        ErrorCode::PlanExpired,
        ErrorCode::PreflightFailed,
    ]))),
)]
async fn dispatch(
    State(app): State<App>,
    scope: InWorkspace<can::Delegate>,
    IdempotencyKey(key): IdempotencyKey,
    Json(request): Json<DispatchRequest>,
) -> Result<Written<Reply<Dispatch>>> {
    app.delegations.dispatch(&scope, request, key.as_deref()).await.map(written)
}

/// List delegations
///
/// Oldest first, without tokens.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/delegations",
    params(DelegationFilter, Paging),
    responses((status = 200, description = "A page of delegations.", body = Page<Delegation>)),
)]
async fn list_delegations(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(filter): Query<DelegationFilter>,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    large_json(&app, &scope.share, app.delegations.list_delegations(&scope, &filter, &paging)).await
}

/// List runs
///
/// Newest first, by when each began.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/runs",
    params(RunFilter, Paging),
    responses((status = 200, description = "A page of runs.", body = Page<Run>)),
)]
async fn list_runs(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(filter): Query<RunFilter>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Run>>> {
    app.delegations.list_runs(&scope, &filter, &paging).await.map(Reply)
}

/// Get a delegation
///
/// With the history of its status, and without a token. A worker token may get its own children.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}",
    responses((status = 200, description = "The delegation.", body = DelegationDetail)),
)]
async fn get_delegation(
    State(app): State<App>,
    scope: InDelegation<can::Follow>,
) -> Result<Reply<DelegationDetail>> {
    app.delegations.get_delegation(&scope).await.map(Reply)
}

/// Delete a delegation
///
/// Only one that has ended. Its activity goes with it. Its children stay.
#[utoipa::path(
    delete,
    path = "/v1/delegations/{id}",
    responses((status = 204, description = "It is deleted.")),
    extensions(("x-refusals" = json!([ErrorCode::DelegationLive]))),
)]
async fn delete_delegation(
    State(app): State<App>,
    scope: InDelegation<can::Administer>,
) -> Result<StatusCode> {
    app.delegations.delete_delegation(&scope).await.map(|()| StatusCode::NO_CONTENT)
}

/// Get what was frozen
///
/// The preview as it was at the preflight, with the system prompt and the warnings.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/capabilities",
    responses((status = 200, description = "The frozen capabilities.", body = FrozenCapabilities)),
)]
async fn get_frozen_capabilities(
    State(app): State<App>,
    scope: InDelegation<can::Read>,
) -> Result<Response> {
    large_json(&app, &scope.share, app.delegations.get_frozen_capabilities(&scope)).await
}

/// Explain a skill
///
/// Why the delegation has it, or lacks it, with the grants responsible. It reads what was frozen.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/explain",
    params(SkillQuestion),
    responses((status = 200, description = "The verdict.", body = Explanation)),
)]
async fn explain(
    State(app): State<App>,
    scope: InDelegation<can::Read>,
    Query(question): Query<SkillQuestion>,
) -> Result<Reply<Explanation>> {
    app.delegations.explain(&scope, &question.skill).await.map(Reply)
}

/// Compare with the library now
///
/// The names that would differ if the same agent and stage were frozen now.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/drift",
    responses((status = 200, description = "The differences.", body = Drift)),
)]
async fn get_drift(State(app): State<App>, scope: InDelegation<can::Read>) -> Result<Reply<Drift>> {
    app.delegations.drift(&scope).await.map(Reply)
}

/// Import a delegation
///
/// An archive of one that was frozen elsewhere, as folders `<name>.skill/` or
/// `input/skills/<name>/`, with or without a `manifest.json` that lists the names. Old names pass
/// through the library's aliases.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/delegations/import",
    params(DelegationImportOptions),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = 201, description = "The delegation.", body = Dispatch)),
    extensions(("x-refusals" = json!([ErrorCode::SessionIdTaken, ErrorCode::ImportFailed]))),
)]
async fn import_delegation(
    State(app): State<App>,
    scope: InWorkspace<can::Administer>,
    Query(options): Query<DelegationImportOptions>,
    Upload(body): Upload,
) -> Result<(StatusCode, Reply<Dispatch>)> {
    Ok((
        StatusCode::CREATED,
        Reply(app.delegations.import_delegation(&scope, options, body).await?),
    ))
}
