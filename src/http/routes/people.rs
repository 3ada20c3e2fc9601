//! Who is calling, logging in, and synced folders.

use crate::http::routes::prelude::*;
use crate::service::AnyCaller;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_caller))
        .routes(routes!(get_login_settings))
        .routes(routes!(sync_folder))
}

/// Get the caller
///
/// Any valid token may ask, a worker's too.
#[utoipa::path(
    get,
    path = "/v1/me",
    responses((status = 200, description = "Whose token it is.", body = Caller)),
)]
async fn get_caller(State(app): State<App>, scope: AnyCaller) -> Result<Reply<Caller>> {
    app.access.describe_caller(&scope).await.map(Reply)
}

/// Get the settings for logging in
///
/// Needs no token. Use them in OAuth's device flow, and send its access token as the bearer token.
#[utoipa::path(
    get,
    path = "/v1/login",
    responses((status = 200, description = "The issuer and the client.", body = LoginSettings)),
    extensions(("x-refusals" = json!([ErrorCode::LoginNotOffered]))),
)]
async fn get_login_settings(State(app): State<App>) -> Result<Reply<LoginSettings>> {
    app.access.get_login_settings().map(Reply)
}

/// Sync a folder
///
/// Says what one of the caller's folders is to hold, under a delegation of the caller's own. That
/// is reused while the agent's snapshot stays the same, and is completed when a later one replaces
/// it. It counts in no experiment or outcome, and is never abandoned. A revoked skill is left out.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/syncs",
    request_body = SyncRequest,
    responses(
        (status = 201, description = "The skills, under a new delegation.", body = SyncedSkills),
        (status = 200, description = "The same as before, or a dry run.", body = SyncedSkills),
    ),
    extensions(("x-refusals" = json!([ErrorCode::PreflightFailed]))),
)]
async fn sync_folder(
    State(app): State<App>,
    scope: InWorkspace<can::SyncFolder>,
    Json(request): Json<SyncRequest>,
) -> Result<Written<Reply<SyncedSkills>>> {
    let Written { is_new, reply } = app.delegations.sync(&scope, request).await?;
    Ok(Written { is_new, reply: Reply(reply) })
}
