//! What every file of handlers needs.

pub use axum::extract::{Path, State};
pub use axum::http::StatusCode;
pub use axum::response::Response;
pub use utoipa_axum::router::OpenApiRouter;
pub use utoipa_axum::routes;

pub use crate::base::{DiagnosticCode, ErrorCode};
pub use crate::domain::library::Effect;
pub use crate::http::App;
pub use crate::http::body::{Edited, Json, LenientJson, OptionalJson, Streamed, Upload};
pub use crate::http::extract::{IdempotencyKey, Query};
pub use crate::http::large_reply::{large_bytes, large_json};
pub use crate::http::reply::{Attachment, Binary, Reply, deleted, written};
pub use crate::service::{
    Anywhere, Archive, ForChange, InDelegation, InWorkspace, Precondition, Result, Tagged, Written,
    can,
};
pub use crate::wire::*;
