//! The list of changes.

use chrono::{DateTime, Utc};
use serde_json::Value;
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::workspaces::Workspace;
use super::{Connection, Result, column};
use crate::base::text;
use crate::domain::library::BrokenAgent;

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
    pub forced: bool,
    pub broken_agents: Option<Json<Vec<BrokenAgent>>>,
}

pub struct AuditQuery<'a> {
    pub workspaces: &'a [i64],
    pub with_tokens: bool,
    pub newest_first: bool,
    pub after: Option<Uuid>,
}

/// Adds the records in their order, and returns their ids. It works on every schema, as
/// `mint-token` needs.
pub async fn insert(
    conn: &mut Connection,
    workspace: &Workspace,
    actor: &str,
    records: &[AuditRecord],
) -> Result<Vec<Uuid>> {
    let ids = column(records, |_| Uuid::now_v7());
    query!(
        "INSERT INTO audit (id, workspace_id, workspace, actor, action, target, before, after)
         SELECT id, $1, $2, $3, action, target,
                nullif(before, 'null')::json, nullif(after, 'null')::json
         FROM unnest($4::uuid[], $5::text[], $6::text[], $7::text[], $8::text[])
             AS record (id, action, target, before, after)",
        workspace.id,
        workspace.name.as_str(),
        actor,
        &ids,
        &column(records, |record| record.action.as_str()) as _,
        &column(records, |record| record.target.as_str()) as _,
        &column(records, |record| record.before.as_str()) as _,
        &column(records, |record| record.after.as_str()) as _,
    )
    .execute(conn)
    .await
    .map(|_| ids)
}

/// Notes on a change's rows whether it was forced, and on the last of them what it broke.
pub async fn note_breakage(
    conn: &mut Connection,
    ids: &[Uuid],
    was_forced: bool,
    broken: &[BrokenAgent],
) -> Result<()> {
    query!(
        "UPDATE audit
         SET forced = $2, broken_agents = CASE id WHEN $3 THEN $4::text::json END
         WHERE id = ANY ($1)",
        ids,
        was_forced,
        ids.last(),
        text::json(&broken),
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
        r#"SELECT id, at, workspace, actor, action, target, before, after, forced,
                  broken_agents AS "broken_agents: _"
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

/// How many rows `list` has on all of its pages.
pub async fn count(conn: &mut Connection, workspaces: &[i64], with_tokens: bool) -> Result<i64> {
    query_scalar!(
        r#"SELECT count(*) AS "count!"
           FROM audit
           WHERE workspace_id = ANY ($1) AND ($2 OR action NOT LIKE 'token.%')"#,
        workspaces,
        with_tokens
    )
    .fetch_one(conn)
    .await
}
