//! A delegation's status, and its history.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::delegations::{self, DelegationRow};
use super::{Connection, Result, column};
use crate::domain::delegation::{PARENT_ENDED, Status};

#[derive(Clone, Copy)]
pub struct NewStatus<'a> {
    pub delegation: Uuid,
    pub status: Status,
    pub reason: Option<&'a str>,
    pub actor: &'a str,
    pub by_worker: bool,
}

#[derive(Clone, Debug)]
pub struct WithHistory {
    pub row: DelegationRow,
    /// Oldest first.
    pub history: Vec<StatusChangeRow>,
}

#[derive(Clone, Debug)]
pub struct StatusChangeRow {
    pub status: Status,
    pub reason: Option<String>,
    pub at: DateTime<Utc>,
    pub actor: String,
    /// Whether a worker's token made the change. False for `starting`.
    pub by_worker: bool,
}

/// Reads a delegation's status, and locks its row so that no one else changes it until this
/// transaction ends.
pub async fn lock(conn: &mut Connection, id: Uuid) -> Result<Option<Status>> {
    query_scalar!(
        r#"SELECT status AS "status: Status" FROM delegations WHERE id = $1 FOR NO KEY UPDATE"#,
        id
    )
    .fetch_optional(conn)
    .await
}

/// Makes changes, in order, to delegations whose rows are locked. Each one that ends takes its live
/// descendants with it. Returns how many of those there were.
pub async fn write(conn: &mut Connection, changes: &[NewStatus<'_>]) -> Result<usize> {
    let (mut generation, mut descendants) = (changes.to_vec(), 0);
    while !generation.is_empty() {
        write_generation(conn, &generation).await?;
        generation.retain(|change| !change.status.is_live());
        generation = cancellations_below(conn, &generation).await?;
        descendants += generation.len();
    }
    Ok(descendants)
}

async fn write_generation(conn: &mut Connection, changes: &[NewStatus<'_>]) -> Result<()> {
    query!(
        "WITH new AS (
             SELECT *
             FROM unnest($1::uuid[], $2::text[], $3::text[], $4::text[], $5::bool[], $6::bool[])
                 WITH ORDINALITY AS c (id, status, reason, actor, by_worker, is_live, position)
         ), last AS (
             SELECT DISTINCT ON (id) * FROM new ORDER BY id, position DESC
         ), changed AS (
             UPDATE delegations d
             SET status = last.status, expires_from = CASE WHEN NOT is_live THEN now() END
             FROM last
             WHERE d.id = last.id AND d.id = ANY ($1)
         ), released AS (
             DELETE FROM leases
             WHERE delegation_id = ANY (ARRAY(SELECT id FROM last WHERE NOT is_live))
         )
         INSERT INTO status_changes (delegation_id, status, reason, actor, by_worker)
         SELECT id, status, reason, actor, by_worker FROM new ORDER BY position",
        &column(changes, |change| change.delegation),
        &column(changes, |change| change.status.as_str()) as _,
        &column(changes, |change| change.reason) as _,
        &column(changes, |change| change.actor) as _,
        &column(changes, |change| change.by_worker),
        &column(changes, |change| change.status.is_live()),
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Locks the live children of those that have ended. Each generation needs a statement of its own,
/// which sees the children that were made while the one before it waited.
async fn cancellations_below<'a>(
    conn: &mut Connection,
    ended: &[NewStatus<'a>],
) -> Result<Vec<NewStatus<'a>>> {
    if ended.is_empty() {
        return Ok(Vec::new());
    }
    let children = query!(
        "SELECT c.delegation_id, c.parent_id
         FROM children c, LATERAL (
             SELECT FROM delegations
             WHERE id = c.delegation_id AND status IN ('starting', 'active')
             FOR NO KEY UPDATE
         ) live
         WHERE c.parent_id = ANY ($1)",
        &column(ended, |change| change.delegation)
    );
    let ends: HashMap<_, _> = ended.iter().map(|end| (end.delegation, *end)).collect();
    let cancellations = children.fetch_all(conn).await?.into_iter().map(|child| NewStatus {
        delegation: child.delegation_id,
        status: Status::Cancelled,
        reason: Some(PARENT_ENDED),
        ..ends[&child.parent_id]
    });
    Ok(cancellations.collect())
}

/// These delegations, each with every status that it has had. `starting` has no row of its own,
/// and is made up from the delegation's creation.
pub async fn with_history(
    conn: &mut Connection,
    ids: &[Uuid],
) -> Result<HashMap<Uuid, WithHistory>> {
    if ids.is_empty() {
        return Ok(HashMap::new());
    }
    let begin = |row: DelegationRow| {
        let (status, at, actor) = (Status::Starting, row.created_at, row.created_by.clone());
        let history = vec![StatusChangeRow { status, reason: None, at, actor, by_worker: false }];
        (row.id, WithHistory { row, history })
    };
    let mut records = HashMap::from_iter(delegations::get(conn, ids).await?.into_iter().map(begin));
    let changes = query!(
        r#"SELECT delegation_id, status AS "status: Status", reason, at, actor, by_worker
           FROM status_changes
           WHERE delegation_id = ANY ($1)
           ORDER BY delegation_id, position"#,
        ids
    );
    for row in changes.fetch_all(conn).await? {
        let (status, at, by_worker) = (row.status, row.at, row.by_worker);
        let change =
            StatusChangeRow { status, reason: row.reason, at, actor: row.actor, by_worker };
        records.entry(row.delegation_id).and_modify(|record| record.history.push(change));
    }
    Ok(records)
}
