//! Search and recommendations.

use crate::domain::search::{Found, Recommendations};
use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new()
        .routes(routes!(search_library))
        .routes(routes!(recommend_from_library))
        .routes(routes!(search_delegation))
        .routes(routes!(recommend_from_delegation))
}

/// Search the library
///
/// By keyword, among the skills that a model may invoke. An exact name comes first.
#[utoipa::path(
    get,
    path = "/v1/workspaces/{workspace}/search",
    params(SearchOptions),
    responses((status = 200, description = "The hits.", body = Found)),
)]
async fn search_library(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    Query(options): Query<SearchOptions>,
) -> Result<Reply<Found>> {
    app.search.search_library(&scope, options).await.map(Reply)
}

/// Recommend skills from the library
///
/// For a task in prose. Use it to choose an agent's grants.
#[utoipa::path(
    post,
    path = "/v1/workspaces/{workspace}/recommendations",
    request_body = RecommendationRequest,
    responses((status = 200, description = "The candidates.", body = Recommendations)),
)]
async fn recommend_from_library(
    State(app): State<App>,
    scope: InWorkspace<can::Read>,
    LenientJson(request): LenientJson<RecommendationRequest>,
) -> Result<Reply<Recommendations>> {
    app.search.recommend_from_library(&scope, request).await.map(Reply)
}

/// Search a delegation's skills
///
/// Its catalog and its on-demand skills alike, as they were frozen. The search is recorded, and its
/// text is not.
#[utoipa::path(
    get,
    path = "/v1/delegations/{id}/search",
    params(SearchOptions),
    responses((status = 200, description = "The hits.", body = Found)),
)]
async fn search_delegation(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
    Query(options): Query<SearchOptions>,
) -> Result<Reply<Found>> {
    app.search.search_delegation(&scope, options).await.map(Reply)
}

/// Recommend among a delegation's skills
///
/// For a task in prose. It is recorded as a search, without its text.
#[utoipa::path(
    post,
    path = "/v1/delegations/{id}/recommendations",
    request_body = RecommendationRequest,
    responses((status = 200, description = "The candidates.", body = Recommendations)),
)]
async fn recommend_from_delegation(
    State(app): State<App>,
    scope: InDelegation<can::Consume>,
    LenientJson(request): LenientJson<RecommendationRequest>,
) -> Result<Reply<Recommendations>> {
    app.search.recommend_from_delegation(&scope, request).await.map(Reply)
}
