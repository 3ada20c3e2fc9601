//! Workspaces, their chains and their stamps.

use sqlx::{query, query_as};
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::Name;

/// The id of `default`.
pub const ROOT: i64 = 1;

#[derive(Clone, Debug)]
pub struct Workspace {
    pub id: i64,
    pub name: Name,
    /// Its own id, then its ancestors', nearest first.
    pub chain: Vec<i64>,
    /// Names the state of all that it sees.
    pub stamp: Uuid,
}

pub async fn by_name(conn: &mut Connection, name: &str) -> Result<Option<Workspace>> {
    query_as!(
        Workspace,
        r#"SELECT id, name AS "name: _", chain, stamp FROM workspaces WHERE name = $1"#,
        name
    )
    .fetch_optional(conn)
    .await
}

/// A workspace, then its ancestors, nearest first. Empty if it is gone.
pub async fn chain(conn: &mut Connection, id: i64) -> Result<Vec<Workspace>> {
    query_as!(
        Workspace,
        r#"SELECT a.id, a.name AS "name: _", a.chain, a.stamp
           FROM workspaces w JOIN workspaces a ON a.id = ANY (w.chain)
           WHERE w.id = $1 ORDER BY cardinality(a.chain) DESC"#,
        id
    )
    .fetch_all(conn)
    .await
}

/// A workspace, then all below it, parents before their children.
pub async fn subtree(conn: &mut Connection, id: i64) -> Result<Vec<Workspace>> {
    query_as!(
        Workspace,
        r#"SELECT id, name AS "name: _", chain, stamp FROM workspaces WHERE $1 = ANY (chain) ORDER BY cardinality(chain), name"#,
        id
    )
    .fetch_all(conn)
    .await
}

/// Tells every replica that this workspace, and all below it, see something new.
pub async fn restamp(conn: &mut Connection, id: i64) -> Result<()> {
    query!("UPDATE workspaces SET stamp = gen_random_uuid() WHERE $1 = ANY (chain)", id)
        .execute(conn)
        .await
        .map(drop)
}
