//! Skillhold holds a team's library of agent skills, freezes each worker's share of it by content
//! hash, serves exactly that, and records what the worker loaded.
//!
//! The interface of this library is [`cli::main`]. What else is public is there for the tests.
//! `CONTRIBUTING.md` has the code map.

// The floors, from the top. Each imports only those below it.

pub mod cli;

#[doc(hidden)]
pub mod server;

mod watch;

mod console;

mod client;
mod http;

mod source;

mod mcp;

mod service;

mod identity;
mod replica;

#[doc(hidden)]
pub mod embedded;
mod store;

mod wire;

mod activity;

mod delegation;
mod search;

mod library;

mod pack;

mod grant;
mod skill;

mod base;

#[doc(hidden)]
pub use base::{ByteSize, Limits, Tuning};
