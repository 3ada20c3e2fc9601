//! The handlers, grouped like the features of `service/`.

mod activity;
mod admin;
mod delegations;
mod experiments;
mod health;
mod library;
mod lifecycle;
mod people;
mod prelude;
mod revocations;
mod search;
mod serving;
mod sources;
mod webhooks;

use utoipa_axum::router::OpenApiRouter;

use super::App;

/// Each group's tag, its description and its routes.
pub fn groups() -> Vec<(&'static str, &'static str, OpenApiRouter<App>)> {
    vec![
        (
            "Workspaces",
            "Teams' layers, their configuration and their audit list.",
            admin::workspaces::routes().merge(library::config::routes()),
        ),
        ("Packs", "Uploads, versions, activation and rank.", library::packs::routes()),
        (
            "Reviews",
            "Repositories to follow, and reviews and checks of versions.",
            sources::routes().merge(library::reviews::routes()),
        ),
        ("Skills", "The library, custom skills and revisions.", library::skills::routes()),
        ("Library", "The library as a whole.", library::overview::routes()),
        ("Grants", "Bundles and agents.", library::definitions::routes()),
        (
            "Capabilities",
            "What every worker gets, or every worker of one stage.",
            library::capabilities::routes(),
        ),
        (
            "Delegations",
            "Preflight, dispatch and a delegation's life.",
            delegations::routes().merge(lifecycle::routes()),
        ),
        (
            "Worker",
            "What a worker reads. A worker token reaches these, for its own delegation. \
             `/w/{token}` may stand for `/v1/delegations/{id}`, and `/w/{token}/mcp` for `/mcp`.",
            serving::loads::routes(),
        ),
        (
            "Exports",
            "A delegation's skills as folders, for clients that install them.",
            serving::exports::routes(),
        ),
        ("Search", "Finding skills, in a library or in a delegation.", search::routes()),
        (
            "Activity",
            "What workers loaded, as served and as reported.",
            activity::record::routes()
                .merge(activity::telemetry::routes())
                .merge(activity::usage::routes()),
        ),
        ("Experiments", "Trying a candidate on a share of runs.", experiments::routes()),
        (
            "Revocation",
            "Withholding a skill, and finding who had it.",
            revocations::routes().merge(activity::exposure::routes()),
        ),
        ("Events", "What has happened, to read or to have delivered.", webhooks::routes()),
        ("People", "Who is calling, logging in, and synced folders.", people::routes()),
        ("Tokens", "Tokens and their roles.", admin::tokens::routes()),
        ("Health", "Probes, which need no token.", health::routes()),
    ]
}
