//! Whose own a delegation or a run is.

use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};

/// A session id is unique in its workspace, and a member must not take one that an orchestrator
/// will need. So one that it chooses is stored with its owner, after a character that none has.
pub fn stored_session_id(chosen: String, owner: Option<Uuid>) -> String {
    owner.map_or_else(|| chosen.clone(), |owner| format!("{chosen}\t{owner}"))
}

pub fn plain_session_id(stored: &str) -> &str {
    stored.split_once('\t').map_or(stored, |(chosen, _)| chosen)
}

pub async fn insert(conn: &mut Connection, delegations: &[Uuid], owner: Uuid) -> Result<()> {
    query!(
        "INSERT INTO personal_delegations (delegation_id, owner) SELECT unnest($1::uuid[]), $2",
        delegations,
        owner
    )
    .execute(conn)
    .await
    .map(drop)
}

pub async fn owner_of(conn: &mut Connection, delegation: Uuid) -> Result<Option<Uuid>> {
    query_scalar!("SELECT owner FROM personal_delegations WHERE delegation_id = $1", delegation)
        .fetch_optional(conn)
        .await
}

/// Makes the run `owner`'s if it is new, and returns whether it is theirs: it is not once an
/// orchestrator, which may join any, has done so. It locks the run's row.
pub async fn claim_run(
    conn: &mut Connection,
    workspace_id: i64,
    run: &str,
    owner: Uuid,
) -> Result<bool> {
    let found = query_scalar!(
        r#"INSERT INTO runs (workspace_id, name, last_number, owner)
           VALUES ($1, $2, 0, $3)
           ON CONFLICT (workspace_id, name) DO UPDATE SET owner = runs.owner
           RETURNING owner IS NOT DISTINCT FROM $3 AND NOT EXISTS (
               SELECT FROM delegations d
               WHERE workspace_id = $1 AND run = $2
                 AND (SELECT owner FROM personal_delegations WHERE delegation_id = d.id) IS NULL
           ) AS "is_theirs!""#,
        workspace_id,
        run,
        owner
    );
    found.fetch_one(conn).await
}

pub async fn mark_as_sync(conn: &mut Connection, delegation: Uuid) -> Result<()> {
    query!("UPDATE delegations SET is_sync = true WHERE id = $1", delegation)
        .execute(conn)
        .await
        .map(drop)
}
