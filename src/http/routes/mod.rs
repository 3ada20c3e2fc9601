//! The handlers, a file for each group of routes.

mod activity;
mod definitions;
mod delegations;
mod exports;
mod health;
mod overview;
mod packs;
mod revocations;
mod search;
mod shared;
mod skills;
mod tokens;
mod worker;
mod workspaces;

use utoipa_axum::router::OpenApiRouter;

use super::App;

/// What every file of handlers needs.
mod prelude {
    pub use axum::extract::{Path, State};
    pub use axum::http::StatusCode;
    pub use utoipa_axum::router::OpenApiRouter;
    pub use utoipa_axum::routes;

    pub use crate::base::{DiagnosticCode, ErrorCode};
    pub(super) use crate::http::App;
    pub use crate::http::body::{Edited, Json, LenientJson, OptionalJson, Streamed, Upload};
    pub use crate::http::extract::Query;
    pub use crate::http::reply::{Attachment, Binary, Reply, written};
    pub use crate::service::{
        Anywhere, Archive, InDelegation, InWorkspace, Precondition, Result, Tagged, Written, can,
    };
    pub use crate::wire::*;
}

/// Each group's tag, its description and its routes.
pub fn groups() -> Vec<(&'static str, &'static str, OpenApiRouter<App>)> {
    vec![
        (
            "Workspaces",
            "Teams' layers, their configuration and their audit list.",
            workspaces::routes(),
        ),
        ("Packs", "Uploads, versions, activation and rank.", packs::routes()),
        ("Skills", "The library, custom skills and revisions.", skills::routes()),
        ("Library", "The library as a whole.", overview::routes()),
        ("Grants", "Bundles and agents.", definitions::routes()),
        ("Capabilities", "What every worker gets, or every worker of one stage.", shared::routes()),
        ("Delegations", "Preflight, dispatch and a delegation's life.", delegations::routes()),
        (
            "Worker",
            "What a worker reads. A worker token reaches these, for its own delegation. `/w/{token}` may stand for `/v1/delegations/{id}`.",
            worker::routes(),
        ),
        (
            "Exports",
            "A delegation's skills as folders, for clients that install them.",
            exports::routes(),
        ),
        ("Search", "Finding skills, in a library or in a delegation.", search::routes()),
        ("Activity", "What workers loaded, as served and as reported.", activity::routes()),
        ("Revocation", "Withholding a skill, and finding who had it.", revocations::routes()),
        ("Tokens", "Tokens and their roles.", tokens::routes()),
        ("Health", "Probes, which need no token.", health::routes()),
    ]
}
