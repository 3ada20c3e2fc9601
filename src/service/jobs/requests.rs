//! The jobs that are asked for below the features that run them. Each of those implements `Job`.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Polls a pack's source.
#[derive(Serialize, Deserialize)]
pub struct PollSource {
    pub pack: Uuid,
}

/// Looks again at whether the pending version of a pack's source must wait.
#[derive(Serialize, Deserialize)]
pub struct JudgeVersion {
    pub pack: Uuid,
}

/// Sends a webhook the events that are due.
#[derive(Serialize, Deserialize)]
pub struct DeliverEvents {
    pub webhook: Uuid,
}
