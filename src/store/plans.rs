//! Plans: what a preflight decided, kept until it is dispatched.

use chrono::{DateTime, Utc};
use serde_json::{Map, Value};
use sqlx::types::Json;
use sqlx::{query, query_as};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::{Digest, text};
use crate::domain::experiment::Enrolment;

#[derive(Clone, Debug)]
pub struct Plan {
    pub run: Option<String>,
    pub token_ttl_seconds: i32,
    pub lease_seconds: Option<i32>,
    /// Whose own it is, with the delegations that it makes.
    pub owner: Option<Uuid>,
    pub assignments: Vec<Assignment>,
}

#[derive(Clone, Debug)]
pub struct Assignment {
    pub provenance: Digest,
    pub agent: String,
    pub stage: Option<String>,
    pub objective: Option<String>,
    pub session_id: Option<String>,
    pub metadata: Json<Map<String, Value>>,
    pub on_behalf_of: Option<String>,
    pub max_children: i32,
    /// `None` if no experiment covers it.
    pub experiments: Option<Json<Vec<Enrolment>>>,
    pub hint: Option<String>,
}

impl Assignment {
    /// With nothing that is optional.
    pub fn new(provenance: Digest, agent: String) -> Self {
        Self {
            provenance,
            agent,
            stage: None,
            objective: None,
            session_id: None,
            metadata: Default::default(),
            on_behalf_of: None,
            max_children: 0,
            experiments: None,
            hint: None,
        }
    }

    pub fn enrolments(&self) -> &[Enrolment] {
        self.experiments.as_deref().map_or(&[], Vec::as_slice)
    }
}

pub async fn insert(
    conn: &mut Connection,
    id: Uuid,
    workspace_id: i64,
    plan: &Plan,
    expires_at: DateTime<Utc>,
) -> Result<()> {
    let assignments = &plan.assignments;
    query!(
        "WITH plan AS (
             INSERT INTO plans
                 (id, workspace_id, run, token_ttl_seconds, lease_seconds, expires_at, owner)
             VALUES ($1, $2, $3, $4, $5, $6, $17)
         )
         INSERT INTO plan_assignments
             (plan_id, provenance, agent, stage, objective, session_id, metadata, on_behalf_of,
              max_children, experiments, hint, position)
         SELECT $1, *
         FROM unnest(
             $7::bytea[], $8::text[], $9::text[], $10::text[], $11::text[], $12::text[]::json[],
             $13::text[], $14::int4[], $15::text[]::jsonb[], $16::text[]
         ) WITH ORDINALITY",
        id,
        workspace_id,
        plan.run,
        plan.token_ttl_seconds,
        plan.lease_seconds,
        expires_at,
        &column(assignments, |assignment| assignment.provenance.as_bytes()) as _,
        &column(assignments, |assignment| assignment.agent.as_str()) as _,
        &column(assignments, |assignment| assignment.stage.as_deref()) as _,
        &column(assignments, |assignment| assignment.objective.as_deref()) as _,
        &column(assignments, |assignment| assignment.session_id.as_deref()) as _,
        &column(assignments, |assignment| text::json(&assignment.metadata)),
        &column(assignments, |assignment| assignment.on_behalf_of.as_deref()) as _,
        &column(assignments, |assignment| assignment.max_children),
        &column(assignments, |assignment| assignment.experiments.as_ref().map(text::json)) as _,
        &column(assignments, |assignment| assignment.hint.as_deref()) as _,
        plan.owner,
    )
    .execute(conn)
    .await
    .map(drop)
}

/// A workspace's plan that has this very `owner`, and when it expires.
pub async fn get(
    conn: &mut Connection,
    id: Uuid,
    workspace_id: i64,
    owner: Option<Uuid>,
) -> Result<Option<(Plan, DateTime<Utc>)>> {
    let assignments = query_as!(
        Assignment,
        r#"SELECT provenance AS "provenance: _", agent, stage, objective, session_id,
                  metadata AS "metadata: _", on_behalf_of, max_children,
                  experiments AS "experiments: _", hint
           FROM plan_assignments
           WHERE plan_id = $1
           ORDER BY position"#,
        id
    );
    let assignments = assignments.fetch_all(&mut *conn).await?;
    let row = query!(
        "SELECT run, token_ttl_seconds, lease_seconds, expires_at
         FROM plans
         WHERE id = $1 AND workspace_id = $2 AND owner IS NOT DISTINCT FROM $3",
        id,
        workspace_id,
        owner
    );
    let row = row.fetch_optional(conn).await?;
    Ok(row.map(|row| {
        let (token_ttl_seconds, lease_seconds) = (row.token_ttl_seconds, row.lease_seconds);
        (
            Plan { run: row.run, token_ttl_seconds, lease_seconds, owner, assignments },
            row.expires_at,
        )
    }))
}
