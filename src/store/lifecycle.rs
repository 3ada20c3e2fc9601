//! Statuses, heartbeats and outcomes. Any number of them share one transaction.
//!
//! Whoever changes a status, makes a child or resumes one holds that delegation's row, or the
//! parent's. So once a delegation has ended, a later statement sees all of its live children.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::{query, query_as};
use uuid::Uuid;

use super::statuses::{self, NewStatus, WithHistory};
use super::{Connection, Result, column, leases};
use crate::base::text;
use crate::domain::delegation::{Outcome, Status, Transition, TransitionError};

#[derive(Debug)]
pub struct Update {
    pub delegation: Uuid,
    pub kind: UpdateKind,
}

#[derive(Debug)]
pub enum UpdateKind {
    Status(Transition),
    Heartbeat,
    Outcome(Outcome),
}

/// What came of an update.
#[derive(Debug)]
pub enum UpdateResult {
    Done(Applied),
    Refused(TransitionError),
    Deleted,
    /// Another transaction holds a row that it needs. Nothing was done, so send it again.
    Busy,
}

#[derive(Debug)]
pub struct Applied {
    /// The status that the update found.
    pub before: Status,
    /// Set if it renewed a lease.
    pub lease_expires_at: Option<DateTime<Utc>>,
    /// Set for a status, whose reply it is. Read with the others', it costs far less than alone.
    pub record: Option<Box<WithHistory>>,
}

/// A delegation whose row was asked for. `status` is `None` if another transaction holds it.
struct Claim {
    id: Uuid,
    status: Option<Status>,
    lease_seconds: Option<i32>,
}

/// What a round of updates has to write.
#[derive(Default)]
struct Writes<'a> {
    statuses: Vec<NewStatus<'a>>,
    /// Each lease's length in seconds.
    renewals: HashMap<Uuid, i32>,
    outcomes: HashMap<Uuid, &'a Outcome>,
}

impl Update {
    /// What it adds to a statement, in rows. Each KiB of its caller's text counts as one more.
    pub fn weight(&self) -> u64 {
        let text = match &self.kind {
            UpdateKind::Status(transition) => transition.reason.as_ref(),
            UpdateKind::Heartbeat => None,
            UpdateKind::Outcome(outcome) => outcome.note.as_ref(),
        };
        1 + text.map_or(0, String::len) as u64 / 1024
    }

    fn is_status(&self) -> bool {
        matches!(self.kind, UpdateKind::Status(_))
    }

    fn is_resumption(&self) -> bool {
        matches!(&self.kind, UpdateKind::Status(asked) if asked.to == Status::Starting)
    }
}

/// Call it in a transaction with a `lock_timeout`: it waits for the rows of descendants.
pub async fn apply(conn: &mut Connection, updates: &[&Update]) -> Result<Vec<UpdateResult>> {
    let mut claims = claim(conn, &column(updates, |update| update.delegation)).await?;
    let resumed = updates.iter().filter(|update| update.is_resumption());
    let parents = claim_parents(conn, resumed.map(|update| update.delegation).collect()).await?;

    let mut writes = Writes::default();
    let mut results = Vec::new();
    for update in updates {
        let id = &update.delegation;
        results.push(match (claims.get_mut(id), parents.get(id)) {
            (None, _) => UpdateResult::Deleted,
            (_, Some(Parent::Busy)) => UpdateResult::Busy,
            (Some(claim), parent) => writes.add(update, claim, parent != Some(&Parent::Ended)),
        });
    }

    // Renewals come first, so that a delegation which has ended since keeps no lease.
    let expiries = leases::renew(conn, &writes.renewals).await?;
    statuses::write(conn, &writes.statuses).await?;
    put_outcomes(conn, &Vec::from_iter(writes.outcomes)).await?;
    let to_tell = updates.iter().filter(|update| update.is_status());
    let to_tell = Vec::from_iter(to_tell.map(|update| update.delegation));
    let records = statuses::with_history(conn, &to_tell).await?;
    for (result, update) in results.iter_mut().zip(updates) {
        if let UpdateResult::Done(applied) = result {
            applied.lease_expires_at = expiries.get(&update.delegation).copied();
            let record = records.get(&update.delegation).filter(|_| update.is_status());
            applied.record = record.cloned().map(Box::new);
        }
    }
    Ok(results)
}

impl<'a> Writes<'a> {
    fn add(
        &mut self,
        update: &'a Update,
        claim: &mut Claim,
        has_live_parent: bool,
    ) -> UpdateResult {
        let Some(before) = claim.status else { return UpdateResult::Busy };
        let mut after = before;
        match &update.kind {
            UpdateKind::Status(asked) => match asked.result(before, has_live_parent) {
                Err(error) => return UpdateResult::Refused(error),
                Ok(status) if status == before => {}
                Ok(status) => {
                    self.statuses.push(NewStatus {
                        delegation: claim.id,
                        status,
                        reason: asked.reason.as_deref(),
                        actor: &asked.actor,
                        by_worker: asked.by_worker,
                    });
                    after = status;
                }
            },
            UpdateKind::Heartbeat => {}
            UpdateKind::Outcome(outcome) => _ = self.outcomes.insert(claim.id, outcome),
        }
        claim.status = Some(after);
        if after.is_live() && !matches!(update.kind, UpdateKind::Outcome(_)) {
            self.renewals.extend(claim.lease_seconds.map(|seconds| (claim.id, seconds)));
        }
        UpdateResult::Done(Applied { before, lease_expires_at: None, record: None })
    }
}

#[derive(PartialEq)]
enum Parent {
    Live,
    /// Or deleted, which only one that has ended can be.
    Ended,
    Busy,
}

/// Locks the rows that are free. One that does not exist is left out.
async fn claim(conn: &mut Connection, ids: &[Uuid]) -> Result<HashMap<Uuid, Claim>> {
    let claims = query_as!(
        Claim,
        r#"SELECT d.id, d.lease_seconds, (
               SELECT status FROM delegations WHERE id = d.id FOR NO KEY UPDATE SKIP LOCKED
           ) AS "status: Status"
           FROM delegations d
           WHERE d.id = ANY ($1)"#,
        ids
    );
    Ok(claims.fetch_all(conn).await?.into_iter().map(|claim| (claim.id, claim)).collect())
}

/// How the parent of each child among `ids` stands.
async fn claim_parents(conn: &mut Connection, ids: Vec<Uuid>) -> Result<HashMap<Uuid, Parent>> {
    if ids.is_empty() {
        return Ok(HashMap::new());
    }
    let children = query!(
        "SELECT delegation_id, parent_id FROM children WHERE delegation_id = ANY ($1)",
        &ids
    );
    let children = children.fetch_all(&mut *conn).await?;
    let claims = claim(conn, &column(&children, |child| child.parent_id)).await?;
    let standing = |parent| match claims.get(&parent).map(|claim| claim.status) {
        Some(None) => Parent::Busy,
        Some(Some(status)) if status.is_live() => Parent::Live,
        _ => Parent::Ended,
    };
    Ok(children.iter().map(|child| (child.delegation_id, standing(child.parent_id))).collect())
}

async fn put_outcomes(conn: &mut Connection, outcomes: &[(Uuid, &Outcome)]) -> Result<()> {
    if outcomes.is_empty() {
        return Ok(());
    }
    query!(
        "INSERT INTO outcomes (delegation_id, success, scores, note, at, actor)
         SELECT *
         FROM unnest(
             $1::uuid[], $2::bool[], $3::text[]::json[], $4::text[], $5::timestamptz[], $6::text[]
         )
         ON CONFLICT (delegation_id) DO UPDATE
         SET success = excluded.success, scores = excluded.scores, note = excluded.note,
             at = excluded.at, actor = excluded.actor",
        &column(outcomes, |(delegation, _)| *delegation),
        &column(outcomes, |(_, outcome)| outcome.success) as _,
        &column(outcomes, |(_, outcome)| text::json(&outcome.scores)),
        &column(outcomes, |(_, outcome)| outcome.note.as_deref()) as _,
        &column(outcomes, |(_, outcome)| outcome.at),
        &column(outcomes, |(_, outcome)| outcome.actor.as_str()) as _,
    )
    .execute(conn)
    .await
    .map(drop)
}
