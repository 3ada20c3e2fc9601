//! The pages, a file for each.

mod agents;
mod audit;
mod delegation;
mod diagnostics;
mod editor;
mod editor_fields;
mod effective;
mod finder;
mod import_report;
mod library;
mod packs;
mod prelude;
mod revision;
mod revocations;
mod runs;
mod skill;
mod tokens;
mod upload;
mod usage;
mod version;

use axum::Router;
use axum::routing::{MethodRouter, any, get, post};

use super::page_error::Page;
use super::visit::Visit;
use crate::base::ErrorCode;
use crate::http::App;
use crate::service::Error;

pub fn routes() -> Router<App> {
    let in_workspace: [(&str, MethodRouter<App>); 22] = [
        ("", get(home)),
        ("/skills", get(library::show)),
        ("/skills/{name}", get(skill::show)),
        ("/revisions/{revision}", get(revision::show)),
        ("/revisions/{revision}/files/{*path}", get(revision::show_file)),
        ("/packs", get(packs::list)),
        ("/packs/{pack}", get(packs::show).post(packs::change)),
        ("/packs/{pack}/versions", post(upload::upload)),
        ("/packs/{pack}/versions/{version}", get(version::show).post(version::activate)),
        ("/agents", get(agents::list).post(agents::create)),
        ("/finder", get(finder::show)),
        ("/{kind}/{id}", get(editor::show).post(editor::change)),
        ("/try/{agent}", post(effective::try_out)),
        ("/runs", get(runs::list)),
        ("/run", get(runs::show)),
        ("/usage", get(usage::show)),
        ("/diagnostics", get(diagnostics::list)),
        ("/revocations", get(revocations::list).post(revocations::revoke)),
        ("/revocations/lift", post(revocations::lift)),
        ("/audit", get(audit::list)),
        ("/tokens", get(tokens::list).post(tokens::create)),
        ("/tokens/delete", post(tokens::delete)),
    ];
    let others = Router::new()
        .route("/console", get(home))
        .route("/console/", get(home))
        .route("/console/delegations/{id}", get(delegation::show).post(delegation::cancel))
        .route("/console/delegations/{id}/manifest", get(delegation::show_manifest))
        .route("/console/{*rest}", any(not_found));
    in_workspace.into_iter().fold(others, |routes, (path, route)| {
        routes.route(&format!("/console/workspaces/{{workspace}}{path}"), route)
    })
}

async fn home(visit: Visit) -> Page {
    Ok(visit.go_to("skills"))
}

async fn not_found(_: Visit) -> Page {
    Err(Error::new(ErrorCode::RouteNotFound, "There is no such page. Check the address.").into())
}
