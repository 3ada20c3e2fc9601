//! A delegation's skills as folders.

use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(export_delegation))
        .routes(routes!(export_plugin))
        .routes(routes!(get_archive_index))
        .routes(routes!(export_skill))
        .routes(routes!(get_folder_index))
        .routes(routes!(export_skill_file))
}

/// Download all the skills
///
/// A reproducible zip, recorded as an export. Skills that are withheld are left out, and named in
/// `withheld.json`.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/archive",
    params(ArchiveOptions),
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
async fn export_delegation(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
    Query(options): Query<ArchiveOptions>,
) -> Result<Archive> {
    app.serving.export_delegation(&scope, options.layout.unwrap_or_default()).await
}

/// Download the skills as a plugin
///
/// The archive's `plugin` layout, at an address that ends in `.zip`.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/plugin.zip",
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
async fn export_plugin(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
) -> Result<Archive> {
    app.serving.export_delegation(&scope, Layout::Plugin).await
}

/// Get the Agent Skills discovery index
///
/// The catalog's skills, each as an archive with its digest. The `skills` command reads it.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/.well-known/agent-skills/index.json",
    responses((status = 200, description = "The index.", body = ArchiveIndex)),
)]
async fn get_archive_index(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
) -> Result<Reply<ArchiveIndex>> {
    app.serving.get_archive_index(&scope).await.map(Reply)
}

/// Download one skill of the discovery index
///
/// A zip with `SKILL.md` at its root, recorded as an export.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/.well-known/agent-skills/{name}/skill.zip",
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
    extensions(("x-refusals" = json!([DiagnosticCode::SkillRevoked]))),
)]
async fn export_skill(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
    Path((_, name)): Path<(String, String)>,
) -> Result<Archive> {
    app.serving.export_skill(&scope, &name).await
}

/// Get the index of folders
///
/// The catalog's skills, each with its files. OpenCode reads it.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/.well-known/skills/index.json",
    responses((status = 200, description = "The index.", body = FolderIndex)),
)]
async fn get_folder_index(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
) -> Result<Reply<FolderIndex>> {
    app.serving.get_folder_index(&scope).await.map(Reply)
}

/// Download one file of the index of folders
///
/// Byte for byte, and recorded as an export.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/.well-known/skills/{name}/{*path}",
    responses(
        (
            status = 200,
            description = "The bytes.",
            body = inline(Binary),
            content_type = "application/octet-stream",
        ),
    ),
    extensions(("x-refusals" = json!([DiagnosticCode::SkillRevoked]))),
)]
async fn export_skill_file(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
    Path((_, name, path)): Path<(String, String, String)>,
) -> Result<Attachment> {
    let (file, bytes) = app.serving.export_skill_file(&scope, &name, &path).await?;
    Ok(Attachment(file, bytes))
}
