//! Workspaces, their chains and their stamps.

use chrono::{DateTime, Utc};
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::base::Name;
use crate::domain::pack::CUSTOM;

/// The id of `default`.
pub const ROOT: i64 = 1;

/// The first half of the advisory locks on workspaces.
const BRANCH_LOCKS: i32 = 0x736b_0001;

#[derive(Clone, Debug)]
pub struct Workspace {
    pub id: i64,
    pub name: Name,
    /// Its own id, then its ancestors', nearest first.
    pub chain: Vec<i64>,
    /// Changes whenever what the workspace sees does, so that replicas know a cache is stale.
    pub stamp: Uuid,
}

/// How much of a stamp a write renews.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Renewal {
    /// Its second half, so that a change in progress can tell that it need not start again.
    Revocations,
    Whole,
}

impl Workspace {
    /// The half of the stamp that revocations leave alone.
    pub fn library_stamp(&self) -> u64 {
        self.stamp.as_u64_pair().0
    }
}

/// A workspace as lists show it.
pub struct WorkspaceRow {
    pub name: Name,
    pub parent: Option<Name>,
    pub created_at: DateTime<Utc>,
}

/// What keeps a workspace from being deleted.
pub struct WorkspaceContents {
    pub has_workspaces: bool,
    pub has_packs: bool,
    pub has_revocations: bool,
    pub has_delegations: bool,
    /// The kinds that it has some definition of.
    pub definitions: Vec<String>,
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

pub async fn by_id(conn: &mut Connection, id: i64) -> Result<Workspace> {
    query_as!(
        Workspace,
        r#"SELECT id, name AS "name: _", chain, stamp FROM workspaces WHERE id = $1"#,
        id
    )
    .fetch_one(conn)
    .await
}

/// A workspace, then its ancestors, nearest first. Empty if it is gone.
pub async fn chain(conn: &mut Connection, id: i64) -> Result<Vec<Workspace>> {
    query_as!(
        Workspace,
        r#"SELECT a.id, a.name AS "name: _", a.chain, a.stamp
           FROM workspaces w
           JOIN workspaces a ON a.id = ANY (w.chain)
           WHERE w.id = $1
           ORDER BY cardinality(a.chain) DESC"#,
        id
    )
    .fetch_all(conn)
    .await
}

/// A workspace, then all below it, parents before their children.
pub async fn subtree(conn: &mut Connection, id: i64) -> Result<Vec<Workspace>> {
    query_as!(
        Workspace,
        r#"SELECT id, name AS "name: _", chain, stamp
           FROM workspaces
           WHERE $1 = ANY (chain)
           ORDER BY cardinality(chain), name"#,
        id
    )
    .fetch_all(conn)
    .await
}

/// A workspace, and those below it that define or revoke something, parents before their children.
/// Each comes with whether it has packs or definitions.
pub async fn defining_subtree(conn: &mut Connection, id: i64) -> Result<Vec<(Workspace, bool)>> {
    let rows = query!(
        r#"SELECT id, name AS "name: Name", chain, stamp, has_library IS TRUE AS "has_library!"
           FROM workspaces
           LEFT JOIN defining_workspaces d USING (id)
           WHERE id = $1 OR (d.id IS NOT NULL AND $1 = ANY (chain))
           ORDER BY cardinality(chain), name"#,
        id
    );
    let rows = rows.fetch_all(conn).await?.into_iter().map(|row| {
        let workspace =
            Workspace { id: row.id, name: row.name, chain: row.chain, stamp: row.stamp };
        (workspace, row.has_library)
    });
    Ok(rows.collect())
}

/// The stamp of the nearest workspace in `chain` that defines or revokes something. Workspaces for
/// which it is the same resolve alike.
pub async fn defining_stamp(conn: &mut Connection, chain: &[i64]) -> Result<Option<Uuid>> {
    query_scalar!(
        "SELECT stamp
         FROM workspaces
         WHERE id IN (SELECT id FROM defining_workspaces WHERE id = ANY ($1))
         ORDER BY cardinality(chain) DESC LIMIT 1",
        chain
    )
    .fetch_optional(conn)
    .await
}

/// Holds off other changes to this workspace, to its ancestors and to those below it, until the
/// transaction ends. Changes in other branches go on. All lock from the root down, so that none
/// deadlock.
pub async fn lock_branch(conn: &mut Connection, chain: &[i64]) -> Result<()> {
    query!(
        "SELECT CASE position
                    WHEN 1 THEN pg_advisory_xact_lock($1, id::bit(32)::int4)
                    ELSE pg_advisory_xact_lock_shared($1, id::bit(32)::int4)
                END::text AS locked
         FROM (
             SELECT * FROM unnest($2::int8[]) WITH ORDINALITY AS chain (id, position)
             ORDER BY position DESC OFFSET 0
         ) from_the_root",
        BRANCH_LOCKS,
        chain
    )
    .fetch_all(conn)
    .await
    .map(drop)
}

/// Tells every replica that this workspace, and all below it, see something new.
pub async fn restamp(conn: &mut Connection, id: i64, renewal: Renewal) -> Result<()> {
    query!(
        "WITH whole AS (
             UPDATE installation SET stamp = gen_random_uuid()
         )
         UPDATE workspaces
         SET stamp = CASE
             WHEN $2 THEN (left(stamp::text, 19) || right(gen_random_uuid()::text, 17))::uuid
             ELSE gen_random_uuid()
         END
         WHERE $1 = ANY (chain)",
        id,
        renewal == Renewal::Revocations
    )
    .execute(conn)
    .await
    .map(drop)
}

/// The workspaces within one, or the one of them with this name, by name.
pub async fn list(
    conn: &mut Connection,
    within: i64,
    name: Option<&str>,
    after: Option<&str>,
    limit: i64,
) -> Result<Vec<WorkspaceRow>> {
    query_as!(
        WorkspaceRow,
        r#"SELECT w.name AS "name: Name", p.name AS "parent?: Name", w.created_at
           FROM workspaces w
           LEFT JOIN workspaces p ON p.id = w.parent_id
           WHERE $1 = ANY (w.chain)
             AND ($2::text IS NULL OR w.name = $2)
             AND w.name > coalesce($3, '')
           ORDER BY w.name LIMIT $4"#,
        within,
        name,
        after,
        limit
    )
    .fetch_all(conn)
    .await
}

pub async fn insert(conn: &mut Connection, name: &str, parent: &Workspace) -> Result<Workspace> {
    query_as!(
        Workspace,
        r#"INSERT INTO workspaces (id, name, parent_id, chain)
           SELECT id, $1, $2, id || $3::int8[]
           FROM nextval(pg_get_serial_sequence('workspaces', 'id')) AS id
           RETURNING id, name AS "name: _", chain, stamp"#,
        name,
        parent.id,
        &parent.chain
    )
    .fetch_one(conn)
    .await
}

/// Moves a workspace, with all below it.
pub async fn set_parent(
    conn: &mut Connection,
    workspace: &Workspace,
    parent: &Workspace,
) -> Result<()> {
    query!(
        "UPDATE workspaces
         SET parent_id = CASE id WHEN $1 THEN $2 ELSE parent_id END,
             chain = chain[:array_position(chain, $1)] || $3::int8[]
         WHERE $1 = ANY (chain)",
        workspace.id,
        parent.id,
        &parent.chain
    )
    .execute(conn)
    .await
    .map(drop)
}

/// What a workspace still holds, to tell whether it can be deleted. The empty pack that deleted
/// custom skills leave behind does not count.
pub async fn contents(conn: &mut Connection, id: i64) -> Result<WorkspaceContents> {
    query_as!(
        WorkspaceContents,
        r#"SELECT EXISTS (SELECT FROM workspaces WHERE parent_id = $1) AS "has_workspaces!",
                  EXISTS (
                      SELECT FROM packs p
                      LEFT JOIN pack_versions v ON v.id = p.active_version_id
                      WHERE p.workspace_id = $1 AND (p.name <> $2 OR v.skill_count > 0)
                  ) AS "has_packs!",
                  EXISTS (SELECT FROM revocations WHERE workspace_id = $1) AS "has_revocations!",
                  EXISTS (SELECT FROM delegations WHERE workspace_id = $1) AS "has_delegations!",
                  ARRAY(SELECT DISTINCT kind FROM definitions WHERE workspace_id = $1)
                      AS "definitions!""#,
        id,
        CUSTOM,
    )
    .fetch_one(conn)
    .await
}

/// Deletes a workspace with its tokens, packs and runs. Its audit records and its events pass to
/// its parent.
pub async fn delete(conn: &mut Connection, id: i64) -> Result<()> {
    query!(
        "WITH tokens AS (
             DELETE FROM tokens WHERE workspace_id = $1
         ), packs AS (
             DELETE FROM packs WHERE workspace_id = $1
         ), runs AS (
             DELETE FROM runs WHERE workspace_id = $1
         ), events AS (
             UPDATE feed_events SET workspace_id = (SELECT parent_id FROM workspaces WHERE id = $1)
             WHERE workspace_id = $1
         ), audit AS (
             UPDATE audit SET workspace_id = (SELECT parent_id FROM workspaces WHERE id = $1)
             WHERE workspace_id = $1
         )
         DELETE FROM workspaces WHERE id = $1",
        id
    )
    .execute(conn)
    .await
    .map(drop)
}

/// The names of a workspace and its ancestors.
pub async fn names_in_chain(conn: &mut Connection, id: i64) -> Result<Vec<Name>> {
    Ok(chain(conn, id).await?.into_iter().map(|workspace| workspace.name).collect())
}
