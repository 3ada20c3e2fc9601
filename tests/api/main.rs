//! Tests through HTTP and the binary, against a real PostgreSQL. One binary, so that one cluster serves all.

mod access;
mod activity;
mod archives;
mod bad_input;
mod check;
mod cli;
mod config;
mod custom_skills;
mod dispatch;
mod embedded;
mod git;
mod grants;
mod library;
mod openapi;
mod pack_definitions;
mod packs;
mod preflight;
mod promises;
mod revocation;
mod safe_change;
mod skill_files;
mod status;
mod support;
mod watch;
mod worker;
mod workspaces;
