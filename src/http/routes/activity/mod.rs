//! The routes of `service/activity/`.

pub mod exposure;
pub mod record;
pub mod telemetry;
pub mod usage;
