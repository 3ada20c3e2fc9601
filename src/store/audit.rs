//! The list of changes.

use sqlx::query;
use uuid::Uuid;

use super::workspaces::Workspace;
use super::{Connection, Result};
use crate::wire::AuditEntry;

pub struct AuditRecord<'a> {
    pub actor: &'a str,
    pub action: &'a str,
    pub target: &'a str,
    /// JSON.
    pub before: String,
    pub after: String,
}

pub struct Filter<'a> {
    pub workspaces: &'a [i64],
    pub with_tokens: bool,
    pub newest_first: bool,
    pub after: Option<Uuid>,
}

pub async fn insert(
    conn: &mut Connection,
    workspace: &Workspace,
    record: AuditRecord<'_>,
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

pub async fn list(
    conn: &mut Connection,
    filter: Filter<'_>,
    limit: i64,
) -> Result<Vec<(Uuid, AuditEntry)>> {
    let (above, below) = super::id_range(filter.after, filter.newest_first);
    let rows = query!(
        r#"SELECT id, at, workspace, actor, action, target, before, after FROM audit
           WHERE workspace_id = ANY ($1) AND id > $2 AND id < $3 AND ($4 OR action NOT LIKE 'token.%')
           ORDER BY CASE WHEN $5 THEN id END DESC, id LIMIT $6"#,
        filter.workspaces,
        above,
        below,
        filter.with_tokens,
        filter.newest_first,
        limit
    );
    let entries = rows.fetch_all(conn).await?.into_iter().map(|row| {
        let (before, after) = (row.before.unwrap_or_default(), row.after.unwrap_or_default());
        (
            row.id,
            AuditEntry {
                at: row.at,
                workspace: row.workspace,
                actor: row.actor,
                action: row.action,
                target: row.target,
                before,
                after,
            },
        )
    });
    Ok(entries.collect())
}
