//! Global and stage capabilities.

use crate::domain::grant::Capabilities;
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_global, put_global, delete_global))
        .routes(routes!(list_stages))
        .routes(routes!(get_stage, put_stage, delete_stage))
}

/// Get the global capabilities
///
/// What every worker here and below gets. They are empty until they are stored.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/capabilities/global",
    responses((status = 200, description = "The capabilities.", body = StoredCapabilities)),
)]
async fn get_global(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
) -> Result<Tagged<StoredCapabilities>> {
    app.library.get_capabilities(&scope, None).await
}

/// Store the global capabilities
///
/// They add to the ancestors', and no agent can remove them.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/capabilities/global",
    params(ChangeOptions),
    request_body = Capabilities,
    responses(
        (status = 201, description = "They are new.", body = WithEffect<StoredCapabilities>),
        (
            status = 200,
            description = "Replaced, or a dry run.",
            body = WithEffect<StoredCapabilities>,
        ),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreconditionFailed]))),
)]
async fn put_global(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    precondition: Precondition,
    Edited(capabilities): Edited<Capabilities>,
) -> Result<Written<Tagged<WithEffect<StoredCapabilities>>>> {
    app.library.put_capabilities(&scope, None, capabilities, &precondition).await
}

/// Clear the global capabilities
///
/// The ancestors' still apply.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/capabilities/global",
    params(ChangeOptions),
    responses(
        (status = 204, description = "They are cleared."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreconditionFailed]))),
)]
async fn delete_global(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    precondition: Precondition,
) -> Result<Response> {
    app.library
        .delete_capabilities(&scope, None, &precondition)
        .await
        .map(|effect| deleted(&scope, effect))
}

/// List stages
///
/// All that exist in the workspace or an ancestor, by name.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/capabilities/stages",
    params(Paging),
    responses((status = 200, description = "A page of stages.", body = Page<StoredCapabilities>)),
)]
async fn list_stages(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<StoredCapabilities>>> {
    app.library.list_stages(&scope, &paging).await.map(Reply)
}

/// Get a stage's capabilities
///
/// What every worker of this stage gets.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/capabilities/stages/{stage}",
    responses((status = 200, description = "The capabilities.", body = StoredCapabilities)),
)]
async fn get_stage(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, stage)): Path<(String, String)>,
) -> Result<Tagged<StoredCapabilities>> {
    app.library.get_capabilities(&scope, Some(&stage)).await
}

/// Store a stage's capabilities
///
/// A stage exists once it has been stored, even empty. Delegating to any other fails.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/capabilities/stages/{stage}",
    params(ChangeOptions),
    request_body = Capabilities,
    responses(
        (status = 201, description = "It is new here.", body = WithEffect<StoredCapabilities>),
        (
            status = 200,
            description = "Replaced, or a dry run.",
            body = WithEffect<StoredCapabilities>,
        ),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreconditionFailed]))),
)]
async fn put_stage(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, stage)): Path<(String, String)>,
    precondition: Precondition,
    Edited(capabilities): Edited<Capabilities>,
) -> Result<Written<Tagged<WithEffect<StoredCapabilities>>>> {
    app.library.put_capabilities(&scope, Some(&stage), capabilities, &precondition).await
}

/// Delete a stage
///
/// Only the workspace's own part of it.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/capabilities/stages/{stage}",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is deleted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreconditionFailed]))),
)]
async fn delete_stage(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, stage)): Path<(String, String)>,
    precondition: Precondition,
) -> Result<Response> {
    app.library
        .delete_capabilities(&scope, Some(&stage), &precondition)
        .await
        .map(|effect| deleted(&scope, effect))
}
