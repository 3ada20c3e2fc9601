//! What a worker reads.

use axum::response::IntoResponse;

use crate::http::reply::{etag, json_text};
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_profile))
        .routes(routes!(get_manifest))
        .routes(routes!(get_catalog))
        .routes(routes!(load_skill))
        .routes(routes!(load_skills))
        .routes(routes!(list_skill_files))
        .routes(routes!(read_skill_file))
}

/// Get the worker's profile
///
/// Its agent, objective, system prompt, MCP servers and tools, as they were frozen.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/profile",
    responses((status = 200, description = "The profile.", body = Profile)),
)]
async fn get_profile(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
) -> Result<Reply<Profile>> {
    app.delegations.get_profile(&scope).await.map(Reply)
}

/// Get the manifest
///
/// The frozen skills. It is byte-identical for the delegation's life.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/manifest",
    responses((status = 200, description = "The manifest.", body = Manifest)),
)]
async fn get_manifest(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
) -> Result<impl IntoResponse> {
    let manifest = app.serving.get_manifest(&scope).await?;
    Ok((etag(&manifest.tag), json_text(manifest.value)))
}

/// Get the catalog
///
/// The names and descriptions to show the model: the skills that it may invoke, less any that are
/// revoked.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/catalog",
    params(CatalogOptions),
    responses((status = 200, description = "The catalog.", body = Catalog)),
)]
async fn get_catalog(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
    Query(options): Query<CatalogOptions>,
) -> Result<Tagged<Catalog>> {
    app.serving.get_catalog(&scope, &options).await
}

/// Load a skill
///
/// The load, or its refusal, is on record before it is answered.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/skills/{name}/load",
    params(LoadOptions),
    responses((status = 200, description = "The skill's body.", body = LoadedSkill)),
    extensions(("x-refusals" = json!([
        DiagnosticCode::SkillNotInvocable,
        ErrorCode::Forbidden,
        ErrorCode::SkillNotGranted,
        ErrorCode::DelegationEnded,
        DiagnosticCode::SkillRevoked,
    ]))),
)]
async fn load_skill(
    State(app): State<App>,
    scope: InDelegation<can::Load>,
    Path((_, name)): Path<(String, String)>,
    Query(options): Query<LoadOptions>,
) -> Result<Reply<LoadedSkill>> {
    app.serving.load_skill(&scope, &name, &options).await.map(Reply)
}

/// Load several skills
///
/// Up to eight in one call, which is recorded as one. A name that fails does not stop the others.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/load",
    params(LoadOptions),
    request_body = LoadRequest,
    responses(
        (status = 200, description = "The bodies, and the names that failed.", body = LoadedSkills),
    ),
    extensions(("x-refusals" = json!([ErrorCode::DelegationEnded]))),
)]
async fn load_skills(
    State(app): State<App>,
    scope: InDelegation<can::Load>,
    Query(options): Query<LoadOptions>,
    LenientJson(request): LenientJson<LoadRequest>,
) -> Result<Reply<LoadedSkills>> {
    app.serving.load_skills(&scope, &request.names, &options).await.map(Reply)
}

/// List a skill's files
///
/// As they were frozen, with their digests and execute bits.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/skills/{name}/files",
    responses((status = 200, description = "The files.", body = RevisionFiles)),
    extensions(("x-refusals" = json!([DiagnosticCode::SkillRevoked]))),
)]
async fn list_skill_files(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
    Path((_, name)): Path<(String, String)>,
) -> Result<Reply<RevisionFiles>> {
    app.serving.list_skill_files(&scope, &name).await.map(Reply)
}

/// Read a skill's file
///
/// Byte for byte, and recorded. Reading `SKILL.md` counts as a load.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/skills/{name}/files/{*path}",
    responses(
        (
            status = 200,
            description = "The bytes.",
            body = inline(Binary),
            content_type = "application/octet-stream",
        ),
    ),
    extensions(("x-refusals" = json!([ErrorCode::DelegationEnded, DiagnosticCode::SkillRevoked]))),
)]
async fn read_skill_file(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
    Path((_, name, path)): Path<(String, String, String)>,
) -> Result<Attachment> {
    let (file, bytes) = app.serving.read_skill_file(&scope, &name, &path, None).await?;
    Ok(Attachment(file, bytes))
}
