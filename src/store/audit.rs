//! The list of changes.

use chrono::{DateTime, Utc};
use serde_json::Value;
use sqlx::{query, query_as};
use uuid::Uuid;

use super::workspaces::Workspace;
use super::{Connection, Result, column};

pub struct AuditRecord {
    pub action: String,
    pub target: String,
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

/// Adds the records in their order.
pub async fn insert(
    conn: &mut Connection,
    workspace: &Workspace,
    actor: &str,
    records: &[AuditRecord],
) -> Result<()> {
    query!(
        "INSERT INTO audit (id, workspace_id, workspace, actor, action, target, before, after)
         SELECT id, $1, $2, $3, action, target,
                nullif(before, 'null')::json, nullif(after, 'null')::json
         FROM unnest($4::uuid[], $5::text[], $6::text[], $7::text[], $8::text[])
             AS record (id, action, target, before, after)",
        workspace.id,
        workspace.name.as_str(),
        actor,
        &column(records, |_| Uuid::now_v7()),
        &column(records, |record| record.action.as_str()) as _,
        &column(records, |record| record.target.as_str()) as _,
        &column(records, |record| record.before.as_str()) as _,
        &column(records, |record| record.after.as_str()) as _,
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
