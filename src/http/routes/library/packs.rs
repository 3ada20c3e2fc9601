//! Packs and their versions.

use crate::domain::pack::ImportOptions;
use crate::http::extract::RepeatedQuery;
use crate::http::routes::prelude::*;

const UPLOAD_REFUSALS: &[ErrorCode] = &[
    ErrorCode::ArchiveUnreadable,
    ErrorCode::PackVersionExists,
    ErrorCode::ChecksRequired,
    ErrorCode::VersionRejected,
    ErrorCode::ArchiveTooLarge,
    ErrorCode::NoSkillsFound,
    ErrorCode::PackInvalid,
    ErrorCode::ArchivePathUnsafe,
    ErrorCode::PackReserved,
    ErrorCode::FieldInvalid,
];

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_packs))
        .routes(routes!(get_pack, update_pack, delete_pack))
        .routes(routes!(upload_version, list_versions))
        .routes(routes!(get_base))
        .routes(routes!(upload_difference))
        .routes(routes!(get_version, delete_version))
        .routes(routes!(export_version))
        .routes(routes!(report_watcher))
}

/// Upload a version
///
/// The body is a zip, tar or tar.gz, told by its bytes. The pack is created if need be. Every
/// `SKILL.md` gets an outcome, and one bad skill does not stop the others.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/packs/{pack}/versions",
    params(UploadOptions, ChangeOptions, ImportOptions),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses(
        (status = 201, description = "The version is stored.", body = ImportReport),
        (
            status = 200,
            description = "A dry run, or the version already has this content.",
            body = ImportReport,
        ),
    ),
    extensions(("x-refusals" = json!(UPLOAD_REFUSALS))),
)]
async fn upload_version(
    State(app): State<App>,
    scope: ForChange<can::Publish>,
    Path((_, pack)): Path<(String, String)>,
    Query(options): Query<UploadOptions>,
    RepeatedQuery(reading): RepeatedQuery<ImportOptions>,
    Upload(body): Upload,
) -> Result<Written<Reply<ImportReport>>> {
    app.library.upload_version(&scope, &pack, options, reading, body).await.map(written)
}

/// Get the base for an upload
///
/// The files of a version of the workspace's own pack, so that an upload can leave out those that
/// it has too.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/packs/{pack}/base",
    responses((status = 200, description = "The version and its files.", body = PackBase)),
    extensions(("x-refusals" = json!([ErrorCode::VersionNotFound]))),
)]
async fn get_base(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, pack)): Path<(String, String)>,
) -> Result<Reply<PackBase>> {
    app.library.get_base(&scope, &pack).await.map(Reply)
}

/// Upload a version by its difference
///
/// The archive holds the files that are new or changed, and the version has the base's other files
/// too. In a tar, a folder entry with the pax record `SKILLHOLD.removed` takes out the base's file
/// at its path. The digest and the report are those of a whole upload.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/packs/{pack}/differences",
    params(BaseChoice, UploadOptions, ChangeOptions, ImportOptions),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses(
        (status = 201, description = "The version is stored.", body = ImportReport),
        (
            status = 200,
            description = "A dry run, or the version already has this content.",
            body = ImportReport,
        ),
    ),
    extensions(("x-refusals" = json!(([&[ErrorCode::BaseChanged], UPLOAD_REFUSALS].concat())))),
)]
async fn upload_difference(
    State(app): State<App>,
    scope: ForChange<can::Publish>,
    Path((_, pack)): Path<(String, String)>,
    Query(base): Query<BaseChoice>,
    Query(options): Query<UploadOptions>,
    RepeatedQuery(reading): RepeatedQuery<ImportOptions>,
    Upload(body): Upload,
) -> Result<Written<Reply<ImportReport>>> {
    app.library.upload_difference(&scope, &pack, base, (options, reading), body).await.map(written)
}

/// List packs
///
/// The workspace's own and its ancestors', by name.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/packs",
    params(Paging),
    responses((status = 200, description = "A page of packs.", body = Page<Pack>)),
)]
async fn list_packs(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Pack>>> {
    app.library.list_packs(&scope, &paging).await.map(Reply)
}

/// Get a pack
///
/// The nearest pack of this name.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/packs/{pack}",
    responses((status = 200, description = "The pack.", body = Pack)),
)]
async fn get_pack(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, pack)): Path<(String, String)>,
) -> Result<Tagged<Pack>> {
    app.library.get_pack(&scope, &pack).await
}

/// Activate a version, or change a pack's settings
///
/// To roll back, activate `previousVersion`. No delegation changes.
#[utoipa::path(
    patch,
    path = "/v1/workspaces/{workspace}/packs/{pack}",
    params(ChangeOptions),
    request_body = PackPatch,
    responses(
        (status = 200, description = "The pack, and what changes with it.", body = PatchedPack),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::PreconditionFailed,
        ErrorCode::ChecksRequired,
        ErrorCode::VersionRejected,
    ]))),
)]
async fn update_pack(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, pack)): Path<(String, String)>,
    precondition: Precondition,
    Json(patch): Json<PackPatch>,
) -> Result<Tagged<PatchedPack>> {
    app.library.update_pack(&scope, &pack, patch, &precondition).await
}

/// Delete a pack
///
/// With all its versions. Delegations keep what was frozen from it.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/packs/{pack}",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is deleted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreconditionFailed]))),
)]
async fn delete_pack(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, pack)): Path<(String, String)>,
    precondition: Precondition,
) -> Result<Response> {
    app.library
        .delete_pack(&scope, &pack, &precondition)
        .await
        .map(|effect| deleted(&scope, effect))
}

/// List a pack's versions
///
/// Oldest first. Of an ancestor's pack, only those that were once active.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/packs/{pack}/versions",
    params(Paging),
    responses((status = 200, description = "A page of versions.", body = Page<Version>)),
)]
async fn list_versions(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, pack)): Path<(String, String)>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Version>>> {
    app.library.list_versions(&scope, &pack, &paging).await.map(Reply)
}

/// Get a version
///
/// With the outcome of each skill, its review and its checks, and what activating it would change.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/packs/{pack}/versions/{version}",
    responses((status = 200, description = "The version.", body = VersionDetail)),
)]
async fn get_version(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, pack, version)): Path<(String, String, String)>,
) -> Result<Response> {
    large_json(&app, &scope.share, app.library.get_version(&scope, &pack, &version)).await
}

/// Delete an inactive version
///
/// Delegations keep what was frozen from it.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/packs/{pack}/versions/{version}",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is deleted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PackVersionActive]))),
)]
async fn delete_version(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, pack, version)): Path<(String, String, String)>,
) -> Result<Response> {
    app.library.delete_version(&scope, &pack, &version).await.map(|effect| deleted(&scope, effect))
}

/// Download a version
///
/// A reproducible zip of the files that it keeps. Revoked skills are left out, and named in
/// `withheld.json`.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/packs/{pack}/versions/{version}/archive",
    responses(
        (
            status = 200,
            description = "The zip.",
            content(
                (inline(Binary) = "application/octet-stream"),
                (inline(Binary) = "application/zip"),
            ),
        ),
    ),
)]
async fn export_version(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, pack, version)): Path<(String, String, String)>,
) -> Result<Archive> {
    app.library.export_version(&scope, &pack, &version).await
}

/// Report a watcher's state
///
/// After `ok: false` the pack's last good version stays, and the live catalog is not `complete`,
/// until `ok: true` or the next activating upload.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/packs/{pack}/watcher",
    params(ChangeOptions),
    request_body = WatcherReport,
    responses((status = 200, description = "The pack.", body = WithEffect<Pack>)),
)]
async fn report_watcher(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, pack)): Path<(String, String)>,
    Json(report): Json<WatcherReport>,
) -> Result<Tagged<WithEffect<Pack>>> {
    app.library.report_watcher(&scope, &pack, report).await
}
