//! The requests and replies that the service, its interfaces and the client share. No logic lives
//! here.

mod common;
mod definitions;
mod delegations;
mod discovery;
mod events;
mod experiments;
mod exposure;
mod lifecycle;
mod packs;
mod people;
mod reports;
mod reviews;
mod search;
mod skills;
mod tokens;
mod worker;
mod workspaces;

pub use common::*;
pub use definitions::*;
pub use delegations::*;
pub use discovery::*;
pub use events::*;
pub use experiments::*;
pub use exposure::*;
pub use lifecycle::*;
pub use packs::*;
pub use people::*;
pub use reports::*;
pub use reviews::*;
pub use search::*;
pub use skills::*;
pub use tokens::*;
pub use worker::*;
pub use workspaces::*;
