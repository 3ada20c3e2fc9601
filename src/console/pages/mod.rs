//! The pages, a file for each.

mod agents;
mod audit;
mod definition_deletion;
mod delegation;
mod diagnostics;
mod editor;
mod editor_fields;
mod editor_grants;
mod effective;
mod events;
mod experiment;
mod experiment_form;
mod experiments;
mod exposure;
mod file;
mod finder;
mod import_report;
mod library;
mod machines;
mod outcome;
mod pack;
mod pack_deletion;
mod packs;
mod prelude;
mod reviews;
mod revision;
mod revocations;
mod revoking;
mod run;
mod runs;
mod skill;
mod skill_background;
mod skill_revisions;
mod source;
mod tokens;
mod trial;
mod upload;
mod usage;
mod usage_outcomes;
mod version;
mod version_findings;
mod webhooks;
mod workspaces;

use axum::Router;
use axum::routing::{MethodRouter, any, get, post};

use super::page_error::Page;
use super::visit::Visit;
use crate::base::ErrorCode;
use crate::http::App;
use crate::service::Error;

pub fn routes() -> Router<App> {
    let in_workspace: [(&str, MethodRouter<App>); _] = [
        ("", get(home)),
        ("/", get(home)),
        ("/skills", get(library::show)),
        ("/skills/{name}", get(skill::show)),
        ("/skills/{name}/exposure", get(exposure::show)),
        ("/revisions/{revision}", get(revision::show)),
        ("/revisions/{revision}/files/{*path}", get(file::show)),
        ("/packs", get(packs::list)),
        ("/packs/{pack}", get(pack::show).post(pack::change)),
        ("/packs/{pack}/delete", get(pack_deletion::show).post(pack_deletion::delete)),
        ("/packs/{pack}/versions", post(upload::upload)),
        ("/packs/{pack}/versions/{version}", get(version::show).post(version::decide)),
        ("/packs/{pack}/versions/{version}/waiver", post(version::waive)),
        ("/packs/{pack}/source", post(source::act)),
        ("/source", get(source::show).post(source::save)),
        ("/reviews", get(reviews::list)),
        ("/packs/{pack}/versions/{version}/archive", get(version::download)),
        ("/agents", get(agents::list).post(agents::create)),
        ("/finder", get(finder::show)),
        ("/{kind}/{id}", get(editor::show).post(editor::change)),
        ("/{kind}/{id}/delete", get(definition_deletion::show).post(definition_deletion::delete)),
        ("/try/{agent}", get(trial::show).post(trial::run)),
        ("/runs", get(runs::list).post(runs::cancel_abandoned)),
        ("/run", get(run::show).post(run::cancel)),
        ("/machines", get(machines::show)),
        ("/usage", get(usage::show)),
        ("/experiments", get(experiments::list)),
        ("/experiments/{id}", get(experiment::show).post(experiment::change)),
        ("/experiments/{id}/runs.csv", get(experiment::download)),
        ("/new-experiment", get(experiment_form::show).post(experiment_form::start)),
        ("/diagnostics", get(diagnostics::list)),
        ("/revocations", get(revocations::list).post(revoking::revoke)),
        ("/revocations/lift", get(revoking::show_lifting).post(revoking::lift)),
        ("/audit", get(audit::list)),
        ("/events", get(events::list)),
        ("/webhooks", get(webhooks::list).post(webhooks::create)),
        ("/webhooks/{id}", get(webhooks::show).post(webhooks::act)),
        ("/workspaces", get(workspaces::list).post(workspaces::create)),
        ("/workspaces/delete", post(workspaces::delete)),
        ("/tokens", get(tokens::list).post(tokens::create)),
        ("/tokens/delete", post(tokens::delete)),
    ];
    let others = Router::new()
        .route("/console", get(home))
        .route("/console/", get(home))
        .route("/console/delegations/{id}", get(delegation::show).post(delegation::cancel))
        .route("/console/delegations/{id}/manifest", get(delegation::show_manifest))
        .route("/console/delegations/{id}/outcome", post(outcome::set))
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
