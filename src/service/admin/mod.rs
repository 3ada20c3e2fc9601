//! Workspaces, tokens and the audit list.

mod audit;
mod tokens;
mod workspaces;

use sqlx::PgPool;
pub use tokens::issue_token;

use crate::service::change::ChangeWriter;
use crate::service::parts::Parts;

pub struct AdminService {
    pool: PgPool,
    writer: ChangeWriter,
}

impl AdminService {
    pub(super) fn new(parts: &Parts) -> Self {
        Self { pool: parts.pool.clone(), writer: parts.writer.clone() }
    }
}
