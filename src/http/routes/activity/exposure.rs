//! Who had a skill, or one revision of it.

use crate::http::routes::prelude::*;
use crate::service::Exposed;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_exposure)).routes(routes!(list_skill_exposure))
}

/// List who had a revision
///
/// The delegations here and below that hold it, oldest first, and whether each loaded or downloaded
/// it.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/revisions/{revision}/exposure",
    params(ExposureFilter, Paging),
    responses((status = 200, description = "A page of delegations.", body = Page<Exposure>)),
)]
async fn list_exposure(
    State(app): State<App>,
    scope: InWorkspace<can::Oversee>,
    Path((_, revision)): Path<(String, String)>,
    Query(filter): Query<ExposureFilter>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Exposure>>> {
    app.activity
        .list_exposure(&scope, Exposed::Revision(&revision), &filter, &paging)
        .await
        .map(Reply)
}

/// List who had a skill
///
/// The same for every revision that the name has had.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/skills/{name}/exposure",
    params(ExposureFilter, Paging),
    responses((status = 200, description = "A page of delegations.", body = Page<Exposure>)),
)]
async fn list_skill_exposure(
    State(app): State<App>,
    scope: InWorkspace<can::Oversee>,
    Path((_, name)): Path<(String, String)>,
    Query(filter): Query<ExposureFilter>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Exposure>>> {
    app.activity.list_exposure(&scope, Exposed::Name(&name), &filter, &paging).await.map(Reply)
}
