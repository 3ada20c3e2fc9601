//! The routes of `service/library/`.

pub mod capabilities;
pub mod config;
pub mod definitions;
pub mod overview;
pub mod packs;
pub mod reviews;
pub mod skills;
