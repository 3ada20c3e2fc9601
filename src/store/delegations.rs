//! Reading and finding delegations.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use chrono::{DateTime, Utc};
use serde_json::{Map, Value};
use sqlx::types::Json;
use sqlx::{query, query_as, query_scalar};
use uuid::Uuid;

use super::personal::plain_session_id;
use super::{Connection, Result};
use crate::base::{Digest, Name};
use crate::domain::delegation::{Outcome, Status};
use crate::domain::experiment::Enrolment;

/// The part of a delegation that never changes and that serving needs.
#[derive(Debug)]
pub struct DelegationHeader {
    pub id: Uuid,
    pub workspace_id: i64,
    pub run: String,
    pub number: i32,
    pub agent: String,
    pub stage: Option<String>,
    pub provenance: Digest,
    pub snapshot: Digest,
    /// The rows of its timeline or its reported ids, whichever were more when this was read.
    pub record_size: i64,
}

#[derive(Clone, Debug)]
pub struct DelegationRow {
    pub id: Uuid,
    pub workspace: Name,
    pub run: String,
    pub number: i32,
    pub session_id: String,
    pub agent: String,
    pub stage: Option<String>,
    pub objective: Option<String>,
    pub metadata: Json<Map<String, Value>>,
    pub status: Status,
    pub snapshot: Digest,
    pub skill_count: i32,
    pub warning_count: i32,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub on_behalf_of: Option<String>,
    pub parent_id: Option<Uuid>,
    pub max_children: i32,
    pub lease_seconds: Option<i32>,
    /// `None` if that token has been ended.
    pub first_token_expires_at: Option<DateTime<Utc>>,
    pub succeeded: Option<bool>,
    pub outcome: Option<Outcome>,
    pub enrolments: Vec<Enrolment>,
    pub hint: Option<String>,
    pub is_sync: bool,
}

/// Which delegations to find. A field that is `None` matches all.
pub struct DelegationQuery<'a> {
    pub workspaces: &'a [i64],
    pub run: Option<&'a str>,
    pub session_id: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub stage: Option<&'a str>,
    pub status: Option<Status>,
    pub on_behalf_of: Option<&'a str>,
    pub parent_id: Option<Uuid>,
    pub creator: Option<Uuid>,
    pub owner: Option<Uuid>,
    pub ids: RangeInclusive<Uuid>,
    pub created_after: Option<DateTime<Utc>>,
    pub created_before: Option<DateTime<Utc>>,
    pub is_abandoned: bool,
    pub is_sync: bool,
}

impl<'a> DelegationQuery<'a> {
    pub fn all_in(workspaces: &'a [i64]) -> Self {
        Self {
            workspaces,
            run: None,
            session_id: None,
            agent: None,
            stage: None,
            status: None,
            on_behalf_of: None,
            parent_id: None,
            creator: None,
            owner: None,
            ids: Uuid::nil()..=Uuid::max(),
            created_after: None,
            created_before: None,
            is_abandoned: false,
            is_sync: false,
        }
    }
}

/// A statement that reads `matching`, the delegations that fit `$filter` in any workspace. `$1` is
/// the filter's workspaces, and further arguments start at `$17`. It is planned anew each time,
/// since the best index depends on which filters are given.
macro_rules! query_matching {
    ($filter:ident, $rest:literal $(, $arguments:expr)*) => {
        query_scalar!(
            "WITH RECURSIVE matching AS NOT MATERIALIZED (
                 SELECT id, workspace_id, status IN ('starting', 'active') AS is_live
                 FROM delegations d
                 WHERE id BETWEEN $2 AND $3
                   AND ($4::text IS NULL OR run = $4)
                   AND ($5::text IS NULL OR session_id IN ($5, $5 || chr(9) || $15::uuid))
                   AND ($6::text IS NULL OR agent = $6)
                   AND ($7::text IS NULL OR stage = $7)
                   AND ($8::text IS NULL OR status = $8)
                   AND ($9::text IS NULL OR on_behalf_of = $9)
                   AND ($10::uuid IS NULL OR id = ANY (ARRAY(
                       SELECT delegation_id FROM children WHERE parent_id = $10
                   )))
                   AND ($11::uuid IS NULL OR creator = $11)
                   AND ($12::timestamptz IS NULL OR created_at >= $12)
                   AND ($13::timestamptz IS NULL OR created_at < $13)
                   AND (NOT $14 OR status IN ('starting', 'active')
                       AND EXISTS (SELECT FROM abandoned_delegations WHERE id = d.id))
                   AND ($15::uuid IS NULL OR id = ANY (ARRAY(
                       SELECT delegation_id FROM personal_delegations WHERE owner = $15
                   )))
                   AND (NOT $16 OR is_sync)
             )" + $rest,
            $filter.workspaces,
            $filter.ids.start(),
            $filter.ids.end(),
            $filter.run,
            $filter.session_id,
            $filter.agent,
            $filter.stage,
            $filter.status.map(Status::as_str),
            $filter.on_behalf_of,
            $filter.parent_id,
            $filter.creator,
            $filter.created_after,
            $filter.created_before,
            $filter.is_abandoned,
            $filter.owner,
            $filter.is_sync,
            $($arguments),*
        )
        .persistent(false)
    };
}

pub async fn header(conn: &mut Connection, id: Uuid) -> Result<Option<DelegationHeader>> {
    query_as!(
        DelegationHeader,
        r#"SELECT d.id, d.workspace_id, d.run, d.number, d.agent, d.stage,
                  d.provenance AS "provenance: _", p.snapshot AS "snapshot: _",
                  greatest(
                      (SELECT count(*) FROM events WHERE delegation_id = $1),
                      (SELECT count(*) FROM reported_ids WHERE delegation_id = $1)
                  ) AS "record_size!"
           FROM delegations d
           JOIN provenances p ON p.digest = d.provenance
           WHERE d.id = $1"#,
        id
    )
    .fetch_optional(conn)
    .await
}

/// The delegations with these ids, in the order of `ids`. An unknown id is left out.
pub async fn get(conn: &mut Connection, ids: &[Uuid]) -> Result<Vec<DelegationRow>> {
    let rows = query!(
        r#"SELECT d.id, w.name AS "workspace: Name", d.run, d.number, d.session_id, d.agent,
                  d.stage, d.objective, d.metadata AS "metadata: Json<Map<String, Value>>",
                  d.status AS "status: Status", p.snapshot AS "snapshot: Digest",
                  p.skill_count, p.warning_count, d.created_at, d.created_by,
                  d.on_behalf_of, d.max_children, d.lease_seconds, d.token_expires_at,
                  d.experiments AS "experiments: Json<Vec<Enrolment>>", d.hint, d.is_sync,
                  (SELECT parent_id FROM children WHERE delegation_id = d.id),
                  has_succeeded(d.status, o.success, d.is_sync) AS succeeded,
                  o.success, o.note, o.at AS "judged_at?", o.actor AS "judged_by?",
                  ARRAY(SELECT json_object_keys(o.scores)) AS "score_names!",
                  ARRAY(SELECT value::float8 FROM json_each_text(o.scores)) AS "scores!"
           FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, position)
           JOIN delegations d USING (id)
           JOIN workspaces w ON w.id = d.workspace_id
           JOIN provenances p ON p.digest = d.provenance
           LEFT JOIN LATERAL (SELECT * FROM outcomes WHERE delegation_id = d.id LIMIT 1) o ON true
           ORDER BY wanted.position"#,
        ids
    );
    let rows = rows.fetch_all(conn).await?.into_iter().map(|row| DelegationRow {
        id: row.id,
        workspace: row.workspace,
        run: row.run,
        number: row.number,
        session_id: plain_session_id(&row.session_id).to_owned(),
        agent: row.agent,
        stage: row.stage,
        objective: row.objective,
        metadata: row.metadata,
        status: row.status,
        snapshot: row.snapshot,
        skill_count: row.skill_count,
        warning_count: row.warning_count,
        created_at: row.created_at,
        created_by: row.created_by,
        on_behalf_of: row.on_behalf_of,
        parent_id: row.parent_id,
        max_children: row.max_children,
        lease_seconds: row.lease_seconds,
        first_token_expires_at: row.token_expires_at,
        succeeded: row.succeeded,
        enrolments: row.experiments.unwrap_or_default().0,
        hint: row.hint,
        is_sync: row.is_sync,
        outcome: row.judged_at.zip(row.judged_by).map(|(at, actor)| {
            let scores = row.score_names.into_iter().zip(row.scores).collect();
            Outcome { success: row.success, scores, note: row.note, at, actor }
        }),
    });
    Ok(rows.collect())
}

/// The ids of the delegations that match, in order of time. Each workspace's are read from its own
/// index range, and then merged.
pub async fn find(
    conn: &mut Connection,
    filter: &DelegationQuery<'_>,
    newest_first: bool,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Uuid>> {
    let (above, below) = super::id_range(after, newest_first);
    let found = query_matching!(
        filter,
        r#"SELECT found.id AS "id!"
           FROM unnest($1::int8[]) AS w (id), LATERAL (
               (SELECT id FROM matching
                WHERE workspace_id = w.id AND id > $17 AND id < $18 AND NOT $19
                ORDER BY id LIMIT $20)
               UNION ALL
               (SELECT id FROM matching
                WHERE workspace_id = w.id AND id > $17 AND id < $18 AND $19
                ORDER BY id DESC LIMIT $20)
           ) found
           ORDER BY CASE WHEN $19 THEN found.id END DESC, found.id LIMIT $20"#,
        above,
        below,
        newest_first,
        limit
    );
    found.fetch_all(conn).await
}

/// How many delegations `find` has on all of its pages.
pub async fn count(conn: &mut Connection, filter: &DelegationQuery<'_>) -> Result<i64> {
    let count = query_matching!(
        filter,
        r#"SELECT count(*) AS "count!" FROM matching WHERE workspace_id = ANY ($1)"#
    );
    count.fetch_one(conn).await
}

/// How many live delegations match, or are descendants of one that does.
pub async fn count_live_trees(conn: &mut Connection, filter: &DelegationQuery<'_>) -> Result<i64> {
    let count = query_matching!(
        filter,
        r#", live AS (
               SELECT id FROM matching WHERE workspace_id = ANY ($1) AND is_live
               UNION
               SELECT d.id
               FROM live
               JOIN children c ON c.parent_id = live.id
               JOIN delegations d ON d.id = c.delegation_id
               WHERE d.status IN ('starting', 'active')
           )
           SELECT count(*) AS "count!" FROM live"#
    );
    count.fetch_one(conn).await
}

/// Locks some of the live delegations that match, passing over those that others hold.
pub async fn lock_live(
    conn: &mut Connection,
    filter: &DelegationQuery<'_>,
    limit: i64,
) -> Result<Vec<Uuid>> {
    let locked = query_matching!(
        filter,
        r#"SELECT free.id AS "id!"
           FROM matching m, LATERAL (
               SELECT id FROM delegations
               WHERE id = m.id AND status IN ('starting', 'active')
               FOR NO KEY UPDATE SKIP LOCKED
           ) free
           WHERE workspace_id = ANY ($1) AND is_live
           LIMIT $17"#,
        limit
    );
    locked.fetch_all(conn).await
}

/// How many are abandoned in each of these workspaces that has any.
pub async fn count_abandoned_in(
    conn: &mut Connection,
    workspaces: &[i64],
) -> Result<HashMap<i64, i64>> {
    let counts = query!(
        r#"SELECT workspace_id AS "workspace_id!", count(*) AS "count!"
           FROM abandoned_delegations
           WHERE workspace_id = ANY ($1)
           GROUP BY 1"#,
        workspaces
    );
    Ok(counts.fetch_all(conn).await?.into_iter().map(|row| (row.workspace_id, row.count)).collect())
}

/// A delegation's arms. A child has its root's skills, so it is given those.
pub async fn enrolments_of_tree(conn: &mut Connection, id: Uuid) -> Result<Vec<Enrolment>> {
    let found = query_scalar!(
        r#"SELECT experiments AS "experiments: Json<Vec<Enrolment>>"
           FROM delegations
           WHERE id = coalesce((SELECT root_id FROM children WHERE delegation_id = $1), $1)"#,
        id
    );
    Ok(found.fetch_optional(conn).await?.flatten().unwrap_or_default().0)
}

pub async fn count_abandoned(conn: &mut Connection) -> Result<i64> {
    query_scalar!(r#"SELECT count(*) AS "count!" FROM abandoned_delegations"#).fetch_one(conn).await
}

pub async fn delete(conn: &mut Connection, id: Uuid) -> Result<()> {
    query!("DELETE FROM delegations WHERE id = $1", id).execute(conn).await.map(drop)
}
