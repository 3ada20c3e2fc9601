//! Who had a revision.

use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_exposure))
}

/// List who had a revision
///
/// The delegations here and below that hold it, oldest first, and whether each loaded or downloaded
/// it.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/revisions/{revision}/exposure",
    params(Paging),
    responses((status = 200, description = "A page of delegations.", body = Page<Exposure>)),
)]
async fn list_exposure(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Path((_, revision)): Path<(String, String)>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Exposure>>> {
    app.activity.list_exposure(&scope, &revision, &paging).await.map(Reply)
}
