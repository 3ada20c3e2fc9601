//! Role tokens and worker tokens. Only the hash of a secret is stored.

use chrono::{DateTime, Utc};
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::{Digest, Name};
use crate::domain::role::Role;

pub struct TokenRow {
    pub id: Uuid,
    pub name: String,
    pub role: Role,
    pub workspace: Name,
    pub created_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Debug)]
pub struct WorkerToken {
    pub delegation: Uuid,
    pub secret_hash: Digest,
    pub expires_at: DateTime<Utc>,
}

pub async fn insert(
    conn: &mut Connection,
    token: &TokenRow,
    workspace_id: i64,
    secret_hash: Digest,
) -> Result<()> {
    query!(
        "INSERT INTO tokens (id, workspace_id, name, role, secret_hash, created_at, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, $7)",
        token.id,
        workspace_id,
        token.name,
        token.role.as_str(),
        secret_hash.as_bytes(),
        token.created_at,
        token.expires_at,
    )
    .execute(conn)
    .await
    .map(drop)
}

/// The tokens of a workspace and of those below it, oldest first.
pub async fn list(
    conn: &mut Connection,
    within: i64,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<TokenRow>> {
    query_as!(
        TokenRow,
        r#"SELECT t.id, t.name, t.role AS "role: _", w.name AS "workspace: _",
                  t.created_at, t.expires_at
           FROM tokens t
           JOIN workspaces w ON w.id = t.workspace_id
           WHERE $1 = ANY (w.chain) AND ($2::uuid IS NULL OR t.id > $2)
           ORDER BY t.id LIMIT $3"#,
        within,
        after,
        limit
    )
    .fetch_all(conn)
    .await
}

pub async fn delete(conn: &mut Connection, within: i64, id: Uuid) -> Result<Option<TokenRow>> {
    query_as!(
        TokenRow,
        r#"DELETE FROM tokens t
           USING workspaces w
           WHERE t.id = $2 AND w.id = t.workspace_id AND $1 = ANY (w.chain)
           RETURNING t.id, t.name, t.role AS "role: _", w.name AS "workspace: _",
                     t.created_at, t.expires_at"#,
        within,
        id
    )
    .fetch_optional(conn)
    .await
}

pub async fn insert_worker_tokens(conn: &mut Connection, tokens: &[WorkerToken]) -> Result<()> {
    query!(
        "INSERT INTO worker_tokens (delegation_id, secret_hash, expires_at)
         SELECT * FROM unnest($1::uuid[], $2::bytea[], $3::timestamptz[])",
        &column(tokens, |token| token.delegation),
        &column(tokens, |token| token.secret_hash.as_bytes()) as _,
        &column(tokens, |token| token.expires_at),
    )
    .execute(conn)
    .await
    .map(drop)
}

/// When a worker token expires. `None` if it has been ended.
pub async fn worker_token_expiry(
    conn: &mut Connection,
    delegation: Uuid,
    secret_hash: Digest,
) -> Result<Option<DateTime<Utc>>> {
    query_scalar!(
        "SELECT coalesce(
             (SELECT token_expires_at FROM delegations WHERE id = $1 AND token_hash = $2),
             (SELECT expires_at FROM worker_tokens WHERE delegation_id = $1 AND secret_hash = $2)
         )",
        delegation,
        secret_hash.as_bytes()
    )
    .fetch_one(conn)
    .await
}

/// Ends every token of a delegation and of its descendants. Its tree must be locked.
pub async fn delete_worker_tokens(conn: &mut Connection, delegation: Uuid) -> Result<()> {
    query!(
        "WITH RECURSIVE tree (id) AS (
             SELECT $1::uuid
             UNION ALL
             SELECT delegation_id FROM tree JOIN children ON parent_id = tree.id
         ), first AS (
             UPDATE delegations SET token_hash = NULL, token_expires_at = NULL
             WHERE id = ANY (ARRAY(TABLE tree))
         )
         DELETE FROM worker_tokens WHERE delegation_id = ANY (ARRAY(TABLE tree))",
        delegation
    )
    .execute(conn)
    .await
    .map(drop)
}
