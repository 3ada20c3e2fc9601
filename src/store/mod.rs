//! All SQL, one file for each group of tables. Queries are checked at compile time.

pub mod activity;
pub mod analyses;
pub mod audit;
pub mod auth;
pub mod backup;
pub mod bases;
pub mod batch;
pub mod children;
pub mod connect;
pub mod content;
mod database;
pub mod definitions;
pub mod delegations;
pub mod dispatch;
pub mod embedded;
pub mod embeddings;
pub mod experiment_runs;
pub mod experiments;
pub mod exposure;
pub mod feed;
pub mod frozen;
mod frozen_bases;
mod frozen_patches;
pub mod garbage;
pub mod history;
pub mod indexes;
pub mod installation;
pub mod integrity;
pub mod jobs;
pub mod leases;
pub mod lifecycle;
pub mod liveness;
pub mod packs;
pub mod patches;
pub mod personal;
pub mod plans;
pub mod reports;
pub mod reviews;
pub mod revocations;
pub mod run_arms;
pub mod runs;
pub mod sessions;
pub mod sources;
pub mod statuses;
pub mod tokens;
pub mod transaction;
mod types;
pub mod usage;
pub mod version_patches;
pub mod versions;
pub mod webhooks;
pub mod workspaces;

pub use database::{Database, DatabaseError, PoolState, PooledConnection, until_free};
pub use sqlx::{PgConnection as Connection, Result};
use uuid::Uuid;

/// One field of every row, as an array for `unnest`.
fn column<'a, R, T>(rows: &'a [R], field: impl FnMut(&'a R) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}

/// The ids, both excluded, between which the page after a cursor lies.
fn id_range(after: Option<Uuid>, newest_first: bool) -> (Uuid, Uuid) {
    match after {
        Some(id) if newest_first => (Uuid::nil(), id),
        _ => (after.unwrap_or_default(), Uuid::max()),
    }
}
