//! A delegation's record.

use axum::http::header;
use axum::response::IntoResponse;

use super::prelude::*;
use crate::activity::{Activity, Event};

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_activity))
        .routes(routes!(list_events))
        .routes(routes!(get_activity_markdown))
}

/// Get a delegation's activity
///
/// What was loaded, and what was granted and never used.
#[utoipa::path(get, path = "/v1/delegations/{id}/activity", responses((status = 200, description = "The totals.", body = Activity)))]
async fn get_activity(
    State(app): State<App>,
    scope: InDelegation<can::Read>,
) -> Result<Reply<Activity>> {
    app.service.get_activity(&scope).await.map(Reply)
}

/// List a delegation's events
///
/// The timeline, oldest first, with a row for each name in a call.
#[utoipa::path(get, path = "/v1/delegations/{id}/activity/events", params(EventFilter, Paging), responses(
    (status = 200, description = "A page of events.", body = Page<Event>),
))]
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
#[utoipa::path(get, path = "/v1/delegations/{id}/activity/loaded_skills.md", responses(
    (status = 200, description = "The page.", body = String, content_type = "text/markdown"),
))]
async fn get_activity_markdown(
    State(app): State<App>,
    scope: InDelegation<can::Read>,
) -> Result<impl IntoResponse> {
    Ok((
        [(header::CONTENT_TYPE, "text/markdown; charset=utf-8")],
        app.service.get_activity_markdown(&scope).await?,
    ))
}
