//! Who has held a revision.

use sqlx::{query_as, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::{Digest, Name};
use crate::domain::delegation::Status;

pub struct ExposureRow {
    pub id: Uuid,
    pub workspace: Name,
    pub run: String,
    pub number: i32,
    pub agent: String,
    pub status: Status,
    /// The names under which the delegation holds it.
    pub skills: Vec<String>,
    pub loaded: bool,
    pub exported: bool,
    pub read: bool,
}

/// A provenance that holds a revision, and under which names.
struct Holder {
    digest: Vec<u8>,
    skills: Vec<String>,
}

/// The delegations within a workspace that hold a revision, or a skill that it is nested in. Reads
/// tallies, never the timeline, which expires. Call `installation::plan_each_time` first, since the
/// best plan depends on how common the revision is.
pub async fn list(
    conn: &mut Connection,
    within: i64,
    revision: Digest,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<ExposureRow>> {
    let holders = holders(conn, revision).await?;
    // The provenances go in as a parameter so that the planner can choose: it scans delegations in
    // order of time for common ones, and uses the provenance index for rare ones.
    query_as!(
        ExposureRow,
        r#"WITH page AS (
               SELECT d.id, d.run, d.number, d.agent, d.status, w.name AS workspace,
                      string_to_array(($5::text[])[array_position($2, d.provenance)], ' ')
                          AS skills
               FROM delegations d
               JOIN workspaces w ON w.id = d.workspace_id
               WHERE d.provenance = ANY ($2::bytea[]) AND $1 = ANY (w.chain) AND d.id > $3
               ORDER BY d.id LIMIT $4
           )
           SELECT id AS "id!", run AS "run!", number AS "number!", agent AS "agent!",
                  status AS "status!: Status", workspace AS "workspace!: Name",
                  skills AS "skills!", t.loaded IS TRUE AS "loaded!",
                  t.exported IS TRUE AS "exported!", t.read IS TRUE AS "read!"
           FROM page, LATERAL (
               SELECT bool_or(loads > 0) AS loaded, bool_or(exports > 0) AS exported,
                      bool_or(reads > 0) AS read
               FROM tallies
               WHERE delegation_id = page.id AND skill = ANY (page.skills)
           ) t
           ORDER BY id"#,
        within,
        &column(&holders, |holder| &holder.digest[..]) as _,
        after.unwrap_or_default(),
        limit,
        &column(&holders, |holder| holder.skills.join(" "))
    )
    .fetch_all(conn)
    .await
}

/// How many delegations `list` has on all of its pages.
pub async fn count(conn: &mut Connection, within: i64, revision: Digest) -> Result<i64> {
    let holders = holders(conn, revision).await?;
    query_scalar!(
        r#"SELECT count(*) AS "count!"
           FROM delegations d
           JOIN workspaces w ON w.id = d.workspace_id
           WHERE d.provenance = ANY ($2::bytea[]) AND $1 = ANY (w.chain)"#,
        within,
        &column(&holders, |holder| &holder.digest[..]) as _,
    )
    .fetch_one(conn)
    .await
}

async fn holders(conn: &mut Connection, revision: Digest) -> Result<Vec<Holder>> {
    query_as!(
        Holder,
        r#"SELECT p.digest, array_agg(s.name ORDER BY s.name) AS "skills!"
           FROM snapshot_skills s
           JOIN provenances p USING (snapshot)
           WHERE s.revision = ANY (
               $1::bytea || ARRAY(SELECT revision FROM nested_revisions WHERE nested = $1)
           )
           GROUP BY 1"#,
        revision.as_bytes()
    )
    .fetch_all(conn)
    .await
}
