//! Usage over many delegations.

use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};

use crate::domain::activity::Usage;
use crate::http::reply::{csv_download, wants_csv};
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(list_usage)).routes(routes!(download_usage))
}

/// Count usage
///
/// How many delegations were granted each skill, and how many loaded it. With `neverLoaded`, the
/// skills that cost catalog space for nothing. Outcomes beside loads are a correlation, not an
/// effect: models load more skills on hard tasks.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/usage",
    params(UsageFilter, Paging),
    responses(
        (
            status = 200,
            description = "A page of rows, or all of them as CSV.",
            content((Page<Usage> = "application/json"), (String = "text/csv")),
        ),
    ),
)]
async fn list_usage(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(filter): Query<UsageFilter>,
    Query(paging): Query<Paging>,
    headers: HeaderMap,
) -> Result<Response> {
    let vary = [(header::VARY, "accept")];
    if !wants_csv(filter.format, &headers) {
        return Ok(
            (vary, Reply(app.activity.list_usage(&scope, &filter, &paging).await?)).into_response()
        );
    }
    Ok((vary, download_usage(State(app), scope, Query(filter)).await?).into_response())
}

/// Download usage
///
/// Every row, as CSV that is safe to open in a spreadsheet.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/usage.csv",
    params(UsageFilter),
    responses((status = 200, description = "The rows.", body = String, content_type = "text/csv")),
    extensions(("x-refusals" = json!([ErrorCode::FieldInvalid]))),
)]
async fn download_usage(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(filter): Query<UsageFilter>,
) -> Result<Response> {
    let csv = async { Ok((app.activity.usage_csv(&scope, &filter).await?, ())) };
    Ok(csv_download("usage.csv", large_bytes(&app, &scope.share, csv).await?.0))
}
