//! Events, and the webhooks that deliver them.

use crate::http::extract::RepeatedQuery;
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(list_workspace_events))
        .routes(routes!(list_webhooks))
        .routes(routes!(put_webhook, get_webhook, delete_webhook))
        .routes(routes!(list_deliveries))
        .routes(routes!(test_webhook))
}

/// List events
///
/// Oldest first, for 30 days. `nextCursor` is never null, and following it misses no event. A page
/// that is not full is the last for now.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/events",
    params(FeedFilter, Paging),
    responses((status = 200, description = "A page of events.", body = EventPage)),
    extensions(("x-refusals" = json!([ErrorCode::CursorExpired]))),
)]
async fn list_workspace_events(
    State(app): State<App>,
    scope: InWorkspace<can::Oversee>,
    RepeatedQuery(filter): RepeatedQuery<FeedFilter>,
    Query(paging): Query<Paging>,
) -> Result<Reply<EventPage>> {
    app.webhooks.list_events(&scope, filter, &paging).await.map(Reply)
}

/// List webhooks
///
/// The workspace's own, by id.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/webhooks",
    params(Paging),
    responses((status = 200, description = "A page of webhooks.", body = Page<Webhook>)),
)]
async fn list_webhooks(
    State(app): State<App>,
    scope: InWorkspace<can::Administer>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Webhook>>> {
    app.webhooks.list_webhooks(&scope, &paging).await.map(Reply)
}

/// Make or change a webhook
///
/// It gets each event of this workspace, and of those below, at least once. Deliveries are signed
/// as Standard Webhooks specifies.
#[utoipa::path(
    put,
    path = "/v1/workspaces/{workspace}/webhooks/{id}",
    request_body = WebhookRequest,
    responses(
        (status = 201, description = "It is new. Only this reply has `secret`.", body = Webhook),
        (status = 200, description = "It is changed, and keeps its secret.", body = Webhook),
    ),
    extensions(("x-refusals" = json!([
        ErrorCode::UrlNotAllowed,
        ErrorCode::FieldInvalid,
        ErrorCode::NameInvalid,
        ErrorCode::PreconditionFailed,
    ]))),
)]
async fn put_webhook(
    State(app): State<App>,
    scope: InWorkspace<can::Administer>,
    Path((_, id)): Path<(String, String)>,
    precondition: Precondition,
    Json(request): Json<WebhookRequest>,
) -> Result<Written<Tagged<Webhook>>> {
    app.webhooks.put_webhook(&scope, &id, request, &precondition).await
}

/// Get a webhook
///
/// Without its secret, and with only the origin of its URL.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/webhooks/{id}",
    responses((status = 200, description = "The webhook.", body = Webhook)),
    extensions(("x-refusals" = json!([ErrorCode::WebhookNotFound]))),
)]
async fn get_webhook(
    State(app): State<App>,
    scope: InWorkspace<can::Administer>,
    Path((_, id)): Path<(String, String)>,
) -> Result<Tagged<Webhook>> {
    app.webhooks.get_webhook(&scope, &id).await
}

/// Delete a webhook
///
/// What it has yet to be sent is dropped.
#[utoipa::path(
    delete,
    path = "/v1/workspaces/{workspace}/webhooks/{id}",
    responses((status = 204, description = "It is deleted.")),
    extensions(("x-refusals" = json!([ErrorCode::WebhookNotFound, ErrorCode::PreconditionFailed]))),
)]
async fn delete_webhook(
    State(app): State<App>,
    scope: InWorkspace<can::Administer>,
    Path((_, id)): Path<(String, String)>,
    precondition: Precondition,
) -> Result<StatusCode> {
    app.webhooks.delete_webhook(&scope, &id, &precondition).await.map(|()| StatusCode::NO_CONTENT)
}

/// List a webhook's deliveries
///
/// One entry for each attempt, oldest first, for 30 days.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/webhooks/{id}/deliveries",
    params(DeliveryOrder, Paging),
    responses((status = 200, description = "A page of attempts.", body = Page<Delivery>)),
    extensions(("x-refusals" = json!([ErrorCode::WebhookNotFound]))),
)]
async fn list_deliveries(
    State(app): State<App>,
    scope: InWorkspace<can::Administer>,
    Path((_, id)): Path<(String, String)>,
    Query(order): Query<DeliveryOrder>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Delivery>>> {
    app.webhooks.list_deliveries(&scope, &id, order, &paging).await.map(Reply)
}

/// Test a webhook
///
/// Sends it one event of the type `webhook.test`, and waits for the answer. It is not tried again.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/webhooks/{id}/test",
    responses((status = 200, description = "The attempt, good or bad.", body = Delivery)),
    extensions(("x-refusals" = json!([ErrorCode::WebhookNotFound]))),
)]
async fn test_webhook(
    State(app): State<App>,
    scope: InWorkspace<can::Administer>,
    Path((_, id)): Path<(String, String)>,
) -> Result<Reply<Delivery>> {
    app.webhooks.test_webhook(&scope, &id).await.map(Reply)
}
