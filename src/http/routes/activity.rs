//! A delegation's record.

use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};

use super::prelude::*;
use crate::domain::activity::{Activity, Event, Usage};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_activity))
        .routes(routes!(list_events, report_events))
        .routes(routes!(report_log))
        .routes(routes!(list_usage))
        .routes(routes!(download_usage))
        .routes(routes!(get_activity_markdown))
}

/// Get a delegation's activity
///
/// What was loaded, and what was granted and never used.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/activity",
    responses((status = 200, description = "The totals.", body = Activity)),
)]
async fn get_activity(
    State(app): State<App>,
    scope: InDelegation<can::Read>,
) -> Result<Reply<Activity>> {
    app.service.get_activity(&scope).await.map(Reply)
}

/// List a delegation's events
///
/// The timeline, oldest first, with a row for each name in a call.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/activity/events",
    params(EventFilter, Paging),
    responses((status = 200, description = "A page of events.", body = Page<Event>)),
)]
async fn list_events(
    State(app): State<App>,
    scope: InDelegation<can::Read>,
    Query(filter): Query<EventFilter>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Event>>> {
    app.service.list_events(&scope, &filter, &paging).await.map(Reply)
}

/// Get the activity as Markdown
///
/// The totals and the first 1,000 events, for people.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/activity/loaded_skills.md",
    responses(
        (status = 200, description = "The page.", body = String, content_type = "text/markdown"),
    ),
)]
async fn get_activity_markdown(
    State(app): State<App>,
    scope: InDelegation<can::Read>,
) -> Result<impl IntoResponse> {
    Ok((
        [(header::CONTENT_TYPE, "text/markdown; charset=utf-8")],
        app.service.get_activity_markdown(&scope).await?,
    ))
}

/// Report events
///
/// From any harness. Sending an id again changes nothing. A worker token may report until it
/// expires, even after its delegation has ended.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/activity/events",
    request_body = EventReport,
    responses((status = 200, description = "How many were new.", body = Receipt)),
)]
async fn report_events(
    State(app): State<App>,
    scope: InDelegation<can::Report>,
    LenientJson(report): LenientJson<EventReport>,
) -> Result<Reply<Receipt>> {
    app.service.report_events(&scope, report).await.map(Reply)
}

/// Report a DeepSeek Harness log
///
/// The file as it lies on disk, plain or compressed, or its first line and a later part. Parts may
/// overlap. Only skill events are stored.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/activity/dsh-log",
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = 200, description = "How many calls were new.", body = LogReceipt)),
    extensions(("x-refusals" = json!([
        ErrorCode::LogInvalid,
        ErrorCode::LogGap,
        ErrorCode::SessionMismatch,
        ErrorCode::LogTooLarge,
        ErrorCode::LogFormatUnsupported,
    ]))),
)]
async fn report_log(
    State(app): State<App>,
    scope: InDelegation<can::Report>,
    Streamed(body): Streamed,
) -> Result<Reply<LogReceipt>> {
    app.service.report_log(&scope, body).await.map(Reply)
}

/// Count usage
///
/// How many delegations were granted each skill, and how many loaded it. With `neverLoaded`, the
/// skills that cost catalog space for nothing.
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
    let accepts_csv = headers
        .get(header::ACCEPT)
        .is_some_and(|accepted| accepted.as_bytes().starts_with(b"text/csv"));
    let vary = [(header::VARY, "accept")];
    if !filter.format.map_or(accepts_csv, |format| format == UsageFormat::Csv) {
        return Ok(
            (vary, Reply(app.service.list_usage(&scope, &filter, &paging).await?)).into_response()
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
    let download = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"usage.csv\""),
    ];
    Ok((download, app.service.usage_csv(&scope, &filter).await?).into_response())
}
