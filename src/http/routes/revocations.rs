//! Revocations.

use crate::http::routes::prelude::*;
use crate::service::Revoked;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_revocations))
        .routes(routes!(revoke_revision, lift_revision_revocation))
        .routes(routes!(revoke_name, lift_name_revocation))
}

/// List revocations
///
/// All that are in force here: the workspace's own and its ancestors'.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/revocations",
    params(Paging),
    responses((status = 200, description = "A page of revocations.", body = Page<Revocation>)),
)]
async fn list_revocations(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Revocation>>> {
    app.revocations.list_revocations(&scope, &paging).await.map(Reply)
}

/// Revoke a revision
///
/// Withholds it, and any skill that holds it as a nested one, here and below, from running workers
/// too.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/revocations/revisions/{revision}",
    params(ChangeOptions),
    request_body = RevocationRequest,
    responses(
        (status = 201, description = "It is revoked.", body = WithEffect<Revocation>),
        (status = 200, description = "A new reason, or a dry run.", body = WithEffect<Revocation>),
    ),
)]
async fn revoke_revision(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, revision)): Path<(String, String)>,
    Json(request): Json<RevocationRequest>,
) -> Result<Written<Reply<WithEffect<Revocation>>>> {
    app.revocations.revoke(&scope, Revoked::Revision(&revision), request).await.map(written)
}

/// Lift a revision's revocation
///
/// Delegations that hold it are served it again.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/revocations/revisions/{revision}",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is lifted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
)]
async fn lift_revision_revocation(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, revision)): Path<(String, String)>,
) -> Result<Response> {
    app.revocations
        .lift_revocation(&scope, Revoked::Revision(&revision))
        .await
        .map(|effect| deleted(&scope, effect))
}

/// Revoke a name
///
/// Withholds every revision of it, past and future, here and below, from running workers too.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/revocations/names/{name}",
    params(ChangeOptions),
    request_body = RevocationRequest,
    responses(
        (status = 201, description = "It is revoked.", body = WithEffect<Revocation>),
        (status = 200, description = "A new reason, or a dry run.", body = WithEffect<Revocation>),
    ),
)]
async fn revoke_name(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, name)): Path<(String, String)>,
    Json(request): Json<RevocationRequest>,
) -> Result<Written<Reply<WithEffect<Revocation>>>> {
    app.revocations.revoke(&scope, Revoked::Name(&name), request).await.map(written)
}

/// Lift a name's revocation
///
/// Delegations that hold it are served it again.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/revocations/names/{name}",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is lifted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
)]
async fn lift_name_revocation(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, name)): Path<(String, String)>,
) -> Result<Response> {
    app.revocations
        .lift_revocation(&scope, Revoked::Name(&name))
        .await
        .map(|effect| deleted(&scope, effect))
}
