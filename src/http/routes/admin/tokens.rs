//! Role tokens.

use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(create_token, list_tokens)).routes(routes!(delete_token))
}

/// Create a token
///
/// An admin makes tokens only for workspaces that it covers. The secret is shown once.
#[utoipa::path(
    post,
    path = "/v1/tokens",
    request_body = NewToken,
    responses((status = 201, description = "The token, with its secret.", body = IssuedToken)),
)]
async fn create_token(
    State(app): State<App>,
    scope: Anywhere<can::Administer>,
    Json(request): Json<NewToken>,
) -> Result<(StatusCode, Reply<IssuedToken>)> {
    Ok((StatusCode::CREATED, Reply(app.admin.create_token(&scope, request).await?)))
}

/// List tokens
///
/// Those of the workspaces that the caller covers, oldest first, without their secrets.
#[utoipa::path(
    get,
    path = "/v1/tokens",
    params(Paging),
    responses((status = 200, description = "A page of tokens.", body = Page<Token>)),
)]
async fn list_tokens(
    State(app): State<App>,
    scope: Anywhere<can::Administer>,
    Query(paging): Query<Paging>,
) -> Result<Reply<Page<Token>>> {
    app.admin.list_tokens(&scope, &paging).await.map(Reply)
}

/// Delete a token
///
/// It stops working at once, on every replica.
#[utoipa::path(
    delete,
    path = "/v1/tokens/{id}",
    responses((status = 204, description = "It is deleted.")),
)]
async fn delete_token(
    State(app): State<App>,
    scope: Anywhere<can::Administer>,
    Path(id): Path<String>,
) -> Result<StatusCode> {
    app.admin.delete_token(&scope, &id).await.map(|()| StatusCode::NO_CONTENT)
}
