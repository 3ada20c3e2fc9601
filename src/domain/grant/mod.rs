//! What people write to give skills to workers: grants, and the definitions that hold them.

mod definitions;
mod grants;

pub use definitions::{Agent, Bundle, Capabilities, Definition, McpServer, Tools, grant_faults};
pub use grants::{Grant, GrantType};
