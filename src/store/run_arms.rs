//! A run's arms, which are kept in the run's own row: a dispatch writes that anyway.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sqlx::types::Json;
use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result};
use crate::domain::experiment::{Arm, Enrolment};

/// The constraint that a dispatch breaks if its run has another arm, or is too old to have one.
pub const WRONG_ARM: &str = "arm_fits_run";

/// By the experiments' keys.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct RunArms(BTreeMap<Uuid, StoredArm>);

#[derive(PartialEq, Serialize, Deserialize)]
struct StoredArm {
    arm: Option<Arm>,
    share: f64,
    /// Absent while it is only reserved.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    enrolled: bool,
}

impl RunArms {
    /// The arm, and the share at which it was drawn.
    pub fn get(&self, experiment: Uuid) -> Option<(Arm, f64)> {
        let stored = self.0.get(&experiment)?;
        Some((stored.arm?, stored.share))
    }

    /// A run that is given two arms has none, so that the statement fails.
    pub(super) fn enrol(&mut self, drawn: &Enrolment) {
        let new = || StoredArm { arm: Some(drawn.arm), share: drawn.share, enrolled: true };
        let stored = self.0.entry(drawn.key).or_insert_with(new);
        if *stored != new() {
            stored.arm = None;
        }
    }

    pub(super) fn experiments(&self) -> impl Iterator<Item = &Uuid> {
        self.0.keys()
    }
}

/// Stores the drawn arms where the run has none, and returns those that it has now. It gets none in
/// an experiment that it is older than.
pub async fn reserve(
    conn: &mut Connection,
    workspace_id: i64,
    run: &str,
    drawn: &[Enrolment],
) -> Result<RunArms> {
    let reserved =
        |it: &Enrolment| StoredArm { arm: Some(it.arm), share: it.share, enrolled: false };
    let arms = RunArms(drawn.iter().map(|it| (it.key, reserved(it))).collect());
    let keys = Vec::from_iter(drawn.iter().map(|it| it.key));
    let stored = query_scalar!(
        r#"INSERT INTO runs AS old (workspace_id, name, last_number, arms)
           VALUES ($1, $2, 0, $3)
           ON CONFLICT (workspace_id, name) DO UPDATE
           SET arms = excluded.arms - ARRAY(
                   SELECT key::text FROM experiments
                   WHERE key = ANY ($4) AND (old.created_at >= created_at) IS NOT TRUE
               ) || coalesce(old.arms, '{}')
           RETURNING arms AS "arms!: Json<RunArms>""#,
        workspace_id,
        run,
        Json(arms) as _,
        &keys
    );
    Ok(stored.fetch_one(conn).await?.0)
}

/// Deletes the runs that plans have reserved, and that nobody has dispatched.
pub async fn delete_unused(conn: &mut Connection) -> Result<()> {
    query!("DELETE FROM runs WHERE last_number = 0 AND created_at < now() - interval '1 day'")
        .execute(conn)
        .await
        .map(drop)
}
