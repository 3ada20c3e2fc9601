//! Who has held a skill, or one revision of it.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use sqlx::types::Json;
use sqlx::{query, query_as};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::{Digest, Name};
use crate::domain::delegation::Status;
use crate::domain::experiment::Enrolment;

/// The provenances that hold what is asked about, by digest.
pub struct Holders(HashMap<Digest, Holding>);

/// How a provenance holds it.
#[derive(Clone)]
pub struct Holding {
    /// Of several, the one that it holds under the name asked about.
    pub revision: Digest,
    /// Its skills that are the revision, or hold it as a nested skill.
    pub skills: Vec<String>,
}

pub struct ExposureRow {
    pub id: Uuid,
    pub provenance: Digest,
    pub workspace: Name,
    pub run: String,
    pub number: i32,
    pub agent: String,
    pub status: Status,
    pub on_behalf_of: Option<String>,
    pub created_at: DateTime<Utc>,
    pub loaded: bool,
    pub exported: bool,
    pub read: bool,
    pub looked: bool,
    pub last_loaded_at: Option<DateTime<Utc>>,
    pub experiments: Option<Json<Vec<Enrolment>>>,
}

/// Which of the holders' delegations to list.
pub struct ExposureQuery {
    /// The top of the workspaces to look in.
    pub within: i64,
    pub is_loaded: bool,
    pub since: Option<DateTime<Utc>>,
}

/// Finds what holds one of `revisions`, a skill in which one is nested, or any skill called `name`.
pub async fn holders(
    conn: &mut Connection,
    revisions: &[Digest],
    name: Option<&str>,
) -> Result<Holders> {
    let rows = query!(
        r#"WITH wanted AS (
               SELECT revision AS outer_revision, revision FROM unnest($1::bytea[]) AS revision
               UNION
               SELECT revision, nested FROM nested_revisions WHERE nested = ANY ($1)
           ), held AS (
               SELECT s.snapshot, s.name, wanted.revision
               FROM wanted
               JOIN all_snapshot_skills s ON s.revision = outer_revision
               UNION
               SELECT s.snapshot, s.name, s.revision
               FROM snapshots, LATERAL (
                   SELECT * FROM all_snapshot_skills WHERE snapshot = digest AND name = $2 LIMIT 1
               ) s
               WHERE $2::text IS NOT NULL
           )
           SELECT p.digest AS "digest: Digest",
                  (array_agg(revision ORDER BY name <> $2, name, revision))[1]
                      AS "revision!: Digest",
                  array_agg(DISTINCT name ORDER BY name) AS "skills!"
           FROM held
           JOIN provenances p USING (snapshot)
           GROUP BY 1"#,
        &column(revisions, Digest::as_bytes) as _,
        name
    );
    let rows = rows.fetch_all(conn).await?.into_iter();
    let holding = |revision, skills| Holding { revision, skills };
    Ok(Holders(rows.map(|row| (row.digest, holding(row.revision, row.skills))).collect()))
}

/// A statement that reads `exposed`, the holders' delegations that fit `$wanted`. Further arguments
/// start at `$6`. The provenances go in as a parameter so that the planner can choose: it scans
/// delegations in order of time for common ones, and uses the provenance index for rare ones.
macro_rules! query_exposed {
    ($row:ident, $holders:ident, $wanted:ident, $rest:literal $(, $more:expr)*) => {
        query_as!(
            $row,
            "WITH holding AS NOT MATERIALIZED (
                 SELECT d.*, w.name AS workspace,
                        string_to_array(($2::text[])[array_position($1, d.provenance)], ' ')
                            AS skills
                 FROM delegations d
                 JOIN workspaces w ON w.id = d.workspace_id
                 WHERE d.provenance = ANY ($1::bytea[]) AND $3 = ANY (w.chain)
                   AND ($4::timestamptz IS NULL OR d.created_at >= $4)
             ), exposed AS NOT MATERIALIZED (
                 SELECT * FROM holding h
                 WHERE NOT $5
                    OR EXISTS (
                        SELECT FROM tallies
                        WHERE delegation_id = h.id AND skill = ANY (h.skills) AND loads > 0
                    )
                    OR EXISTS (
                        SELECT FROM looks
                        WHERE delegation_id = h.id AND skill = ANY (h.skills) AND kind = 'load'
                    )
             )" + $rest,
            &Vec::from_iter($holders.0.keys().map(Digest::as_bytes)) as _,
            &Vec::from_iter($holders.0.values().map(|holding| holding.skills.join(" "))),
            $wanted.within,
            $wanted.since,
            $wanted.is_loaded,
            $($more),*
        )
    };
}

/// Reads tallies, never the timeline, which expires. Call `transaction::plan_each_time` first,
/// since the best plan depends on how common the holders are.
pub async fn list(
    conn: &mut Connection,
    holders: &Holders,
    wanted: &ExposureQuery,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<(ExposureRow, Holding)>> {
    let rows = query_exposed!(
        ExposureRow,
        holders,
        wanted,
        r#"SELECT id AS "id!", provenance AS "provenance!: Digest", run AS "run!",
                  number AS "number!", agent AS "agent!", status AS "status!: Status",
                  workspace AS "workspace!: Name", on_behalf_of, created_at AS "created_at!",
                  t.loaded IS TRUE OR 'load' = ANY (looked) AS "loaded!",
                  t.exported IS TRUE OR 'export' = ANY (looked) AS "exported!",
                  t.read IS TRUE OR 'read' = ANY (looked) AS "read!",
                  looked <> '{}' AS "looked!", t.last_loaded_at,
                  experiments AS "experiments: _"
           FROM (SELECT * FROM exposed WHERE id > $6 ORDER BY id LIMIT $7) page, LATERAL (
               SELECT bool_or(loads > 0) AS loaded, bool_or(exports > 0) AS exported,
                      bool_or(reads > 0) AS read, max(last_loaded_at) AS last_loaded_at,
                      ARRAY(
                          SELECT kind FROM looks
                          WHERE delegation_id = page.id AND skill = ANY (page.skills)
                      ) AS looked
               FROM tallies
               WHERE delegation_id = page.id AND skill = ANY (page.skills)
           ) t
           ORDER BY id"#,
        after.unwrap_or_default(),
        limit
    );
    let with_holding = |row: ExposureRow| {
        let holding = holders.0[&row.provenance].clone();
        (row, holding)
    };
    Ok(rows.fetch_all(conn).await?.into_iter().map(with_holding).collect())
}

/// How many delegations `list` has on all of its pages.
pub async fn count(
    conn: &mut Connection,
    holders: &Holders,
    wanted: &ExposureQuery,
) -> Result<i64> {
    struct Total {
        count: i64,
    }
    let total =
        query_exposed!(Total, holders, wanted, r#"SELECT count(*) AS "count!" FROM exposed"#);
    Ok(total.fetch_one(conn).await?.count)
}
