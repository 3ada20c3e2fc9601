//! The routes of `service/serving/`.

pub mod exports;
pub mod loads;
