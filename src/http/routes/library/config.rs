//! A workspace's whole configuration.

use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_config, put_config))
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
    app.library.get_config(&scope).await
}

/// Apply a configuration
///
/// As one transaction. A section that is present is replaced, and one that is absent stays.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/config",
    params(ChangeOptions, Strictness),
    request_body = Config,
    responses((status = 200, description = "What it changes.", body = AppliedConfig)),
    extensions(("x-refusals" = json!([
        ErrorCode::PreconditionFailed,
        DiagnosticCode::GrantInvalid,
        DiagnosticCode::BundleCycle,
        ErrorCode::ConfigInvalid,
        ErrorCode::WorkspaceMismatch,
        ErrorCode::UrlNotAllowed,
        ErrorCode::ChecksRequired,
    ]))),
)]
async fn put_config(
    State(app): State<App>,
    scope: ForChange<can::Curate>,
    Query(strictness): Query<Strictness>,
    precondition: Precondition,
    Json(config): Json<Config>,
) -> Result<Tagged<AppliedConfig>> {
    app.library.put_config(&scope, config, strictness, &precondition).await
}
