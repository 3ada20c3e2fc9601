//! The list of changes.

use chrono::{DateTime, Utc};
use serde_json::Value;
use sqlx::{query, query_as};
use uuid::Uuid;

use super::workspaces::Workspace;
use super::{Connection, Result};

pub struct AuditRecord<'a> {
    pub actor: &'a str,
    pub action: &'a str,
    pub target: &'a str,
    /// The target before the change, as JSON text. `after` has the same form.
    pub before: String,
    pub after: String,
}

pub struct AuditRow {
    pub id: Uuid,
    pub at: DateTime<Utc>,
    pub workspace: String,
    pub actor: String,
    pub action: String,
    pub target: String,
    pub before: Option<Value>,
    pub after: Option<Value>,
}

pub struct AuditQuery<'a> {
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
    filter: AuditQuery<'_>,
    limit: i64,
) -> Result<Vec<AuditRow>> {
    let (above, below) = super::id_range(filter.after, filter.newest_first);
    query_as!(
        AuditRow,
        r#"SELECT id, at, workspace, actor, action, target, before, after
           FROM audit
           WHERE workspace_id = ANY ($1) AND id > $2 AND id < $3
             AND ($4 OR action NOT LIKE 'token.%')
           ORDER BY CASE WHEN $5 THEN id END DESC, id LIMIT $6"#,
        filter.workspaces,
        above,
        below,
        filter.with_tokens,
        filter.newest_first,
        limit
    )
    .fetch_all(conn)
    .await
}
