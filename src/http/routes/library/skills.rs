//! The library, custom skills and revisions.

use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_skills))
        .routes(routes!(get_skill, put_skill, delete_skill))
        .routes(routes!(list_history))
        .routes(routes!(find_revisions))
        .routes(routes!(get_revision))
        .routes(routes!(get_revision_file))
}

/// List the library
///
/// Each name with the skill that wins it, by name. Contested and revoked names are left out.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/skills",
    params(SkillFilter, Paging),
    responses((status = 200, description = "A page of skills.", body = Page<Skill>)),
)]
async fn list_skills(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(filter): Query<SkillFilter>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Skill>>> {
    app.library.list_skills(&scope, &filter, &paging).await.map(Reply)
}

/// Get a skill
///
/// With its text and its files. This leaves no trace in any delegation.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/skills/{name}",
    params(SkillChoice),
    responses((status = 200, description = "The skill.", body = SkillDetail)),
    extensions(("x-refusals" = json!([
        ErrorCode::SkillNotFound,
        DiagnosticCode::SkillDuplicateName,
        DiagnosticCode::SkillRevoked,
    ]))),
)]
async fn get_skill(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, name)): Path<(String, String)>,
    Query(choice): Query<SkillChoice>,
) -> Result<Tagged<SkillDetail>> {
    app.library.get_skill(&scope, &name, &choice).await
}

/// List a skill's revisions
///
/// Every revision of the name in the pack versions that the workspace sees, newest first.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/skills/{name}/history",
    params(Paging),
    responses((status = 200, description = "A page of revisions.", body = Page<HistoryEntry>)),
    extensions(("x-refusals" = json!([ErrorCode::SkillNotFound]))),
)]
async fn list_history(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, name)): Path<(String, String)>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<HistoryEntry>>> {
    app.library.list_history(&scope, &name, &paging).await.map(Reply)
}

/// Find revisions by their first digits
///
/// Among those in the workspace's versions and revocations, and in delegations here and below.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/revisions",
    params(RevisionFilter),
    responses((status = 200, description = "The whole digests.", body = MatchingRevisions)),
)]
async fn find_revisions(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(filter): Query<RevisionFilter>,
) -> Result<Reply<MatchingRevisions>> {
    app.library.find_revisions(&scope, &filter.prefix).await.map(Reply)
}

/// Store a custom skill
///
/// The body is a bare `SKILL.md` or an archive of one skill. It goes into the pack `custom`.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/skills/{name}",
    params(ChangeOptions),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses(
        (status = 201, description = "It is new.", body = WithEffect<SkillDetail>),
        (status = 200, description = "Replaced, or a dry run.", body = WithEffect<SkillDetail>),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::PreconditionFailed,
        DiagnosticCode::SkillTooLarge,
        DiagnosticCode::SkillNameMismatch,
    ]))),
)]
async fn put_skill(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, name)): Path<(String, String)>,
    precondition: Precondition,
    Upload(body): Upload,
) -> Result<Written<Tagged<WithEffect<SkillDetail>>>> {
    app.library.put_skill(&scope, &name, &precondition, body).await
}

/// Delete a custom skill
///
/// Delegations that hold it keep it.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/skills/{name}",
    params(ChangeOptions),
    responses(
        (status = 204, description = "It is deleted."),
        (status = 200, description = "With `dryRun` or `withEffect`.", body = Effect),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreconditionFailed]))),
)]
async fn delete_skill(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Path((_, name)): Path<(String, String)>,
    precondition: Precondition,
) -> Result<Response> {
    app.library
        .delete_skill(&scope, &name, &precondition)
        .await
        .map(|effect| deleted(&scope, effect))
}

/// List a revision's files
///
/// For revisions in this workspace's own versions or delegations, or in a once-active version of an
/// ancestor.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/revisions/{revision}",
    responses((status = 200, description = "The files.", body = RevisionFiles)),
    extensions(("x-refusals" = json!([DiagnosticCode::SkillRevoked]))),
)]
async fn get_revision(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, revision)): Path<(String, String)>,
) -> Result<Reply<RevisionFiles>> {
    app.library.get_revision(&scope, &revision).await.map(Reply)
}

/// Download a revision's file
///
/// Byte for byte. This leaves no trace in any delegation.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/revisions/{revision}/files/{*path}",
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
async fn get_revision_file(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, revision, path)): Path<(String, String, String)>,
) -> Result<Attachment> {
    let (file, bytes) = app.library.get_revision_file(&scope, &revision, &path).await?;
    Ok(Attachment(file, bytes))
}
