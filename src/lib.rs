//! Skillhold holds a team's library of agent skills, freezes each worker's share of it by content
//! hash, serves exactly that, and records what the worker loaded.
//!
//! The interface of this library is [`cli::main`]. What else is public is there for the tests.
//! `docs/architecture.md` has the code map.

// The layers, from the top. Each imports only those below it.
pub mod cli;

#[doc(hidden)]
pub mod server;

mod console;
mod watch;

mod http;

mod mcp;

mod service;

mod cache;

mod store;

mod capacity;

mod client;
mod embeddings;
mod openid;
mod source;

mod http_client;

mod wire;

mod domain;

mod base;

#[doc(hidden)]
pub use base::{AllowedPrefix, ByteSize, Callee, Limits, Tuning};
#[doc(hidden)]
pub use store::embedded;
