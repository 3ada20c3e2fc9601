//! Workspaces, tokens and the audit list.

mod audit;
mod tokens;
mod workspaces;

pub use tokens::issue_token;

use crate::service::change::ChangeWriter;
use crate::service::parts::Parts;
use crate::store::Database;

pub struct AdminService {
    database: Database,
    writer: ChangeWriter,
}

impl AdminService {
    pub(super) fn new(parts: &Parts) -> Self {
        Self { database: parts.database.clone(), writer: parts.writer.clone() }
    }
}
