//! Bundles and agents.

use crate::domain::grant::{Agent, Bundle};
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_bundles))
        .routes(routes!(get_bundle, put_bundle, delete_bundle))
        .routes(routes!(list_agents))
        .routes(routes!(get_agent, put_agent, delete_agent))
        .routes(routes!(preview_agent))
}

/// List bundles
///
/// All that the workspace sees, its ancestors' and its packs' too, by id.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/bundles",
    params(Paging),
    responses((status = 200, description = "A page of bundles.", body = Page<StoredBundle>)),
)]
async fn list_bundles(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<StoredBundle>>> {
    app.library.list_definitions::<Bundle>(&scope, &paging).await.map(Reply)
}

/// Get a bundle
///
/// The definition that this workspace means by the id.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/bundles/{id}",
    responses((status = 200, description = "The bundle.", body = StoredBundle)),
    extensions(("x-refusals" = json!([DiagnosticCode::BundleDuplicateName]))),
)]
async fn get_bundle(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, id)): Path<(String, String)>,
) -> Result<Tagged<StoredBundle>> {
    app.library.get_definition::<Bundle>(&scope, &id).await
}

/// Store a bundle
///
/// A grant that does not resolve is stored, since its pack may come later, and is listed in
/// `diagnostics`.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/bundles/{id}",
    params(ChangeOptions),
    request_body = Bundle,
    responses(
        (status = 201, description = "It is new.", body = WithEffect<StoredBundle>),
        (status = 200, description = "Replaced, or a dry run.", body = WithEffect<StoredBundle>),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::PreconditionFailed,
        DiagnosticCode::BundleCycle,
        DiagnosticCode::GrantInvalid,
        DiagnosticCode::NestingTooDeep,
        DiagnosticCode::UnknownField,
    ]))),
)]
async fn put_bundle(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, id)): Path<(String, String)>,
    precondition: Precondition,
    Edited(bundle): Edited<Bundle>,
) -> Result<Written<Tagged<WithEffect<StoredBundle>>>> {
    app.library.put_definition(&scope, &id, bundle, &precondition).await
}

/// Delete a bundle
///
/// Only the workspace's own definition.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/bundles/{id}",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is deleted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreconditionFailed]))),
)]
async fn delete_bundle(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, id)): Path<(String, String)>,
    precondition: Precondition,
) -> Result<Response> {
    app.library
        .delete_definition::<Bundle>(&scope, &id, &precondition)
        .await
        .map(|effect| deleted(&scope, effect))
}

/// List agents
///
/// All that the workspace sees, its ancestors' and its packs' too, by id.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/agents",
    params(Paging),
    responses((status = 200, description = "A page of agents.", body = Page<StoredAgent>)),
)]
async fn list_agents(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<StoredAgent>>> {
    app.library.list_definitions::<Agent>(&scope, &paging).await.map(Reply)
}

/// Get an agent
///
/// The definition that this workspace means by the id, without what it inherits.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/agents/{id}",
    responses((status = 200, description = "The agent.", body = StoredAgent)),
    extensions(("x-refusals" = json!([DiagnosticCode::AgentDuplicateName]))),
)]
async fn get_agent(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, id)): Path<(String, String)>,
) -> Result<Tagged<StoredAgent>> {
    app.library.get_definition::<Agent>(&scope, &id).await
}

/// Store an agent
///
/// A grant that does not resolve is stored, since its pack may come later, and is listed in
/// `diagnostics`.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/agents/{id}",
    params(ChangeOptions),
    request_body = Agent,
    responses(
        (status = 201, description = "It is new.", body = WithEffect<StoredAgent>),
        (status = 200, description = "Replaced, or a dry run.", body = WithEffect<StoredAgent>),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::PreconditionFailed,
        DiagnosticCode::AgentInheritanceCycle,
        DiagnosticCode::GrantInvalid,
        DiagnosticCode::NestingTooDeep,
        DiagnosticCode::UnknownField,
    ]))),
)]
async fn put_agent(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, id)): Path<(String, String)>,
    precondition: Precondition,
    Edited(agent): Edited<Agent>,
) -> Result<Written<Tagged<WithEffect<StoredAgent>>>> {
    app.library.put_definition(&scope, &id, agent, &precondition).await
}

/// Delete an agent
///
/// Only the workspace's own definition. Its delegations go on.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/agents/{id}",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is deleted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreconditionFailed]))),
)]
async fn delete_agent(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, id)): Path<(String, String)>,
    precondition: Precondition,
) -> Result<Response> {
    app.library
        .delete_definition::<Agent>(&scope, &id, &precondition)
        .await
        .map(|effect| deleted(&scope, effect))
}

/// Preview what an agent gets
///
/// Its own skills, the global ones and a stage's, each with where it comes from. Nothing is frozen.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/agents/{id}/effective",
    params(StageChoice),
    responses((status = 200, description = "The preview.", body = Effective)),
)]
async fn preview_agent(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, id)): Path<(String, String)>,
    Query(choice): Query<StageChoice>,
) -> Result<Response> {
    large_json(&app, &scope.share, app.library.preview_agent(&scope, &id, &choice)).await
}
