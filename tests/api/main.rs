//! Tests through HTTP and the binary, against a real PostgreSQL. One binary, so that one cluster serves all.

mod access;
mod activity;
mod archives;
mod bad_input;
mod cli;
mod custom_skills;
mod dispatch;
mod embedded;
mod grants;
mod openapi;
mod packs;
mod preflight;
mod promises;
mod skill_files;
mod status;
mod support;
mod worker;
