//! Workspaces, their configuration and their audit list.

use super::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_workspaces))
        .routes(routes!(get_workspace, put_workspace, delete_workspace))
        .routes(routes!(get_config, put_config))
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
    app.service.list_workspaces(&scope, &paging).await.map(Reply)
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
    app.service.get_workspace(&scope).await
}

/// Create or move a workspace
///
/// It needs an admin who covers the old parent and the new one. Names are unique across the service.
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
    app.service.put_workspace(&scope, &name, request, &precondition).await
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
    app.service.delete_workspace(&scope, &precondition).await.map(|()| StatusCode::NO_CONTENT)
}

/// Export the configuration
///
/// The workspace's own, without what it inherits. It applies back unchanged.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/config",
    responses((status = 200, description = "The configuration.", body = Config)),
)]
async fn get_config(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
) -> Result<Tagged<Config>> {
    app.service.get_config(&scope).await
}

/// Apply a configuration
///
/// As one transaction. A section that is present is replaced, and one that is absent stays.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/config",
    params(ChangeOptions),
    request_body = Config,
    responses((status = 200, description = "What it changes.", body = AppliedConfig)),
    extensions(("x-refusals" = json!([
        ErrorCode::WouldBreakAgents,
        ErrorCode::PreconditionFailed,
        DiagnosticCode::GrantInvalid,
        DiagnosticCode::BundleCycle,
    ]))),
)]
async fn put_config(
    State(app): State<App>,
    scope: InWorkspace<can::Curate>,
    Query(options): Query<ChangeOptions>,
    precondition: Precondition,
    Json(config): Json<Config>,
) -> Result<Tagged<AppliedConfig>> {
    app.service.put_config(&scope, config, options, &precondition).await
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
    scope: InWorkspace<can::Read>,
    Query(filter): Query<AuditFilter>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<AuditEntry>>> {
    app.service.list_audit(&scope, filter, &paging).await.map(Reply)
}
