//! Revoked names and revisions, and who has held a revision.

use sqlx::{query, query_scalar};
use uuid::Uuid;

use super::{Connection, Result, column};
use crate::base::{Digest, Name};
use crate::domain::delegation::{Status, label};
use crate::domain::library::Revocations;
use crate::wire::{Exposure, Revocation};

pub struct RevocationTarget {
    /// `name` or `revision`.
    pub kind: &'static str,
    pub value: String,
}

/// All that a workspace and its ancestors withhold.
pub async fn in_force(conn: &mut Connection, workspace_id: i64) -> Result<Revocations> {
    let rows = query!(
        r#"WITH revoked AS (
               SELECT r.reason, CASE r.kind WHEN 'name' THEN r.target END AS name,
                      CASE r.kind WHEN 'revision' THEN decode(r.target, 'hex') END AS revision
               FROM workspaces w JOIN revocations r ON r.workspace_id = ANY (w.chain) WHERE w.id = $1
           )
           SELECT reason AS "reason!", name AS "name: Name", revision AS "revision: Digest" FROM revoked
           UNION ALL
           SELECT r.reason, NULL, n.revision FROM revoked r JOIN nested_revisions n ON n.nested = r.revision
           ORDER BY 1"#,
        workspace_id
    );
    let mut revocations = Revocations::default();
    for row in rows.fetch_all(conn).await? {
        revocations.names.extend(row.name.map(|name| (name, row.reason.clone())));
        revocations.revisions.extend(row.revision.map(|revision| (revision, row.reason)));
    }
    Ok(revocations)
}

/// Those of some workspaces, or those for one target, each with a key that they are sorted by.
pub async fn list(
    conn: &mut Connection,
    workspaces: &[i64],
    only: Option<&RevocationTarget>,
) -> Result<Vec<(String, Revocation)>> {
    let rows = query!(
        r#"SELECT concat_ws(' ', r.kind, r.target, w.name) COLLATE "C" AS "key!", r.reason, r.created_at, r.created_by,
                  w.name AS "workspace: Name", CASE r.kind WHEN 'name' THEN r.target END AS "name: Name",
                  CASE r.kind WHEN 'revision' THEN decode(r.target, 'hex') END AS "revision: Digest"
           FROM revocations r JOIN workspaces w ON w.id = r.workspace_id
           WHERE w.id = ANY ($1) AND ($2::text IS NULL OR (r.kind = $2 AND r.target = $3)) ORDER BY 1"#,
        workspaces,
        only.map(|target| target.kind),
        only.map(|target| target.value.as_str()),
    );
    let revocations = rows.fetch_all(conn).await?.into_iter().map(|row| {
        (
            row.key,
            Revocation {
                name: row.name,
                revision: row.revision,
                reason: row.reason,
                workspace: row.workspace,
                created_at: row.created_at,
                created_by: row.created_by,
            },
        )
    });
    Ok(revocations.collect())
}

pub async fn put(
    conn: &mut Connection,
    workspace_id: i64,
    target: &RevocationTarget,
    reason: &str,
    actor: &str,
) -> Result<()> {
    query!(
        "INSERT INTO revocations (workspace_id, kind, target, reason, created_by) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (workspace_id, kind, target) DO UPDATE SET reason = excluded.reason",
        workspace_id,
        target.kind,
        target.value,
        reason,
        actor
    )
    .execute(conn)
    .await
    .map(drop)
}

/// Returns its reason, if it was there.
pub async fn delete(
    conn: &mut Connection,
    workspace_id: i64,
    target: &RevocationTarget,
) -> Result<Option<String>> {
    query_scalar!("DELETE FROM revocations WHERE workspace_id = $1 AND kind = $2 AND target = $3 RETURNING reason", workspace_id, target.kind, target.value)
        .fetch_optional(conn)
        .await
}

/// The delegations within a workspace that hold a revision, or a skill that it is nested in. Reads tallies, never the timeline.
/// The transaction must plan each time.
pub async fn exposure(
    conn: &mut Connection,
    within: i64,
    revision: Digest,
    after: Option<Uuid>,
    limit: i64,
) -> Result<Vec<Exposure>> {
    let holders = query!(
        r#"SELECT p.digest, array_agg(s.name ORDER BY s.name) AS "skills!"
           FROM snapshot_skills s JOIN provenances p USING (snapshot)
           WHERE s.revision = ANY ($1::bytea || ARRAY(SELECT revision FROM nested_revisions WHERE nested = $1)) GROUP BY 1"#,
        revision.as_bytes()
    );
    let holders = holders.fetch_all(&mut *conn).await?;
    // Given the provenances, the planner reads the common in order of time, and the rare by their index.
    let rows = query!(
        r#"WITH page AS (
               SELECT d.id, d.run, d.number, d.agent, d.status, w.name AS workspace,
                      string_to_array(($5::text[])[array_position($2, d.provenance)], ' ') AS skills
               FROM delegations d JOIN workspaces w ON w.id = d.workspace_id
               WHERE d.provenance = ANY ($2::bytea[]) AND $1 = ANY (w.chain) AND d.id > $3 ORDER BY d.id LIMIT $4
           )
           SELECT id AS "id!", run AS "run!", number AS "number!", agent AS "agent!", status AS "status!: Status",
                  workspace AS "workspace!: Name", skills AS "skills!", t.loaded, t.exported, t.read
           FROM page, LATERAL (
               SELECT bool_or(loads > 0) AS loaded, bool_or(exports > 0) AS exported, bool_or(reads > 0) AS read
               FROM tallies WHERE delegation_id = page.id AND skill = ANY (page.skills)
           ) t ORDER BY id"#,
        within,
        &column(&holders, |holder| &holder.digest[..]) as _,
        after.unwrap_or_default(),
        limit,
        &column(&holders, |holder| holder.skills.join(" "))
    );

    let rows = rows.fetch_all(conn).await?;
    let exposures = rows.into_iter().map(|row| Exposure {
        delegation: row.id,
        loaded: row.loaded.unwrap_or_default(),
        exported: row.exported.unwrap_or_default(),
        read: row.read.unwrap_or_default(),
        skills: row.skills,
        workspace: row.workspace,
        run: row.run,
        label: label(row.number),
        agent: row.agent,
        status: row.status,
    });
    Ok(exposures.collect())
}
