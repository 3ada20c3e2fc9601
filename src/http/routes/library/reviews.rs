//! The review of versions, and their checks.

use crate::http::routes::prelude::*;

/// A SARIF 2.1.0 log.
#[derive(utoipa::ToSchema)]
#[schema(value_type = Object)]
struct SarifBody(());

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_reviews))
        .routes(routes!(review_version))
        .routes(routes!(put_check))
}

/// List the versions that await review
///
/// Those that were never active, and are neither rejected nor superseded. Oldest first.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/reviews",
    params(Reach, Paging),
    responses((status = 200, description = "A page of versions.", body = Page<PendingVersion>)),
)]
async fn list_reviews(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(reach): Query<Reach>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<PendingVersion>>> {
    app.library.list_reviews(&scope, reach, &paging).await.map(Reply)
}

/// Approve or reject a version
///
/// Approval activates it, with the usual guard, and takes a rejection back. `If-Match` takes the
/// pack's `ETag`.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/packs/{pack}/versions/{version}/review",
    params(ChangeOptions),
    request_body = ReviewRequest,
    responses((status = 200, description = "The version.", body = WithEffect<Version>)),
    extensions(("x-refusals" = json!([
        ErrorCode::ChecksRequired,
        ErrorCode::VersionApproved,
        ErrorCode::ExperimentRunning,
        ErrorCode::PreconditionFailed,
    ]))),
)]
async fn review_version(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, pack, version)): Path<(String, String, String)>,
    precondition: Precondition,
    Json(request): Json<ReviewRequest>,
) -> Result<Reply<WithEffect<Version>>> {
    app.library.review_version(&scope, (&pack, &version), request, &precondition).await.map(Reply)
}

/// Send a check of a version
///
/// The body is a result, a waiver, or a SARIF 2.1.0 log of up to 32 MiB, which passes unless it has
/// an `error`. A publisher may not check its own upload, nor replace another's check. The effect
/// leaves out an automatic update, which is judged afterwards.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/packs/{pack}/versions/{version}/checks/{name}",
    params(ChangeOptions),
    request_body(content(
        (CheckRequest = "application/json"),
        (inline(SarifBody) = "application/sarif+json"),
    )),
    responses(
        (status = 201, description = "It is the first of its name.", body = WithEffect<Check>),
        (status = 200, description = "Replaced, or a dry run.", body = WithEffect<Check>),
    ),
    extensions(("x-refusals" = json!([ErrorCode::FieldInvalid, ErrorCode::NameInvalid]))),
)]
async fn put_check(
    State(app): State<App>,
    scope: ForChange<can::Publish>,
    Path((_, pack, version, name)): Path<(String, String, String, String)>,
    Streamed(body): Streamed,
) -> Result<Written<Reply<WithEffect<Check>>>> {
    app.library.put_check(&scope, (&pack, &version, &name), body).await.map(written)
}
