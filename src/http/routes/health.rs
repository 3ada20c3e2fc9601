//! Probes.

use crate::http::routes::prelude::*;

pub fn routes() -> OpenApiRouter<App> {
    OpenApiRouter::new().routes(routes!(get_health)).routes(routes!(get_readiness))
}

/// Check that the process is alive
///
/// Does not touch the database.
#[utoipa::path(
    get,
    path = "/healthz",
    responses((status = 200, description = "It is alive.", body = Health)),
)]
async fn get_health() -> Reply<Health> {
    Reply(Health { status: "ok".to_owned(), version: env!("CARGO_PKG_VERSION").to_owned() })
}

/// Check that requests can be answered
///
/// Follows the database.
#[utoipa::path(
    get,
    path = "/readyz",
    responses((status = 200, description = "It is ready.", body = Health)),
    extensions(("x-refusals" = json!([ErrorCode::DatabaseUnavailable]))),
)]
async fn get_readiness(State(app): State<App>) -> Result<Reply<Health>> {
    app.access.check_ready().await?;
    Ok(get_health().await)
}
