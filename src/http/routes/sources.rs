//! The repositories that packs follow.

use crate::domain::pack::PackSource;
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(put_source, get_source, delete_source))
        .routes(routes!(sync_source))
}

/// Follow a repository
///
/// The pack is created if need be. The server polls the repository from now on, and stores each
/// commit with new content as a version. Nothing is contacted for this request itself.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/packs/{pack}/source",
    params(ChangeOptions),
    request_body = PackSource,
    responses(
        (status = 201, description = "The pack had none.", body = WithEffect<StoredSource>),
        (status = 200, description = "It is replaced.", body = WithEffect<StoredSource>),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::UrlNotAllowed,
        ErrorCode::FieldInvalid,
        ErrorCode::NameInvalid,
        ErrorCode::PackReserved,
        ErrorCode::PreconditionFailed,
    ]))),
)]
async fn put_source(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, pack)): Path<(String, String)>,
    precondition: Precondition,
    Json(source): Json<PackSource>,
) -> Result<Written<Tagged<WithEffect<StoredSource>>>> {
    app.library.put_source(&scope, &pack, source, &precondition).await
}

/// Get a pack's source
///
/// That of the nearest pack of this name, with its defaults filled in.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/packs/{pack}/source",
    responses((status = 200, description = "With how its last sync went.", body = StoredSource)),
    extensions(("x-refusals" = json!([ErrorCode::SourceNotFound, ErrorCode::PackNotFound]))),
)]
async fn get_source(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, pack)): Path<(String, String)>,
) -> Result<Tagged<StoredSource>> {
    app.library.get_source(&scope, &pack).await
}

/// Stop following a repository
///
/// The pack keeps its versions.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/packs/{pack}/source",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is deleted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::SourceNotFound,
        ErrorCode::PackNotFound,
        ErrorCode::PreconditionFailed,
    ]))),
)]
async fn delete_source(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, pack)): Path<(String, String)>,
    precondition: Precondition,
) -> Result<Response> {
    app.library
        .delete_source(&scope, &pack, &precondition)
        .await
        .map(|effect| deleted(&scope, effect))
}

/// Sync a source now
///
/// As a poll does, except that it fetches even if the ref has not moved.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/packs/{pack}/source/sync",
    params(ChangeOptions),
    responses((status = 200, description = "What the ref holds now.", body = WithEffect<Synced>)),
    extensions(("x-refusals" = json!([
        ErrorCode::SourceFailed,
        ErrorCode::UrlNotAllowed,
        ErrorCode::SourceNotFound,
        ErrorCode::PackNotFound,
    ]))),
)]
async fn sync_source(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, pack)): Path<(String, String)>,
) -> Result<Reply<WithEffect<Synced>>> {
    app.sources.sync_source(&scope, &pack).await.map(Reply)
}
