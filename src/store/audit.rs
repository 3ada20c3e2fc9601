//! The list of changes.

use sqlx::query;
use uuid::Uuid;

use super::workspaces::Workspace;
use super::{Connection, Result};

pub struct Record<'a> {
    pub actor: &'a str,
    pub action: &'a str,
    pub target: &'a str,
    /// JSON.
    pub before: String,
    pub after: String,
}

pub async fn insert(
    conn: &mut Connection,
    workspace: &Workspace,
    record: Record<'_>,
) -> Result<()> {
    query!(
        "INSERT INTO audit (id, workspace_id, workspace, actor, action, target, before, after)
         VALUES ($1, $2, $3, $4, $5, $6, nullif($7, 'null')::json, nullif($8, 'null')::json)",
        Uuid::now_v7(),
        workspace.id,
        workspace.name.as_str(),
        record.actor,
        record.action,
        record.target,
        record.before,
        record.after,
    )
    .execute(conn)
    .await
    .map(drop)
}
