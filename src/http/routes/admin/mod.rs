//! The routes of `service/admin/`.

pub mod tokens;
pub mod workspaces;
