//! Trees of delegations.
//!
//! Whoever adds to a tree, or ends its tokens, holds its root's row. So its counts are exact, and
//! no token is made by one that is being ended.

use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::domain::delegation::Status;

/// A delegation as a parent: what its children inherit, and how large its tree is.
pub struct Lineage {
    pub id: Uuid,
    pub status: Status,
    pub run: String,
    pub on_behalf_of: Option<String>,
    pub owner: Option<Uuid>,
    /// Its own id, if it has no parent.
    pub root_id: Uuid,
    /// 0 for a root.
    pub depth: i32,
    /// The root's.
    pub max_children: i32,
    pub descendants: i64,
    pub made_by_workers: i64,
}

pub async fn lineage(conn: &mut Connection, id: Uuid) -> Result<Option<Lineage>> {
    query_as!(
        Lineage,
        r#"SELECT d.id, d.status AS "status: _", d.run, d.on_behalf_of,
                  (SELECT owner FROM personal_delegations WHERE delegation_id = d.id),
                  coalesce(c.root_id, d.id) AS "root_id!", coalesce(c.depth, 0) AS "depth!",
                  coalesce(root.max_children, 0) AS "max_children!",
                  tree.descendants AS "descendants!", tree.made_by_workers AS "made_by_workers!"
           FROM delegations d
           LEFT JOIN children c ON c.delegation_id = d.id
           LEFT JOIN delegations root ON root.id = coalesce(c.root_id, d.id),
           LATERAL (
               SELECT count(*) AS descendants, count(*) FILTER (WHERE by_worker) AS made_by_workers
               FROM children
               WHERE root_id = coalesce(c.root_id, d.id)
           ) tree
           WHERE d.id = $1"#,
        id
    )
    .fetch_optional(conn)
    .await
}

/// Locks the rows of a delegation and of its tree's root. Returns `false`, without waiting, if
/// another transaction holds either. Read their state afterwards.
pub async fn try_to_lock_tree(conn: &mut Connection, id: Uuid) -> Result<bool> {
    query_scalar!(
        r#"SELECT NOT EXISTS (
               SELECT FROM delegations d
               WHERE id = ANY (ARRAY[$1, (SELECT root_id FROM children WHERE delegation_id = $1)])
                 AND (
                     SELECT 1 FROM delegations WHERE id = d.id FOR NO KEY UPDATE SKIP LOCKED
                 ) IS NULL
           ) AS "is_ours!""#,
        id
    )
    .fetch_one(conn)
    .await
}

pub async fn insert(
    conn: &mut Connection,
    parent: &Lineage,
    children: &[Uuid],
    by_worker: bool,
) -> Result<()> {
    query!(
        "INSERT INTO children (delegation_id, parent_id, root_id, depth, by_worker)
         SELECT unnest($1::uuid[]), $2, $3, $4, $5",
        children,
        parent.id,
        parent.root_id,
        parent.depth + 1,
        by_worker
    )
    .execute(conn)
    .await
    .map(drop)
}

/// The status of `child`, if it is a child of `parent`.
pub async fn status_of(conn: &mut Connection, child: Uuid, parent: Uuid) -> Result<Option<Status>> {
    query_scalar!(
        r#"SELECT d.status AS "status: Status"
           FROM children c
           JOIN delegations d ON d.id = c.delegation_id
           WHERE c.delegation_id = $1 AND c.parent_id = $2"#,
        child,
        parent
    )
    .fetch_optional(conn)
    .await
}
