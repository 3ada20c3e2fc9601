//! The one statement that every request begins with: who is asking, and how things stand where they ask.

use chrono::{DateTime, Utc};
use sqlx::query;
use uuid::Uuid;

use super::workspaces::Workspace;
use super::{Connection, Result, column};
use crate::base::{Digest, Name};
use crate::delegation::Status;
use crate::wire::Role;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Question {
    pub secret_hash: Digest,
    pub workspace: Option<Name>,
    /// Takes the place of `workspace`.
    pub delegation: Option<Uuid>,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub token: Option<Token>,
    /// Set if the secret is a worker token of the delegation that was asked about.
    pub worker_expires_at: Option<DateTime<Utc>>,
    pub workspace: Option<Workspace>,
    pub status: Option<Status>,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub name: String,
    pub role: Role,
    pub workspace_id: i64,
    pub expires_at: Option<DateTime<Utc>>,
}

/// Answers in the questions' order.
pub async fn ask(conn: &mut Connection, questions: &[&Question]) -> Result<Vec<Answer>> {
    let rows = query!(
        r#"SELECT t.name AS "token_name?", t.role AS "role?: Role", t.workspace_id AS "token_workspace?",
                  t.expires_at AS "token_expires_at?", d.status AS "status?: Status",
                  CASE WHEN d.token_hash = q.hash THEN d.token_expires_at
                       WHEN d.id IS NOT NULL AND t.name IS NULL
                       THEN (SELECT expires_at FROM worker_tokens WHERE delegation_id = d.id AND secret_hash = q.hash)
                  END AS "worker_expires_at?",
                  w.id AS "id?", w.name AS "name?: Name", w.chain AS "chain?", w.stamp AS "stamp?"
           FROM unnest($1::bytea[], $2::text[], $3::uuid[]) WITH ORDINALITY AS q (hash, workspace, delegation, position)
           LEFT JOIN LATERAL (SELECT * FROM delegations WHERE id = q.delegation LIMIT 1) d ON true
           LEFT JOIN LATERAL (SELECT * FROM tokens WHERE secret_hash = nullif(q.hash, d.token_hash) LIMIT 1) t ON true
           LEFT JOIN LATERAL (
               SELECT * FROM workspaces WHERE id = d.workspace_id
               UNION ALL SELECT * FROM workspaces WHERE name = q.workspace LIMIT 1
           ) w ON true
           ORDER BY q.position"#,
        &column(questions, |question| question.secret_hash.as_bytes()) as _,
        &column(questions, |question| question.workspace.as_deref()) as _,
        &column(questions, |question| question.delegation) as _,
    )
    .fetch_all(conn)
    .await?;

    let answers = rows.into_iter().map(|row| Answer {
        token: (|| {
            Some(Token {
                name: row.token_name?,
                role: row.role?,
                workspace_id: row.token_workspace?,
                expires_at: row.token_expires_at,
            })
        })(),
        worker_expires_at: row.worker_expires_at,
        workspace: (|| {
            Some(Workspace { id: row.id?, name: row.name?, chain: row.chain?, stamp: row.stamp? })
        })(),
        status: row.status,
    });
    Ok(answers.collect())
}
