//! Workspaces and their audit list.

use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_workspaces))
        .routes(routes!(get_workspace, put_workspace, delete_workspace))
        .routes(routes!(list_audit))
}

/// List workspaces
///
/// Those that the token covers, by name.
#[utoipa::path(
    get,
    path = "/v1/workspaces",
    params(Paging),
    responses((status = 200, description = "A page of workspaces.", body = Page<Workspace>)),
)]
async fn list_workspaces(
    State(app): State<App>,
    scope: Anywhere<can::Read>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Workspace>>> {
    app.admin.list_workspaces(&scope, &paging).await.map(Reply)
}

/// Get a workspace
///
/// Its name and its parent.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}",
    responses((status = 200, description = "The workspace.", body = Workspace)),
)]
async fn get_workspace(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
) -> Result<Tagged<Workspace>> {
    app.admin.get_workspace(&scope).await
}

/// Create or move a workspace
///
/// It needs an admin who covers the old parent and the new one. Names are unique across the
/// service.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}",
    request_body = WorkspaceRequest,
    responses(
        (status = 201, description = "It is new.", body = Workspace),
        (status = 200, description = "It was there, and may have moved.", body = Workspace),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::PreconditionFailed,
        ErrorCode::WorkspaceCycle,
        ErrorCode::WorkspaceTooDeep,
        ErrorCode::ExperimentOverlaps,
        ErrorCode::NameInvalid,
    ]))),
)]
async fn put_workspace(
    State(app): State<App>,
    scope: Anywhere<can::Administer>,
    Path(name): Path<String>,
    precondition: Precondition,
    OptionalJson(request): OptionalJson<WorkspaceRequest>,
) -> Result<Written<Tagged<Workspace>>> {
    app.admin.put_workspace(&scope, &name, request, &precondition).await
}

/// Delete an empty workspace
///
/// Its tokens go with it, and its audit list moves to its parent.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}",
    responses((status = 204, description = "It is deleted.")),
    extensions(("x-refusals" = json!([
        ErrorCode::WorkspaceNotEmpty,
        ErrorCode::WorkspaceIsRoot,
        ErrorCode::PreconditionFailed,
    ]))),
)]
async fn delete_workspace(
    State(app): State<App>,
    scope: InWorkspace<can::Administer>,
    precondition: Precondition,
) -> Result<StatusCode> {
    app.admin.delete_workspace(&scope, &precondition).await.map(|()| StatusCode::NO_CONTENT)
}

/// List changes
///
/// Every change to the workspace, oldest first. Only admins see those to tokens.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/audit",
    params(AuditFilter, Paging),
    responses((status = 200, description = "A page of changes.", body = Page<AuditEntry>)),
)]
async fn list_audit(
    State(app): State<App>,
    scope: InWorkspace<can::Oversee>,
    Query(filter): Query<AuditFilter>,
    Query(paging): Query<Paging>,
) -> Result<Response> {
    large_json(&app, &scope.share, app.admin.list_audit(&scope, filter, &paging)).await
}
