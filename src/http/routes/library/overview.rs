//! The library as a whole.

use std::convert::Infallible;

use axum::http::{HeaderMap, header};
use axum::response::sse::{Event, KeepAlive};
use axum::response::{IntoResponse, Sse};
use futures_util::{StreamExt, stream};

use crate::domain::library::{Finding, IndexMeta};
use crate::http::extract::bearer;
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(get_live_catalog))
        .routes(routes!(list_diagnostics))
        .routes(routes!(follow_changes))
        .routes(routes!(get_index))
        .routes(routes!(get_index_meta))
}

/// Get the live catalog
///
/// The library's model-invocable skills as they are now. `complete` is false while a watched folder
/// cannot be read, or holds a skill at its last good revision.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/catalog",
    params(CatalogOptions),
    responses((status = 200, description = "The catalog.", body = Catalog)),
)]
async fn get_live_catalog(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(options): Query<CatalogOptions>,
) -> Result<Tagged<Catalog>> {
    app.library.get_live_catalog(&scope, &options).await
}

/// List all that is wrong now
///
/// Failing watchers, contested names, dangling grants and broken agents.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/diagnostics",
    params(Reach, Paging),
    responses((status = 200, description = "A page of findings.", body = Page<Finding>)),
)]
async fn list_diagnostics(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(reach): Query<Reach>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Finding>>> {
    app.library.list_diagnostics(&scope, reach, &paging).await.map(Reply)
}

/// Follow changes
///
/// Server-sent `change` events, which say only that something here or in an ancestor changed.
/// Changes close together may share one. Reconnect with `Last-Event-ID` to be told of any that you
/// missed.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/changes",
    params(
        (
            "Last-Event-ID" = Option<String>,
            Header,
            nullable = false,
            description = "The last `id` of an earlier stream.",
        ),
    ),
    responses(
        (
            status = 200,
            description = "The stream.",
            body = String,
            content_type = "text/event-stream",
        ),
    ),
)]
async fn follow_changes(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    let last_seen = headers.get("last-event-id").and_then(|id| id.to_str().ok());
    let follower =
        app.change_feed.follow(&scope, bearer(&headers).unwrap_or_default(), last_seen).await?;
    let opening = Event::default().id(follower.stamp().to_string());
    let changes = stream::unfold((app, follower), async |(app, mut follower)| {
        let stamp = app.change_feed.next_change(&mut follower).await?;
        Some((Event::default().event("change").id(stamp.to_string()).data("{}"), (app, follower)))
    });
    let events = Sse::new(stream::iter([opening]).chain(changes).map(Ok::<_, Infallible>))
        .keep_alive(KeepAlive::default());
    // nginx would hold the events back otherwise.
    Ok(([("x-accel-buffering", "no")], events))
}

/// Get the library as a table
///
/// A header, and a row for every skill in the active packs, copies too. `repo` is the pack.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/index.tsv",
    responses(
        (
            status = 200,
            description = "The table.",
            body = String,
            content_type = "text/tab-separated-values",
        ),
    ),
)]
async fn get_index(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
) -> Result<impl IntoResponse> {
    let (tsv, meta) = large_bytes(&app, &scope.share, app.library.get_index(&scope)).await?;
    Ok((
        [(header::CONTENT_TYPE, "text/tab-separated-values; charset=utf-8")],
        crate::http::reply::etag(&meta.sha256.to_string()),
        tsv,
    ))
}

/// Get the table's checksum
///
/// With its row counts.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/index.meta.json",
    responses((status = 200, description = "The checksum and the counts.", body = IndexMeta)),
)]
async fn get_index_meta(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
) -> Result<Reply<IndexMeta>> {
    Ok(Reply(app.library.get_index(&scope).await?.1))
}
