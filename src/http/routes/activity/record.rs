//! A delegation's record.

use axum::http::header;
use axum::response::IntoResponse;

use crate::domain::activity::{Activity, Event};
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_activity))
        .routes(routes!(list_events, report_events))
        .routes(routes!(report_log))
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
    app.activity.get_activity(&scope).await.map(Reply)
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
    app.activity.list_events(&scope, &filter, &paging).await.map(Reply)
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
        app.activity.get_activity_markdown(&scope).await?,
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
    app.activity.report_events(&scope, report).await.map(Reply)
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
    app.activity.report_log(&scope, body).await.map(Reply)
}
