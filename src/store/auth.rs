//! The read that every request begins with: who is asking, and how things stand where they ask.

use chrono::{DateTime, Utc};
use foldhash::HashMap;
use sqlx::query;
use uuid::Uuid;

use super::workspaces::Workspace;
use super::{Connection, Result, column};
use crate::base::{Digest, Name};
use crate::domain::delegation::Status;
use crate::domain::role::Role;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AuthLookup {
    /// A secret that claims to be a token of this delegation.
    Worker { secret_hash: Digest, delegation: Uuid },
    /// Any other secret, and the workspace or the delegation that its request names.
    Role { secret_hash: Digest, workspace: Option<Name>, delegation: Option<Uuid> },
}

#[derive(Clone, Debug, Default)]
pub struct AuthState {
    pub token: Option<RoleToken>,
    /// When the secret ends. A lookup sets it only for a worker token of the delegation.
    pub expires_at: Option<DateTime<Utc>>,
    pub workspace: Option<Workspace>,
    /// Set for a worker in place of `workspace`: its workspace's id, and the installation's stamp,
    /// which changes whenever any workspace's does.
    pub home: Option<(i64, Uuid)>,
    pub status: Option<Status>,
    /// Whose own the delegation is, if it is personal. It is not read for workers.
    pub owner: Option<Uuid>,
    /// The oldest reader that the database allows.
    pub min_reader: i32,
    /// Whether the database takes no writes, as a standby does not. It is not read for workers.
    pub is_read_only: bool,
}

#[derive(Clone, Debug)]
pub struct RoleToken {
    pub name: String,
    pub role: Role,
    pub workspace_id: i64,
    pub expires_at: Option<DateTime<Utc>>,
}

impl AuthLookup {
    /// A lookup that matches no token, to read the state of a workspace or the installation alone.
    pub fn nobody(workspace: Option<Name>) -> Self {
        Self::Role { secret_hash: Digest::of(""), workspace, delegation: None }
    }
}

/// Gives a state for each lookup, in their order. Workers have a statement of their own, which
/// looks up one row for each.
pub async fn look_up(conn: &mut Connection, lookups: &[&AuthLookup]) -> Result<Vec<AuthState>> {
    let (mut workers, mut others) = (Vec::new(), Vec::new());
    for lookup in lookups {
        match lookup {
            AuthLookup::Worker { secret_hash, delegation } => {
                workers.push((*delegation, *secret_hash))
            }
            AuthLookup::Role { secret_hash, workspace, delegation } => {
                others.push((secret_hash, workspace.as_deref(), *delegation))
            }
        }
    }
    let (mut of_workers, mut of_others) = (Vec::new(), Vec::new());
    if !workers.is_empty() {
        of_workers = look_up_workers(conn, &workers).await?;
        find_later_tokens(conn, &workers, &mut of_workers).await?;
    }
    if !others.is_empty() {
        of_others = look_up_roles(conn, &others).await?;
    }
    let (mut of_workers, mut of_others) = (of_workers.into_iter(), of_others.into_iter());
    let states = lookups.iter().map(|lookup| match lookup {
        AuthLookup::Worker { .. } => of_workers.next(),
        AuthLookup::Role { .. } => of_others.next(),
    });
    states.collect::<Option<_>>().ok_or(sqlx::Error::RowNotFound)
}

async fn look_up_workers(
    conn: &mut Connection,
    workers: &[(Uuid, Digest)],
) -> Result<Vec<AuthState>> {
    let rows = query!(
        r#"SELECT d.id, d.status, d.token_hash AS "token_hash: Digest", d.token_expires_at,
                  d.workspace_id, i.stamp, i.min_reader
           FROM (SELECT * FROM installation LIMIT 1) i, delegations d
           WHERE d.id = ANY ($1)"#,
        &column(workers, |(delegation, _)| *delegation)
    );
    let rows: HashMap<_, _> =
        rows.fetch_all(conn).await?.into_iter().map(|row| (row.id, row)).collect();
    let state = |(delegation, secret_hash): &(Uuid, Digest)| {
        let row = rows.get(delegation)?;
        Some(AuthState {
            token: None,
            expires_at: row.token_expires_at.filter(|_| row.token_hash == Some(*secret_hash)),
            workspace: None,
            home: Some((row.workspace_id, row.stamp)),
            status: Status::parse(&row.status),
            owner: None,
            min_reader: row.min_reader,
            is_read_only: false,
        })
    };
    Ok(workers.iter().map(|worker| state(worker).unwrap_or_default()).collect())
}

/// Fills in the expiry for the few secrets that are not their delegation's first token. The first
/// is kept in the delegation's row, and later ones in `worker_tokens`.
async fn find_later_tokens(
    conn: &mut Connection,
    workers: &[(Uuid, Digest)],
    states: &mut [AuthState],
) -> Result<()> {
    let is_open = |state: &AuthState| state.home.is_some() && state.expires_at.is_none();
    let open: Vec<_> = workers.iter().zip(states).filter(|(_, state)| is_open(state)).collect();
    if open.is_empty() {
        return Ok(());
    }
    let rows = query!(
        "SELECT (
             SELECT expires_at
             FROM worker_tokens
             WHERE delegation_id = q.delegation AND secret_hash = q.hash
         )
         FROM unnest($1::uuid[], $2::bytea[]) WITH ORDINALITY AS q (delegation, hash, position)
         ORDER BY position",
        &column(&open, |((delegation, _), _)| *delegation),
        &column(&open, |((_, secret_hash), _)| secret_hash.as_bytes()) as _,
    );
    let rows = rows.fetch_all(conn).await?;
    open.into_iter().zip(rows).for_each(|((_, state), row)| state.expires_at = row.expires_at);
    Ok(())
}

/// Looks up role tokens, with the workspace or delegation that each request names. Roles and
/// statuses are parsed row by row, so that one from a newer release fails only its own request.
async fn look_up_roles(
    conn: &mut Connection,
    others: &[(&Digest, Option<&str>, Option<Uuid>)],
) -> Result<Vec<AuthState>> {
    let rows = query!(
        r#"SELECT t.name AS "token_name?", t.role AS "role?", t.workspace_id AS "token_workspace?",
                  t.expires_at AS "token_expires_at?", d.status AS "status?",
                  w.id AS "id?", w.name AS "name?: Name", w.chain AS "chain?", w.stamp AS "stamp?",
                  (SELECT owner FROM personal_delegations WHERE delegation_id = d.id),
                  (SELECT min_reader FROM installation) AS "min_reader!",
                  current_setting('transaction_read_only')::bool AS "is_read_only!"
           FROM unnest($1::bytea[], $2::text[], $3::uuid[])
               WITH ORDINALITY AS q (hash, workspace, delegation, position)
           LEFT JOIN LATERAL (SELECT * FROM delegations WHERE id = q.delegation LIMIT 1) d ON true
           LEFT JOIN LATERAL (SELECT * FROM tokens WHERE secret_hash = q.hash LIMIT 1) t ON true
           LEFT JOIN LATERAL (
               SELECT * FROM workspaces WHERE id = d.workspace_id
               UNION ALL
               SELECT * FROM workspaces WHERE name = q.workspace
               LIMIT 1
           ) w ON true
           ORDER BY q.position"#,
        &column(others, |(secret_hash, ..)| secret_hash.as_bytes()) as _,
        &column(others, |(_, workspace, _)| *workspace) as _,
        &column(others, |(.., delegation)| *delegation) as _,
    );
    let states = rows.fetch_all(conn).await?.into_iter().map(|row| AuthState {
        token: (|| {
            Some(RoleToken {
                name: row.token_name?,
                role: Role::parse(&row.role?)?,
                workspace_id: row.token_workspace?,
                expires_at: row.token_expires_at,
            })
        })(),
        expires_at: None,
        home: None,
        workspace: (|| {
            Some(Workspace { id: row.id?, name: row.name?, chain: row.chain?, stamp: row.stamp? })
        })(),
        status: row.status.as_deref().and_then(Status::parse),
        owner: row.owner,
        min_reader: row.min_reader,
        is_read_only: row.is_read_only,
    });
    Ok(states.collect())
}
