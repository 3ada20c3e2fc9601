//! How a delegation's work turned out.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The last outcome that was sent for a delegation.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Outcome {
    /// Null if it was left to the status.
    pub success: Option<bool>,
    pub scores: BTreeMap<String, f64>,
    pub note: Option<String>,
    pub at: DateTime<Utc>,
    /// Who sent it.
    pub actor: String,
}
